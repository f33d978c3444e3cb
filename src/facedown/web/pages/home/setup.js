// The dialog for choosing an opponent, a seat and the rules.

import { html, setAria } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf } from "../../lib/api.js";
import { seatLabels } from "../../lib/games.js";
import { button, oneAtATime } from "../../shell/controls.js";
import { openDialog, showRules } from "../../shell/dialogs.js";
import { go } from "../../shell/router.js";
import { defaultChoices, lastChoices, openTable } from "./choices.js";
import { optionField, radioField } from "./fields.js";
import { seatingFields } from "./seating.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Choices} from "./choices.js" */

/**
 * @param {Game} game
 * @param {object} [how]
 * @param {string} [how.cause] Why the last choices could not be played.
 * @param {string} [how.opponent] Overrides the last opponent.
 */
export function showSetup(game, { cause = "", opponent } = {}) {
  const seating = seatingFields(game, game.seats, { online: true });
  const rules = rulesFields(game);
  const refusal = html("p", { class: "refusal", role: "alert" }, cause);

  /** @param {Choices} choices */
  function write(choices) {
    seating.write(choices);
    rules.write(choices.options);
    relabelSeats();
  }

  function relabelSeats() {
    seating.relabelSeats(seatLabels(game, rules.read()));
  }

  function reset() {
    write(defaultChoices(game));
    refusal.replaceChildren();
  }

  const start = oneAtATime(async () => {
    refusal.textContent = seating.fault();
    if (refusal.textContent) return;
    try {
      await seating.saveName();
      const choices = { ...seating.read(), options: rules.read() };
      go(`/play/${await openTable(game, choices, seating.names())}`);
    } catch (error) {
      refusal.textContent = rules.blame(causeOf(error));
    }
  });

  const actions = html(
    "div",
    { class: "actions" },
    button(null, _("Reset"), { class: "quiet", onclick: reset }),
    button("book", _("Rules"), {
      class: "quiet",
      onclick: oneAtATime(() => showRules(game, rules.read())),
    }),
    button("play", _("Play"), { type: "submit", class: "primary" }),
  );
  const form = html(
    "form",
    { class: "setup", novalidate: true },
    seating.element,
    rules.element,
    html("footer", {}, refusal, actions),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });

  for (const type of ["click", "change"]) rules.element.addEventListener(type, relabelSeats);

  const last = lastChoices(game);
  write({ ...last, opponent: opponent ?? last.opponent });
  const dialog = openDialog(_("Set up {game}", { game: game.title }), form);
  dialog.classList.toggle("two-columns", game.options.length > 0);
}

/**
 * The presets, and under them every option. Choosing a preset fills the options in.
 * @param {Game} game
 */
export function rulesFields(game) {
  const preset = radioField("preset", _("Rules"), game.presets);
  preset.element.hidden = !game.presets.length;
  const fields = game.options.map((option) => ({ option, ...optionField(game, option) }));

  /** @param {Record<string, unknown>} options */
  function fill(options) {
    for (const { option, write } of fields) write(options[option.name] ?? option.default);
  }

  // A click rather than a change, so that choosing the same preset again undoes any edits.
  preset.element.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    fill(game.presets.find(({ name }) => name === target.value)?.options ?? {});
  });

  return {
    element: html(
      "div",
      { class: "rule-choices", hidden: !fields.length },
      preset.element,
      html("div", { class: "options" }, ...fields.map(({ element }) => element)),
    ),

    /** @returns {Record<string, unknown>} */
    read() {
      const options = Object.fromEntries(fields.map(({ option, read }) => [option.name, read()]));
      return preset.read() ? { ...options, preset: preset.read() } : options;
    },

    /**
     * Focuses the field that an error is about, and returns the error with that field's label.
     * @param {string} cause
     */
    blame(cause) {
      const blamed = fields.find(({ option }) => isAbout(cause, option));
      for (const field of fields) {
        const input = field.element.querySelector("input");
        if (input) setAria(input, { invalid: field === blamed ? "true" : null });
        if (field === blamed) input?.focus();
      }
      if (!blamed) return cause;
      const { name, label } = blamed.option;
      return cause.replace(name, () => _("“{label}”", { label }));
    },

    /** @param {Record<string, unknown>} options */
    write(options) {
      preset.write(options.preset);
      fill(options);
    },
  };
}

/**
 * Whether a server error is about this option. Both sides use the same message catalogue.
 * @param {string} cause
 * @param {import("../../lib/games.js").Option} option
 */
function isAbout(cause, { name, low = 0, high = 0 }) {
  const facts = { option: name, low: String(low), high: String(high) };
  return [
    _("{option} must be a whole number from {low} to {high}, not {value}.", facts),
    _("{option} must list whole numbers from {low} to {high}, not {value}.", facts),
  ].some((refusal) => {
    const [start, end] = refusal.split("{value}");
    return cause.startsWith(start) && cause.endsWith(end);
  });
}
