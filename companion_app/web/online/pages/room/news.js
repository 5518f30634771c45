// A player's own foul, or their time running out. It stays in sight until their next move.

import { sentence, shorten } from "../common/cards.js";
import { byId, fill, make, say } from "../common/dom.js";
import { factorsOf } from "./factors.js";
import { gameLog, isInGame, view } from "./state.js";

function foulLine({ foul, factors }) {
  const why = make("p.clipped", {}, sentence(`${shorten(foul.shown)} ${factors ?? ""}`));
  return make("div", {}, make("b", {}, `✕ ${foul.word}`), make("b", {}, foul.notes.join(" ")), why);
}

function lateText(entry) {
  if (!isInGame()) return entry.text;
  return entry.kind === "pass" ? say("Your time ran out, so you passed.") : say("Your time ran out, so a move was made for you.");
}

export function showNews() {
  const own = gameLog().filter((entry) => entry.verdict && entry.seat === view.seat);
  const chosen = own.filter((entry) => entry.reason !== "time_out").pop();
  const newest = own.pop();
  const news = [
    isInGame() && chosen?.kind === "play" && chosen.verdict === "foul" && { foul: chosen, factors: factorsOf(chosen, showNews) },
    newest !== chosen && { late: lateText(newest) },
  ];
  fill(byId("news"), news.filter(Boolean), (item) => (item.foul ? foulLine(item) : make("div", {}, make("b", {}, item.late))));
}
