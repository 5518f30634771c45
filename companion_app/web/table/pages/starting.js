// The remote's sheets for a new game and for a finished one.

const blankPlayer = () => ({ name: "", hand: null, hour: 6 });
const table = { game: "prime", preset: "basic", seating: "turns", clock: false, players: [] };

function seatEvenly(count) {
  table.players = Array.from({ length: Math.min(Math.max(count, 2), given.most_players[table.game]) }, (_, at) => table.players[at] ?? blankPlayer());
  table.players.forEach((player, at) => (player.hour = Math.round(6 + (at * 12) / table.players.length) % 12));
}

function playerRow(player, at) {
  const name = make("input", { name: "name", value: player.name, placeholder: `${at + 1}`, maxLength: 40 });
  const hand = make("input", { name: "hand", type: "number", min: 1, max: 54, value: player.hand ?? "" });
  name.oninput = () => (player.name = name.value);
  hand.oninput = () => (player.hand = Math.round(hand.valueAsNumber) || null);
  const hours = Array.from({ length: 12 }, (_, hour) => new Option(`${"↑↗→↘↓↙←↖"[Math.round(hour / 1.5) % 8]} ${hour || 12}`, hour, false, hour === player.hour));
  const side = make("select", { title: say("Side of the picture"), hidden: table.seating !== "placed" }, ...hours);
  side.onchange = () => (player.hour = Number(side.value));
  return make("div", { className: "player" }, name, hand, side);
}

function usePreset(preset) {
  Object.assign(table, { preset, clock: given.clocks.includes(preset) });
  if (table.players.length > given.most_players[table.game]) seatEvenly(table.players.length);
}

function askNewGame() {
  if (!game?.is_running) return openNewGame();
  const warning = make("p", {}, say("It is not over. It stays saved, and Resume opens it again until the new game has a move."));
  showSheet(say("Leave this game?"), warning, keys([cancelKey(), key(say("New game"), openNewGame)]));
}

function openNewGame() {
  const press = (text, change, chosen) => key(text, () => (change(), openNewGame()), chosen);
  const choice = (field, options, then = () => {}) =>
    keys(Object.entries(options).map(([value, text]) => press(text, () => ((table[field] = value), then()), table[field] === value)), "wide");
  if (!table.players.length) {
    table.players = (game?.seats ?? []).map((seat) => ({ ...blankPlayer(), name: seat.name }));
    seatEvenly(table.players.length);
  }
  const seated = [
    make("h2", {}, `${say("Players and cards dealt")} · ${say("The first player leads.")}`),
    ...table.players.map(playerRow),
    keys([
      press("－", () => seatEvenly(table.players.length - 1)),
      press("＋", () => seatEvenly(table.players.length + 1)),
      press(`${table.clock ? "●" : "○"} ${say("Clock")}`, () => (table.clock = !table.clock), table.clock),
    ]),
  ];
  showSheet(
    say("New game"),
    choice("game", given.games, () => usePreset(Object.keys(given.presets[table.game])[0])),
    choice("preset", given.presets[table.game], () => usePreset(table.preset)),
    choice("seating", given.seatings),
    ...(table.seating === "none" ? [] : seated),
    keys([cancelKey(), key(say("Start"), () => order({ do: "start", ...table }), true)]),
  );
}

function openResult() {
  const chooseLeader = () =>
    showSheet(say("Who leads?"), keys(game.seats.map((one, seat) => key(one.name, () => order({ do: "next", seat })))), keys([cancelKey()]));
  const next = key(say("Next game"), game.leads_by_title ? () => order({ do: "next" }) : chooseLeader, true);
  showSheet(say("Result"), make("div", { className: "log" }, ...game.result.map((row) => make("p", {}, row))), keys([cancelKey(), next]));
}
