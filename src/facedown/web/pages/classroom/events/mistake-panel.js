// The event's most instructive mistake, beside the podium.

import { html } from "../../../dom.js";
import { _, ngettext } from "../../../language.js";
import { causeOf } from "../../../lib/api.js";
import { setText } from "../connection.js";
import { mistakeView } from "../mistakes/view.js";

/** @import {EventMistake, Projector} from "../../../api-docs/schemas.js" */

// A large class's reviews take minutes. After this long, the choice is made from those that are done.
const LONGEST_WAIT_MS = 20_000;

/**
 * @param {{path: string, token: string}} schoolClass
 * @param {AbortSignal} signal
 */
export function mistakePanel({ path, token }, signal) {
  const note = html("p");
  const box = html("div");
  const heading = html("header", {}, html("h2", {}, _("The mistake to learn from")), note);
  const element = html("section", { class: "mistake-panel" }, heading, box);
  let isChosen = false;
  /** @type {number | undefined} */
  let opened;

  /** @param {EventMistake} mistake */
  async function show({ table, step, students }) {
    isChosen = true;
    const made = ngettext(
      "{count} student made a mistake of this kind.",
      "{count} students made a mistake of this kind.",
      students,
    );
    setText(note, made);
    try {
      const view = await mistakeView({ path, token, table, step }, signal);
      box.replaceChildren(view.element);
      await view.draw();
    } catch (error) {
      box.replaceChildren(html("p", { class: "refusal" }, causeOf(error)));
      isChosen = false;
    }
  }

  return {
    element,

    /** @param {Projector} reply */
    draw({ mistake, reviewing }) {
      // A late review must not change the position while the class is discussing it.
      if (isChosen) return;
      element.hidden = !mistake && !reviewing;
      opened ??= performance.now();
      const isLate = performance.now() - opened > LONGEST_WAIT_MS;
      if (mistake && (!reviewing || isLate)) return void show(mistake);
      const words = ngettext(
        "The coach is reviewing {count} game…",
        "The coach is reviewing {count} games…",
        reviewing,
      );
      box.replaceChildren(html("p", { class: "reviewing" }, words));
    },
  };
}
