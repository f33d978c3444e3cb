// The board of a game that brings none: the scores, the panels of its view, and its legal moves.

import { playerName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { keepingFocus, takeIdleFocus } from "../focus.js";
import { cellChoice } from "./cell-choice.js";
import { createGrid } from "./grid.js";
import { createMoves } from "./moves.js";
import { createPanel } from "./panel.js";

/** @import {Panel} from "../../api-docs/schemas.js" */
/** @import {Mount, Table} from "../../types.js" */

/** @type {Mount} */
export function mount(root, send) {
  /** @type {Table | undefined} */
  let shown;
  /** @type {string[]} The cells pressed so far, of a move that needs more than one press. */
  let pressed = [];
  /** @type {Map<string, ReturnType<typeof createGrid>>} */
  let drawers = new Map();

  const scores = html("div", { class: "scoreboard" });
  const panels = html("div", { class: "panels" });
  const moves = createMoves(send);
  root.append(html("div", { class: "default-board" }, scores, panels, moves.element));
  root.addEventListener("advice", (event) => {
    const move = /** @type {CustomEvent} */ (event).detail;
    for (const button of root.querySelectorAll("button")) {
      const isSuggested = (button.dataset.move ?? button.value) === move;
      button.classList.toggle("suggested", isSuggested);
      if (isSuggested) button.scrollIntoView({ block: "nearest" });
    }
  });
  root.addEventListener("keydown", (event) => {
    // A key that is held down would play the next turn too.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key === "Escape" && pressed.length) choose([]);
  });

  /** @param {string} cell */
  function press(cell) {
    if (!shown) return;
    const move = cellChoice(shown, pressed).moveAt(cell);
    if (move) send(move);
    else if (pressed.includes(cell)) choose(pressed.slice(0, pressed.indexOf(cell)));
    else choose([...pressed, cell]);
  }

  /** @param {string[]} cells */
  function choose(cells) {
    pressed = cells;
    if (shown) draw(shown, false);
  }

  /** @param {Panel} panel */
  function drawerOf({ key, kind }) {
    const id = `${kind} ${key}`;
    const drawer = drawers.get(id) ?? (kind === "grid" ? createGrid(press) : createPanel());
    return /** @type {const} */ ([id, drawer]);
  }

  /**
   * @param {Table} table
   * @param {boolean} isNextStep
   */
  function draw(table, isNextStep) {
    // A control that is replaced hands the focus to its successor, if it has one.
    const stops = () => [
      [...root.querySelectorAll("button")].find((one) => one === document.activeElement),
      moves.stop(),
    ];
    keepingFocus(root, () => redraw(table, isNextStep), stops);
  }

  /**
   * @param {Table} table
   * @param {boolean} isNextStep
   */
  function redraw(table, isNextStep) {
    const wanted = table.layout?.panels ?? [];
    const choice = cellChoice(table, pressed);
    drawScores(scores, table);
    drawers = new Map(wanted.map(drawerOf));
    const elements = [...drawers.values()].map(({ element }) => element);
    // Moving an element would take the focus from it, so only what is new is inserted.
    for (const old of [...panels.children]) if (!elements.some((one) => one === old)) old.remove();
    elements.forEach((element, at) => {
      const there = panels.children.item(at);
      if (there !== element) panels.insertBefore(element, there);
    });
    [...drawers.values()].forEach((drawer, at) => drawer.draw(wanted[at], isNextStep, choice));
    moves.draw(table, choice);
  }

  return (table) => {
    if (!shown) takeIdleFocus(root, table);
    const isSameSeat = shown?.seat === table.seat;
    const isNextStep = isSameSeat && shown?.step === table.step - 1;
    if (!isSameSeat || shown?.turn !== table.turn || table.result) pressed = [];
    shown = table;
    draw(table, isNextStep);
  };
}

/**
 * @param {HTMLElement} element
 * @param {Table} table
 */
function drawScores(element, { layout, players, result, replay, to_move: toMove }) {
  // At the end of a game, the result above the board has them.
  const scores = result && !replay ? null : layout?.scores;
  element.hidden = !scores;
  if (!scores) return;
  const sides = scores.points.map((points, seat) =>
    html(
      "div",
      { class: toMove.includes(seat) ? "to-move" : null },
      html("dt", {}, playerName(players[seat]) ?? _("Free seat")),
      html("dd", {}, points),
    ),
  );
  element.replaceChildren(html("h2", {}, scores.label), html("dl", {}, ...sides));
}
