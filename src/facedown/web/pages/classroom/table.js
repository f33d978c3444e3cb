// A table that sorts by any column. On a narrow screen it scrolls, and its first column stays.

import { html, setAria } from "../../dom.js";
import { currentLanguage } from "../../language.js";

/** @import {Child} from "../../dom.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number | null} [value] To sort by. Null is always last.
 * @property {(row: Row) => Child} [cell] What is shown, if not the value.
 * @property {boolean} [numeric] Aligns the column to the right.
 */

/**
 * @template Row
 * @param {string} caption For screen readers.
 * @param {Column<Row>[]} columns The first one names the rows.
 * @param {Row[]} rows They keep this order until a column is chosen.
 */
export function sortableTable(caption, columns, rows) {
  const collator = new Intl.Collator(currentLanguage(), { numeric: true });
  const body = html("tbody");
  /** @type {Column<Row> | undefined} */
  let sortedBy;
  let direction = 1;

  const heads = columns.map((column) => {
    const { title, value, numeric } = column;
    const onclick = () => sortBy(column);
    const content = value ? html("button", { type: "button", onclick }, title) : title;
    return html("th", { scope: "col", class: numeric ? "numeric" : null }, content);
  });

  /** @param {Column<Row>} column */
  function sortBy(column) {
    direction = column === sortedBy ? -direction : 1;
    sortedBy = column;
    const sort = direction > 0 ? "ascending" : "descending";
    heads.forEach((head, at) => setAria(head, { sort: columns[at] === column ? sort : null }));
    update(rows);
  }

  /**
   * @param {Row} first
   * @param {Row} second
   */
  function compare(first, second) {
    const [a, b] = [first, second].map((row) => sortedBy?.value?.(row) ?? null);
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const areNumbers = typeof a === "number" && typeof b === "number";
    return direction * (areNumbers ? a - b : collator.compare(String(a), String(b)));
  }

  /** @param {Row} row */
  function line(row) {
    const cells = columns.map(({ value, cell = value, numeric }, at) => {
      const attributes = { scope: at ? null : "row", class: numeric ? "numeric" : null };
      return html(at ? "td" : "th", attributes, cell?.(row));
    });
    return html("tr", {}, ...cells);
  }

  /** @param {Row[]} latest */
  function update(latest) {
    rows = latest;
    // The focus follows a control that has an id, and otherwise stays at its place in the table.
    const controls = () => [...body.querySelectorAll("a, button, input")];
    const focused = controls().findIndex((control) => control === document.activeElement);
    const id = controls()[focused]?.id;
    body.replaceChildren(...[...rows].sort(compare).map(line));
    const next = (id && document.getElementById(id)) || controls()[focused];
    /** @type {HTMLElement | undefined} */ (next)?.focus({ preventScroll: true });
  }

  update(rows);
  const table = html("table", {}, html("thead", {}, html("tr", {}, ...heads)), body);
  const attributes = { class: "data-table", role: "region", "aria-label": caption, tabindex: 0 };
  return { element: html("div", attributes, table), update };
}
