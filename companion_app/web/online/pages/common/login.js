// The way into either page: the language, the name, and what is shown if there is no way in.

import { attempt, hasToken, setToken } from "./api.js";
import { cardRow } from "./cards.js";
import { byId, make, onSubmit, recall, remember, showScreen } from "./dom.js";

// A language that was chosen goes along from page to page.
export const address = (path) => path + location.search;

export function languageLink(link = make("a.button")) {
  const [lang, textContent] = document.documentElement.lang === "ja" ? ["en", "English"] : ["ja", "日本語"];
  return Object.assign(link, { lang, textContent, href: `?lang=${lang}` });
}

export async function logIn() {
  document.querySelectorAll("a.language").forEach((link) => languageLink(link));
  if (hasToken()) return;
  byId("login-cards").append(cardRow(["6S", "QH", "AD"]));
  byId("name").value = recall("name") ?? "";
  showScreen("login");
  byId("name").focus();
  await new Promise((done) => {
    onSubmit(byId("login"), async () => {
      const name = byId("name").value.trim();
      const answer = await attempt("/login", { name });
      if (!answer || hasToken()) return;
      setToken(answer.token);
      remember("name", name);
      done();
    });
  });
}

export function showFailure(error) {
  byId("failure-text").textContent = error.message;
  byId("to-lobby").href = address("/");
  showScreen("failure");
}
