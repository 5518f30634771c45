// Talking to the server, as docs/online-api.md describes.

import { byId, notify, recall, remember, say, setText } from "./dom.js";

const PATIENCE_MS = 8000;
const SILENCE_MS = 25000; // the server says that it is alive every 10 seconds
const RETRY_MS = 500;
const LONGEST_RETRY_MS = 4000;

let token = recall("token");

export const hasToken = () => Boolean(token);

export function setToken(value) {
  token = value;
  remember("token", value);
}

// The status is 0 if no answer came.
export class Refusal extends Error {
  constructor(status, text) {
    super(text);
    this.status = status;
  }

  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

async function open(path, body, signal) {
  const response = await fetch(`/api/v1${path}?lang=${document.documentElement.lang}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    signal,
  });
  if (response.ok) return response;
  if (response.status === 401 && token) {
    // Another tab may have logged in since.
    if (recall("token") === token) setToken(null);
    location.reload();
  }
  throw new Refusal(response.status, (await response.json()).error);
}

// A request with a body is a POST. It gives up in time, because one over Wi-Fi that has gone can hang for minutes.
export async function request(path, body, patience = PATIENCE_MS) {
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), patience);
  try {
    return await (await open(path, body, stopper.signal)).json();
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(0, say("The server did not answer. Try again."));
  } finally {
    clearTimeout(timer);
  }
}

// Tells the player of a refusal, and then gives null.
export const attempt = (path, body, patience) => request(path, body, patience).catch((error) => notify(error.message) ?? null);

export function showOffline(isOffline) {
  setText(byId("offline"), isOffline ? say("Connecting…") : "");
  document.body.classList.toggle("offline", isOffline);
}

// For what a page cannot start without.
export async function insist(path, body) {
  for (;;) {
    try {
      const answer = await request(path, body);
      showOffline(false);
      return answer;
    } catch (error) {
      showOffline(error.isPassing);
      if (!error.isPassing) throw error;
      await new Promise((done) => setTimeout(done, LONGEST_RETRY_MS / 2));
    }
  }
}

// Each event is the whole view, so a page that was away has caught up with the first one.
export function follow(path, show, fail) {
  let stopper, timer;
  let failures = 0;

  function connectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  async function* lines(signal) {
    const reader = (await open(path, undefined, signal)).body.getReader();
    const decoder = new TextDecoder();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      connectIn(SILENCE_MS);
      const whole = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = whole.pop();
      yield* whole;
    }
  }

  async function connect() {
    stopper?.abort();
    const { signal } = (stopper = new AbortController());
    connectIn(PATIENCE_MS);
    let isFirst = true;
    try {
      for await (const line of lines(signal)) {
        if (!line.startsWith("data:")) continue;
        showOffline(false);
        // Apart from this loop, so that a fault in showing it is not taken for a lost connection.
        const view = JSON.parse(line.slice(5));
        queueMicrotask(show.bind(null, view, isFirst));
        [isFirst, failures] = [false, 0];
      }
    } catch (error) {
      if (error.status === 404) {
        clearTimeout(timer);
        showOffline(false);
        return fail(error);
      }
    }
    if (signal.aborted) return;
    showOffline(true);
    connectIn(Math.min(RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
  }

  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("offline", () => showOffline(true));
  connect();
}
