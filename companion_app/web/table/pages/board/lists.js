// The moves and the standings.

import { make, say } from "../../../online/pages/common/dom.js";
import { faces } from "./faces.js";
import { prose } from "./text.js";

const MOST_GAMES = 5; // the newest have a column each, and the total counts them all

export function moveRow({ who, what, tag, tone, slots }) {
  const play = slots.length ? faces(slots) : prose(what);
  return make(`span.move.${tone}`, {}, who && nameText(who, "b"), make("span.what", {}, play), tag && make(`span.word.${tone}`, {}, tag));
}

export function winnerPanel({ label, winner, cards, finish }) {
  const lines = [make("p.label", {}, label), make("p.winner", {}, prose(winner)), cards.length > 0 && faces(cards)];
  const panel = make("div.panel.victory", {}, ...lines, make("p.finish", {}, finish && prose(finish)));
  panel.classList.toggle("wordy", winner.length > 12);
  return panel;
}

export function pointsTable({ rows, columns, total: totalHeading }) {
  const games = columns.map((_heading, at) => at).slice(-MOST_GAMES);
  const cells = (tag, texts) => texts.map((text) => make(tag, {}, text));
  const row = ({ place, name, title, points, total, leads }) =>
    make(
      leads ? "tr.leads" : "tr",
      {},
      make("td", {}, leads ? `★${place}` : place),
      make("td.player", {}, nameText(name, "p"), title && make("small", {}, prose(title))),
      ...cells("td", [...games.map((at) => points[at] ?? "–"), total]),
    );
  const head = make("tr", {}, make("td"), make("td.player"), ...cells("th", [...games.map((at) => columns[at]), totalHeading]));
  return make("table.points", {}, make("thead", {}, head), make("tbody", {}, ...rows.map(row)));
}

export function comingPanel({ round, coming }) {
  return coming.length > 0 && make("div.panel.exchanges", {}, make("h3", {}, round), ...coming.map((name) => nameText(name, "p")));
}

export function exchangePanel({ exchanges }) {
  const lines = exchanges.map((text) => make("p", {}, prose(text)));
  return lines.length > 0 && make("div.panel.exchanges", {}, make("h3", {}, say("After the next deal")), ...lines);
}
