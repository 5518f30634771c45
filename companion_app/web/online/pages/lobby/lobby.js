// The lobby: choosing a room, or making one.

import { attempt, insist, request, setToken, showOffline } from "../common/api.js";
import { byId, fill, make, say, showScreen } from "../common/dom.js";
import { address, logIn, showFailure } from "../common/login.js";
import { openRules } from "../common/rules.js";
import { choice, openSheet } from "../common/sheet.js";

const REFRESH_MS = 5000;

let me;
const roomAddress = (room) => address(`/room/${room.id}`);

function roomLink(room) {
  const tags = [
    room.playing && make("span.tag.lit", {}, say("Playing")),
    room.hints && make("span.tag", {}, say("Hints")),
    make(room.people ? "span" : "span.muted", {}, room.people ? say("{count} here", { count: room.people }) : say("Empty")),
  ];
  return make(
    "a.room",
    { href: roomAddress(room), "data-room": room.id },
    make("b.clipped", {}, room.title),
    make("span.tags", {}, ...tags),
    make("p.muted", {}, room.description),
    make("p.clipped", {}, room.names.join(", ")),
  );
}

async function refresh(get) {
  const [person, rooms] = await Promise.all([get("/me"), get("/rooms")]);
  me = person;
  byId("me").textContent = me.name;
  const focused = document.activeElement.dataset.room;
  const isOwn = (room) => room.private || me.rooms.includes(room.id);
  for (const list of ["own", "prime", "classic"]) {
    const shown = rooms.filter((room) => (list === "own" ? isOwn(room) : room.game === list && !isOwn(room)));
    fill(byId(list), shown, roomLink);
    byId(list).parentElement.hidden = !shown.length;
  }
  [...document.querySelectorAll(".room")].find((link) => link.dataset.room === focused)?.focus({ preventScroll: true });
}

async function logOut() {
  await Promise.all(me.rooms.map((id) => attempt(`/rooms/${id}/leave`, {})));
  setToken(null);
  location.reload();
}

async function makeRoom(rules) {
  const room = await attempt("/rooms", rules);
  if (room) location.assign(roomAddress(room));
}

async function start() {
  await logIn();
  await refresh(insist);
  showScreen("lobby");
  const refreshIfSeen = () => document.hidden || refresh(request).then(() => showOffline(false), () => showOffline(true));
  setInterval(refreshIfSeen, REFRESH_MS);
  document.addEventListener("visibilitychange", refreshIfSeen);
}

byId("make-room").onclick = () => openRules(say("Make a private room"), {}, say("Make the room"), makeRoom);
byId("me").onclick = () =>
  openSheet(me.name, [make("p.muted", {}, say("With a new name you leave your rooms and any game.")), choice(say("Change your name"), logOut)]);
start().catch(showFailure);
