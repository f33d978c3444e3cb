// The battle: both boards, and a key to their marks.

import { html, setAria, svg } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { CELL, markAt } from "./art.js";
import { fleetPanel } from "./fleet-panel.js";
import { said } from "./notation.js";

/** @import {Send} from "../../types.js" */
/** @import {Table} from "./notation.js" */

/**
 * @param {Table} table
 * @param {Send} send
 */
export function battle(table, send) {
  const { size, touching } = table.options;
  let firing = false;

  /** @param {string} cell */
  async function fire(cell) {
    if (firing || !table.legal?.includes(cell)) return;
    firing = true;
    try {
      await send(cell);
    } finally {
      firing = false;
    }
  }

  /** @param {string} cell */
  function offer(cell) {
    const label = _("Fire at {cell}", { cell: said(cell) });
    return { label, allowed: !!table.legal?.includes(cell) };
  }

  const target = fleetPanel("target", size, { pick: fire, offer });
  const own = fleetPanel("own", size);
  const key = html(
    "ul",
    { class: "key", "aria-hidden": true },
    entry("miss", _("Miss")),
    entry("hit", pgettext("answer to a shot", "Hit")),
    entry("sunk", _("Sunk")),
    !touching && entry("empty", _("Known to be empty")),
    entry("last", _("Last shot")),
  );

  const keys = html("p", { class: "keys" }, _("Arrow keys move, or type a cell's name. Enter fires."));
  const element = html("div", { class: "battle" }, target.element, own.element, key, keys);
  const plays = table.seat !== null && !table.replay;
  if (plays) setAria(target.grid, { description: keys.textContent });
  element.classList.toggle("watching", !plays);

  return {
    element,
    focus: target.focus,

    /** @param {Table} next */
    async update(next) {
      const fresh = next.step === table.step + 1 && !next.ending;
      table = next;
      element.classList.toggle("over", !!table.result);
      await Promise.all([target.update(table, fresh), own.update(table, fresh)]);
    },
  };
}

/**
 * @param {Parameters<typeof markAt>[1]} mark
 * @param {string} words
 */
function entry(mark, words) {
  const sample = markAt({ column: 0, row: 0 }, mark);
  return html("li", {}, svg("svg", { viewBox: `0 0 ${CELL} ${CELL}` }, sample), words);
}
