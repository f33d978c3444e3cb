// The review's graph for one player: their standing, and below it their loss and luck by move.

import { html, setAria, svg } from "../dom.js";
import { _ } from "../language.js";
import { figure, lane, plot } from "./chart.js";

/** @import {Judged, Scale} from "./types.js" */

const LEAP = 10;

/**
 * To a keyboard and a screen reader it is a slider over the moves.
 * @param {Judged[]} moves At least one.
 * @param {Scale} scale
 * @param {(move: Judged) => void} onPick
 */
export function gameGraph(moves, scale, onPick) {
  const lanes = [standingLane(moves, scale), ...lossAndLuckLanes(moves, scale)];
  const drawn = lanes.filter((one) => one !== null);
  const pictures = drawn.flatMap((one) => one.querySelector("svg") ?? []);
  const cursors = pictures.map((picture) =>
    picture.appendChild(svg("path", { class: "cursor", d: "M0.5 0V100" })),
  );
  /** Between two moves while the board shows a position in which the other player moves. */
  let place = -0.5;

  const element = html(
    "div",
    {
      class: "graph",
      role: "slider",
      tabindex: 0,
      "aria-label": _("Graph of the game"),
      "aria-valuemin": 1,
      "aria-valuemax": moves.length,
      onkeydown: steer,
      onclick: point,
    },
    ...drawn,
  );

  /** @param {number} at */
  function pick(at) {
    onPick(moves[Math.max(0, Math.min(moves.length - 1, at))]);
  }

  /** @param {MouseEvent} event */
  function point({ clientX }) {
    const { left, width } = pictures[0].getBoundingClientRect();
    pick(Math.floor(((clientX - left) / width) * moves.length));
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stride = event.shiftKey ? LEAP : 1;
    const [before, after] = [Math.ceil(place) - stride, Math.floor(place) + stride];
    const sideways = { ArrowLeft: before, ArrowRight: after, Home: 0, End: moves.length };
    const target = { ...sideways, ArrowDown: before, ArrowUp: after }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    pick(target);
  }

  /** @param {number} step The step of the move that follows the position shown. */
  function draw(step) {
    const made = moves.filter((move) => move.step <= step).length;
    const at = Math.max(made - 1, 0);
    place = moves[at].step === step ? at : made - 0.5;
    for (const cursor of cursors) cursor.setAttribute("transform", `translate(${place})`);
    const facts = { step: moves[at].step, move: moves[at].said, grade: gradeOf(moves[at]) };
    setAria(element, { valuenow: at + 1, valuetext: _("Move {step}, {move}: {grade}", facts) });
  }

  return { element, draw };
}

/** @param {Judged} move */
export function gradeOf({ grade_text }) {
  return grade_text ?? _("Not graded");
}

/**
 * @param {Judged[]} moves
 * @param {Scale} scale
 */
function standingLane(moves, { standing: title, standing_percent: percent }) {
  const known = moves.flatMap(({ standing }) => standing ?? []);
  if (!known.length) return null;
  const [low, high] = percent ? [0, 1] : [Math.min(0, ...known), Math.max(0, ...known)];
  const picture = plot(moves.length, low, high);
  picture.line(moves.map(({ standing }) => standing));
  picture.element.classList.add("tall");
  return lane(title, picture.element, [figure(high, percent), figure(low, percent)]);
}

/**
 * @param {Judged[]} moves
 * @param {Scale} scale
 */
function lossAndLuckLanes(moves, { unit, percent }) {
  const worst = Math.max(...moves.map(({ loss }) => loss ?? 0));
  const wildest = Math.max(...moves.map(({ luck }) => Math.abs(luck ?? 0)));
  const losses = plot(moves.length, 0, worst || 1);
  const lucks = plot(moves.length, -wildest || -1, wildest || 1);
  moves.forEach(({ loss, luck, grade }, at) => {
    if (loss) losses.bar(at, loss, { "data-grade": grade });
    if (luck) lucks.bar(at, luck, { class: luck > 0 ? "lucky" : "unlucky" });
  });
  const ends = (/** @type {number[]} */ ...both) => both.map((end) => figure(end, percent));
  return [
    lane(_("Loss: {unit}", { unit }), losses.element, worst ? ends(worst, 0) : ["", "0"]),
    wildest ? lane(_("Luck"), lucks.element, ends(wildest, -wildest)) : null,
  ];
}
