// Modal dialogs. The browser's own element traps focus, closes on Escape and gives focus back.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { causeOf, post } from "../lib/api.js";
import { button, closeOnBackdrop } from "./controls.js";
import { go } from "./router.js";

/** @import {Game} from "../lib/games.js" */

/**
 * @param {string} title
 * @param {...Node} content
 */
export function openDialog(title, ...content) {
  const close = button("close", "", {
    class: "quiet",
    "aria-label": _("Close"),
    onclick: () => dialog.close(),
  });
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      // A board may listen for keys on the whole document, and these are not meant for it.
      onkeydown: (event) => event.stopPropagation(),
    },
    html("header", {}, html("h2", {}, title), close),
    ...content,
  );
  closeOnBackdrop(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @param {{question: string, consequence: string, yes: string, no: string}} words
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, consequence, yes, no }) {
  const answers = html(
    "form",
    { method: "dialog", class: "actions" },
    button(null, no, { type: "submit", autofocus: true }),
    button(null, yes, { type: "submit", value: "yes", class: "primary" }),
  );
  const dialog = openDialog(question, html("p", {}, consequence), answers);
  dialog.classList.add("question");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * @param {Game} game
 * @param {Record<string, unknown>} options
 * @param {{timed?: boolean}} [where] While a clock runs, nobody is led away to the guided minute.
 */
export async function showRules(game, options, { timed = false } = {}) {
  const content = await post(`/games/${game.name}/rules`, undefined, { options }).then(
    (/** @type {{rules: string[]}} */ { rules }) =>
      html("ol", { class: "rules" }, ...rules.map((rule) => html("li", {}, rule))),
    (error) => html("p", { class: "refusal", role: "alert" }, causeOf(error)),
  );
  const guide = game.tutorial && !timed ? [html("p", { class: "guided" }, tutorialButton(game))] : [];
  openDialog(_("How to play {game}", { game: game.title }), ...guide, content);
}

/**
 * Opens a game's guided minute, which then leads back to this screen.
 * @param {Game} game
 */
export function tutorialButton(game) {
  const onclick = () => go(`/tutorial/${game.name}`, { state: { from: location.pathname } });
  return button("bulb", _("Take a guided minute"), { onclick });
}
