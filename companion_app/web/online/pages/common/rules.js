// The form on which a host chooses a private room's rules, from what the server offers.

import { attempt } from "./api.js";
import { make, onSubmit, say } from "./dom.js";
import { openSheet } from "./sheet.js";

let choices;
export const getChoices = async () => (choices = choices ?? (await attempt("/choices")));

const labelled = (text, control) => make("label", {}, text, control);
const options = (items) => items.map(({ id, title }) => make("option", { value: id }, title));
const select = (items, value) => Object.assign(make("select", {}, ...options(items)), { value: value ?? items[0].id });
const number = (value, min, max) => make("input", { type: "number", required: true, value, min, max });

function checkbox(title, description, checked) {
  const box = make("input", { type: "checkbox", checked });
  return { box, row: make("label.check", {}, box, make("span", {}, title, make("small.muted", {}, description))) };
}

// `save` gets the rules as the API takes them.
export async function openRules(heading, rules, saveText, save) {
  if (!(await getChoices())) return;
  const title = make("input", { value: rules.title ?? "", maxLength: 40 });
  const game = select(choices.games, rules.game);
  const presets = () => choices.games.find((one) => one.id === game.value).presets;
  const preset = select(presets(), rules.preset);
  const about = make("p.muted");
  const seconds = number(rules.turn_seconds ?? 60, 10, 600);
  const deck = select(choices.decks, rules.deck);
  const handSize = number(rules.hand_size ?? 11, 1, 26);
  const hints = checkbox(say("Allow hints"), "", Boolean(rules.hints));
  const switches = choices.switches.map(({ id, title, description }) => ({ id, ...checkbox(title, description, false) }));
  const primeOnly = make("div.pair", {}, labelled(say("Deck"), deck), labelled(say("Cards in a hand"), handSize));
  const classicOnly = make("details", {}, make("summary", {}, say("Local rules")), ...switches.map((one) => one.row));

  function showPreset(switchedOn) {
    const chosen = presets().find((one) => one.id === preset.value);
    about.textContent = chosen.description;
    for (const { id, box } of switches) box.checked = (switchedOn ?? chosen.switches ?? []).includes(id);
    classicOnly.hidden = game.value === "prime";
    primeOnly.hidden = handSize.disabled = !classicOnly.hidden;
  }

  preset.onchange = () => showPreset();
  game.onchange = () => {
    preset.replaceChildren(...options(presets()));
    showPreset();
  };
  showPreset(rules.switches);
  const form = make(
    "form.stack",
    {},
    labelled(say("Name of the room"), title),
    labelled(say("Game"), game),
    make("div.pair", {}, labelled(say("Rules"), preset), labelled(say("Seconds a turn"), seconds)),
    about,
    primeOnly,
    classicOnly,
    hints.row,
    make("button.gold.once", {}, saveText),
  );
  let isSaving = false;
  onSubmit(form, async () => {
    if (isSaving) return;
    const common = { title: title.value, game: game.value, preset: preset.value, turn_seconds: seconds.valueAsNumber, hints: hints.box.checked };
    const own = classicOnly.hidden
      ? { deck: deck.value, hand_size: handSize.valueAsNumber }
      : { switches: switches.filter((one) => one.box.checked).map((one) => one.id) };
    isSaving = true;
    await save({ ...common, ...own });
    isSaving = false;
  });
  openSheet(heading, [form]);
}
