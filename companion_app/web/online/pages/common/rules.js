// The form on which a host chooses a private room's rules, from what the server offers.

import { attempt } from "./api.js";
import { make, onSubmit, say } from "./dom.js";
import { checkbox, RuleFields } from "./rule-fields.js";
import { openSheet } from "./sheet.js";

let choices;
export const getChoices = async () => (choices = choices ?? (await attempt("/choices")));

const labelled = (text, control) => make("label", {}, text, control);
const options = (items) => items.map(({ id, title }) => make("option", { value: id }, title));
const select = (items, value) => Object.assign(make("select", {}, ...options(items)), { value: value ?? items[0].id });

// `save` gets the rules as the API takes them.
export async function openRules(heading, rules, saveText, save) {
  if (!(await getChoices())) return;
  const title = make("input", { value: rules.title ?? "", maxLength: 40 });
  const game = select(choices.games, rules.game);
  const offer = () => choices.games.find((one) => one.id === game.value);
  const preset = select(offer().presets, rules.preset);
  const about = make("p.muted");
  const seconds = make("input", { type: "number", required: true, min: 10, max: 600 });
  const deck = select(choices.decks, rules.deck);
  const chosenDeck = () => choices.decks.find((one) => one.id === deck.value);
  const hints = checkbox(say("Allow hints"), "", Boolean(rules.hints));
  const [deckRow, fieldsPlace] = [labelled(say("Deck"), deck), make("div")];
  let fields;

  // `values` are the room's own, or else the preset's.
  function showPreset(values) {
    const chosen = offer().presets.find((one) => one.id === preset.value);
    const isOpen = fields?.element.open ?? false;
    about.textContent = chosen.description;
    seconds.value = (values ?? chosen).turn_seconds;
    if (!values) deck.selectedIndex = 0;
    deckRow.hidden = game.value !== "prime";
    fields = new RuleFields(offer());
    fields.show(values ?? chosen, chosenDeck().decks);
    fieldsPlace.replaceChildren(Object.assign(fields.element, { open: isOpen }));
  }

  preset.onchange = () => showPreset();
  game.onchange = () => {
    preset.replaceChildren(...options(offer().presets));
    showPreset();
  };
  deck.onchange = () => fields.removed.show(chosenDeck().removed, chosenDeck().decks);
  showPreset(rules.game && rules);
  const form = make(
    "form.stack",
    {},
    labelled(say("Name of the room"), title),
    labelled(say("Game"), game),
    make("div.pair", {}, labelled(say("Rules"), preset), labelled(say("Seconds a turn"), seconds)),
    about,
    deckRow,
    fieldsPlace,
    hints.row,
    make("button.gold.once", {}, saveText),
  );
  let isSaving = false;
  onSubmit(form, async () => {
    if (isSaving) return;
    const common = { title: title.value, game: game.value, preset: preset.value, turn_seconds: seconds.valueAsNumber, hints: hints.box.checked };
    isSaving = true;
    await save({ ...common, deck: deck.value, ...fields.values });
    isSaving = false;
  });
  openSheet(heading, [form]);
}
