// Sentences and names, as they are laid out in any script.

import { formula } from "../../../online/pages/common/cards.js";
import { make } from "../../../online/pages/common/dom.js";

// A Japanese phrase ends at a stop, at a particle that no ending follows, or after a name that fills a line.
const PHRASE_END = /[、。！？：を](?![、。）」])|[はがにでとのへもてばら](?=[\p{Script=Han}\p{Script=Katakana}\w])|\w{16}(?=さん)/gu;
const RIGHT_TO_LEFT = /([\p{Script=Arabic}\p{Script=Hebrew}](?:[\p{M} ]*[\p{Script=Arabic}\p{Script=Hebrew}])*\p{M}*)/u;

// Text that breaks only between phrases, and in which an Arabic or Hebrew name cannot change places with a number.
export function phrases(text) {
  const broken = (part) => part.replace(PHRASE_END, "$&\0").split("\0").flatMap((one, at) => [at > 0 && make("wbr"), one]);
  return make("span.phrases", {}, ...text.split(RIGHT_TO_LEFT).flatMap((part, at) => (at % 2 ? make("bdi", {}, part) : broken(part))));
}

// The same, with its powers raised.
export const prose = (text) => make("span", {}, ...text.split(/((?:\^\d+)+)/).map((part, at) => (at % 2 ? formula(part) : phrases(part))));

export const nameText = (name, tag = "span") => make(`${tag}.clipped`, { dir: "auto", title: name }, name);
