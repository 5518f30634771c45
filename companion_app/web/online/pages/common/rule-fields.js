// The fields with which a game's rules are set, in a private room and on a table's remote.

import { RANKS, rankText } from "./cards.js";
import { make, say, setText } from "./dom.js";

const [SUITS_IN_A_DECK, JOKERS_IN_A_DECK, CARDS_IN_A_DECK] = [4, 2, 54];

export function checkbox(title, description, checked = false) {
  const box = make("input", { type: "checkbox", checked });
  return { box, row: make("label.check", {}, box, make("span", {}, title, make("small.muted", {}, description))) };
}

// Where 0 has a name, it is an empty field that shows the name.
function numberField({ id, title, least, most, zero }) {
  const box = make("input", { type: "number", name: id, required: !zero, min: least, max: most, placeholder: zero });
  return { box, row: make("label", {}, title, box) };
}

// A key for each rank. A tap takes one more out, and after the last puts them all back.
class RemovedCards {
  constructor() {
    [this.ranks, this.decks] = ["", 1];
    this.size = make("p.muted", { "aria-live": "polite" });
    this.keys = [...RANKS, "X"].map((rank) => ({ rank, key: make("button", { type: "button", onclick: () => this.takeOut(rank) }) }));
    this.element = make("div.stack", {}, this.size, make("div.keys.removed", {}, ...this.keys.map(({ key }) => key)));
  }

  count(rank) {
    return this.ranks.split(rank).length - 1;
  }

  takeOut(rank) {
    const most = this.decks * (rank === "X" ? JOKERS_IN_A_DECK : SUITS_IN_A_DECK);
    const countAfter = (one) => (one === rank ? (this.count(one) + 1) % (most + 1) : this.count(one));
    this.show(this.keys.map((one) => one.rank.repeat(countAfter(one.rank))).join(""), this.decks);
  }

  show(ranks, decks) {
    [this.ranks, this.decks] = [ranks, decks];
    setText(this.size, say("A deck of {count}. Tap a card to take one out.", { count: decks * CARDS_IN_A_DECK - ranks.length }));
    for (const { rank, key } of this.keys) {
      const count = this.count(rank);
      key.replaceChildren(rank === "X" ? "★" : rankText(rank), make("small", {}, count ? `−${count}` : ""));
      key.setAttribute("aria-pressed", count > 0);
    }
  }
}

export class RuleFields {
  // `offer` has the game's `numbers` and `switches`, as the server describes them.
  constructor(offer) {
    this.numbers = offer.numbers.map((one) => ({ ...one, ...numberField(one) }));
    this.switches = offer.switches.map((one) => ({ ...one, ...checkbox(one.title, one.description) }));
    this.removed = new RemovedCards();
    const rows = (fields) => fields.map(({ row }) => row);
    const fields = make("div.stack", {}, make("div.pair.even", {}, ...rows(this.numbers)), this.removed.element, make("div", {}, ...rows(this.switches)));
    this.element = make("details", {}, make("summary", {}, say("Change the rules")), fields);
    // A browser cannot point at a wrong value that is folded away.
    this.element.addEventListener("invalid", () => (this.element.open = true), true);
  }

  show(values, decks = 1) {
    for (const { id, box, zero } of this.numbers) box.value = zero && !values[id] ? "" : values[id];
    for (const { id, box } of this.switches) box.checked = values.switches.includes(id);
    this.removed.element.hidden = typeof values.removed !== "string";
    this.removed.show(values.removed ?? "", decks);
  }

  showClock(hasClock) {
    for (const { needs_clock: needsClock, box, row } of [...this.numbers, ...this.switches]) row.hidden = box.disabled = needsClock && !hasClock;
  }

  // If not, the browser says which value is wrong.
  areValid() {
    return this.numbers.every(({ box }) => box.reportValidity());
  }

  get values() {
    const numbers = this.numbers.filter(({ box }) => !box.disabled).map(({ id, box }) => [id, box.valueAsNumber || 0]);
    const switches = this.switches.filter(({ box }) => box.checked).map(({ id }) => id);
    return { ...Object.fromEntries(numbers), switches, removed: this.removed.ranks };
  }
}
