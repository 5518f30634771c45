// What the player is arranging: the order of the hand, and the play in the red frame. It outlives a reload.
// A piece is a card or a sign, with an id of its own because two decks have two of each card.

import { recall, remember } from "../common/dom.js";
import { isJoker, isSign } from "../common/cards.js";

const wordOf = (id) => id.split("#")[0];

export class Draft {
  constructor(deal) {
    const fresh = { deal, order: [], laid: [], jokers: {}, isSorted: true, made: 0 };
    const kept = recall("draft");
    Object.assign(this, fresh, kept?.deal === deal && kept);
  }

  save() {
    remember("draft", this);
  }

  newId(word) {
    return `${word}#${this.made++}`;
  }

  word(id) {
    return id in this.jokers ? `X=${this.jokers[id]}` : wordOf(id);
  }

  get held() {
    return this.order.filter((id) => !this.laid.includes(id));
  }

  get words() {
    return this.laid.map((id) => this.word(id));
  }

  // Those in the red frame, without signs or values.
  get cards() {
    return this.laid.map(wordOf).filter((word) => !isSign(word));
  }

  get hasFactors() {
    return this.words.includes("=");
  }

  get openJoker() {
    return this.laid.find((id) => this.word(id) === "X");
  }

  // Takes the hand from the server and keeps the arrangement. Gives the ids of the new cards.
  follow(hand) {
    // Of two equal cards, the one in the red frame is the one that has left.
    const spare = [...this.held, ...this.laid.filter((id) => this.order.includes(id))];
    const ids = hand.map((word) => {
      const at = spare.findIndex((id) => wordOf(id) === word);
      return at >= 0 ? spare.splice(at, 1)[0] : this.newId(word);
    });
    const added = ids.filter((id) => !this.order.includes(id));
    this.order = this.isSorted ? ids : [...this.order.filter((id) => ids.includes(id)), ...added];
    // A composite's signs leave with its cards.
    if (this.laid.some((id) => spare.includes(id))) this.laid = this.laid.filter((id) => ids.includes(id));
    return added;
  }

  // Puts a piece in the red frame, in front of another or at the end.
  lay(id, before = null) {
    this.laid = inserted(this.laid, id, before);
  }

  // A card goes back to its place in the hand, and the factors go with their equals sign.
  takeBack(id) {
    const at = this.laid.indexOf(id);
    if (at < 0) return;
    for (const gone of this.laid.splice(at, wordOf(id) === "=" ? this.laid.length : 1)) delete this.jokers[gone];
  }

  hold(id, before) {
    this.takeBack(id);
    if (isSign(wordOf(id))) return;
    this.order = inserted(this.order, id, before);
    this.isSorted = false;
  }

  clear(ids = this.laid) {
    for (const id of [...ids]) this.takeBack(id);
  }

  // Lays these words in place of what is there, as for a hint.
  setPlay(words) {
    this.clear();
    for (const word of words) {
      const id = isSign(word) ? this.newId(word) : this.held.find((one) => wordOf(one) === word.split("=")[0]);
      if (!id) continue;
      if (word.startsWith("X=")) this.jokers[id] = word.slice(2);
      this.lay(id);
    }
  }

  // The play as the server reads it. In the prime game the jokers' values follow the cards.
  text(spellsNumbers) {
    if (!spellsNumbers) return this.words.join(" ");
    const values = this.laid.length > 1 ? this.words.filter((word) => isJoker(word) && word !== "X") : [];
    return [this.laid.map(wordOf).join(" "), ...values].join("|");
  }
}

function inserted(ids, id, before) {
  if (id === before) return ids;
  const others = ids.filter((one) => one !== id);
  others.splice(others.includes(before) ? others.indexOf(before) : others.length, 0, id);
  return others;
}
