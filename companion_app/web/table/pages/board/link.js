// The connection to the computer: its state comes down, and orders go up.

import { byId, say, setText } from "../../../online/pages/common/dom.js";

const SILENCE_MS = 12000;
const TRIES = 4;

export const given = JSON.parse(byId("given").textContent);
export const query = new URLSearchParams(location.search);
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));
export const isOffline = () => document.body.classList.contains("offline");

// The newest state, or null while no game is running.
export let game = null;
export let evening = null; // its standings, which only spectators are sent

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
// The same after a reload, so that a camera's phone is not taken for another one.
const sender = (sessionStorage.sender = sessionStorage.sender ?? newId());

function address(part, more = {}) {
  const values = { key: query.get("key"), lang: document.documentElement.lang, sender, ...more };
  return `${location.pathname.replace(/\/$/, "")}/${part}?${new URLSearchParams(values)}`;
}

// Gives up after `ms`, because a request over Wi-Fi that has gone can hang for minutes.
function fetchWithin(ms, url, options = {}) {
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(), ms);
  return fetch(url, { ...options, signal: stopper.signal });
}

export const post = (part, body, ms, more) => fetchWithin(ms, address(part, more), { method: "POST", body });

// Gives null if no answer comes.
export const lookUp = (part) => fetchWithin(4000, address(part)).then((answer) => answer.json()).catch(() => null);

// A retry has the same id, so it is carried out once. The stamp says what this phone was showing.
export async function send(part, command, stamp) {
  const body = JSON.stringify({ ...command, id: newId(), sender, stamp });
  for (let tries = 0; tries < TRIES; tries++) {
    await pause(tries * 400);
    const answer = await post(part, body, 4000).catch(() => null);
    if (answer) return { status: answer.status, trouble: await answer.text().catch(() => "") };
  }
  return { status: 0, trouble: say("Not sent. Try again.") };
}

// Each message is the whole state, so a phone that was away has caught up with the first one.
// `show` is told whether what it finds is news, or only how things stood when the page connected.
export function follow(show) {
  let source, watchdog;
  const expect = (ms) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      showLost();
      connect();
    }, ms);
  };
  // It has a line of its own, which no passing notice can replace.
  const showLink = (trouble, isNews = false) => {
    setText(byId("link"), trouble);
    document.body.classList.toggle("offline", Boolean(trouble));
    show(isNews);
  };
  const showLost = () => showLink(say("The link to the computer is lost. Connecting again…"));
  function connect() {
    source?.close();
    source = new EventSource(address("events"));
    let isNews;
    source.onopen = () => {
      isNews = false;
      evening = null;
    };
    source.addEventListener("evening", (event) => {
      evening = JSON.parse(event.data);
      show(false);
    });
    source.addEventListener("alive", () => expect(SILENCE_MS));
    source.onmessage = (event) => {
      expect(SILENCE_MS);
      game = JSON.parse(event.data);
      showLink("", isNews);
      isNews = true;
    };
    source.onerror = async () => {
      showLost();
      expect(2000);
      const page = await fetchWithin(4000, location.href).catch(() => null);
      if (page?.status === 403) {
        clearTimeout(watchdog);
        source.close();
        showLink(say("The codes have been changed. Scan the new one."));
      }
    };
    expect(SILENCE_MS);
  }
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  showLink(say("Connecting…"));
  connect();
}
