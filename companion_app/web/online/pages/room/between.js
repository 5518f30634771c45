// Between games: the result and the series, who has joined, and the ways to fill the table.

import { attempt } from "../common/api.js";
import { cardRow, sentence, wordsOf } from "../common/cards.js";
import { byId, fill, icon, make, say, setEnabled, setText } from "../common/dom.js";
import { getChoices, openRules } from "../common/rules.js";
import { choice, closeSheet, openCopySheet, openSheet } from "../common/sheet.js";
import { copyRecord, copyText, openReview } from "./review.js";
import { can, gameLog, isInGame, order, ROOM, view } from "./state.js";
import { placeText } from "./table.js";

const GAMES_SHOWN = 5;

export const memberName = ({ name, joined }) => (joined ? `*${name}` : name);

function resultPanel({ players, ranking, last, isPrime }) {
  const wentOut = last?.seat === ranking[0] && last.effects.includes("finish");
  const places = ranking.map((seat, at) =>
    make("li", {}, make("span.muted", {}, placeText(at + 1)), make("span.clipped", {}, players[seat].name), make("b", {}, players[seat].title_text)),
  );
  return make(
    "div.panel.figure",
    {},
    make("h2", {}, say("Winner")),
    make("p.winner.clipped", {}, players[ranking[0]].name),
    wentOut && cardRow(wordsOf(last.parts, isPrime)),
    wentOut && isPrime && make("p.went-out", {}, sentence(say("Out with {play}", { play: last.shown }))),
    (!isPrime || ranking.length > 2) && make("ol.places", {}, ...places),
  );
}

function seriesTable({ games, rows }) {
  const count = Math.min(GAMES_SHOWN, rows[0].places.length);
  const numbers = Array.from({ length: count }, (_none, at) => games - count + at + 1);
  const line = (tag, ...cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  return make(
    "table",
    {},
    make("caption.muted", {}, say("Places in this series")),
    make("thead.muted", {}, line("th", say("Game"), ...numbers, say("Points"))),
    make("tbody", {}, ...rows.map(({ name, places, points }) => line("td", name, ...places.slice(-count), points))),
  );
}

function memberRow({ member, isYou, isHost, canDismiss }) {
  const tags = [isYou && say("You"), isHost && say("Host"), member.away && say("Away"), !member.joined && say("Watching")];
  const dismiss = { "aria-label": say("Remove {name}", { name: member.name }), onclick: () => order("dismiss", { id: member.id }) };
  return make(
    "li",
    {},
    make(member.joined ? "b.clipped" : "span.clipped", {}, memberName(member)),
    ...tags.map((text) => text && make("span.tag", {}, text)),
    canDismiss && make("button.icon", dismiss, icon("close")),
  );
}

export async function invite() {
  const link = await attempt(`${ROOM}/link`);
  if (link) openCopySheet(say("Invite"), link.url, make("img.qr", { src: link.qr, alt: say("The room's QR code") }));
}

async function addComputer() {
  const choices = await getChoices();
  if (choices) openSheet(say("Add a computer"), choices.levels.map(({ id, title }) => choice(title, () => order("cpu", { level: id }))));
}

export function showBetween() {
  const { members, players, ranking, last, playing, series } = view;
  const you = members.find((member) => member.id === view.you);
  const isAway = !you || you.away;
  byId("between").hidden = playing;
  fill(byId("result"), ranking ? [{ players, ranking, last, isPrime: view.game === "prime" }] : [], resultPanel);
  byId("outcome").hidden = !ranking;
  const calledOff = view.number !== null && gameLog().find((entry) => entry.kind === "called_off");
  setText(byId("called-off"), calledOff ? calledOff.text : "");
  setText(byId("copy-record"), copyText(view.game));
  fill(byId("series"), series.games > 1 ? [series] : [], seriesTable);
  setText(byId("description"), view.description);
  const rows = members.map((member) => ({ member, isYou: member === you, isHost: member.id === view.host, canDismiss: member.level !== null }));
  fill(byId("members"), rows, memberRow);
  setEnabled(byId("add-computer"), can("cpu"));
  byId("change-rules").hidden = !can("rules");

  // The gold button is the next step towards a game.
  byId("come-back").hidden = !isAway;
  byId("join").hidden = isAway || isInGame();
  setText(byId("join"), you?.joined ? say("Watch") : say("Join"));
  setEnabled(byId("join"), can("join") || can("watch"));
  byId("join").classList.toggle("gold", can("join") && !playing);
  byId("start").hidden = isAway || playing;
  setEnabled(byId("start"), can("start"));
  byId("start").classList.toggle("gold", can("start") && !can("join"));
  byId("add-computer").classList.toggle("gold", Boolean(you?.joined) && !can("start") && members.length === 1);
  byId("seating").hidden = byId("join").hidden && !isAway;
}

byId("join").onclick = () => order(can("watch") ? "watch" : "join");
byId("start").onclick = () => order("start");
byId("come-back").onclick = () => order("enter");
byId("add-computer").onclick = addComputer;
byId("invite").onclick = invite;
byId("open-review").onclick = () => openReview(view.number);
byId("copy-record").onclick = () => copyRecord(view.number);
byId("change-rules").onclick = () =>
  openRules(say("Change the rules"), view.rules, say("Save"), async (rules) => (await order("rules", rules)) && closeSheet());
