// The review's card for one move: its grade, and the option to try the move again.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { causeOf } from "../lib/api.js";
import { forgetAllAbout } from "../lib/storage.js";
import { tableAt } from "../pages/viewer/film.js";
import { button, oneAtATime } from "../shell/controls.js";
import { layOnBoard, wipeBoard } from "./overlay.js";
import { drawPicture } from "./pictures.js";
import { verdictOf } from "./verdict.js";

/** @import {Perspective} from "../pages/viewer/film.js" */
/** @import {ViewerHandle} from "../pages/viewer/viewer.js" */
/** @import {reviewer} from "./review-client.js" */
/** @import {Judged} from "./types.js" */

// The table id for every retry. Boards store their notes under it.
const PRACTICE = "practice-table";

/**
 * @param {ViewerHandle} viewer
 * @param {ReturnType<typeof reviewer>} server
 */
export function moveCard(viewer, server) {
  const { film, host } = viewer;
  /** @type {Judged | undefined} */
  let shown;
  /** Aborted when the board moves on, so that a late answer is ignored. */
  let pending = new AbortController();

  const verdicts = html("div", { class: "verdicts", role: "status" });
  const illustration = html("div", { class: "illustration" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const again = button("again", _("Try again"), { class: "primary", onclick: oneAtATime(retry) });
  const back = button("back", _("Back to the review"), { onclick: leave });
  const actions = html("div", { class: "actions" }, again, back);
  const element = html("section", { id: "move-card" }, verdicts, refusal, actions, illustration);

  /** @param {Judged} move */
  const titleOf = ({ step, seat }) =>
    _("Move {step}, by {name}", { step, name: film.players[seat] });

  function cancelPending() {
    pending.abort();
    refusal.replaceChildren();
    return (pending = new AbortController()).signal;
  }

  /** @param {Judged} move */
  function illustrate({ picture, best, move }) {
    illustration.replaceChildren(layOnBoard(host, picture, { best, played: move }) ?? "");
  }

  async function leave() {
    if (shown) await viewer.show(shown.seat, shown.step - 1);
    again.focus();
  }

  async function retry() {
    const old = shown;
    if (!old) return;
    await viewer.show(old.seat, old.step - 1);
    const signal = cancelPending();
    const { legal, prompt } = await server.position(old.step).catch((error) => {
      refusal.textContent = causeOf(error);
      return { legal: undefined, prompt: null };
    });
    if (legal === undefined || signal.aborted) return;
    const first = verdictOf(old, titleOf(old), { terse: true });
    const waiting = html("p", { class: "invitation" }, _("Make another move on the board."));
    let isJudging = false;

    /** @type {import("../types.js").Send} */
    async function send(text) {
      if (isJudging || !old) return false;
      isJudging = true;
      try {
        const move = await server.retry(old.step, text);
        if (signal.aborted) return false;
        refusal.replaceChildren();
        verdicts.replaceChildren(first, verdictOf(move, _("Your new move")));
        illustrate(move);
      } catch (error) {
        if (!signal.aborted) refusal.textContent = causeOf(error);
        return false;
      } finally {
        isJudging = false;
        if (!signal.aborted) verdicts.scrollIntoView({ block: "nearest" });
      }
      return true;
    }

    forgetAllAbout([PRACTICE]);
    const table = { ...tableAt(film, old.seat, old.step - 1), id: PRACTICE, replay: false };
    verdicts.replaceChildren(first, waiting);
    illustration.replaceChildren();
    back.hidden = false;
    await viewer.makePlayable({ ...table, legal, prompt }, send);
  }

  return {
    element,

    /**
     * @param {Judged | undefined} move
     * @param {Perspective} perspective
     */
    draw(move, perspective) {
      const hadFocus = element.contains(document.activeElement);
      cancelPending();
      wipeBoard(host);
      shown = move;
      const nothing = html("p", { class: "invitation" }, _("Pick a move to see its grade."));
      verdicts.replaceChildren(move ? verdictOf(move, titleOf(move)) : nothing);
      [again.hidden, back.hidden] = [!move?.grade, true];
      if (hadFocus) again.focus({ preventScroll: true });
      // From another perspective, the board does not show the cells that the mover chose among.
      if (move?.seat === perspective) illustrate(move);
      else illustration.replaceChildren(move?.picture ? drawPicture(move.picture) : "");
    },

    close() {
      pending.abort();
      wipeBoard(host);
    },
  };
}
