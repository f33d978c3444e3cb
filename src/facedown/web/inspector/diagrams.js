// The inspector's upper half: one automaton's picture or table, and what it has just done.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { button } from "../shell/controls.js";
import { highlight, makeArrowsPickable, parsePicture } from "./pictures.js";
import { rowInWords, takenInWords, wholeTable } from "./rows.js";
import { automatonTabs } from "./tabs.js";

/** @import {Activity} from "./activity.js" */
/** @import {Automaton} from "./types.js" */

/** @typedef {"graph" | "links" | "nesting" | "table"} View */

/**
 * @param {Automaton[]} automata
 * @param {(fileName: string) => Promise<string>} picture
 */
export function diagramPanel(automata, picture) {
  let chosen = automata[0];
  /** @type {View} */
  let view = "graph";
  /** @type {Activity} */
  let activity = { states: {}, taken: [] };
  /** @type {number | null} The row that the reader has asked about. */
  let picked = null;
  /** @type {Map<string, Promise<Element>>} */
  const sheets = new Map();
  let drawings = 0;

  const tabs = automatonTabs(automata, (automaton) => {
    follow.checked = false;
    choose(automaton);
    draw();
  });
  const follow = html("input", { type: "checkbox", checked: true, onchange: () => show(activity) });
  const viewport = html("div", { class: "viewport", role: "tabpanel", tabindex: 0 });
  const detail = html("div", { class: "detail", role: "group", tabindex: 0 });
  /** @type {[View, string][]} */
  const names = [
    ["graph", _("Graph")],
    ["links", _("Links")],
    ["nesting", _("Nesting")],
    ["table", _("Table")],
  ];
  const views = names.map(([name, label]) => {
    const onclick = () => {
      view = name;
      draw();
    };
    return html("button", { type: "button", value: name, onclick }, label);
  });
  const element = html(
    "section",
    { class: "diagrams", "aria-label": _("Diagrams") },
    tabs.element,
    html(
      "header",
      {},
      html("div", { class: "views", role: "group", "aria-label": _("View") }, ...views),
      html("label", { title: _("Show the automaton that has just acted") }, follow, _("Follow")),
    ),
    viewport,
    detail,
  );

  /** @param {Automaton} automaton */
  function choose(automaton) {
    if (automaton !== chosen) picked = null;
    chosen = automaton;
  }

  /** @param {number | null} row */
  function pick(row) {
    picked = row;
    markPicked();
    drawDetail();
  }

  function markPicked() {
    for (const arrow of viewport.querySelectorAll("g[data-row]")) {
      setAria(arrow, { pressed: arrow.getAttribute("data-row") === String(picked) });
    }
  }

  /** The current picture or table. It is cached, unless it failed to load. */
  function sheet() {
    const [automaton, kind] = [chosen, view];
    const { id } = automaton;
    const name = {
      graph: `${id}.svg`,
      links: `${id}-links.svg`,
      nesting: "nesting.svg",
      table: id,
    };

    async function make() {
      if (kind === "table") return wholeTable(automaton);
      const drawing = parsePicture(await picture(name[kind]));
      if (kind === "graph") makeArrowsPickable(drawing, automaton, pick);
      return drawing;
    }

    const made = sheets.get(name[kind]) ?? make();
    sheets.set(name[kind], made);
    return made.catch(() => {
      sheets.delete(name[kind]);
      return html("p", {}, _("The picture could not be loaded. The table says the same."));
    });
  }

  function drawDetail() {
    detail.classList.toggle("with-card", picked !== null);
    if (picked !== null) {
      const heading = _("Row {number} of {id}", { number: picked + 1, id: chosen.id });
      // Drawing it again would take the focus from its button.
      if (detail.getAttribute("aria-label") === heading) return;
      const onclick = () => {
        pick(null);
        detail.focus();
      };
      const close = button("close", "", { class: "quiet", "aria-label": _("Close"), onclick });
      setAria(detail, { label: heading });
      const words = rowInWords(chosen, chosen.rows[picked]);
      detail.replaceChildren(
        html("div", { class: "row-card" }, html("h4", {}, heading), close, words),
      );
      return;
    }
    const taken = activity.taken.filter(({ automaton }) => automaton === chosen.id);
    setAria(detail, { label: _("Transitions just taken") });
    detail.replaceChildren(
      taken.length
        ? html("ol", {}, ...taken.map((one) => takenInWords(chosen, one)))
        : html(
            "p",
            {},
            _("{id} took no transition in this step. Pick an arrow to read its row.", {
              id: chosen.id,
            }),
          ),
    );
  }

  async function draw() {
    tabs.draw(chosen, activity);
    setAria(viewport, { label: `${chosen.id} ${chosen.title}` });
    for (const choice of views) setAria(choice, { pressed: choice.value === view });
    drawDetail();
    const drawing = ++drawings;
    const content = await sheet();
    if (drawing !== drawings) return;
    if (content !== viewport.firstChild) {
      const focused = viewport.contains(document.activeElement);
      viewport.replaceChildren(content);
      viewport.scrollTo(0, 0);
      if (focused) viewport.focus({ preventScroll: true });
    }
    markPicked();
    const lit = highlight(content, chosen.id, activity);
    if (lit) scrollIntoBox(viewport, lit);
  }

  /** @param {Activity} latest */
  function show(latest) {
    activity = latest;
    const actor = automata.find(({ id }) => id === latest.taken.at(-1)?.automaton);
    if (follow.checked)
      choose(actor ?? automata.findLast(({ id }) => id in latest.states) ?? chosen);
    draw();
  }

  return { element, show };
}

/**
 * Unlike scrollIntoView, this leaves the page itself where it is.
 * @param {Element} box
 * @param {Element} part
 */
function scrollIntoBox(box, part) {
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) {
    if (!part.matches("tr"))
      box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
}
