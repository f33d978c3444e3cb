// A table of accounts with a checkbox each, and a search that narrows it.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { button } from "../../../shell/controls.js";
import { textField } from "../../home/fields.js";
import { sortableTable } from "../table.js";
import { checkbox } from "./parts.js";

/** @import {ClassAccount} from "../../../api-docs/schemas.js" */
/** @import {Column} from "../table.js" */

/**
 * @template {ClassAccount} Row
 * @param {Row[]} rows
 * @param {Row[]} atFirst Those that begin as chosen.
 * @param {...Column<Row>} more
 */
export function chooser(rows, atFirst, ...more) {
  const chosen = new Set(atFirst);
  const count = html("p", { class: "note", role: "status" });
  const search = textField(_("Search by name or id"), { oninput: draw, onkeydown });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter") event.preventDefault(); // It would send the form.
  }

  function shown() {
    const wanted = search.read().toLowerCase();
    return rows.filter((row) => `${row.name} ${row.student_id}`.toLowerCase().includes(wanted));
  }

  /**
   * @param {Row[]} some
   * @param {boolean} isChosen
   */
  function choose(some, isChosen) {
    for (const row of some) chosen[isChosen ? "add" : "delete"](row);
    count.textContent = _("Chosen: {count}", { count: chosen.size });
  }

  /** @param {Row} row */
  function cell(row) {
    const onchange = () => choose([row], !chosen.has(row));
    return checkbox(html("bdi", {}, row.name), { checked: chosen.has(row), onchange });
  }

  function draw() {
    table.update(shown());
  }

  /** @type {Column<Row>[]} */
  const columns = [
    { title: _("Name"), value: (row) => row.name, cell },
    { title: _("Student id"), value: (row) => row.student_id },
  ];
  const table = sortableTable(_("Students"), [...columns, ...more], rows);
  const all = button(null, _("Choose all"), { onclick: () => (choose(shown(), true), draw()) });
  const none = button(null, _("Choose none"), { onclick: () => (choose(rows, false), draw()) });
  choose([], true);
  table.element.classList.add("short");
  return {
    elements: [search.element, html("div", { class: "toolbar" }, count, all, none), table.element],
    read: () => rows.filter((row) => chosen.has(row)),
  };
}
