// Whose turn it is, and what a player can do about it: lay, draw, pass, answer a question or ask for a hint.

import { attempt } from "../common/api.js";
import { cardRow, isJoker, RANKS, rankText, sentence, shorten, wordsOf } from "../common/cards.js";
import { button, byId, fill, make, say, setEnabled, setText } from "../common/dom.js";
import { choice, openSheet } from "../common/sheet.js";
import { addSign, askJoker, change, currentDraft, focusHand, setUpFrames, showHand } from "./frames.js";
import { can, isInGame, ROOM, view } from "./state.js";

const HINT_PATIENCE_MS = 30000;

const sending = new Set(); // the moves that await an answer
let refused = null; // the newest move that cost nothing: why, and for which turn and cards

const spellsNumbers = () => view.game === "prime" && !can("give");
const attemptKey = () => `${view.stamp} ${currentDraft().words}`;
const jokers = () => currentDraft().laid.filter((id) => isJoker(id));

// The stamp lets the server refuse a move that arrives after its turn.
async function move(name, body = {}, stamp = view.stamp) {
  const [sent, key] = [`${stamp} ${name}`, attemptKey()];
  if (sending.has(sent)) return null;
  sending.add(sent);
  const ruling = await attempt(`${ROOM}/${name}`, { ...body, stamp });
  sending.delete(sent);
  refused = ["unplayable", "incomplete"].includes(ruling?.verdict) ? { key, text: ruling.text } : null;
  showButtons();
  return ruling;
}

async function lay() {
  const draft = currentDraft();
  if (spellsNumbers() && draft.laid.length > 1 && draft.openJoker) return askJoker(draft.openJoker);
  const laid = [...draft.laid];
  const ruling = await move("play", { play: draft.text(spellsNumbers()) });
  if (ruling?.verdict === "incomplete" && draft.openJoker) askJoker(draft.openJoker);
  // Cards that stood leave with the next view. Those of a foul come back to the hand.
  if (ruling?.verdict === "foul") change(() => draft.clear(laid));
}

const give = () => move("give", { cards: currentDraft().cards });

function nameRanks() {
  const { stamp, ask } = view;
  let ranks = [];
  const keys = RANKS.map((rank) =>
    button(rankText(rank), () => {
      ranks = ranks.includes(rank) ? ranks.filter((one) => one !== rank) : [...ranks, rank].slice(-ask.most);
      keys.forEach((key, at) => key.setAttribute("aria-pressed", ranks.includes(RANKS[at])));
    }),
  );
  openSheet(ask.text, [make("div.keys", {}, ...keys), choice(say("Done"), () => move("bomb", { ranks }, stamp), "gold")]);
}

// What the gold button says and does now, if anything.
function mainMove() {
  const hasCards = currentDraft().laid.length > 0;
  if (can("bomb")) return [say("Name a rank"), nameRanks];
  if (can("give") && hasCards) return [view.ask.receiver === null ? say("Discard") : say("Give"), give];
  if (can("give") && !view.ask.least) return [say("Keep them all"), give];
  return can("play") && hasCards ? [say("Lay it"), lay] : [];
}

async function askForHint() {
  const answer = await attempt(`${ROOM}/hint`, {}, HINT_PATIENCE_MS);
  if (!answer) return;
  const hints = answer.hints.map(({ text, line }) => {
    // Only the text of a classic play has a joker's suit.
    const words = view.game === "prime" ? wordsOf(line[0].parts, true) : line[0].play.split(" ");
    const take = () => {
      change((draft) => draft.setPlay(words));
      byId("red").focus();
    };
    return choice(make("span", {}, cardRow(words), sentence(text)), take, "hint");
  });
  openSheet(say("Hint"), hints.length ? hints : [make("p", {}, answer.text)]);
}

function showButtons() {
  const draft = currentDraft();
  const [text] = mainMove();
  const isNumber = spellsNumbers();
  byId("hint").hidden = !view.hints;
  setEnabled(byId("hint"), can("hint"));
  byId("factorise").hidden = !view.rules.switches.includes("composites") || draft.hasFactors;
  setEnabled(byId("factorise"), draft.laid.length > 0);
  byId("times").hidden = byId("power").hidden = !isNumber || !draft.hasFactors;
  byId("joker").hidden = view.game === "prime" || can("give") || !jokers().length || draft.laid.length < 2;
  setEnabled(byId("pass"), can("pass"));
  if (!text && document.activeElement === byId("play")) focusHand();
  // It keeps its room, or Pass would slide under a finger that was aiming for it.
  byId("play").classList.toggle("absent", !text);
  setText(byId("play"), text ?? say("Lay it"));
  fill(byId("refusal"), refused?.key === attemptKey() ? [refused.text] : [], sentence);
}

// A question's own text is an order, and only for the player who must answer it.
function waitText({ topic, receiver }) {
  if (topic === "bomb") return say("is naming ranks.");
  if (topic === "stop") return say("may stop the 8.");
  if (receiver === null) return say("is choosing cards to put away.");
  return receiver === view.seat ? say("is choosing cards for you.") : say("is choosing cards for {name}.", view.players[receiver]);
}

function turnLine() {
  if (!view.playing || view.turn === null) return [];
  const isYours = view.turn === view.seat;
  const asked = view.ask && (isYours ? view.ask.text : waitText(view.ask));
  return [{ who: isYours ? say("Your turn") : view.players[view.turn].name, what: asked ?? shorten(view.demand) }];
}

export function showMoves() {
  fill(byId("turn"), turnLine(), ({ who, what }) => make("span", {}, make("b.clipped", {}, who), " ", make("span", {}, what)));
  byId("turn").classList.toggle("yours", isInGame() && view.turn === view.seat);
  byId("frames").hidden = byId("moves").hidden = !isInGame();
  if (isInGame()) showHand(`${view.id} ${view.number} ${view.seat}`, view.hand, spellsNumbers());
  else byId("refusal").replaceChildren();
}

setUpFrames(showButtons);
byId("play").onclick = () => mainMove()[1]?.();
byId("red").addEventListener("keydown", (event) => event.key === "Enter" && event.target === byId("red") && byId("play").click());
byId("pass").onclick = () => move("pass");
byId("pile").onclick = () => move("draw");
byId("hint").onclick = askForHint;
byId("times").onclick = () => addSign("*");
byId("power").onclick = () => addSign("^");
byId("joker").onclick = () => askJoker(currentDraft().openJoker ?? jokers()[0]);
byId("factorise").onclick = () => {
  addSign("=");
  focusHand();
};
