// The lists for choosing a puzzle's rules, theme and difficulty. The choice is remembered by game.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, post } from "../../lib/api.js";
import { recall, remember } from "../../lib/storage.js";

/** @import {Labelled, PuzzleThemes} from "../../api-docs/schemas.js" */

/**
 * The lists fill on `load`, which may wait for the expert.
 * @param {import("../../lib/games.js").Game} game
 * @param {string} token
 * @param {() => unknown} onChange
 */
export function puzzleFilters(game, token, onChange) {
  const key = `puzzles.${game.name}`;
  const choice = recall(key, { preset: "", theme: "", difficulty: "" });
  if (!game.presets.some(({ name }) => name === choice.preset)) choice.preset = "";
  const options = () => (choice.preset ? { preset: choice.preset } : {});
  /** @type {PuzzleThemes} */
  let offered = { themes: [], difficulties: [] };

  /**
   * @param {keyof typeof choice} name
   * @param {string} label
   */
  function list(name, label) {
    const select = html("select", { name, "aria-label": label, onchange });

    async function onchange() {
      choice[name] = select.value;
      if (name === "preset") await fetchThemes();
      draw();
      onChange();
    }

    /** @param {Labelled[]} items A choice that is not among them falls back to the first. */
    function fill(items) {
      select.replaceChildren(...items.map((x) => html("option", { value: x.name }, x.label)));
      select.value = items.some((x) => x.name === choice[name]) ? choice[name] : items[0]?.name;
      select.hidden = items.length < 2;
      if (choice[name]) choice[name] = select.value;
    }

    return { select, fill };
  }

  const presets = list("preset", _("Rules"));
  const themes = list("theme", _("Theme of the puzzle"));
  const difficulties = list("difficulty", _("Difficulty"));

  async function fetchThemes() {
    const asked = choice.preset;
    // If the server refuses, it also refuses the puzzle, and the page says why.
    const reply = await post(`/games/${game.name}/themes`, token, { options: options() }).catch(
      causeOf,
    );
    if (typeof reply !== "string" && asked === choice.preset) offered = reply;
  }

  function draw() {
    presets.fill(game.presets);
    themes.fill([{ name: "", label: _("Any theme") }, ...offered.themes]);
    const possible = offered.themes
      .filter(({ name }) => !choice.theme || name === choice.theme)
      .flatMap((theme) => theme.difficulties);
    const levels = offered.difficulties.filter(({ name }) => possible.includes(name));
    difficulties.fill([{ name: "", label: _("Any difficulty") }, ...levels]);
    remember(key, choice);
  }

  const lists = [themes, difficulties, presets].map(({ select }) => select);
  return {
    element: html("div", { class: "puzzle-filters" }, ...lists),

    chosen: () => ({
      options: options(),
      theme: choice.theme || null,
      difficulty: choice.difficulty || null,
    }),

    async load() {
      await fetchThemes();
      draw();
    },
  };
}
