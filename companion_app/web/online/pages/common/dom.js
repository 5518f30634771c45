// Making and updating elements. Text only ever goes in as text.

const DOUBLE_TAP_MS = 300;
const FINGER_PX = 24;
const LATE_TAP_MS = 1500;
const LATE_FINGER_PX = 48;
const NEXT_PAGE_MS = 5000;
const NOTICE_MS = 5000;

export const byId = (id) => document.getElementById(id);
const words = JSON.parse(byId("words").textContent);

export const say = (english, values = {}) => words[english].replace(/{(\w+)}/g, (_all, name) => values[name]);

// The tag may have classes, as in "p.muted". A child that is false or null is left out.
export function make(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export const button = (text, onclick, kind = "") => make(`button.${kind}`, { type: "button", onclick }, text);

export const minutesText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
export const clockFace = (seconds) => (seconds < 100 ? make("span", {}, seconds) : make("span.minutes", {}, minutesText(seconds)));

// One of the symbols in page.html.
export function icon(name) {
  const [picture, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#icon-${name}`);
  picture.setAttribute("aria-hidden", "true");
  picture.append(use);
  return picture;
}

// A screen reader reads a live region again whenever it is written to.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Unlike a disabled button, this one keeps the focus.
export const setEnabled = (element, isEnabled) => element.setAttribute("aria-disabled", !isEnabled);

// Moves as few children as it can, since a moved element loses the focus and any tap that has begun on it.
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => parent.children[at] === child || parent.insertBefore(child, parent.children[at]));
}

// Shows an element for each item, and keeps the elements of the items that have not changed.
export function fill(parent, items, toElement) {
  const spare = [...parent.children];
  const children = items.map((item) => {
    const shown = JSON.stringify(item);
    const at = spare.findIndex((child) => child.shown === shown);
    return at >= 0 ? spare.splice(at, 1)[0] : Object.assign(toElement(item), { shown });
  });
  arrange(parent, children);
}

export const isShown = (element) => element.getClientRects().length > 0;

export function showScreen(name) {
  for (const screen of document.querySelectorAll(".screen")) screen.hidden = screen.id !== name;
  noteNewKeys();
}

let noticeTimer;
export function notify(text) {
  clearTimeout(noticeTimer);
  byId("notice").textContent = text;
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), NOTICE_MS);
}

// The Enter that ends a Japanese conversion must not send the form. Safari tells it only by the code 229.
export function onSubmit(form, submit) {
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

// A browser may refuse storage, and then the page only forgets more.
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`daifugo.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`daifugo.${key}`, JSON.stringify(value));
  } catch {
    // As above.
  }
}

// The second half of a double tap must not reach whatever the first half has put under the finger,
// nor a button that is meant to be pressed once.
const tapBefore = recall("tap"); // which may have opened this page
let lastTap = { time: -Infinity, ...(Date.now() - tapBefore?.date < NEXT_PAGE_MS && tapBefore) };
let isTouch = false;
let newKeysTime = -Infinity;

// For when other keys have taken the place of those that were shown. For a while, the spot that was last tapped is dead.
export const noteNewKeys = () => (newKeysTime = performance.now());

function guardTap(event) {
  const { timeStamp: time, clientX: x, clientY: y, detail: clicks } = event;
  const target = event.target.closest("button, a, label") ?? event.target;
  const distance = Math.hypot(x - lastTap.x, y - lastTap.y);
  const isSoon = time - lastTap.time < DOUBLE_TAP_MS && distance < FINGER_PX;
  const isLate = clicks > 0 && lastTap.time <= newKeysTime && time - newKeysTime < LATE_TAP_MS && distance < LATE_FINGER_PX;
  const isSecond = clicks > (isTouch ? 0 : 1) && isSoon && (target !== lastTap.target || target.classList.contains("once"));
  if (isSecond || isLate || target.getAttribute("aria-disabled") === "true") {
    event.stopPropagation();
    event.preventDefault();
  } else if (clicks) {
    lastTap = { time, x, y, target };
    remember("tap", { x, y, date: Date.now() });
  }
}
addEventListener("click", guardTap, true);
// Nor may an Enter that is held down go on pressing whatever has the focus next.
addEventListener("keydown", (event) => {
  if (!event.repeat || event.key !== "Enter") return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// Old browsers have no :focus-visible, so the page notes for itself whether the keyboard is in use.
addEventListener("keydown", () => document.body.classList.add("keyboard"), true);
addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType !== "mouse";
  document.body.classList.remove("keyboard");
}, true);
