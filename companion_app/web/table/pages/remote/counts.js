// The answers that take more than one tap: the queen bomber's, and how many cards a player has left.

import { RANKS, rankText } from "../../../online/pages/common/cards.js";
import { button, make, say, setText } from "../../../online/pages/common/dom.js";
import { game } from "../board/link.js";
import { nameText } from "../board/text.js";
import { openOrderSheet, order } from "./orders.js";

const MOST_LEFT = 20; // more are added from the player's seat
const SUIT_COUNT = 4;

export function openCardsLeft(move) {
  const keys = Array.from({ length: MOST_LEFT }, (_key, at) => button(at + 1, () => order({ do: "left", move, count: at + 1 })));
  openOrderSheet(say("How many cards are left?"), [make("div.keys", {}, ...keys)]);
}

export function openBomb(most, ranks = "") {
  if (ranks.length === most) return countDiscards(ranks);
  const keys = RANKS.filter((rank) => !ranks.includes(rank)).map((rank) => button(rankText(rank), () => openBomb(most, ranks + rank)));
  openOrderSheet(say("Name a rank"), [make("div.keys", {}, ...keys)], [button(say("Done"), () => countDiscards(ranks), "gold")]);
}

function countDiscards(ranks) {
  const counts = game.seats.map(() => 0);
  const keys = game.seats.map(({ name }, seat) => {
    const shown = make("b", {}, 0);
    const addOne = () => setText(shown, `${(counts[seat] = (counts[seat] + 1) % (SUIT_COUNT * ranks.length + 1))}`);
    return make("button", { onclick: addOne }, nameText(name), " ", shown);
  });
  const done = button(say("Done"), () => order({ do: "answer", text: `${ranks} / ${counts.join(" ")}` }), "gold");
  openOrderSheet(say("Tap a player for each card discarded"), [make("div.choices", {}, ...keys)], [done]);
}
