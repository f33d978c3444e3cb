// The dialog for choosing an opponent, a seat and the rules.

import { causeOf } from "../api.js";
import { html } from "../dom.js";
import { _ } from "../language.js";
import { button, oneAtATime } from "../shell/controls.js";
import { openDialog, showRules } from "../shell/dialogs.js";
import { go } from "../shell/router.js";
import { defaultChoices, FRIEND, lastChoices, lastNames, openTable } from "./choices.js";
import { optionField, radioField, textField } from "./fields.js";

/** @import {Game} from "../games.js" */
/** @import {Choices} from "./choices.js" */

/**
 * @param {Game} game
 * @param {string} [cause] Why the last choices could not be played.
 */
export function showSetup(game, cause = "") {
  const friend = { name: FRIEND, label: _("A friend at this screen") };
  const opponent = radioField("opponent", _("Opponent"), [...game.agents, friend]);
  const seats = game.seats.map((label, seat) => ({ name: String(seat), label }));
  const seat = radioField("seat", _("Your seat"), seats);
  const rules = rulesFields(game);
  const names = [_("Your name"), _("Your friend's name")].map((label) => textField(label, {}));
  const naming = html("div", { class: "names" }, ...names.map(({ element }) => element));
  const refusal = html("p", { class: "refusal", role: "alert" }, cause);

  /** @returns {Choices} */
  function read() {
    const against = opponent.read() ?? game.default_agent;
    return { opponent: against, seat: Number(seat.read()), options: rules.read() };
  }

  /** @param {Choices} choices */
  function write(choices) {
    opponent.write(choices.opponent);
    seat.write(choices.seat);
    rules.write(choices.options);
    naming.hidden = choices.opponent !== FRIEND;
  }

  function reset() {
    write(defaultChoices(game));
    refusal.replaceChildren();
  }

  const start = oneAtATime(async () => {
    const [choices, given] = [read(), names.map((name) => name.read())];
    if (choices.opponent === FRIEND && (given.includes("") || given[0] === given[1])) {
      refusal.textContent = _("Give each player a name of their own.");
      return;
    }
    refusal.replaceChildren();
    try {
      go(`/play/${await openTable(game, choices, given)}`);
    } catch (error) {
      refusal.textContent = causeOf(error);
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
    html("div", { class: "seating" }, opponent.element, naming, seat.element),
    rules.element,
    html("footer", {}, refusal, actions),
  );
  form.addEventListener("change", () => (naming.hidden = opponent.read() !== FRIEND));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });

  write(lastChoices(game));
  lastNames().forEach((name, at) => names[at].write(name));
  openDialog(_("Set up {game}", { game: game.title }), form);
}

/**
 * The presets, and under them every option. Choosing a preset fills the options in.
 * @param {Game} game
 */
function rulesFields(game) {
  const preset = radioField("preset", _("Rules"), game.presets);
  const fields = game.options.map((option) => ({ option, ...optionField(option) }));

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
      { class: "rule-choices" },
      preset.element,
      html("div", { class: "options" }, ...fields.map(({ element }) => element)),
    ),

    /** @returns {Record<string, unknown>} */
    read() {
      const options = Object.fromEntries(fields.map(({ option, read }) => [option.name, read()]));
      return preset.read() ? { ...options, preset: preset.read() } : options;
    },

    /** @param {Record<string, unknown>} options */
    write(options) {
      preset.write(options.preset);
      fill(options);
    },
  };
}
