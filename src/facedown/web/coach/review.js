// The replay viewer's Review pane. It asks for the review when it is first opened.

import { causeOf } from "../lib/api.js";
import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { button } from "../shell/controls.js";
import { gameGraph } from "./graph.js";
import { moveCard } from "./move-card.js";
import { gradeBadge, gradeTable } from "./verdict.js";

/** @import {Angle} from "../pages/viewer/film.js" */
/** @import {Coaching, Theatre} from "../pages/viewer/viewer.js" */
/** @import {Headway, reviewer} from "./review-client.js" */
/** @import {Judged, Review} from "./types.js" */

/**
 * @param {Theatre} theatre
 * @param {ReturnType<typeof reviewer>} server
 * @param {Angle} own The reader's seat, if that is known.
 * @returns {Coaching}
 */
export function reviewPane(theatre, server, own) {
  const element = html("div", { id: "review" });
  const card = moveCard(theatre, server);
  /** @type {{angle: Angle, step: number} | null} What the board shows, while the pane is open. */
  let sight = null;
  /** @type {Review | null} */
  let review = null;
  /** @type {ReturnType<typeof seatReport> | null} */
  let report = null;

  /** @param {Judged} move */
  const pick = ({ seat, step }) => theatre.show(seat, step - 1);

  async function load() {
    const headway = headwayBar();
    element.replaceChildren(headway.element);
    try {
      review = await server.review(headway.draw);
    } catch (error) {
      const refusal = html("p", { class: "refusal", role: "alert" }, causeOf(error));
      return element.replaceChildren(refusal, button("again", _("Try again"), { onclick: load }));
    }
    // A reader who has already gone to a move stays there.
    const seat = sight?.angle ?? firstSeat(review, own);
    const worst = review.moves[review.moments[seat][0]];
    const opening = worst ?? review.moves.find((move) => move.seat === seat && move.grade);
    if (sight) await theatre.show(seat, sight.step || (opening?.step ?? 1) - 1);
  }

  return {
    element,

    follow(angle, step) {
      sight = { angle, step };
      if (!element.firstChild) load();
      if (!review) return;
      const seat = angle ?? report?.seat ?? firstSeat(review, own);
      if (report?.seat !== seat) {
        report = seatReport(review, seat, theatre.film.players, pick);
        element.replaceChildren(...report.above, card.element, ...report.below);
      }
      report.draw(step + 1);
      const next = review.moves.find((move) => move.step === step + 1);
      card.draw(next, angle);
    },

    close() {
      sight = null;
      card.close();
    },
  };
}

/**
 * @param {Review} review
 * @param {Angle} own
 */
function firstSeat({ seats }, own) {
  const seat = own ?? 0;
  return /** @type {0 | 1} */ (seats[seat].judged || !seats[1 - seat].judged ? seat : 1 - seat);
}

function headwayBar() {
  const words = html("p", { role: "status" }, _("The coach is going through the game…"));
  const bar = html("progress", { "aria-label": _("Review") });
  const count = html("p", { "aria-hidden": true });
  const usual = words.textContent;

  /** @param {Headway} headway */
  function draw(headway) {
    if ("preparing" in headway) {
      words.textContent = _("The expert is preparing. The first time, this can take a minute.");
      return;
    }
    if (words.textContent !== usual) words.textContent = usual;
    [bar.max, bar.value] = [headway.total, headway.done];
    count.textContent = _("Move {step} of {last}", { step: headway.done, last: headway.total });
  }

  return { element: html("div", { class: "headway" }, words, bar, count), draw };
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
