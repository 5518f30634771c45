// The keypad, on which a play is entered or a move corrected. It shows whose play it is, and what it must beat.

import { formula, heights, RANKS, rankText, spell, SUITS } from "../../../online/pages/common/cards.js";
import { button, byId, fill, icon, make, say, setEnabled } from "../../../online/pages/common/dom.js";
import { turnLine } from "../board/board.js";
import { faceOf, faces, paintFace } from "../board/faces.js";
import { game } from "../board/link.js";
import { moveRow } from "../board/lists.js";
import { nameText, phrases } from "../board/text.js";
import { Draft } from "./draft.js";
import { holdClock, openOrderSheet, order, restamp } from "./orders.js";

export const NEW_PLAY = { move: "", slots: [], seat: null, lead: false, is_play: true };

let editor = null; // while it is open

class Editor {
  constructor(play, selected) {
    const { move, seat, lead } = play;
    Object.assign(this, { play, move, seat, lead, seats: game.seats, onTurn: game.on_turn, isLate: false });
    this.draft = new Draft(play.slots, game.spells_numbers, selected);
    this.isStored = this.isInGame();
    for (const part of ["context", "strip", "spelled", "prompt", "pad", "signs", "tools"]) this[part] = make(`div.${part}`);
    this.saveKey = button("", () => this.save(), "gold.once");
  }

  isInGame() {
    return Boolean(game?.moves.some((one) => one.move === this.move));
  }

  open() {
    const [isHolding, isPlay] = [this.isStored, this.play.is_play];
    const closed = () => {
      editor = null;
      if (isHolding) holdClock(false);
    };
    const entry = make("div.entry", {}, this.context, isPlay && make("div.panel.draft", {}, this.strip, this.spelled), this.tools);
    const keypad = isPlay && make("div.keypad", {}, this.prompt, this.pad, this.signs);
    const options = { kind: isPlay ? "editing" : "", closed, stale: () => this.goStale() };
    openOrderSheet(this.isStored ? say("Edit") : say("Enter play"), [entry, keypad], isPlay ? [this.saveKey] : [], options);
    editor = this;
    if (isHolding) holdClock(true);
    this.draw();
    byId("sheet").focus();
  }

  save() {
    if (this.draft.selectOpen()) this.draw();
    else if (this.draft.slots.length) order({ do: "play", move: this.move, slots: this.draft.slots, seat: this.seat, lead: this.lead });
  }

  // People tap again when nothing happens, so Save must not come to mean another player by itself.
  goStale() {
    this.isLate = Boolean(this.onTurn) && this.seat === null && !this.isInGame() && this.onTurn !== game?.on_turn;
    if (!this.isLate) this.catchUp();
    this.draw();
  }

  // The cards are kept, for the game as it is now.
  catchUp() {
    if (!game) return;
    restamp();
    Object.assign(this, { onTurn: game.on_turn, isStored: this.isInGame(), isLate: false });
    if (!this.isStored && game.focus.move !== this.move) this.move = "";
  }

  nextSeat() {
    if (this.isLate) this.catchUp();
    this.seat = this.seat === null ? 0 : this.seat + 1 < this.seats.length ? this.seat + 1 : null;
  }

  // A key that has not changed stays the same element, so that tapping it twice quickly gives two cards.
  showKeys(parent, keys) {
    fill(parent, keys.filter(Boolean), ({ text, picture, act, isOn, isOff, kind = "" }) => {
      const key = button(picture ? icon(picture) : make("span.clipped", {}, text), () => this.change(act), kind);
      key.setAttribute("aria-label", text);
      if (isOn !== undefined) key.setAttribute("aria-pressed", isOn);
      setEnabled(key, !isOff);
      return key;
    });
  }

  change(act) {
    act();
    this.draw();
  }

  draw() {
    const { draft, isStored } = this;
    const about = isStored ? (this.play.rows ?? []) : [{ turn: game?.turn, need: game?.need ?? "", field: game?.field ?? [] }];
    fill(this.context, about, (one) => (isStored ? moveRow(one) : make("div.to-beat", {}, turnLine(one), one.field.length > 0 && faces(one.field))));
    this.drawCards();
    fill(this.prompt, draft.isOnJoker ? [say("What does the joker stand for?")] : [], phrases);
    this.showKeys(this.pad, [...(draft.isOnJoker ? this.valueKeys() : this.rankKeys()), { text: say("Delete"), picture: "erase", act: () => draft.erase() }]);
    this.showKeys(this.signs, draft.isOnJoker ? [] : this.signKeys());
    this.showKeys(this.tools, this.toolKeys());
    const player = isStored ? "" : (this.seats[this.seat]?.name ?? this.onTurn);
    fill(this.saveKey, [player ? say("Save for {player}", { player }) : say("Save")], (text) => nameText(text));
    setEnabled(this.saveKey, draft.slots.length > 0);
  }

  drawCards() {
    const { draft } = this;
    const raised = heights(draft.slots.map(faceOf));
    const cards = draft.slots.map((word, at) => ({ word, place: at, isSelected: at === draft.selected, isRaised: raised[at] > 0 && word !== "^" }));
    fill(this.strip, cards.length ? cards : [null], (card) => {
      if (!card) return make("p.muted", {}, phrases(say("Tap the cards in order.")));
      const key = button("", () => this.change(() => draft.select(card.place)), `${card.isSelected ? "selected" : ""}.${card.isRaised ? "raised" : ""}`);
      key.setAttribute("aria-current", card.isSelected);
      return paintFace(key, card.word);
    });
    const shown = this.strip.children[draft.selected ?? cards.length - 1];
    if (shown) this.strip.scrollTop = shown.offsetTop - this.strip.children[0].offsetTop;
    const number = draft.isPrime && !draft.slots.includes("?") ? spell(draft.slots.map(faceOf)) : "";
    fill(this.spelled, number ? [number] : [], formula);
    this.spelled.classList.toggle("long", number.length > 12);
  }

  rankKeys() {
    const { draft } = this;
    const rankKey = (rank) => ({ text: rankText(rank) + (SUITS[draft.suit] ?? ""), isOff: draft.has(rank + draft.suit), act: () => draft.put(rank + draft.suit) });
    return [...RANKS.map(rankKey), { text: say("Joker"), picture: "star", act: () => draft.put("X") }];
  }

  valueKeys() {
    const { draft } = this;
    const valueKey = (value) => ({ text: draft.isPrime ? `${value}` : rankText(RANKS[value - 1]), kind: "value", act: () => draft.put(`X=${value}`) });
    const values = [...Array(14).keys()].slice(draft.isPrime ? 0 : 1);
    const alone = { text: say("Joker"), picture: "star", kind: "value", act: () => (draft.selected = null) };
    return [...values.map(valueKey), !draft.isPrime && alone];
  }

  signKeys() {
    const { draft } = this;
    if (!draft.isPrime) return Object.keys(SUITS).map((suit) => ({ text: SUITS[suit], picture: suit, isOn: suit === draft.suit, act: () => draft.chooseSuit(suit) }));
    return [["=", say("= Factors")], ["×", "×"], ["^", "aⁿ"]].map(([sign, text]) => ({ text, act: () => draft.put(sign) }));
  }

  toolKeys() {
    const { draft, seats, isStored, move } = this;
    const aboutCards = [
      this.isLate && game?.on_turn && { text: say("For {player} instead", { player: game.on_turn }), kind: "late", act: () => this.catchUp() },
      seats.length > 0 && { text: `${seats[this.seat]?.name ?? say("On turn")} ▸`, act: () => this.nextSeat() },
      { text: say("As a lead"), isOn: this.lead, act: () => (this.lead = !this.lead) },
      draft.isPrime && { text: say("Flip"), act: () => draft.replace([...draft.slots].reverse()) },
      draft.selected === null ? { text: say("Clear"), act: () => draft.replace([]) } : { text: say("Add before"), act: () => draft.addBefore() },
    ];
    return [
      ...(this.play.is_play ? aboutCards : []),
      isStored && seats.length > 0 && { text: say("Pass before it"), act: () => order({ do: "pass_before", move }) },
      isStored && { text: say("Remove move"), act: () => order({ do: "remove", move }) },
    ];
  }

  // Enter saves, unless the keyboard has gone to another key.
  type(event) {
    if (event.key === "Enter" && !(event.target.tagName === "BUTTON" && this.isTabbing)) this.save();
    else if (event.key === "Backspace") this.change(() => this.draft.erase());
    else if (event.key.length === 1 && this.draft.type(event.key.toUpperCase())) this.draw();
    else return;
    this.isTabbing = false;
    event.preventDefault();
  }
}

export const openEditor = (play, selected = null) => new Editor(play, selected).open();
export const redrawEditor = () => editor?.draw();

addEventListener("keydown", (event) => {
  if (!editor?.play.is_play || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Tab" || event.key.startsWith("Arrow")) editor.isTabbing = true;
  else editor.type(event);
}, true);
