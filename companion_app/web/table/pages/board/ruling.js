// The middle of the table: who played what, the ruling, and the one open question. It shrinks until it fits.

import { formula } from "../../../online/pages/common/cards.js";
import { byId, fill, make, say } from "../../../online/pages/common/dom.js";
import { faces } from "./faces.js";
import { game, isOffline } from "./link.js";
import { phrases, prose } from "./text.js";

const TONE_SIGNS = { valid: "✓", special: "★", foul: "✕", unplayable: "－" };
const SCALES = [1, 0.86, 0.74, 0.62, 0.5, 0.4];
const LONGEST_LINE_EMS = 6; // a number that is no longer than this is never broken

const [stage, figure, bigText] = ["stage", "figure", "number"].map(byId);

function laidCards({ cards, about }) {
  const row = faces(cards.map(({ word }) => word));
  // The sign of a first power is not drawn, so cards are counted and not slots.
  const drawn = [...row.querySelectorAll(".card")];
  const slots = cards.map((card, at) => ({ ...card, at })).filter(({ word }) => !"=×^".includes(word));
  slots.forEach(({ sure, at }, place) => {
    drawn[place].dataset.slot = at;
    drawn[place].classList.toggle("doubtful", !sure);
    drawn[place].classList.toggle("asked", at === about);
  });
  row.classList.add("arriving");
  return row;
}

function spokenLines() {
  if (!game) return isOffline() ? [] : [["duty", say("No game is running.")]];
  const { word, tone, factors, duty, notes } = game.panel;
  const lines = [
    [`pill.${tone}`, word && `${TONE_SIGNS[tone] ?? ""} ${word}`],
    ["factors", factors],
    ["duty", duty],
    ["notes", notes],
    ["notes", game.not_counted],
    ["notes.news", game.notice],
  ];
  return lines.filter(([, text]) => text);
}

const textLine = ([kind, text]) => make(`p.${kind}`, {}, prose(text));

export function showRuling() {
  const { who = "", number = "" } = game?.panel ?? {};
  const { question = null, cards = [], progress = null } = game ?? {};
  fill(byId("who"), who ? [who] : [], phrases);
  fill(byId("cards"), cards.length ? [{ cards, about: question?.about }] : [], laidCards);
  fill(bigText, number ? [number] : [], formula);
  figure.hidden = !cards.length && !who;
  stage.classList.toggle("cardless", !cards.length);
  fill(byId("words-said"), spokenLines(), textLine);
  Object.assign(byId("progress"), { hidden: progress === null, value: progress ?? 0 });
  const asked = [["ask", question?.text], ["notes", question?.reason]].filter(([, text]) => text);
  fill(byId("asked"), asked, textLine);
  byId("question").hidden = !asked.length && !game?.answers?.length;
  byId("question").classList.toggle("worded", asked.length > 0);
  byId("board").classList.toggle("asking", !byId("question").hidden);
}

// Of one to four even lines, whichever lets the digits be largest.
function sizeNumber(ems, width, height) {
  const sizes = (ems > LONGEST_LINE_EMS ? [1, 2, 3, 4] : [1]).map((lines) => {
    const lineEms = ems / lines + (lines > 1 ? 0.7 : 0.05);
    return { lineEms, size: Math.min(width / lineEms, height / lines ** 0.85) };
  });
  const { lineEms, size } = sizes.reduce((best, one) => (one.size > best.size ? one : best));
  Object.assign(bigText.style, { fontSize: `${size}px`, width: `${lineEms}em` });
}

const isTooFull = () => stage.scrollHeight > stage.clientHeight || stage.scrollWidth > stage.clientWidth;

// The style gives the full sizes, and the shares of the figure's width that the cards and the number may take.
export function fitRuling() {
  Object.assign(bigText.style, { fontSize: "100px", width: "max-content" });
  const ems = bigText.offsetWidth / 100;
  const styled = (name) => parseFloat(getComputedStyle(stage).getPropertyValue(name));
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  // The number says the same as its cards, so they are the first to go.
  for (const [isBare, scale] of [false, true].flatMap((isBare) => SCALES.map((scale) => [isBare, scale]))) {
    stage.classList.toggle("bare", isBare && ems > 0);
    stage.style.setProperty("--scale", scale);
    bigText.style.width = "0";
    const width = figure.clientWidth;
    stage.style.setProperty("--cards-width", `${width * (ems ? styled("--cards-share") : 1)}px`);
    sizeNumber(ems, width * styled("--number-share"), rem * styled("--number-rems") * scale);
    if (!isTooFull()) return;
  }
}

new ResizeObserver(fitRuling).observe(stage);
