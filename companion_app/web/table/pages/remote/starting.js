// The remote's sheets for a new game and for a finished one.

import { arrange, button, fill, icon, make, notify, say, setEnabled } from "../../../online/pages/common/dom.js";
import { checkbox, RuleFields } from "../../../online/pages/common/rule-fields.js";
import { closeSheet } from "../../../online/pages/common/sheet.js";
import { game, given, lookUp } from "../board/link.js";
import { comingPanel, exchangePanel, pointsTable, winnerPanel } from "../board/lists.js";
import { showSheet } from "../board/sheets.js";
import { nameText, phrases, prose } from "../board/text.js";
import { openOrderSheet, order, showTrouble } from "./orders.js";
import { seatEvenly, seatingPicture } from "./seating.js";

const [FEWEST_PLAYERS, DECK_SIZE, LONGEST_NAME] = [2, 54, 40];
const [SAME_RULES, SAVED_RULES] = ["same", "saved:"]; // in place of a preset

class NewGame {
  // `table` is the last game's choices.
  constructor(table, isSameSeries) {
    const { same_rules: hasOwnRules, values, saved, ...choices } = table;
    [this.lastValues, this.savedRules] = [values, saved];
    this.table = { ...choices, same_series: isSameSeries };
    this.ownRulesOf = hasOwnRules && table.game;
    if (hasOwnRules) this.table.preset = SAME_RULES;
    this.players = table.players;
    this.leader = this.players[0];
    this.rows = new Map();
    this.parts = { game: make("div.options"), preset: make("div.options"), seating: make("div.options") };
    [this.presetNote, this.seatingNote, this.leadNote] = [make("p.muted"), make("p.muted"), make("span.muted")];
    [this.picture, this.drawPicture] = seatingPicture(this.players, (at) => this.nameOf(at));
    this.list = make("div.players");
    this.addKey = make("button", { onclick: () => this.addPlayer() }, icon("plus"), say("Add a player"));
    this.clock = checkbox(say("Clock"), "");
    this.clock.box.onchange = () => this.choose("clock", this.clock.box.checked);
    this.fieldsPlace = make("div");
    const headings = make("p.columns", {}, this.leadNote, make("span.muted", {}, say("Cards dealt")));
    this.seated = make("div.stack", {}, headings, this.list, this.addKey, this.picture);
  }

  get offer() {
    return given.games[this.table.game];
  }

  get presets() {
    const same = { title: say("As last game"), note: say("The last game's rules, with their changes."), values: this.lastValues };
    const note = say("House rules that were saved on the computer.");
    const saved = this.savedRules.filter((one) => one.game === this.table.game).map((one) => [SAVED_RULES + one.title, { ...one, note }]);
    return { ...(this.ownRulesOf === this.table.game && { [SAME_RULES]: same }), ...this.offer.presets, ...Object.fromEntries(saved) };
  }

  nameOf(at) {
    return this.players[at].name.trim() || say("Player {number}", { number: at + 1 });
  }

  open() {
    const { game: games, preset, seating } = this.parts;
    const rules = make("div.stack", {}, games, make("h3", {}, say("Rules")), preset, this.presetNote, this.clock.row, this.fieldsPlace, make("h3", {}, say("Seats")), seating, this.seatingNote);
    openOrderSheet(say("New game"), [rules, this.seated], [button(say("Start"), () => this.start(), "gold.once")], { kind: "starting" });
    this.showPreset();
    this.draw();
  }

  showPreset() {
    const isOpen = this.fields?.element.open ?? false;
    this.fields = new RuleFields(this.offer);
    this.fields.show(this.presets[this.table.preset].values);
    this.fieldsPlace.replaceChildren(Object.assign(this.fields.element, { open: isOpen }));
  }

  choose(field, value) {
    this.table[field] = value;
    if (field === "game") this.table.preset = Object.keys(this.presets)[0];
    if (field === "game" || field === "preset") {
      this.table.clock = this.presets[this.table.preset].clock ?? this.table.clock;
      this.showPreset();
    }
    showTrouble("");
    this.draw();
  }

  addPlayer() {
    this.players.push({ name: "", hand: null, hour: 0 });
    seatEvenly(this.players);
    this.draw();
  }

  removePlayer(player) {
    this.players.splice(this.players.indexOf(player), 1);
    if (this.leader === player) this.leader = this.players[0];
    showTrouble("");
    this.draw();
  }

  playerRow(player) {
    const lead = make("input", { type: "radio", name: "leader", onchange: () => (this.leader = player) });
    const name = make("input", { name: "name", value: player.name, maxLength: LONGEST_NAME, dir: "auto", autocomplete: "off", "aria-label": say("Name") });
    const hand = make("input", { name: "hand", type: "number", min: 1, max: DECK_SIZE, value: player.hand ?? "", placeholder: "–", "aria-label": say("Cards dealt") });
    const remove = make("button.icon.once", { onclick: () => this.removePlayer(player) }, icon("close"));
    name.oninput = () => {
      player.name = name.value;
      this.draw();
    };
    hand.oninput = () => (player.hand = hand.value ? hand.valueAsNumber : null);
    return { lead, name, hand, remove, element: make("div.player", {}, make("label.check", {}, lead), name, hand, remove) };
  }

  draw() {
    const { table, players } = this;
    for (const [field, options] of Object.entries({ game: given.games, preset: this.presets, seating: given.seatings })) {
      const keys = Object.entries(options).map(([value, { title }]) => ({ value, title, isOn: table[field] === value }));
      fill(this.parts[field], keys, ({ value, title, isOn }) => make("button", { "aria-pressed": isOn, onclick: () => this.choose(field, value) }, phrases(title)));
    }
    fill(this.presetNote, [this.presets[table.preset].note], prose);
    fill(this.seatingNote, [given.seatings[table.seating].note], prose);
    fill(this.leadNote, [this.offer.who_leads], phrases);
    players.forEach((player, at) => {
      if (!this.rows.has(player)) this.rows.set(player, this.playerRow(player));
      const { lead, name, remove } = this.rows.get(player);
      lead.checked = player === this.leader;
      lead.setAttribute("aria-label", this.nameOf(at));
      name.placeholder = say("Player {number}", { number: at + 1 });
      remove.setAttribute("aria-label", say("Remove {name}", { name: this.nameOf(at) }));
      setEnabled(remove, players.length > FEWEST_PLAYERS);
    });
    arrange(this.list, players.map((player) => this.rows.get(player).element));
    this.addKey.hidden = players.length >= this.offer.most_players;
    this.seated.hidden = table.seating === "none";
    this.picture.hidden = table.seating !== "placed";
    this.clock.box.checked = table.clock;
    this.clock.row.hidden = this.seated.hidden;
    this.fields.showClock(table.clock && !this.seated.hidden);
    this.drawPicture();
  }

  start() {
    const { table, players } = this;
    const isSeated = table.seating !== "none";
    const wrong = isSeated && players.map((player) => this.rows.get(player).hand).find((hand) => !hand.validity.valid);
    if (wrong) {
      wrong.focus();
      return showTrouble(say("A hand has from 1 to {count} cards.", { count: DECK_SIZE }));
    }
    if (isSeated && players.length > this.offer.most_players) return showTrouble(say("This game has at most {count} players.", { count: this.offer.most_players }));
    if (!this.fields.areValid()) return;
    const isSame = table.preset === SAME_RULES;
    const saved = table.preset.startsWith(SAVED_RULES) ? table.preset.slice(SAVED_RULES.length) : undefined;
    const seats = isSeated ? { players, leader: players.indexOf(this.leader) } : { players: undefined };
    order({ do: "start", ...table, ...seats, preset: isSame || saved ? "" : table.preset, same_rules: isSame, saved, values: this.fields.values });
  }
}

async function openNewGame(isSameSeries = false) {
  const table = await lookUp("table");
  if (table) new NewGame(table, isSameSeries).open();
  else notify(say("Not sent. Try again."));
}

export function askNewGame() {
  if (!game?.is_running) return openNewGame();
  const warning = make("p", {}, phrases(say("It is not over. It stays saved, and Resume opens it again until the new game has a move.")));
  showSheet(say("Leave this game?"), [warning, make("div.choices", {}, button(say("Keep playing"), closeSheet), button(say("New game"), () => openNewGame(), "gold"))]);
}

function chooseLeader() {
  const keys = game.standings.leaders.map((name, seat) => button(nameText(name), () => order({ do: "next", seat })));
  openOrderSheet(given.games[game.spells_numbers ? "prime" : "classic"].who_leads, [make("div.choices", {}, ...keys)]);
}

export function openResult() {
  const { standings } = game;
  const change = !standings.is_tournament && button(say("Change players"), () => openNewGame(true));
  const next = standings.going_on && button(standings.going_on, standings.leaders.length ? chooseLeader : () => order({ do: "next" }), "gold");
  const points = make("div.stack", {}, comingPanel(standings), pointsTable(standings), exchangePanel(standings));
  openOrderSheet(standings.heading, [winnerPanel(standings), points], [change, next].filter(Boolean), { kind: "result" });
}
