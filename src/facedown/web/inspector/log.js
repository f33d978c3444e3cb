// The inspector's lower half: the log. It is virtualised: only pages near the viewport are drawn.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { recall, remember } from "../lib/storage.js";

/** @import {Line, Step} from "./types.js" */

const PAGE = 20;
const SWITCHED_OFF = "inspector.off";

/** @param {(index: number) => void} onSeek */
export function logPanel(onSeek) {
  /** @type {Step[]} A copy, to tell what is new in the next one. */
  let steps = [];
  let current = -1;
  const off = new Set(recall(SWITCHED_OFF, /** @type {string[]} */ ([])));
  /** @type {HTMLElement[]} */
  const pages = [];

  const list = html("div", {
    class: "log-steps",
    role: "group",
    tabindex: 0,
    "aria-label": _("Steps of the log. The up and down arrows move through them."),
    onkeydown: walk,
  });
  const place = html("span", { class: "place" });
  const nothing = html("p", { class: "nothing" }, _("All four switches are off."));
  const nearness = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        const number = pages.indexOf(/** @type {HTMLElement} */ (target));
        if (number >= 0) (isIntersecting ? fill : vacate)(number);
      }
    },
    { root: list, rootMargin: "600px" },
  );
  const switches = Object.entries({
    objects: _("Objects"),
    automata: _("Automata"),
    inputs: _("Inputs"),
    actions: _("Actions"),
  }).map(([kind, label]) => {
    const onchange = () => {
      if (!off.delete(kind)) off.add(kind);
      remember(SWITCHED_OFF, [...off]);
      layPages(0);
      markCurrent();
    };
    return html(
      "label",
      {},
      html("input", { type: "checkbox", checked: !off.has(kind), onchange }),
      label,
    );
  });

  /** @param {KeyboardEvent} event */
  function walk(event) {
    const last = steps.length - 1;
    const to = { ArrowUp: current - 1, ArrowDown: current + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (steps[to]) onSeek(to);
  }

  const stepsOf = (/** @type {number} */ page) => steps.slice(page * PAGE, (page + 1) * PAGE);
  const linesOf = (/** @type {Step} */ step) => step.lines.filter(({ kind }) => !off.has(kind));

  /** @param {number} first The first page whose content may have changed. */
  function layPages(first) {
    for (const page of pages.splice(first)) {
      nearness.unobserve(page);
      page.remove();
    }
    while (pages.length * PAGE < steps.length) {
      const lines = stepsOf(pages.length).flatMap(linesOf).length;
      const page = html("div", { class: "log-page", "--height": `${lines}lh` });
      pages.push(page);
      list.append(page);
      nearness.observe(page);
    }
    list.hidden = off.size === switches.length;
    nothing.hidden = !list.hidden;
  }

  /** @param {number} page */
  function fill(page) {
    if (!pages[page] || pages[page].firstChild) return;
    const elements = stepsOf(page).map((step, offset) => {
      const index = page * PAGE + offset;
      // Dragging over the text selects it, and picks no step.
      const onclick = () => getSelection()?.type !== "Range" && onSeek(index);
      const attributes = { class: "log-step", "data-index": index, onclick };
      return html("div", attributes, ...linesOf(step).map(lineElement));
    });
    pages[page].append(...elements);
    mark(elements);
  }

  /** @param {number} page */
  function vacate(page) {
    const { firstChild, offsetHeight, style } = pages[page];
    if (!firstChild || !offsetHeight || Math.abs(page - Math.floor(current / PAGE)) <= 1) return;
    style.setProperty("--height", `${offsetHeight}px`);
    pages[page].replaceChildren();
  }

  /** @param {Iterable<Element>} elements */
  function mark(elements) {
    for (const element of elements) {
      const index = Number(element.getAttribute("data-index"));
      setAria(element, { current: index === current ? "step" : null });
      element.classList.toggle("later", index > current);
    }
  }

  function markCurrent() {
    const page = Math.floor(current / PAGE);
    // The neighbouring pages are drawn first, so that their heights do not shift the scroll.
    for (const near of [page - 1, page, page + 1]) fill(near);
    mark(list.querySelectorAll(".log-step"));
    const facts = { number: current + 1, count: steps.length };
    place.textContent = steps.length ? _("Step {number} of {count}", facts) : "";
    const step = list.querySelector("[aria-current]")?.getBoundingClientRect();
    const box = list.getBoundingClientRect();
    if (!step) return;
    if (step.top < box.top || step.height > box.height) list.scrollTop += step.top - box.top;
    else if (step.bottom > box.bottom) list.scrollTop += step.bottom - box.bottom + 1;
  }

  return {
    element: html(
      "section",
      { class: "log", "aria-label": _("Log") },
      html(
        "header",
        {},
        html("h3", {}, _("Log")),
        place,
        html("div", { class: "switches" }, ...switches),
      ),
      list,
      nothing,
    ),

    /**
     * @param {Step[]} latest
     * @param {number} index
     */
    show(latest, index) {
      let same = 0;
      while (same < steps.length && steps[same] === latest[same]) same += 1;
      const changed = same < Math.max(steps.length, latest.length);
      [steps, current] = [[...latest], index];
      layPages(changed ? Math.floor(same / PAGE) : pages.length);
      markCurrent();
    },
  };
}

/** @param {Line} line */
function lineElement({ kind, depth, text, row }) {
  const attributes = { class: `line-${kind}${row === null ? "" : " line-row"}`, "--depth": depth };
  if (kind === "phase") return html("h4", attributes, text);
  return html("p", attributes, kind === "event" && "# ", text);
}
