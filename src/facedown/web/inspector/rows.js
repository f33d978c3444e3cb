// Renders an automaton's transition table as text: one row, all rows, or the rows just taken.

import { html } from "../dom.js";
import { _, joinList } from "../language.js";

/** @import {Taken} from "./activity.js" */
/** @import {Automaton, Row, Term} from "./types.js" */

const AT_ONCE = "ε";

/**
 * @param {Automaton} automaton
 * @param {string} id
 */
export function stateLabel(automaton, id) {
  return automaton.states.find((state) => state.id === id)?.label ?? id;
}

/**
 * @param {Term[]} terms
 * @param {string} id
 * @param {boolean | null} [value] For an input, its answer.
 */
function term(terms, id, value = null) {
  const says = terms.find((term) => term.id === id)?.says ?? "";
  const name = html("code", {}, id);
  if (value === null) return html("span", { class: "term" }, name, " ", says);
  const answer = html("b", { class: value ? "yes" : "no" }, value ? _("yes") : _("no"));
  return html(
    "span",
    { class: "term" },
    name,
    " ",
    _("{question}?", { question: says }),
    " ",
    answer,
  );
}

const headings = () => [_("In state"), _("On event"), _("When"), _("Do"), _("Go to")];

/**
 * A row's cells, in the order of the headings.
 * @param {Automaton} automaton
 * @param {Row} row
 */
function cells(automaton, row) {
  const state = (/** @type {string} */ id) =>
    html("span", { class: "term" }, stateLabel(automaton, id));
  const guard = row.when.map(({ input, value }) => term(automaton.inputs, input, value));
  if (row.order !== null) {
    guard.push(html("span", { class: "term" }, _("Tried in order: {order}", { order: row.order })));
  }
  const actions = row.do.map((id) => term(automaton.actions, id));
  return [
    row.from.map(state),
    [term(automaton.events, row.event)],
    guard.length ? guard : [_("always")],
    actions.length ? actions : [_("nothing")],
    [state(row.to)],
  ];
}

/**
 * @param {Automaton} automaton
 * @param {Row} row
 */
export function rowInWords(automaton, row) {
  const content = cells(automaton, row);
  const pairs = headings().flatMap((heading, column) => [
    html("dt", {}, heading),
    html("dd", {}, ...content[column]),
  ]);
  return html("dl", {}, ...pairs);
}

/**
 * What a screen reader calls an arrow.
 * @param {Automaton} automaton
 * @param {Row} row
 * @param {string[]} sources
 */
export function arrowName(automaton, row, sources) {
  const states = sources.map((id) => stateLabel(automaton, id));
  return _("Row {number}: from {source} to {target} on {event}", {
    number: row.index + 1,
    source: joinList(states, "disjunction"),
    target: stateLabel(automaton, row.to),
    event: row.event,
  });
}

/** @param {Automaton} automaton */
export function wholeTable(automaton) {
  const head = [_("Row"), ...headings()].map((heading) => html("th", { scope: "col" }, heading));
  const rows = automaton.rows.map((row) =>
    html(
      "tr",
      { "data-row": row.index },
      html("th", { scope: "row" }, row.index + 1),
      ...cells(automaton, row).map((content) => html("td", {}, ...content)),
    ),
  );
  return html(
    "table",
    {},
    html(
      "caption",
      {},
      _("{id}, as written in {file}", { id: automaton.id, file: automaton.source }),
    ),
    html("thead", {}, html("tr", {}, ...head)),
    html("tbody", {}, ...rows),
  );
}

/**
 * @param {Automaton} automaton
 * @param {Taken} taken
 */
export function takenInWords(automaton, { row, source, read }) {
  const { event, to } = automaton.rows[row];
  const way = `${stateLabel(automaton, source)} → ${stateLabel(automaton, to)}`;
  const guards = read.map(({ id, value }) => term(automaton.inputs, id ?? "", value));
  return html(
    "li",
    {},
    html("strong", {}, way),
    event !== AT_ONCE && term(automaton.events, event),
    ...guards,
  );
}
