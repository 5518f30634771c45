// What all three pages share: the connection, and the ruling. Text only ever goes in as text.

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const SIGNS = ["=", "×", "^"];
const TONE_SIGNS = { valid: "✓ ", special: "★ ", foul: "× ", unplayable: "－ " };
const SILENCE_MS = 12000;
const TRIES = 4;
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 40;

const byId = (id) => document.getElementById(id);
const say = (english) => given.words[english];
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const query = new URLSearchParams(location.search);
// The same after a reload, so that a camera's phone is not taken for another one.
const sender = (sessionStorage.sender = sessionStorage.sender ?? newId());

function address(part, more = {}) {
  const values = { key: query.get("key"), lang: document.documentElement.lang, sender, ...more };
  return `${location.pathname}/${part}?${new URLSearchParams(values)}`;
}

// Gives up after `ms`, because a request over Wi-Fi that has gone can hang for minutes.
function fetchWithin(ms, url, options = {}) {
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(), ms);
  return fetch(url, { ...options, signal: stopper.signal });
}

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const key = (text, onclick, chosen = false) => make("button", { onclick, className: chosen ? "chosen" : "" }, text);
const keys = (children, size = "") => make("div", { className: `keys ${size}` }, ...children);

// Leaves what has not changed alone, so that a tap which has begun on it is not lost.
function fill(parent, items, toElement) {
  const shown = JSON.stringify(items);
  if (parent.shown !== shown) {
    parent.shown = shown;
    parent.replaceChildren(...items.map(toElement));
  }
}

const rankText = (rank) => ({ T: "10", X: "★" })[rank] ?? rank;

function chip(word, sure = true, tag = "span") {
  const note = word.startsWith("X=") ? word.slice(1) : (SUITS[word[1]] ?? "");
  const text = `${rankText(word[0])}\n${note}${sure || word === "?" ? "" : "?"}`.trim();
  const element = make(tag, { className: "card" }, text);
  element.classList.toggle("red", /^.[HD]$/.test(word));
  element.classList.toggle("sign", SIGNS.includes(word));
  element.classList.toggle("doubtful", !sure);
  return element;
}

const isOffline = () => document.body.classList.contains("offline");

function showRuling(game) {
  const panel = game?.panel ?? { tone: "idle", number: "", word: "", detail: isOffline() ? "" : say("No game is running.") };
  byId("status").textContent = game?.status ?? say("Daifugō referee");
  byId("badges").textContent = game?.badges.join(" · ") ?? "";
  byId("notice").textContent = game?.notice ?? "";
  Object.assign(byId("health"), { textContent: game?.camera.text, className: game?.camera.is_well ? "well" : game?.camera.code });
  byId("not-counted").textContent = game?.not_counted ?? "";
  document.body.classList.toggle("reversed", Boolean(game?.reversed));
  Object.assign(byId("clock"), { textContent: game?.clock, hidden: !game?.clock, className: game?.hurried ? "chosen" : "" });
  byId("panel").className = panel.tone;
  byId("number").textContent = panel.number;
  // A long number is broken into lines, and not made ever smaller.
  const length = panel.number.length;
  byId("number").style.setProperty("--length", Math.max(1, length / Math.ceil(Math.sqrt(length / 12) || 1)));
  byId("word").textContent = panel.word && (TONE_SIGNS[panel.tone] ?? "") + panel.word;
  byId("detail").textContent = panel.detail;
  Object.assign(byId("progress"), { hidden: game?.progress == null, value: game?.progress ?? 0 });
  measurePanel();
}

// The number is sized to its panel, whose width older browsers' CSS cannot ask for.
function measurePanel() {
  byId("number").style.setProperty("--panel-width", `${byId("panel").clientWidth}px`);
}
addEventListener("resize", measurePanel);

const seatText = (seat) => `${seat.mark}${seat.name}\n${seat.note}`;

let complaintTimer;
function complain(text, ms = 5000) {
  clearTimeout(complaintTimer);
  byId("trouble").textContent = text;
  if (ms) complaintTimer = setTimeout(() => complain("", 0), ms);
}

// A retry has the same id, so it is carried out once. The stamp says what this phone was showing.
async function send(part, command, stamp) {
  const body = JSON.stringify({ ...command, id: newId(), sender, stamp });
  for (let tries = 0; tries < TRIES; tries++) {
    await pause(tries * 400);
    const answer = await fetchWithin(4000, address(part), { method: "POST", body }).catch(() => null);
    if (answer) return { status: answer.status, trouble: await answer.text().catch(() => "") };
  }
  return { status: 0, trouble: say("Not sent. Try again.") };
}

// The second half of a double tap must not reach a key that the first half has just put in its place.
let lastTap = { time: -Infinity };
function ignoreStrayTaps(event) {
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const text = event.target.closest("button")?.textContent;
  const isSoon = time - lastTap.time < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;
  if (event.detail && text !== undefined && isSoon && text !== lastTap.text) event.stopPropagation();
  else lastTap = { time, x, y, text };
}
document.addEventListener("click", ignoreStrayTaps, true);

// Each message is the whole state, so a phone that was away has caught up with the first one.
function follow(show) {
  let source, watchdog, game;
  const expect = (ms) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => (showLost(), connect()), ms);
  };
  // It has a line of its own, which no passing complaint can replace.
  const showLink = (trouble) => {
    byId("link").textContent = trouble;
    document.body.classList.toggle("offline", Boolean(trouble));
    showRuling(game);
  };
  const showLost = () => showLink(say("The link to the computer is lost. Connecting again…"));
  function connect() {
    source?.close();
    source = new EventSource(address("events"));
    let isFirst;
    source.onopen = () => (isFirst = true);
    source.addEventListener("alive", () => expect(SILENCE_MS));
    source.onmessage = (event) => {
      expect(SILENCE_MS);
      game = JSON.parse(event.data);
      showLink("");
      show(game);
      hear(game, isFirst);
      isFirst = false;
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

// The lock is lost whenever the page is hidden, and Safari grants it only after a tap.
function keepAwake(report = () => {}) {
  let lock;
  async function hold() {
    if (document.hidden || (lock && !lock.released)) return;
    try {
      // eslint-disable-next-line compat/compat, baseline-js/use-baseline -- its absence is caught
      lock = await navigator.wakeLock.request("screen");
      report(true);
    } catch {
      report(false);
    }
  }
  document.addEventListener("visibilitychange", hold);
  document.addEventListener("click", hold);
  hold();
}

const otherLanguage = document.documentElement.lang === "ja" ? "en" : "ja";
document.title = say("Daifugō referee");
Object.assign(byId("language"), {
  textContent: otherLanguage === "ja" ? "日本語" : "English",
  href: `?${new URLSearchParams({ ...Object.fromEntries(query), lang: otherLanguage })}`,
});
