// The hand in its blue frame and the play in its red one, worked by tap, drag and keyboard.

import { arrange, byId, fill, make, say } from "../common/dom.js";
import { choice, isSheetOpen, openSheet } from "../common/sheet.js";
import { bigNumber, heights, isJoker, isSign, paintCard, RANKS, rankText, spell, SUITS } from "../common/cards.js";
import { Draft } from "./draft.js";
import { enableDragging } from "./drag.js";

const JOKER_VALUES = [...Array(14).keys()];
const KEYS = { 1: "A", 0: "T", "+": "*" }; // besides the ranks and signs themselves
const LONG_PLAY = 4; // from this many pieces, there is a button to take them all back
const CROWDED_HAND = 19; // from this many, or once the play needs two rows, cards are shorter
const CARD_PX = 54;

const [red, blue] = [byId("red"), byId("blue")];
const pieces = new Map(); // the element of each id
let draft, hand, spellsNumbers, onChange;

export const currentDraft = () => draft;

// `isNumber` is false in the classic game, and while the cards are being chosen to give away.
export function showHand(deal, cards, isNumber) {
  const isNewDeal = draft?.deal !== deal;
  if (isNewDeal) {
    draft = new Draft(deal);
    pieces.clear();
  }
  [hand, spellsNumbers] = [cards, isNumber];
  const added = draft.follow(hand);
  draw();
  if (isNewDeal || !added.length) return;
  for (const [id, piece] of pieces) piece.classList.toggle("new", added.includes(id));
}

export function change(edit) {
  edit(draft);
  draw();
}

export const sortHand = () => change(() => Object.assign(draft, { isSorted: true }).follow(hand));

function pieceFor(id) {
  if (!pieces.has(id)) pieces.set(id, make("button", { type: "button", "data-id": id, onclick: () => toggle(id) }));
  const [piece, word] = [pieces.get(id), draft.word(id)];
  if (piece.word !== word) Object.assign(paintCard(piece, word), { word });
  return piece;
}

function draw() {
  const focused = document.activeElement;
  const row = focused.parentElement;
  const place = focused.dataset.id ? [...row.children].indexOf(focused) : -1;
  const [laid, held] = [draft.laid.map(pieceFor), draft.held.map(pieceFor)];
  const raised = heights(draft.words);
  laid.forEach((piece, at) => piece.classList.toggle("raised", raised[at] > 0 && !isSign(piece.word)));
  for (const piece of held) piece.classList.remove("raised");
  // The blue frame keeps its size under the finger, until the red one needs the room.
  const gaps = laid.length > LONG_PLAY ? [] : draft.cards.map(() => make("span.card.gap"));
  arrange(byId("laid"), laid);
  arrange(byId("held"), [...held, ...gaps]);
  const isLoneJoker = draft.laid.length === 1 && isJoker(draft.words[0]);
  fill(byId("spelled"), spellsNumbers && laid.length && !isLoneJoker ? [spell(draft.words)] : [], bigNumber);
  byId("clear").hidden = laid.length < LONG_PLAY;
  red.classList.toggle("empty", !laid.length);
  const hasRows = laid.length * CARD_PX > red.clientWidth;
  red.classList.toggle("rows", hasRows);
  byId("frames").classList.toggle("crowded", hasRows || hand.length >= CROWDED_HAND);
  // The focus stays where it was, on the next card, so that several can be chosen in a row.
  if (place >= 0 && document.activeElement !== focused) {
    const near = focused.parentElement === row ? [focused] : piecesIn(row).slice(0, place + 1);
    (near.pop() ?? (focused.isConnected ? focused : blue)).focus({ preventScroll: true });
  }
  for (const frame of [red, blue]) setTabStop(frame);
  draft.save();
  onChange();
  noteScrolling();
}

// Where a frame scrolls, an upright swipe scrolls it, and only a sideways one starts a drag.
function noteScrolling() {
  for (const row of [byId("laid"), byId("held")]) row.classList.toggle("scrolls", row.scrollHeight > row.clientHeight + 1);
  const { scrollHeight, scrollTop, clientHeight } = byId("held");
  blue.classList.toggle("more-below", scrollHeight - scrollTop - clientHeight > CARD_PX / 2);
}

const piecesIn = (parent) => [...parent.querySelectorAll("[data-id]")];

// Each frame is one stop for the Tab key.
function setTabStop(frame) {
  const all = piecesIn(frame);
  const stop = all.find((piece) => piece === document.activeElement) ?? all.find((piece) => piece.tabIndex === 0) ?? all[0];
  for (const piece of all) piece.tabIndex = piece === stop ? 0 : -1;
}

export const focusHand = () => (blue.querySelector("[tabindex='0']") ?? blue).focus({ preventScroll: true });

function toggle(id) {
  if (draft.laid.includes(id)) change(() => draft.takeBack(id));
  else lay(id);
}

function lay(id, before = null) {
  change(() => draft.lay(id, before));
  pieces.get(id).classList.remove("new");
  if (!before) byId("laid").scrollTop = byId("laid").scrollHeight;
  if (spellsNumbers && draft.openJoker) askJoker(draft.openJoker);
}

export function addSign(sign) {
  const last = draft.laid[draft.laid.length - 1];
  if (!spellsNumbers || !last || draft.hasFactors === (sign === "=") || draft.word(last) === "=") return;
  change(() => {
    if (isSign(draft.word(last))) draft.takeBack(last);
    draft.lay(draft.newId(sign));
  });
  byId("laid").scrollTop = byId("laid").scrollHeight;
}

export function askJoker(id) {
  const declare = (value) => {
    // The card may have left while the sheet was open.
    if (!draft.laid.includes(id)) return;
    change(() => (value === null ? delete draft.jokers[id] : (draft.jokers[id] = value)));
    if (spellsNumbers && value !== null && draft.openJoker) askJoker(draft.openJoker);
  };
  const keys = spellsNumbers
    ? JOKER_VALUES.map((value) => choice(`${value}`, () => declare(`${value}`)))
    : RANKS.map((rank) => choice(rankText(rank), () => askSuit(rank, declare)));
  const undeclared = spellsNumbers ? draft.laid.length === 1 && say("Play it alone") : say("Whatever is strongest");
  openSheet(say("What does the joker stand for?"), [make("div.keys", {}, ...keys), undeclared && choice(undeclared, () => declare(null))]);
}

function askSuit(rank, declare) {
  const keys = Object.entries(SUITS).map(([suit, sign]) => choice(sign + rankText(rank), () => declare(rank + suit)));
  openSheet(say("What does the joker stand for?"), [choice(say("Any suit"), () => declare(rank)), make("div.keys", {}, ...keys)]);
}

function drop(id, frame, before) {
  if (frame === red) lay(id, before);
  else change(() => draft.hold(id, before));
}

// Arrows go from card to card and from frame to frame. With Shift they carry the card.
function onArrow(event) {
  const frame = event.currentTarget;
  const all = piecesIn(frame);
  const at = all.indexOf(event.target);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[event.key];
  const other = { ArrowUp: red, ArrowDown: blue }[event.key];
  if (other) other.querySelector("[tabindex='0']")?.focus();
  else if (to === undefined) return;
  else if (all[to] && event.shiftKey && at >= 0) drop(event.target.dataset.id, frame, all[to > at ? to + 1 : to]?.dataset.id);
  else all[to]?.focus();
  event.preventDefault();
}

// A play can be typed. The focus then goes to the red frame, where Enter lays it.
function onTyping(event) {
  if (!red.offsetParent || isSheetOpen() || event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = KEYS[event.key] ?? event.key.toUpperCase();
  const card = draft.held.find((id) => id[0] === key);
  if (!card && !isSign(key) && key !== "BACKSPACE" && key !== "ESCAPE") return;
  event.preventDefault();
  red.focus({ preventScroll: true });
  if (card) lay(card);
  else if (isSign(key)) addSign(key);
  else change(() => draft.clear(key === "ESCAPE" ? draft.laid : draft.laid.slice(-1)));
}

export function setUpFrames(changed) {
  onChange = changed;
  enableDragging([red, blue], drop);
  for (const frame of [red, blue]) {
    frame.addEventListener("keydown", onArrow);
    frame.addEventListener("focusin", () => setTabStop(frame));
  }
  addEventListener("keydown", onTyping);
  new ResizeObserver(noteScrolling).observe(byId("frames"));
  byId("held").addEventListener("scroll", noteScrolling);
  byId("clear").onclick = () => change(() => draft.clear());
}
