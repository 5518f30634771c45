// The referee's cards. Unlike an online game's, one may have no suit ("7") or be unread ("?").

import { cardRow, paintCard, RANKS } from "../../../online/pages/common/cards.js";
import { game } from "./link.js";

// A word as cards.js reads it. In the classic game a joker's value means a rank.
export function faceOf(word) {
  if (word === "×") return "*";
  return word.startsWith("X=") && !game?.spells_numbers ? `X=${RANKS[word.slice(2) - 1]}` : word;
}

function centreIfSuitless(card) {
  const noSuit = card.querySelector('use[href="#icon-undefined"]');
  card.classList.toggle("suitless", Boolean(noSuit));
  noSuit?.parentNode.remove();
  return card;
}

export const paintFace = (element, word) => centreIfSuitless(paintCard(element, faceOf(word)));

export function faces(words) {
  const row = cardRow(words.map(faceOf));
  row.querySelectorAll(".card").forEach(centreIfSuitless);
  return row;
}
