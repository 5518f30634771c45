// The chat, in which the turns and plays are logged too.

import { sentence } from "../common/cards.js";
import { button, byId, fill, isShown, make, onSubmit, say, setText } from "../common/dom.js";
import { memberName } from "./between.js";
import { openReview } from "./review.js";
import { order, view } from "./state.js";
import { toneOf } from "./table.js";

const [log, input] = [byId("log"), byId("chat-text")];
let isAtEnd = true; // someone who has scrolled back to read is left there

function line(entry) {
  const name = make("b.clipped", {}, entry.name);
  if (entry.kind === "chat") return make("div.said", {}, name, make("span", {}, entry.text));
  // A classic play has no verdict but "valid", so its effects are told instead.
  if (entry.kind === "play" && view.game !== "prime") return make("div", {}, name, entry.shown, make("p.notes", {}, entry.notes.join(" ")));
  if (entry.kind === "play") {
    const word = entry.penalty ? `${entry.word} +${entry.penalty}` : entry.word;
    return make("div", { title: entry.text }, name, sentence(entry.shown), make(`span.word.${toneOf(entry)}`, {}, word));
  }
  const review = entry.kind === "end" && button(say("Review"), () => openReview(entry.game));
  return make(`div.muted.${entry.kind === "turn" ? "minor" : ""}`, {}, make("span", {}, entry.text), review);
}

function scrollToEnd() {
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

export function showChat() {
  fill(log, view.log, line);
  scrollToEnd();
  setText(byId("present"), view.members.map(memberName).join("  "));
  const said = view.log.filter((entry) => entry.kind === "chat").pop();
  setText(byId("last-chat"), said ? `${said.name}: ${said.text}` : say("Chat"));
}

function setOpen(isOpen) {
  byId("room").classList.toggle("chatting", isOpen);
  isAtEnd = true;
  scrollToEnd();
  // On a phone, focusing the input would cover the log with the keyboard.
  (isOpen ? (document.body.classList.contains("keyboard") ? input : log) : byId("open-chat")).focus();
}

onSubmit(byId("chat-form"), async () => {
  const text = input.value;
  if (!text.trim()) return;
  input.value = "";
  isAtEnd = true;
  if (!(await order("chat", { text }))) input.value = text + input.value;
});
log.addEventListener("scroll", () => (isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40));
addEventListener("resize", scrollToEnd);
byId("open-chat").onclick = () => setOpen(true);
byId("close-chat").onclick = () => setOpen(false);
byId("chat").addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.key === "Escape" && !event.isComposing && isShown(byId("close-chat"))) setOpen(false);
});
