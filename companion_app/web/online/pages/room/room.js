// A room's page: it enters, follows the room, and hands each view to the parts that show it.

import { attempt, follow, insist } from "../common/api.js";
import { byId, isShown, make, noteNewKeys, notify, say, setText, showScreen } from "../common/dom.js";
import { address, languageLink, logIn, showFailure } from "../common/login.js";
import { choice, isSheetOpen, openSheet } from "../common/sheet.js";
import { invite, showBetween } from "./between.js";
import { showChat } from "./chat.js";
import { focusHand, sortHand } from "./frames.js";
import { showMoves } from "./moves.js";
import { showNews } from "./news.js";
import { closeReview, followAddress } from "./review.js";
import { accept, can, isInGame, onView, order, ROOM, view } from "./state.js";
import { showTable } from "./table.js";

let isLeaving = false;
let keysShown;

// The keys at the foot of the page take each other's places.
function watchKeys() {
  const keys = ["moves", "come-back", "join", "start"].map((id) => byId(id).hidden).join() + byId("join").textContent;
  if (keys !== keysShown) noteNewKeys();
  keysShown = keys;
}

function show(before) {
  const focused = document.activeElement;
  const isSeated = isInGame();
  const isNewGame = view.playing && before?.number !== view.number;
  byId("room").classList.toggle("playing", view.playing);
  byId("room").classList.toggle("seated", isSeated);
  document.body.classList.toggle("reversed", view.playing && view.reversed);
  setText(byId("title"), view.title);
  document.title = `${isSeated && view.turn === view.seat ? `▶ ${say("Your turn")} · ` : ""}${view.title}`;
  showTable();
  showBetween();
  showMoves();
  showNews();
  showChat();
  watchKeys();
  // The clock is running, so a player must not miss the deal.
  if (isSeated && isNewGame && before) closeReview();
  const isCovered = byId("room").hidden || byId("room").classList.contains("chatting");
  if (isCovered && isSeated && view.turn === view.seat && before?.stamp !== view.stamp) notify(say("Your turn"));
  if (focused !== document.body && !isShown(focused) && !isSheetOpen()) refocus();
}

// For when the control that had the focus has gone. It never lands on one that makes a move.
function refocus() {
  if (isShown(byId("blue"))) focusHand();
  else ["open-review", "join", "menu"].map(byId).find(isShown)?.focus({ preventScroll: true });
}

async function leave() {
  isLeaving = true;
  await attempt(`${ROOM}/leave`, {});
  location.assign(address("/"));
}

function askToLeave() {
  if (!isInGame()) return leave();
  const warning = make("p", {}, say("A computer plays your cards until you come back."));
  openSheet(say("Leave this game?"), [warning, choice(say("Keep playing"), () => {}, "gold"), choice(say("Leave the room"), leave)]);
}

function openHelp() {
  const lines = [
    say("Tap a card to move it between the blue and red frames, or drag it to where you want it."),
    view.game === "prime" && say("Tap the pile to draw. For a composite, lay the number, press Factorise, and lay its factors."),
    say("Keyboard: arrows choose a card, Enter moves it, and Shift with an arrow changes the order."),
    say("Or type 1 to 9, T, J, Q, K, X (a joker) and = * ^. Backspace takes one back, and Enter lays the play."),
  ];
  openSheet(say("Controls"), lines.map((line) => line && make("p", {}, line)));
}

function openMenu() {
  const isSeated = isInGame();
  openSheet(view.title, [
    make("p.muted", {}, view.description),
    isSeated && choice(say("Sort the hand"), sortHand),
    isSeated && can("watch") && choice(say("Watch the next game"), () => order("watch")),
    isSeated && can("join") && choice(say("Join the next game"), () => order("join")),
    choice(say("Invite"), invite),
    choice(say("Controls"), openHelp),
    languageLink(),
    choice(say("Leave the room"), askToLeave),
  ]);
}

async function start() {
  await logIn();
  const first = await insist(`${ROOM}/enter`, {});
  showScreen("room");
  onView(show);
  accept(first);
  follow(`${ROOM}/events`, accept, showFailure);
  followAddress();
}

byId("leave").onclick = askToLeave;
byId("menu").onclick = openMenu;
// The server shows the door to a phone that sleeps for long.
document.addEventListener("visibilitychange", () => document.hidden || isLeaving || view?.you !== null || order("enter"));
// The browser's Back may bring this page out of its cache, after the player has left.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch(showFailure);
