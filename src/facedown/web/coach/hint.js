// The hint card at a table. It reveals a nudge, then the reason, then the move.

import { html, isDisabled, setAria } from "../dom.js";
import { _ } from "../language.js";
import { causeOf, get } from "../lib/api.js";
import { isToMove } from "../pages/table/playback.js";
import { button } from "../shell/controls.js";
import { preserve } from "../shell/preserved-state.js";
import { layOnBoard, showMove, wipeBoard } from "./overlay.js";
import { estimateMark } from "./pictures.js";

/** @import {State} from "../pages/table/playback.js" */
/** @import {Send, Table} from "../types.js" */
/** @import {Hint} from "./types.js" */

const SLOW_MS = 3000;
const COLUMN_PX = 30;

/**
 * @param {HTMLElement} host The element that holds the board.
 * @param {Send} send
 * @param {() => string} token Returns the current viewer's token.
 */
export function hintCard(host, send, token) {
  /** @type {Table | null} The position that a hint would be for. */
  let asked = null;
  /** @type {Hint | null} */
  let hint = null;
  /** Aborted when the card closes, so that a late answer is ignored. */
  let showing = new AbortController();

  const steps = html("ol", { "aria-live": "polite", "aria-label": _("Hint") });
  const status = html("p", { class: "busy-note", role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const more = button("bulb", "", { id: "ask-hint", onclick: advance });
  const label = more.appendChild(html("span"));
  const play = button("play", _("Play this move"), {
    class: "primary",
    onclick: () => hint && send(hint.move),
  });
  const close = button("close", "", {
    class: "quiet",
    "aria-label": _("Close the hint"),
    onclick() {
      dismiss();
      more.focus();
    },
  });
  const actions = html("div", { class: "actions" }, more, play, close);
  const attributes = { id: "hint", hidden: true, "aria-label": _("Hint") };
  const element = html("section", attributes, steps, status, refusal, actions);

  /** How many steps were revealed before a change of language rebuilt the screen. */
  let toRestore = preserve("hint", () => ({ turn: asked?.turn, shown: steps.childElementCount }));

  /** @param {Table} table */
  async function catchUp(table) {
    const shown = toRestore?.turn === table.turn ? toRestore.shown : 0;
    toRestore = undefined;
    if (shown) await ask(table);
    while (hint && steps.childElementCount < shown) reveal(hint);
  }

  async function advance() {
    if (!asked || isDisabled(more) || status.textContent) return;
    if (hint) reveal(hint);
    else await ask(asked);
  }

  /** @param {Table} table */
  async function ask(table) {
    const { signal } = showing;
    refusal.replaceChildren();
    status.textContent = _("The coach is thinking…");
    const slow = _("The expert is preparing. The first time, this can take a minute.");
    const timer = setTimeout(() => signal.aborted || (status.textContent = slow), SLOW_MS);
    try {
      /** @type {Hint & {turn: number}} */
      const given = await get(`/tables/${table.id}/hint`, token());
      if (!signal.aborted && given.turn === table.turn) reveal((hint = given));
    } catch (error) {
      if (!signal.aborted) refusal.textContent = causeOf(error);
    } finally {
      clearTimeout(timer);
      if (!signal.aborted) status.replaceChildren();
    }
  }

  /** @param {Hint} hint */
  function reveal({ nudge, reason, picture, move, said, exact }) {
    const shown = steps.childElementCount;
    if (shown === 0) steps.append(step(_("A nudge"), nudge));
    else if (shown === 1) steps.append(step(_("The reason"), reason, !exact));
    else steps.append(step(_("The move"), html("strong", { class: "said" }, said)));
    if (shown) {
      const room = Math.floor(element.clientWidth / COLUMN_PX);
      const figure = layOnBoard(host, picture, { best: shown > 1 ? move : null, room });
      element.querySelector(".illustration")?.remove();
      // A screen reader announces the sentence, but not the picture's hundred cells.
      const quiet = { class: "illustration", "aria-live": "off" };
      if (figure) steps.children[1].append(html("div", quiet, figure));
    }
    if (shown > 1) showMove(host, move);
    const hadFocus = document.activeElement === more;
    drawButtons();
    if (more.hidden && hadFocus) close.focus({ preventScroll: true });
    steps.scrollTop = shown > 1 ? steps.scrollHeight : 0;
    actions.scrollIntoView({ block: "nearest" });
    host.querySelector(".laid-advice, .advised")?.scrollIntoView({ block: "nearest" });
  }

  function drawButtons() {
    const shown = steps.childElementCount;
    const next = [_("Hint"), _("Show the reason"), _("Show the move")][shown];
    label.textContent = next ?? "";
    [more.hidden, play.hidden, close.hidden] = [!next, !!next, !shown];
    steps.tabIndex = shown ? 0 : -1; // It may need scrolling.
    element.classList.toggle("open", shown > 0);
  }

  function dismiss() {
    const hadFocus = element.contains(document.activeElement);
    showing.abort();
    showing = new AbortController();
    hint = null;
    for (const part of [steps, status, refusal]) part.replaceChildren();
    wipeBoard(host);
    drawButtons();
    if (hadFocus) more.focus({ preventScroll: true });
  }

  drawButtons();

  return {
    element,

    /**
     * @param {State} state
     * @param {Table} table
     */
    settle(state, table) {
      const now = state !== "pass-screen" && isToMove(table) ? table : null;
      if (now?.seat !== asked?.seat || now?.turn !== asked?.turn) dismiss();
      asked = now;
      element.hidden = !table.hints || !["your-turn", "waiting"].includes(state);
      element.parentElement?.classList.toggle("with-hint", !element.hidden);
      setAria(more, { disabled: state !== "your-turn" });
      if (toRestore && state === "your-turn") catchUp(table);
    },
  };
}

/**
 * @param {string} title
 * @param {string | Node} words
 * @param {boolean} [isEstimate]
 */
function step(title, words, isEstimate) {
  const heading = html("h2", {}, title, " ", isEstimate && estimateMark());
  return html("li", {}, heading, html("p", {}, words));
}
