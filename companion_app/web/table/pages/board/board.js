// What every page shows round the ruling: the seats, the clock, the banner, whose turn it is, and the menu.

import { button, byId, clockFace, fill, icon, make, notify, say, setText } from "../../../online/pages/common/dom.js";
import { faces } from "./faces.js";
import { follow, game, lookUp, query } from "./link.js";
import { moveRow } from "./lists.js";
import { fitRuling, showRuling } from "./ruling.js";
import { showSheet } from "./sheets.js";
import { nameText, phrases, prose } from "./text.js";
import { hear } from "./voice.js";

const LONG_NEED = 36; // characters

function seatTile({ name, count, tag, is_on_turn: isOnTurn, is_out: isOut, at }, open) {
  const shown = count ?? "?";
  const [before, unit] = (count === 1 ? say("1 card") : say("{count} cards", { count: shown })).split(shown);
  const tile = make(
    `${open ? "button" : "div"}.seat.${isOnTurn ? "on-turn" : ""}.${tag ? "tagged" : ""}.${isOut ? "out" : ""}`,
    { "aria-current": isOnTurn, onclick: open && (() => open(at)) },
    make("span.avatar", { "aria-hidden": true }, [...name][0].toUpperCase()),
    make("span.name", {}, nameText(name)),
    tag && make("span.tag", {}, tag),
    !isOut && make("span.count", {}, before, make("b", {}, shown), make("small", {}, unit)),
  );
  tile.style.setProperty("--colour", `var(--seat-${at % 6})`);
  return tile;
}

function showSeats(open) {
  const seats = game?.seats ?? [];
  fill(byId("seats"), seats.map((seat, at) => ({ ...seat, at })), (seat) => seatTile(seat, open));
  byId("board").dataset.seats = seats.length > 6 ? "many" : seats.length > 4 ? "several" : seats.length > 3 ? "four" : seats.length ? "few" : "none";
}

function showClock() {
  const { seconds = null, paused, hurried, clock = "", clock_face: [shown, whole] = [0, 1] } = game ?? {};
  setText(byId("sheet-clock"), clock);
  byId("clock").hidden = seconds === null;
  byId("clock").classList.toggle("hurry", Boolean(hurried) && !paused);
  byId("clock").setAttribute("aria-label", `${say("Time left")} ${clock}`);
  fill(byId("seconds"), [paused || shown], () => (paused ? icon("pause") : clockFace(shown)));
  byId("clock-ring").style.strokeDashoffset = 1 - Math.min(1, shown / whole);
}

export function turnLine({ turn, need }) {
  return make(need.length > LONG_NEED ? "span.turn-line.long" : "span.turn-line", {}, turn && make("b.clipped", {}, phrases(turn)), make("span", {}, prose(need)));
}

function showHealth() {
  const camera = game?.camera;
  fill(byId("health"), camera?.is_used ? [camera.text] : [], phrases);
  byId("health").className = camera?.is_well ? "well" : (camera?.code ?? "");
}

export const showRecentMoves = () => fill(byId("log"), game?.rows ?? [], moveRow);

// A key for an answer. One that names a card shows it.
function answerKey({ text, command }, act, isLikeliest) {
  const isCard = game.question?.topic === "card" && /^([2-9TJQKA][SHDC]?|X)$/.test(command.text ?? "");
  const key = button(isCard ? faces([command.text]) : phrases(text), () => act(command), `once.${isLikeliest ? "gold" : ""}`);
  key.classList.toggle("short", isCard || /^(\d+|[AJQK])$/.test(text));
  return key;
}

// No value of a joker is likeliest: choosing one would be playing for the player.
export function showAnswers(act) {
  const topic = game?.question?.topic;
  const answers = (game?.answers ?? []).map((answer, at) => ({ ...answer, isLikeliest: at === 0 && topic !== "joker" }));
  fill(byId("answers"), answers, (answer) => answerKey(answer, act, answer.isLikeliest));
  byId("answers").classList.toggle("many", answers.length > 7);
  fill(byId("other-answers"), game?.other_answers ?? [], (answer) => answerKey(answer, act, false));
}

async function openRules() {
  const notes = await lookUp("rules");
  if (!notes) return notify(say("Not sent. Try again."));
  showSheet(say("Rules"), notes.map(([heading, text]) => make("div.rule", {}, make("h3", {}, heading), make("p", {}, prose(text)))));
}

function openMenu(ownKeys) {
  const other = document.documentElement.lang === "ja" ? "en" : "ja";
  const href = `?${new URLSearchParams({ ...Object.fromEntries(query), lang: other })}`;
  const language = make("a.button", { href, lang: other }, other === "ja" ? "日本語" : "English");
  showSheet(say("Menu"), [make("div.choices", {}, ...ownKeys, game && button(say("Rules"), openRules), language)]);
}

// Starts the page. `show` draws the role's own parts, `menu` gives its own keys, and `openSeat` makes the seats keys.
export function runBoard({ show, menu = () => [], openSeat = null }) {
  byId("menu").setAttribute("aria-label", say("Menu"));
  byId("sheet-close").setAttribute("aria-label", say("Close"));
  byId("menu").onclick = () => openMenu(menu());
  follow((isNews) => {
    document.body.classList.toggle("reversed", Boolean(game?.reversed));
    showSeats(openSeat);
    showClock();
    showHealth();
    fill(byId("banner"), game?.banner ? [game.banner] : [], phrases);
    setText(byId("pile"), game?.pile ?? "");
    fill(byId("turn"), game ? [{ turn: game.turn, need: game.need }] : [], turnLine);
    showRuling();
    show(isNews);
    fitRuling();
    hear(isNews);
  });
}
