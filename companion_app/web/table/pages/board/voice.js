// Says the referee's calls with the phone's own voice. It is off until asked for, or every phone would speak at once.

import { byId, icon, say } from "../../../online/pages/common/dom.js";
import { game, given } from "./link.js";

// Android's WebView lacks it, and then there is no key.
const speech = window.speechSynthesis;
const voiceKey = byId("voice");
let isVoiceOn = false;
let lastCall;

// One on the phone itself comes first: it starts sooner, and names are sent nowhere.
function findVoice() {
  const language = document.documentElement.lang;
  const fitting = (speech?.getVoices() ?? []).filter((voice) => voice.lang.split(/[-_]/)[0] === language);
  // An iPhone's list has joke voices.
  const merit = (voice) => 4 * voice.localService + 2 * /Samantha|Kyoko/.test(voice.name) + voice.default;
  return fitting.sort((one, other) => merit(other) - merit(one))[0];
}

function speak(call) {
  const voice = findVoice();
  speech.cancel();
  if (!voice || !call.text) return;
  const text = /espeak|speechd/i.test(`${voice.name} ${voice.voiceURI}`) ? call.espeak : call.text;
  speech.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang.replace("_", "-") }));
}

// What a page finds when it connects is old news.
export function hear(isNews) {
  const call = game?.call ?? { id: null, text: "" };
  if (isVoiceOn && call.id !== lastCall) speak(isNews && !document.hidden ? call : { text: "" });
  lastCall = call.id;
}

function showVoiceKey() {
  voiceKey.hidden = !findVoice();
  voiceKey.replaceChildren(icon(isVoiceOn ? "voice" : "silent"));
  voiceKey.setAttribute("aria-label", say("Voice"));
  voiceKey.setAttribute("aria-pressed", isVoiceOn);
}

// Browsers let a page speak only after a tap, and Safari only if it first spoke during one.
voiceKey.onclick = () => {
  isVoiceOn = !isVoiceOn;
  speak(isVoiceOn ? given.voice_on : { text: "" });
  showVoiceKey();
};
// The list may come late, and Safari before 16 does not say when.
if (speech) speech.onvoiceschanged = showVoiceKey;
setTimeout(showVoiceKey, 1000);
showVoiceKey();
