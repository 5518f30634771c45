// The sheets of the remote that take more than one tap: a play, and the queen bomber's answer.

const RANKS = [..."A23456789TJQK"];
// Not a <dialog>, which iOS has only from 15.4.
const sheet = make("div", { id: "sheet", tabIndex: -1 });
const shade = make("div", { id: "shade", hidden: true }, sheet);
const sheetTrouble = make("p", { className: "trouble" });
const sheetClock = make("span", { id: "sheet-clock" });
let sheetStamp; // the game as it was when the sheet opened
let onStale; // what the sheet does when its order is refused because the game has moved on
let onClose; // what the sheet has to undo
let lastFocused; // the key that gets the focus back
let backWatcher;
sheet.setAttribute("role", "dialog");
sheet.setAttribute("aria-modal", "true");
sheet.setAttribute("aria-labelledby", "sheet-heading");
document.body.append(shade);
document.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && closeSheet());

const isSheetOpen = () => !shade.hidden;

function coverPage(isCovered) {
  shade.hidden = !isCovered;
  // eslint-disable-next-line no-restricted-properties -- it keeps a keyboard out; the shade keeps fingers out everywhere
  for (const part of document.querySelectorAll("header, main")) part.inert = isCovered;
}

function showSheet(heading, ...children) {
  sheet.replaceChildren(make("h2", { id: "sheet-heading" }, heading, sheetClock), sheetTrouble, ...children);
  if (isSheetOpen()) return;
  sheetTrouble.textContent = "";
  sheetStamp = game?.stamp;
  onStale = closeSheet;
  onClose = null;
  lastFocused = document.activeElement;
  // eslint-disable-next-line baseline-js/use-baseline -- where there is one, Android's Back closes the sheet and not the page
  if (window.CloseWatcher) backWatcher = Object.assign(new CloseWatcher(), { onclose: closeSheet });
  coverPage(true);
  sheet.scrollTop = 0;
  sheet.focus();
}

function closeSheet() {
  if (!isSheetOpen()) return;
  backWatcher?.destroy();
  coverPage(false);
  lastFocused?.focus();
  onClose?.();
}

const sayOf = (english, player) => say(english).replace("{player}", () => player);
const cancelKey = () => key(say("Cancel"), closeSheet);

// A key replaces the selected card, or with none selected adds one at the end.
function openEditor(play, selected = null) {
  const slots = [...play.slots];
  const { seats, spells_numbers: isPrime } = game;
  const findStored = () => game?.moves.some((one) => one.move === move);
  let { move, seat, lead } = play;
  let isStored = findStored();
  let onTurn = game.on_turn;
  let isLate = false;
  let suit = isPrime ? "" : "S";

  function put(word) {
    const at = selected ?? slots.length;
    slots[at] = word;
    selected = word === "X" ? at : null;
  }

  function select(at) {
    selected = selected === at ? null : at;
    if (!isPrime && SUITS[slots[at][1]]) suit = slots[at][1];
  }

  function save() {
    const needsValue = (word) => word === "X" && isPrime && slots.length > 1;
    const open = slots.findIndex((word) => word === "?" || needsValue(word));
    if (open >= 0) selected = open;
    else if (slots.length) order({ do: "play", move, slots, seat, lead });
  }

  function keypad(press) {
    if (slots[selected]?.startsWith("X")) {
      const values = [...Array(14).keys()].slice(isPrime ? 0 : 1);
      const valueKeys = values.map((value) => press(isPrime ? `${value}` : rankText(RANKS[value - 1]), () => put(`X=${value}`)));
      return [make("h2", {}, say("What does the joker stand for?")), keys([...valueKeys, press("★", () => (selected = null))], "small")];
    }
    const rankKeys = RANKS.map((rank) => press(rankText(rank) + (SUITS[suit] ?? ""), () => put(rank + suit)));
    const others = isPrime
      ? SIGNS.map((sign) => press(sign === "=" ? say("= Factors") : sign, () => put(sign)))
      : Object.keys(SUITS).map((one) => press(SUITS[one], () => (suit = one), one === suit));
    return [keys([...rankKeys, press("★", () => put("X"))], "small"), keys(others)];
  }

  function draw() {
    const press = (text, change, chosen) => key(text, () => (change(), draw()), chosen);
    const chips = slots.map((word, at) => {
      const element = Object.assign(chip(word, word !== "?", "button"), { onclick: () => (select(at), draw()) });
      element.classList.toggle("selected", at === selected);
      return element;
    });
    const tools = [
      press(say("Delete"), () => (slots.splice(selected ?? -1, 1), (selected = null))),
      selected === null ? press(say("Clear"), () => (slots.length = 0)) : press(say("Add before"), () => slots.splice(selected, 0, "?")),
      ...(isPrime ? [press(say("Flip"), () => (slots.reverse(), (selected = null)))] : []),
      press(say("As a lead"), () => (lead = !lead), lead),
    ];
    const nextSeat = () => {
      if (isLate) catchUp();
      seat = seat === null ? 0 : seat + 1 < seats.length ? seat + 1 : null;
    };
    const about = [
      seats.length && play.is_play && press(seat === null ? say("On turn") : seats[seat].name, nextSeat),
      isLate && game?.on_turn && press(sayOf("For {player} instead", game.on_turn), catchUp),
      isStored && seats.length && key(say("Pass before it"), () => order({ do: "pass_before", move })),
      isStored && key(say("Remove move"), () => order({ do: "remove", move })),
    ];
    const strip = make("div", { className: "cards" }, ...(chips.length ? chips : [make("span", { className: "card label" }, say("Tap the cards in order."))]));
    const player = isStored ? "" : (seats[seat]?.name ?? onTurn);
    const saveText = player ? sayOf("Save for {player}", player) : say("Save");
    showSheet(
      (isStored && play.text) || say(isStored ? "Edit" : "New play"),
      ...(play.is_play ? [strip, ...keypad(press), keys(tools)] : []),
      keys(about.filter(Boolean)),
      keys([cancelKey(), ...(play.is_play ? [press(saveText, save, true)] : [])]),
    );
  }

  // The cards are kept, for the game as it is now.
  function catchUp() {
    if (!game) return;
    [sheetStamp, onTurn, isStored, isLate] = [game.stamp, game.on_turn, findStored(), false];
    if (!isStored && game.focus.move !== move) move = "";
    sheetTrouble.textContent = "";
  }

  draw();
  // People tap again when nothing happens, so Save must not come to mean another player by itself.
  onStale = () => {
    isLate = Boolean(onTurn) && seat === null && !findStored() && onTurn !== game?.on_turn;
    if (!isLate) catchUp();
    draw();
  };
  if (isStored) holdClock();
}

function holdClock() {
  send("order", { do: "hold", on: true }, game.stamp);
  onClose = releaseClock;
}

const releaseClock = () => send("order", { do: "hold", on: false }, game?.stamp);

function openBomb(most, ranks = "", counts = game.seats.map(() => 0), isNamed = false) {
  if (!isNamed && ranks.length < most) {
    const unnamed = RANKS.filter((rank) => !ranks.includes(rank));
    const rankKeys = unnamed.map((rank) => key(rankText(rank), () => openBomb(most, ranks + rank)));
    const done = key(say("Done"), () => openBomb(most, ranks, counts, true), true);
    showSheet(say("Name a rank"), keys(rankKeys, "small"), keys([cancelKey(), done]));
    return;
  }
  const counted = (at) => counts.map((count, seat) => (seat === at ? (count + 1) % (4 * ranks.length + 1) : count));
  const seatKeys = game.seats.map((seat, at) => key(`${seat.name}\n${counts[at]}`, () => openBomb(most, ranks, counted(at), true)));
  const done = key(say("Done"), () => order({ do: "answer", text: `${ranks} / ${counts.join(" ")}` }), true);
  showSheet(say("Tap a player for each card discarded"), keys(seatKeys), keys([cancelKey(), done]));
}
