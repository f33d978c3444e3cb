// Offers a newcomer the guided minute, or else the rules, until their first move at their first table.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, get } from "../../lib/api.js";
import { OFFER_KEY } from "../../lib/identity.js";
import { recall, remember } from "../../lib/storage.js";
import { button } from "../../shell/controls.js";
import { tutorialButton } from "../../shell/dialogs.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */

/** @param {Game} game */
export function stopOffering(game) {
  remember(OFFER_KEY + game.name, "");
}

/**
 * @param {Game} game
 * @param {{table: Table, token: string}} seated
 * @param {() => void} showRules
 * @param {HTMLElement} board It takes the focus when the offer is dismissed.
 */
export function tutorialOffer(game, { table, token }, showRules, board) {
  const accept = game.tutorial
    ? tutorialButton(game)
    : button("book", _("See how it works"), { onclick: showRules });
  const dismiss = button("close", "", {
    class: "quiet",
    "aria-label": _("No thanks"),
    onclick: () => {
      board.focus({ preventScroll: true });
      withdraw();
    },
  });
  const question = html("p", {}, _("New to this game?"));
  const element = html("div", { class: "tutorial-offer", hidden: true }, question, accept, dismiss);
  // The table at which the offer stands. It is empty once the offer is over.
  const isOpen = () => recall(OFFER_KEY + game.name, table.id) === table.id;

  function withdraw() {
    if (isOpen()) stopOffering(game);
    element.remove();
  }

  async function offer() {
    const played = await get(`/games/${game.name}/played`, token).catch(causeOf);
    if (played.tables !== 1 || !isOpen()) return;
    remember(OFFER_KEY + game.name, table.id);
    element.hidden = false;
  }

  /** @param {Table} latest */
  function update({ seat, turn, result }) {
    if (seat !== null && (turn > 0 || result)) withdraw();
  }

  update(table);
  if (table.seat !== null && !table.clock && isOpen()) offer();
  return { element, update };
}
