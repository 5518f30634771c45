// The cards of a play while it is being entered. A key replaces the selected card, or with none selected adds one.

import { isJoker, RANKS, SUITS } from "../../../online/pages/common/cards.js";

export class Draft {
  constructor(slots, isPrime, selected) {
    Object.assign(this, { slots: [...slots], isPrime, selected: null, suit: isPrime ? "" : "S" });
    if (selected !== null) this.select(selected);
  }

  get isOnJoker() {
    return this.selected !== null && isJoker(this.slots[this.selected]);
  }

  // In the classic game no card but a joker can be there twice.
  has(word) {
    return !this.isPrime && word !== "X" && this.slots.some((one, at) => one === word && at !== this.selected);
  }

  // A new joker stays selected, to be given its value.
  put(word) {
    if (this.has(word)) return;
    const at = this.selected ?? this.slots.length;
    this.slots[at] = word;
    this.selected = word === "X" ? at : null;
  }

  select(at) {
    this.selected = this.selected === at ? null : at;
    if (!this.isPrime && this.slots[at][1] in SUITS) this.suit = this.slots[at][1];
  }

  // It is the suit of the selected card, and of those that follow.
  chooseSuit(suit) {
    this.suit = suit;
    const rank = this.slots[this.selected]?.[0];
    if (RANKS.includes(rank) && !this.has(rank + suit)) this.slots[this.selected] = rank + suit;
  }

  erase() {
    this.slots.splice(this.selected ?? -1, 1);
    this.selected = null;
  }

  addBefore() {
    this.slots.splice(this.selected, 0, "?");
  }

  replace(slots) {
    [this.slots, this.selected] = [slots, null];
  }

  // Selects the first card that still needs a name or a value, and says whether there is one.
  selectOpen() {
    const at = this.slots.findIndex((word) => word === "?" || (word === "X" && this.isPrime && this.slots.length > 1));
    if (at >= 0) this.selected = at;
    return at >= 0;
  }

  // One key of a keyboard. A 1 is an ace and 1 0 a ten, and a suit follows its rank. Says whether it meant anything.
  type(key) {
    const last = this.slots.length - 1;
    const rank = key === "1" ? "A" : key;
    if (this.isOnJoker && (/^\d$/.test(key) || RANKS.includes(key))) return this.typeValue(key);
    if (this.isOnJoker) this.selected = null;
    if (key === "0" && this.slots[last]?.[0] === "A") this.slots[last] = `T${this.slots[last].slice(1)}`;
    else if (key === "X" || (this.isPrime && "=*×^".includes(key))) this.put(key.replace("*", "×"));
    else if (RANKS.includes(rank)) this.put(rank + ([this.suit, ...Object.keys(SUITS)].find((suit) => !this.has(rank + suit)) ?? this.suit));
    else if (key in SUITS && !this.isPrime) {
      this.selected = this.selected ?? (last < 0 ? null : last);
      this.chooseSuit(key);
      this.selected = null;
    } else return false;
    return true;
  }

  // After a 1 the joker stays selected, as its value may be 10 to 13.
  typeValue(key) {
    const at = this.selected;
    if (this.slots[at] === "X=1" && this.typedOne === at) {
      this.typedOne = null;
      if ("0123".includes(key)) this.put(`X=1${key}`);
      else {
        this.selected = null;
        this.type(key);
      }
    } else if (key === "1") [this.slots[at], this.typedOne] = ["X=1", at];
    else if (key !== "0" || this.isPrime) this.put(`X=${RANKS.indexOf(key) + 1}`);
    return true;
  }
}
