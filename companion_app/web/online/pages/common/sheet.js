// The one sheet that lies over a page and asks a question. It holds the focus until it is closed.

import { button, byId, isShown, make, say } from "./dom.js";

const [shade, sheet] = [byId("shade"), byId("sheet")];
let opener;

const controls = () => [...sheet.querySelectorAll("button, input, select, textarea, a, summary")].filter(isShown);

export const isSheetOpen = () => !shade.hidden;

export function openSheet(heading, children) {
  if (shade.hidden) opener = document.activeElement;
  byId("sheet-heading").textContent = heading;
  byId("sheet-body").replaceChildren(...children.filter(Boolean));
  shade.hidden = false;
  sheet.scrollTop = 0;
  (document.body.classList.contains("keyboard") ? (controls()[1] ?? sheet) : sheet).focus();
}

export function closeSheet() {
  if (shade.hidden) return;
  shade.hidden = true;
  opener.focus();
}

// A button that closes the sheet, and then acts.
export function choice(text, act, kind = "") {
  const choose = () => {
    closeSheet();
    act();
  };
  return button(text, choose, kind);
}

// Shows a text with a button that copies it, and gives the function that does so.
export function openCopySheet(heading, text, picture = null) {
  const box = make("textarea", { value: text, readOnly: true, rows: text.includes("\n") ? 8 : 2, "aria-label": heading });
  const outcome = make("p.muted", { "aria-live": "polite" });
  // Plain HTTP has no clipboard API, and the older way works everywhere.
  const copy = () => {
    box.focus();
    box.setSelectionRange(0, text.length);
    outcome.textContent = document.execCommand("copy") ? say("Copied.") : say("Press Copy, or copy the selected text yourself.");
  };
  openSheet(heading, [picture, box, outcome, button(say("Copy"), copy, "gold")]);
  return copy;
}

byId("sheet-close").onclick = closeSheet;
shade.addEventListener("click", (event) => event.target === shade && closeSheet());
addEventListener("keydown", (event) => {
  if (shade.hidden) return;
  const all = controls();
  const at = all.indexOf(document.activeElement);
  const step = { Tab: event.shiftKey ? -1 : 1, ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape" && !event.isComposing) closeSheet();
  else if (step && (event.key === "Tab" || event.target.tagName === "BUTTON")) all[(at + step + all.length) % all.length].focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}, true);
