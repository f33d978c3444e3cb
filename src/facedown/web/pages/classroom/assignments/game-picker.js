// The form fields with which a teacher chooses a game, its rules and the computer's level.

import { ladder } from "../../../coach/levels.js";
import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { defaultChoices } from "../../home/choices.js";
import { radioField } from "../../home/fields.js";
import { rulesFields } from "../../home/setup.js";

/** @import {Game} from "../../../lib/games.js" */

/**
 * The fields belong in a form of the class `setup`, which styles them.
 * @param {Game[]} games
 * @param {(game: Game) => void} [onPick] Called when the teacher picks another game.
 */
export function gamePicker(games, onPick) {
  const titles = games.map(({ name, title }) => ({ name, label: title }));
  const choice = radioField("game", _("Game"), titles);
  const game = () => games.find(({ name }) => name === choice.read()) ?? games[0];
  let rules = usualRules(games[0]);
  choice.write(games[0].name);
  choice.element.addEventListener("change", () => {
    const old = rules.element;
    rules = usualRules(game());
    old.replaceWith(rules.element);
    onPick?.(game());
  });
  return {
    element: html("div", { class: "seating" }, choice.element, rules.element),
    game,
    read: () => ({ game: game().name, options: rules.read() }),
    /** @param {Record<string, unknown>} options The others stay as they are. */
    amend: (options) => rules.write({ ...rules.read(), ...options }),
    /** @param {string} cause A refusal. It comes back with the label of the option at fault. */
    blame: (cause) => rules.blame(cause),
  };
}

/** @param {Game} game */
function usualRules(game) {
  const rules = rulesFields(game);
  rules.write(defaultChoices(game).options);
  return rules;
}

/**
 * @param {Game} game
 * @param {string} legend
 */
export function levelField(game, legend) {
  const field = radioField("opponent", legend, ladder(game));
  field.write(game.default_agent);
  return field;
}
