// Arena's board: two fighters in a ring, and under it whatever this seat can do next.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { keepingFocus, shortcuts, takeIdleFocus } from "../focus.js";
import { book, challenge } from "./challenge.js";
import { clash } from "./clash.js";
import { corner } from "./fighter.js";
import { strategies } from "./strategies.js";

/** @typedef {import("./view.js").Table} Table */

/** @type {import("../../types.js").Mount} */
export function mount(root, send, signal) {
  const heading = html("p", { class: "arena-heading" });
  const laurels = html("span", { class: "arena-laurels", "aria-hidden": true });
  const corners = [corner(0), corner(1)];
  const middle = clash();
  const buttons = strategies(play);
  const form = challenge(play);
  const met = book(play);
  const unanswered = html("p", { class: "arena-unanswered", role: "status" });
  root.append(
    html(
      "div",
      { class: "arena-ring" },
      html("div", { class: "arena-top" }, heading, laurels),
      corners[0].element,
      corners[1].element,
      middle.element,
    ),
    unanswered,
    buttons.element,
    form.element,
    met.element,
  );
  shortcuts(root, signal, buttons.actionFor);

  /** @type {Table | null} */
  let shown = null;
  // A second click must not become a move in a round that the player has not seen yet.
  let sending = false;
  let revealing = false;
  // The server treats an unknown name as no name, so only the page knows that one was typed.
  let calledByName = false;

  /** @param {string} move */
  async function play(move) {
    if (sending || revealing) return false;
    sending = true;
    calledByName = move.startsWith("fight ");
    try {
      return await send(move);
    } finally {
      sending = false;
    }
  }

  /** @param {Table} table */
  function drawHeading({ view, options: { fights } }) {
    const { fight, round, victories } = view;
    heading.textContent = view.adversary
      ? _("Fight {fight} of {fights} · Round {round}", { fight, fights, round })
      : _("Fight {fight} of {fights}", { fight, fights });
    laurels.replaceChildren(
      ...Array.from({ length: fights }, (_unused, n) => html("i", { "data-won": n < victories })),
    );
  }

  /** @param {Table} table */
  function drawControls(table) {
    const { view, seat } = table;
    const plays = seat !== null && !table.replay;
    buttons.element.hidden = view.phase !== "fight" || !plays;
    form.element.hidden = view.phase !== "choose" || !plays || seat !== 0;
    buttons.draw(table);
    form.draw();
    met.draw(table);
  }

  /** @param {Table} table */
  function draw(table) {
    const { view } = table;
    drawHeading(table);
    const remark =
      calledByName && view.adversary && view.drawn ? _("No such adversary answers the call.") : "";
    if (unanswered.textContent !== remark) unanswered.textContent = remark;
    corners[0].draw(view, view.adventurer);
    corners[1].draw(view, view.adversary ?? view.last?.deeds[1].fighter ?? null);
    for (const one of corners) one.markFor(table);
    middle.drawRound(view);
    middle.drawAftermath(view);
    // Focus goes to the group and not to a button, so that an extra Enter makes no move.
    keepingFocus(root, () => drawControls(table), () => [buttons.element, form.element]);
  }

  /**
   * @param {import("./view.js").View} view
   * @param {import("./view.js").View} before
   */
  async function showRound(view, before) {
    const deeds = view.last?.deeds ?? [];
    revealing = true;
    middle.drawRound(view);
    await middle.reveal();
    // Uses the old view, because points and the penalties' end change only after the round.
    deeds.forEach((deed, seat) => corners[seat].draw(before, deed.fighter));
    await Promise.all(deeds.map((deed, seat) => corners[seat].react(deed)));
    revealing = false;
  }

  return async (/** @type {Table} */ table) => {
    const { view } = table;
    const before = shown?.step === table.step - 1 && shown.seat === table.seat ? shown.view : null;
    if (!shown) takeIdleFocus(root, table);
    shown = table;
    const fought = before?.adversary && view.last && view.last.round !== before.last?.round;
    const hurt = view.last?.deeds.some(({ effect, change }) => change && effect.startsWith("hurt"));
    root.dataset.cue = fought && hurt ? "strike" : "move";
    if (fought) await showRound(view, before);
    if (shown !== table) return;
    draw(table);
    if (fought) await middle.celebrate();
    else if (before && !before.adversary && view.adversary) await corners[1].enter();
  };
}
