// Sends the remote's orders, and says what went wrong where the player is looking.

import { fill, make, notify } from "../../../online/pages/common/dom.js";
import { closeSheet, isSheetOpen } from "../../../online/pages/common/sheet.js";
import { game, send } from "../board/link.js";
import { showSheet } from "../board/sheets.js";
import { phrases } from "../board/text.js";

const troubleLine = make("p.trouble", { "aria-live": "assertive" });
let isSending = false;
let sheetStamp; // the game as it was when the sheet opened
let onStale; // what the sheet does when its order is refused because the game has moved on

export const showTrouble = (text) => fill(troubleLine, text ? [text] : [], phrases);

// From now on, the open sheet's orders are about the game as it is now.
export function restamp() {
  sheetStamp = game?.stamp;
  showTrouble("");
}

// A sheet that gives orders. Its trouble and its last `keys` stay in sight however far it is scrolled.
export function openOrderSheet(heading, children, keys = [], { stale = closeSheet, ...options } = {}) {
  restamp();
  onStale = stale;
  showSheet(heading, [...children, make("footer", {}, troubleLine, keys.length > 0 && make("div.row", {}, ...keys))], options);
}

export async function order(command) {
  if (isSending) return;
  isSending = true;
  const isFromSheet = isSheetOpen();
  const { status, trouble } = await send("order", command, isFromSheet ? sheetStamp : game?.stamp);
  isSending = false;
  if (isFromSheet && status === 204) closeSheet();
  if (isFromSheet && status === 409 && isSheetOpen()) onStale();
  if (isFromSheet && isSheetOpen()) showTrouble(trouble);
  else notify(trouble);
}

// While a move is being corrected, the clock stands still.
export const holdClock = (on) => send("order", { do: "hold", on }, game?.stamp);
