// Runs a game by tapping. The referee says which keys there are; this page only shows them and sends them back.

let game = null;
let isSending = false;

// A sheet's orders are about the game as it was when the sheet opened.
async function order(command) {
  if (isSending) return;
  isSending = true;
  const { status, trouble } = await send("order", command, isSheetOpen() ? sheetStamp : game?.stamp);
  isSending = false;
  if (status === 204) closeSheet();
  if (status === 409 && isSheetOpen()) onStale();
  if (isSheetOpen()) sheetTrouble.textContent = trouble;
  else complain(trouble);
}

const editFocus = (at = null) => (game.focus.slots.length ? openEditor(game.focus, at) : enterPlay());

// Cards that the camera is proposing become this play, and not a second one.
function enterPlay() {
  openEditor(game.is_proposed ? game.focus : { move: "", slots: [], seat: null, lead: false, is_play: true });
}

function obey(command) {
  if (command.what === "enter") enterPlay();
  else if (command.what === "edit") editFocus(command.count ? command.count - 1 : null);
  else if (command.what === "bomb") openBomb(command.count);
  else if (command.what === "result") openResult();
  else order(command);
}

const commandKey = (one) => key(one.text, () => obey(one.command));
const openSeat = (at) => showSheet(game.seats[at].name, keys(game.seat_keys[at].map(commandKey)), keys([cancelKey()]));

const seats = make("div", { id: "seats", className: "keys" });
const actions = make("div", { id: "actions", className: "keys" });
const cameraKeys = make("div", { className: "keys" });
const saved = make("p", { id: "saved" });
saved.setAttribute("role", "status");
const logHeading = make("h2", {}, say("Tap a move to change it."));
const log = make("div", { id: "log", className: "log" });
const resumeKey = key(say("Resume"), () => order({ do: "resume" }));
// The keys that are tapped most come first, where a changing ruling cannot move them far.
byId("main").append(actions, seats, cameraKeys, saved, keys([key(say("New game"), askNewGame), resumeKey, voiceKey]), logHeading, log);
byId("clock").onclick = () => order({ do: "clock" });

follow((now) => {
  const isFirst = now && !game;
  game = now;
  if (isFirst && !isSheetOpen()) releaseClock(); // this page may have been reloaded in the middle of a correction
  resumeKey.hidden = Boolean(game?.moves.length);
  sheetClock.textContent = game?.clock ?? "";
  logHeading.hidden = !game?.moves.length;
  byId("answers").classList.toggle("small", game?.answers.length > 7);
  fill(byId("answers"), game?.answers ?? [], commandKey);
  saved.textContent = game?.saved ?? "";
  fill(cameraKeys, game?.camera_keys ?? [], commandKey);
  fill(actions, game?.actions ?? [], commandKey);
  fill(byId("cards"), game?.cards ?? [], (card, at) => Object.assign(chip(card.word, card.sure, "button"), { onclick: () => editFocus(at) }));
  fill(seats, game?.seats ?? [], (seat, at) => key(seatText(seat), () => openSeat(at), seat.mark === "▶ "));
  fill(log, game?.moves ?? [], (move) => key(move.text, () => openEditor(move)));
});
