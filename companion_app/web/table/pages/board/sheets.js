// The sheet, for pages that give it several shapes and must know when it has gone.

import { byId } from "../../../online/pages/common/dom.js";
import { closeSheet, isSheetOpen, openSheet } from "../../../online/pages/common/sheet.js";

let onGone = null;
let backWatcher = null;

function forgetSheet() {
  onGone?.();
  backWatcher?.destroy();
  onGone = backWatcher = null;
}

// `kind` is a class for its style. `closed` is called when it closes, or another takes its place.
export function showSheet(heading, children, { kind = "", closed = null } = {}) {
  forgetSheet();
  onGone = closed;
  // eslint-disable-next-line baseline-js/use-baseline -- where there is one, Android's Back closes the sheet and not the page
  if (window.CloseWatcher) backWatcher = Object.assign(new CloseWatcher(), { onclose: closeSheet });
  byId("shade").className = kind;
  openSheet("", children);
  byId("sheet-heading").append(heading);
}

new MutationObserver(() => isSheetOpen() || forgetSheet()).observe(byId("shade"), { attributeFilter: ["hidden"] });
