// The newest view of the room, and the orders that give a newer one.

import { attempt } from "../common/api.js";

export const ROOM = `/rooms/${location.pathname.split("/").pop()}`;
export let view = null;
let listener;

export const onView = (show) => (listener = show);
// A player whose hand is empty may still have a question to answer.
export const isInGame = () => view.playing && view.hand !== null && !view.players[view.seat].place;
export const gameLog = () => view.log.slice(Math.max(0, view.log.map((entry) => entry.kind).lastIndexOf("start")));
export const can = (name) => view.can.includes(name);

// A new stream is believed whatever its version, since the server may have been restarted.
export function accept(next, isFirstOfStream = false) {
  if (view && next.version <= view.version && !isFirstOfStream) return;
  const before = view;
  view = { ...next, deadline: next.seconds_left === null ? null : Date.now() + next.seconds_left * 1000 };
  listener(before);
}

export async function order(name, body = {}) {
  const next = await attempt(`${ROOM}/${name}`, body);
  if (next) accept(next);
  return Boolean(next);
}
