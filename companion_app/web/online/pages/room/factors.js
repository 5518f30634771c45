// The factors of fouled numbers, which come a little after their rulings.

import { request } from "../common/api.js";
import { ROOM } from "./state.js";

const PATIENCE_MS = 30000; // a busy server may be slow to start the process that finds them

const answers = new Map(); // by the id of a foul's entry

// Gives the text if it has come. If not, `show` is called once it has.
export function factorsOf(entry, show) {
  if (!entry?.has_factors) return null;
  if (!answers.has(entry.id)) {
    const answer = { text: null, waiting: new Set() };
    answers.set(entry.id, answer);
    const take = ({ text }) => {
      answer.text = text;
      for (const one of answer.waiting) one();
    };
    // The ruling stands without them.
    request(`${ROOM}/log/${entry.id}/factors`, undefined, PATIENCE_MS).then(take, () => {});
  }
  answers.get(entry.id).waiting.add(show);
  return answers.get(entry.id).text;
}
