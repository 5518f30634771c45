// A finished game: its record to copy, and its moves to step through with every hand open.
// The review has an address of its own, so that the browser's Back and a reload work.

import { attempt, request } from "../common/api.js";
import { cardRow, sentence, wordsOf } from "../common/cards.js";
import { byId, fill, icon, make, say, setEnabled, setText, showScreen } from "../common/dom.js";
import { isSheetOpen, openCopySheet } from "../common/sheet.js";
import { ROOM, view } from "./state.js";
import { playFigure, verdictPill } from "./table.js";

const PATIENCE_MS = 90000;

let game, notes, status, at;

export const copyText = (kind) => (kind === "prime" ? say("Copy the sūfu") : say("Copy the record"));
const showRecord = (one) => openCopySheet(copyText(one.game), one.sufu ?? one.record)();

export async function copyRecord(number) {
  const one = await attempt(`${ROOM}/games/${number}`);
  if (one) showRecord(one);
}

export const openReview = (number) => location.assign(`#review-${number}`);

export function closeReview() {
  if (!location.hash) return;
  history.replaceState(null, "", location.pathname + location.search);
  showAddress();
}

// A step has the hands before its move, so those after it are the next step's.
function handsAfter() {
  const { hands, seat, parts, verdict } = game.steps[at];
  if (game.steps[at + 1]) return game.steps[at + 1].hands;
  const left = [...hands[seat]];
  for (const { card } of verdict === "valid" ? (parts ?? []) : []) if (card) left.splice(left.indexOf(card), 1);
  return hands.map((hand, one) => (one === seat ? left : hand));
}

const handPanel = ({ name, cards }) => make("div.panel", {}, make("p.muted.clipped", {}, say("{name}'s hand", { name })), cardRow(cards));

function stepFigure(step) {
  if (step.kind !== "play") {
    const field = step.field.length > 0 && make("div.small-play", {}, make("span.muted", {}, say("Field")), cardRow(step.field));
    return make("div.figure", {}, step.cards?.length > 0 && cardRow(step.cards), make("p.event", {}, step.text), field);
  }
  const caption = make("p.caption.muted", {}, make("span.clipped", {}, step.name));
  return make("div.figure", {}, caption, ...playFigure(step.parts, game.game === "prime"), game.game === "prime" && verdictPill(step), make("p.notes", {}, step.notes.join(" ")));
}

function remark({ text, line }) {
  return make("div.panel.remark", {}, icon("bulb"), make("p", {}, sentence(text)), line.length > 0 && cardRow(wordsOf(line[0].parts, game.game === "prime")));
}

function stepRow({ index, kind }) {
  const step = game.steps[index];
  const what = { pass: say("Pass"), draw: say("Draw"), give: say("Give"), bomb: say("Queen bomber") }[step.kind] ?? step.shown;
  const tag = { finish: say("Could go out"), forced_win: say("Had a win"), foul: say("Foul") }[kind ?? step.verdict];
  return make(
    step.kind === "play" ? "button" : "button.muted",
    { onclick: () => goTo(index) },
    make("span", {}, index + 1),
    make("b.clipped", {}, step.name),
    sentence(what),
    tag && make("span.tag.lit", {}, tag),
  );
}

function goTo(index) {
  at = Math.max(0, Math.min(index, game.steps.length - 1));
  const hands = handsAfter().map((cards, seat) => ({ name: game.players[seat], cards }));
  const near = Math.max(0, game.players.indexOf(view.members.find((member) => member.id === view.you)?.name));
  fill(byId("far-hands"), hands.filter((_hand, seat) => seat !== near), handPanel);
  fill(byId("near-hand"), [hands[near]], handPanel);
  fill(byId("step"), [game.steps[at]], stepFigure);
  const remarks = notes.filter((note) => note.step === at);
  fill(byId("remarks"), remarks.length ? remarks : [status], (one) => (one === status ? make("p.muted", {}, status) : remark(one)));
  fill(byId("steps"), game.steps.map((_step, index) => ({ index, kind: notes.find((note) => note.step === index)?.kind })), stepRow);
  const rows = [...byId("steps").children];
  rows.forEach((row, one) => {
    row.setAttribute("aria-current", one === at);
    row.tabIndex = one === at ? 0 : -1;
  });
  if (rows.includes(document.activeElement)) rows[at].focus({ preventScroll: true });
  byId("steps").scrollTop = Math.min(rows[at].offsetTop, Math.max(byId("steps").scrollTop, rows[at].offsetTop + rows[at].offsetHeight - byId("steps").clientHeight));
  setEnabled(byId("step-back"), at > 0);
  setEnabled(byId("step-on"), at < rows.length - 1);
}

function summary(review) {
  if (!review.complete) return say("Some moves were too long to check fully.");
  return review.notes.length ? say("The marked moves have a remark.") : say("No missed win was found.");
}

async function showAddress() {
  const { hash } = location;
  const number = /^#review-(\d+)$/.exec(hash)?.[1];
  if (!number) {
    showScreen("room");
    byId("open-review").focus();
    return;
  }
  const opened = await attempt(`${ROOM}/games/${number}`);
  if (location.hash !== hash) return;
  if (!opened?.steps.length) return closeReview();
  [game, notes, status] = [opened, [], say("Looking for missed wins…")];
  setText(byId("review-title"), `${say("Review")}\u2003${game.players.join(` ${say("vs")} `)}`);
  setText(byId("review-copy"), copyText(game.game));
  byId("steps").replaceChildren();
  showScreen("review");
  goTo(0);
  byId("step-on").focus({ preventScroll: true });
  const review = await request(`${ROOM}/games/${number}/review`, undefined, PATIENCE_MS).catch((error) => error);
  if (game !== opened) return;
  [notes, status] = review.notes ? [review.notes, summary(review)] : [[], review.message];
  goTo(at);
}

export function followAddress() {
  addEventListener("hashchange", showAddress);
  if (location.hash) showAddress();
}

byId("close-review").onclick = closeReview;
byId("review-copy").onclick = () => showRecord(game);
byId("step-back").onclick = () => goTo(at - 1);
byId("step-on").onclick = () => goTo(at + 1);
addEventListener("keydown", (event) => {
  if (byId("review").hidden || isSheetOpen() || event.altKey || event.metaKey) return;
  if (event.target === byId("far-hands") && /Up|Down/.test(event.key)) return; // they scroll it
  const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: Infinity }[event.key];
  if (event.key === "Escape") closeReview();
  else if (to === undefined) return;
  else goTo(to);
  event.preventDefault();
});
