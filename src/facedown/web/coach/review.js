// The replay viewer's Review pane. It asks for the review when it is first opened.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { causeOf } from "../lib/api.js";
import { button } from "../shell/controls.js";
import { gameGraph } from "./graph.js";
import { moveCard } from "./move-card.js";
import { gradeBadge, gradeTable } from "./verdict.js";

/** @import {Perspective} from "../pages/viewer/film.js" */
/** @import {Coaching, ViewerHandle} from "../pages/viewer/viewer.js" */
/** @import {ReviewProgress, reviewer} from "./review-client.js" */
/** @import {Judged, Review} from "./types.js" */

/**
 * @param {ViewerHandle} viewer
 * @param {ReturnType<typeof reviewer>} server
 * @param {Perspective} own The reader's seat, if that is known.
 * @returns {Coaching}
 */
export function reviewPane(viewer, server, own) {
  const element = html("div", { id: "review" });
  const card = moveCard(viewer, server);
  /** @type {{perspective: Perspective, step: number} | null} Null while the pane is closed. */
  let shown = null;
  /** @type {Review | null} */
  let review = null;
  /** @type {ReturnType<typeof seatReport> | null} */
  let report = null;

  /** @param {Judged} move */
  const pick = ({ seat, step }) => viewer.show(seat, step - 1);

  async function load() {
    const progress = progressBar();
    element.replaceChildren(progress.element);
    try {
      review = await server.review(progress.draw);
    } catch (error) {
      const refusal = html("p", { class: "refusal", role: "alert" }, causeOf(error));
      return element.replaceChildren(refusal, button("again", _("Try again"), { onclick: load }));
    }
    // A reader who has already gone to a move stays there.
    const seat = shown?.perspective ?? firstSeat(review, own);
    const worst = review.moves[review.moments[seat][0]];
    const opening = worst ?? review.moves.find((move) => move.seat === seat && move.grade);
    if (shown) await viewer.show(seat, shown.step || (opening?.step ?? 1) - 1);
  }

  return {
    element,

    follow(perspective, step) {
      shown = { perspective, step };
      if (!element.firstChild) load();
      if (!review) return;
      const seat = perspective ?? report?.seat ?? firstSeat(review, own);
      if (report?.seat !== seat) {
        report = seatReport(review, seat, viewer.film.players, pick);
        element.replaceChildren(...report.above, card.element, ...report.below);
      }
      report.draw(step + 1);
      const next = review.moves.find((move) => move.step === step + 1);
      card.draw(next, perspective);
    },

    close() {
      shown = null;
      card.close();
    },
  };
}

/**
 * @param {Review} review
 * @param {Perspective} own
 */
function firstSeat({ seats }, own) {
  const seat = own ?? 0;
  return /** @type {0 | 1} */ (seats[seat].judged || !seats[1 - seat].judged ? seat : 1 - seat);
}

function progressBar() {
  const words = html("p", { role: "status" }, _("The coach is going through the game…"));
  const bar = html("progress", { "aria-label": _("Review") });
  const count = html("p", { "aria-hidden": true });
  const usual = words.textContent;

  /** @param {ReviewProgress} progress */
  function draw(progress) {
    if ("preparing" in progress) {
      words.textContent = _("The expert is preparing. The first time, this can take a minute.");
      return;
    }
    if (words.textContent !== usual) words.textContent = usual;
    [bar.max, bar.value] = [progress.total, progress.done];
    count.textContent = _("Move {step} of {last}", { step: progress.done, last: progress.total });
  }

  return { element: html("div", { class: "review-progress" }, words, bar, count), draw };
}

/**
 * The parts of the review above and below the move's card, for one seat.
 * @param {Review} review
 * @param {0 | 1} seat
 * @param {string[]} players
 * @param {(move: Judged) => void} pick
 */
function seatReport({ moves, moments, scale, seats }, seat, players, pick) {
  const own = moves.filter((move) => move.seat === seat);
  const summaries = [seat, 1 - seat].map((one) =>
    html("p", { class: "summary" }, html("bdi", {}, players[one]), " ", seats[one].summary),
  );
  if (!seats[seat].judged) return { seat, above: summaries, below: [], draw() {} };

  const parts = [
    gameGraph(own, scale, pick),
    momentList(moments[seat].map((at) => moves[at]), pick),
    gradeTable(own, scale, pick),
  ];
  const [graph, turningPoints, table] = parts.map(({ element }) => element);
  return {
    seat,
    above: [summaries[0], graph, turningPoints],
    below: [summaries[1], html("h2", {}, _("Every move by {name}", { name: players[seat] })), table],
    draw: (/** @type {number} */ step) => parts.forEach((part) => part.draw(step)),
  };
}

/**
 * @param {Judged[]} moments
 * @param {(move: Judged) => void} pick
 */
function momentList(moments, pick) {
  const buttons = moments.map((move) => {
    const label = html("span", {}, _("Move {step}", { step: move.step }));
    const onclick = () => pick(move);
    return html("button", { type: "button", onclick }, label, " ", gradeBadge(move));
  });
  const none = html("p", {}, _("No move cost enough to matter."));
  const heading = html("h2", {}, _("Moments that mattered"));

  return {
    element: html("section", { class: "moments" }, heading, ...(moments.length ? buttons : [none])),

    /** @param {number} step */
    draw(step) {
      buttons.forEach((one, at) => setAria(one, { pressed: moments[at].step === step }));
    },
  };
}
