// What everyone sees of a game: the seats, the clock, the pile, the field and the newest ruling.

import { bigNumber, cardRow, sentence, spell, wordsOf } from "../common/cards.js";
import { byId, clockFace, fill, make, minutesText, say, setEnabled, setText } from "../common/dom.js";
import { factorsOf } from "./factors.js";
import { can, gameLog, isInGame, view } from "./state.js";

const HURRY_SECONDS = 10;
const SQUEEZES = ["snug", "tight", "bare"];
const ORDINARY_EFFECTS = ["finish", "game_over", "all_pass"];

export const placeText = (place) => [say("1st"), say("2nd"), say("3rd"), say("4th"), say("5th"), say("6th")][place - 1];
export const countText = (count) => (count === 1 ? say("1 card") : say("{count} cards", { count }));

export function toneOf({ verdict, effects }) {
  if (verdict === "foul") return "foul";
  return effects.every((effect) => ORDINARY_EFFECTS.includes(effect)) ? "valid" : "special";
}

export function verdictPill(entry) {
  const tone = toneOf(entry);
  return make(`p.pill.${tone}`, {}, `${{ valid: "✓", special: "★", foul: "✕" }[tone]} ${entry.word}`);
}

// A play's cards, and in the prime game its number.
export function playFigure(parts, spellsNumbers) {
  const words = wordsOf(parts, spellsNumbers);
  return [cardRow(words), spellsNumbers && words.join() !== "X" && bigNumber(spell(words))];
}

function seatTile({ player, count, bank, isTurn, isYou }) {
  const state = [
    [player.place, placeText(player.place)],
    [player.left, say("Left")],
    [player.away, say("Away")],
    [player.passed, say("Pass")],
    [bank !== undefined && !isTurn, minutesText(Math.ceil(bank))],
  ].find(([applies]) => applies)?.[1];
  const [before, unit] = countText(count).split(count);
  return make(
    `li.seat.${isTurn ? "on-turn" : ""}.${isYou ? "you" : ""}`,
    { "aria-current": isTurn, title: player.name },
    make("span.name.clipped", {}, isTurn && "▶ ", player.name),
    make("span.tags", {}, player.title_text && make("span.tag.rank", {}, player.title_text), state && make("span.tag", {}, state)),
    make("span.count", {}, before, make("b", {}, count), make("small", {}, unit)),
  );
}

function fieldFigure({ parts, count, owner, isPrime }) {
  if (!count) return make("div.figure", {}, make("span.card.vacant", {}, make("small", {}, say("Field"))));
  const caption = make("p.caption.muted", {}, make("span.clipped", {}, owner), make("span", {}, countText(count)));
  return make(isPrime ? "div.figure.arriving.numbered" : "div.figure.arriving", {}, caption, ...playFigure(parts, isPrime));
}

// A play that is on the field needs only its verdict. A foul, or one that has been cleared, is shown here in small.
function rulingFigure({ last, isOnField, isPrime, factorsText }) {
  const notes = make("p.notes", {}, last.notes.join(" "));
  if (isOnField) return make("div.verdict", {}, isPrime && verdictPill(last), notes);
  const play = make("div.small-play", {}, make("span.clipped.muted", {}, last.name), ...playFigure(last.parts, isPrime));
  return make("div.verdict.aside", {}, play, isPrime && verdictPill(last), factorsText && make("p.factors", {}, sentence(factorsText)), notes);
}

// The exchange stays in sight until the player has moved.
function handedCards() {
  if (view.hand === null || gameLog().some((entry) => entry.seat === view.seat && ["play", "pass"].includes(entry.kind))) return [];
  return [[say("You gave"), view.gave], [say("You got"), view.got]].filter(([, cards]) => cards.length);
}

function showClock() {
  byId("clock").hidden = !view?.playing || view.deadline === null;
  if (byId("clock").hidden) return;
  const left = Math.max(0, view.deadline - Date.now()) / 1000;
  fill(byId("seconds"), [Math.ceil(left)], clockFace);
  byId("clock-ring").style.strokeDashoffset = 1 - Math.ceil(left) / view.seconds;
  byId("clock").classList.toggle("hurry", left <= HURRY_SECONDS);
}
setInterval(showClock, 250);

// The hand takes the room that it needs, and the centre gives up size and then detail until it fits in the rest.
function fitCentre() {
  const centre = byId("centre");
  centre.classList.remove(...SQUEEZES);
  for (const squeeze of SQUEEZES) if (centre.scrollHeight > centre.clientHeight) centre.classList.add(squeeze);
}
new ResizeObserver(fitCentre).observe(byId("centre"));

export function showTable() {
  showClock();
  byId("table").hidden = !view.playing;
  if (!view.playing) return;
  const { players, counts, last, field } = view;
  const isPrime = view.game === "prime";
  fill(byId("seats"), players.map((player, at) => ({ player, count: counts[at], bank: view.banks[at], isTurn: at === view.turn, isYou: at === view.seat })), seatTile);
  byId("seats").dataset.count = players.length;
  setText(byId("badges"), view.badges.length ? `${view.reversed ? "▼ " : ""}${view.badges.join(" · ")}` : "");
  byId("table").classList.toggle("classic", !isPrime);
  byId("table").classList.toggle("lead", !field.length);
  byId("pile").hidden = !isPrime;
  byId("pile").classList.toggle("used-up", !view.pile);
  byId("pile").setAttribute("aria-label", say("Draw from the pile of {count}", { count: view.pile }));
  setEnabled(byId("pile"), can("draw"));
  setText(byId("pile-count"), `${view.pile}`);
  fill(byId("field"), [{ parts: view.field_parts, count: field.length, owner: players[view.owner]?.name, isPrime }], fieldFigure);
  const isOnField = last?.verdict === "valid" && field.length > 0;
  fill(byId("ruling"), last ? [{ last, isOnField, isPrime, factorsText: factorsOf(last, showTable) }] : [], rulingFigure);
  // A player's own foul is told beside their hand too, so here it can make way.
  byId("ruling").classList.toggle("told", isInGame() && last?.verdict === "foul" && last.seat === view.seat);
  fill(byId("handed"), handedCards(), ([text, cards]) => make("div.small-play", {}, make("span.muted", {}, text), cardRow(cards)));
  fitCentre();
}
