// Runs a game by tapping.

import { button, byId, fill, icon, make, notify, say, setEnabled } from "../../../online/pages/common/dom.js";
import { choice, isSheetOpen } from "../../../online/pages/common/sheet.js";
import { runBoard, showAnswers } from "../board/board.js";
import { game, isOffline } from "../board/link.js";
import { moveRow } from "../board/lists.js";
import { showSheet } from "../board/sheets.js";
import { nameText, phrases } from "../board/text.js";
import { openBomb, openCardsLeft } from "./counts.js";
import { NEW_PLAY, openEditor, redrawEditor } from "./editor.js";
import { holdClock, openOrderSheet, order } from "./orders.js";
import { askNewGame, openResult } from "./starting.js";

const RECENT_MOVES = 14;

let hasConnected = false;
let lastSaved = "";

// Cards that the camera is proposing become this play, and not a second one.
const enterPlay = () => openEditor(game.is_proposed ? game.focus : NEW_PLAY);

function editFocus(at = null) {
  if (!game.focus.slots.length) return enterPlay();
  openEditor(game.moves.find(({ move }) => move === game.focus.move) ?? game.focus, at < game.focus.slots.length ? at : null);
}

function obey(command) {
  if (command.what === "enter") enterPlay();
  else if (command.what === "edit") editFocus(command.count ? command.count - 1 : null);
  else if (command.what === "bomb") openBomb(command.count);
  else if (command.what === "left") openCardsLeft(command.move);
  else order(command);
}

function openSeat(at) {
  const keys = game.seat_keys[at].map(({ text, command }) => button(phrases(text), () => obey(command)));
  openOrderSheet(nameText(game.seats[at].name, "p"), [make("div.choices", {}, ...keys)]);
}

function askWhoResigns() {
  const keys = game.resignations.map(({ text, command }) => button(nameText(text), () => order(command)));
  openOrderSheet(say("Who resigns?"), [make("div.choices", {}, ...keys)]);
}

function moveKey(move) {
  const misfit = move.misfit && make("small.word.foul", {}, say("No longer fits"));
  return make("button.moved", { onclick: () => openEditor(move) }, ...move.rows.map(moveRow), misfit);
}

const openMoves = () => showSheet(say("Tap a move to change it."), [make("div", {}, ...game.moves.map(moveKey))]);

function menu() {
  const ordering = (text, command) => choice(text, () => order(command));
  const hasPlay = game?.focus.slots.length > 0;
  return [
    hasPlay && button(say("Edit"), () => editFocus()),
    hasPlay && game.spells_numbers && ordering(say("Flip"), { do: "flip", move: game.focus.move }),
    game?.seats.length > 0 && ordering(say("Clear field"), { do: "clear" }),
    game?.moves.length > 0 && button(say("All moves"), openMoves),
    ...(game?.camera_keys ?? []).map(({ text, command }) => ordering(text, command)),
    game?.resignations.length > 0 && button(say("Resign"), askWhoResigns),
    button(say("New game"), askNewGame),
    !game?.moves.length && ordering(say("Resume"), { do: "resume" }),
  ];
}

// The last is the usual thing to do next. It is gold unless a question is waiting.
function actions() {
  if (!game) return [{ text: say("Resume"), act: () => order({ do: "resume" }) }, { text: say("New game"), act: askNewGame, isGold: true }];
  const isSeated = game.seats.length > 0;
  const isGold = !game.question;
  const undo = { text: say("Undo"), picture: "undo", act: () => order({ do: "undo" }), kind: "undo" };
  const enter = { text: say("Enter"), picture: "keypad", act: enterPlay };
  if (game.standings) return [undo, { text: say("Result"), act: openResult, isGold }];
  if (!isSeated) return [undo, { text: say("Clear field"), act: () => order({ do: "clear" }) }, { ...enter, isGold }];
  const draw = { text: say("Draw"), picture: "plus", act: () => order({ do: "draw" }) };
  return [undo, ...(game.has_draws ? [draw] : []), enter, { text: say("Pass"), picture: "pass", act: () => order({ do: "pass" }), kind: "pass", isGold }];
}

function actionKey({ text, picture, act, kind = "", isGold }) {
  return make(`button.once.${kind}.${isGold ? "gold" : ""}`, { onclick: act, "aria-label": text }, picture && icon(picture), make("span", {}, text));
}

function show(isNews) {
  // This page may have been reloaded in the middle of a correction.
  if (game && !hasConnected && !isSheetOpen()) holdClock(false);
  hasConnected = hasConnected || Boolean(game);
  if (isNews && game?.saved && game.saved !== lastSaved) notify(game.saved);
  lastSaved = game?.saved;
  showAnswers(obey);
  fill(byId("actions"), game || !isOffline() ? actions() : [], actionKey);
  const undoKey = byId("actions").querySelector(".undo");
  if (undoKey) setEnabled(Object.assign(undoKey, { title: game.undoes }), Boolean(game.undoes));
  fill(byId("log"), game?.moves.slice(0, RECENT_MOVES) ?? [], moveKey);
  redrawEditor();
}

byId("clock").onclick = () => order({ do: "clock" });
byId("cards").onclick = ({ target }) => {
  const slot = target.closest(".card")?.dataset.slot;
  // After a foul and a pass, the cards on show are not those of the newest play.
  const isNewest = game.cards.map(({ word }) => word).join() === game.focus.slots.join();
  if (slot && isNewest) editFocus(Number(slot));
};
runBoard({ show, menu, openSeat });
