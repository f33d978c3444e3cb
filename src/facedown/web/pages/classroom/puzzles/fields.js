// The part of the teacher's form that chooses a set of puzzles.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, post } from "../../../lib/api.js";
import { radioField, textField } from "../../home/fields.js";

/** @import {Labelled, PuzzleThemes} from "../../../api-docs/schemas.js" */

const MOST_PUZZLES = 20;

/** @param {import("../assignments/kinds.js").Context} context */
export function puzzleFields({ token }) {
  const limits = { type: "number", required: true, min: 1, max: MOST_PUZZLES };
  const count = textField(_("Number of puzzles"), { ...limits, name: "count", value: 5 });
  const theme = choiceField("theme", _("Theme of the puzzle"), _("Any theme"));
  const difficulty = choiceField("difficulty", _("Difficulty"), _("Any difficulty"));
  const note = html("p", { class: "note", role: "status" });
  /** @type {PuzzleThemes} */
  let offered = { themes: [], difficulties: [] };
  let asked = "";

  function offerDifficulties() {
    const themes = offered.themes.filter(({ name }) => [name, null].includes(theme.read()));
    const possible = themes.flatMap(({ difficulties }) => difficulties);
    difficulty.offer(offered.difficulties.filter(({ name }) => possible.includes(name)));
  }

  /** @param {{game: string, options?: object}} rules */
  async function follow({ game, options }) {
    const question = JSON.stringify([game, options]);
    if (question === asked) return;
    asked = question;
    note.textContent = _("The expert is preparing. The first time, this can take a minute.");
    const reply = await post(`/games/${game}/themes`, token, { options }).catch(causeOf);
    if (question !== asked) return;
    if (typeof reply === "string") {
      asked = ""; // So that the next click asks again.
      return note.replaceChildren(reply);
    }
    offered = reply;
    theme.offer(offered.themes);
    offerDifficulties();
    note.textContent = offered.themes.length
      ? _("Everyone gets the same puzzles, each in a disguise of their own if the game has one.")
      : _("No such puzzle was found under these rules.");
  }

  theme.element.addEventListener("change", offerDifficulties);
  const parts = [count.element, theme.element, difficulty.element, note];
  return {
    element: html("div", { class: "puzzle-fields" }, ...parts),
    read: () => ({ count: Number(count.read()), theme: theme.read(), difficulty: difficulty.read() }),
    follow,
  };
}

/**
 * Radio buttons whose choices change. A choice stays for as long as it is offered.
 * @param {string} name
 * @param {string} legend
 * @param {string} any The label of the choice that reads as null.
 */
function choiceField(name, legend, any) {
  const element = html("div");
  let field = radioField(name, legend, []);
  return {
    element,
    read: () => field.read() || null,

    /** @param {Labelled[]} choices */
    offer(choices) {
      const kept = choices.find((choice) => choice.name === field.read())?.name ?? "";
      field = radioField(name, legend, [{ name: "", label: any }, ...choices]);
      field.write(kept);
      element.replaceChildren(choices.length ? field.element : "");
    },
  };
}
