// Draws cards, and the numbers that they spell. A word is a card ("TS", "X", "X=7") or a sign.

import { icon, make, say } from "./dom.js";

export const RANKS = [..."A23456789TJQK"];
export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const SIGNS = { "=": "=", "*": "×", "^": "^" };

export const isSign = (word) => word in SIGNS;
export const isJoker = (word) => word[0] === "X";
export const rankText = (rank) => (rank === "T" ? "10" : rank);

// What a joker stands for: a number in the prime game, and a card in the classic one.
const meaning = (word) => word.slice(2).replace("T", "10").replace(/[SHDC]$/, (suit) => SUITS[suit]);

function cardName(word) {
  if (isSign(word)) return { "=": say("equals"), "*": say("times"), "^": say("to the power of") }[word];
  if (isJoker(word)) return `${say("Joker")} ${meaning(word)}`.trim();
  return `${SUITS[word[1]] ?? ""}${rankText(word[0])}`;
}

export function paintCard(element, word) {
  element.classList.add(isSign(word) ? "sign" : "card");
  element.classList.toggle("red", /^.[HD]$/.test(word));
  element.classList.toggle("joker", isJoker(word));
  element.setAttribute("aria-label", cardName(word));
  if (isSign(word)) element.replaceChildren(word === "^" ? make("i", {}, "a", make("sup", {}, "n")) : make("b", {}, SIGNS[word]));
  else if (isJoker(word)) element.replaceChildren(make(meaning(word) ? "b" : "small", {}, meaning(word) || "JOKER"), icon("star"));
  else element.replaceChildren(make("b", {}, rankText(word[0])), icon(word[1]));
  return element;
}

// For each word, how many powers it is raised by.
export function heights(words) {
  let height = 0;
  return words.map((word) => (height = word === "^" ? height + 1 : isSign(word) ? 0 : height));
}

// Cards to look at, with the exponents raised.
export function cardRow(words) {
  const raised = heights(words);
  const row = make("span.cards");
  row.style.setProperty("--count", words.length);
  words.forEach((word, at) => {
    // In a tower of powers, only the sign tells one exponent from the next.
    if (word === "^" && raised[at] === 1) return;
    const card = paintCard(make(raised[at] ? "span.raised" : "span"), word);
    card.setAttribute("role", "img");
    row.append(card);
  });
  return row;
}

// The digits and signs of a prime game's play, such as "48=2^4*3".
export function spell(words) {
  const digits = (word) => (isJoker(word) ? word.slice(2) || "★" : RANKS.indexOf(word[0]) + 1);
  return words.map((word) => (isSign(word) ? word : digits(word))).join("");
}

// Text in which each power is raised, and "*" is a times sign.
export function formula(text) {
  const spaced = text.replace(/ *([=*×]) */g, (_all, sign) => ` ${SIGNS[sign] ?? sign} `).trim();
  const tower = ([first, ...rest]) => make("sup", {}, first || "□", rest.length > 0 && tower(rest));
  const parts = spaced.split(/((?:\^[\d★]*)+)/);
  return make("span", {}, ...parts.map((part) => (part[0] === "^" ? tower(part.slice(1).split("^")) : part)));
}

// A long number is broken into lines, and not made ever smaller. The style sizes it by the length of a line.
export function bigNumber(text) {
  const number = make(text.length > 24 ? "p.number.long" : "p.number", {}, formula(text));
  const lines = Math.ceil(Math.sqrt(text.length / 14));
  number.style.setProperty("--length", Math.ceil(text.length / lines));
  return number;
}

// Cuts the middle out of a long number, for a line that only refers to it.
export const shorten = (text) => text.replace(/[\d,]{22,}/, (number) => `${number.slice(0, 7)}…${number.slice(-7)}`);

// A sentence from the server, with its powers raised.
export const sentence = (text) => make("span", {}, ...text.split(/((?:\^\d+)+)/).map((part, at) => (at % 2 ? formula(part) : part)));

// The API's parts of a play, as words. A joker's value is a number, which in the classic game means a rank.
export function wordsOf(parts, spellsNumbers) {
  return parts.map(({ sign, card, value }) => {
    if (sign) return sign.replace("×", "*");
    return value === undefined ? card : `${card}=${spellsNumbers ? value : RANKS[value - 1]}`;
  });
}
