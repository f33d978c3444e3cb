// The screen for when there is nothing else to show.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { button, linkButton } from "./controls.js";
import { setScreen, setTitle } from "./header.js";

/**
 * @param {HTMLElement} main
 * @param {string} heading
 * @param {string} cause
 * @param {() => void} [retry]
 */
export function showErrorPage(main, heading, cause, retry) {
  setTitle(heading);
  setScreen(main, "error-page");
  delete main.dataset.state;
  main.replaceChildren(
    html("img", { src: "/static/art/logo.svg", alt: "", width: 112, height: 112 }),
    html("h1", {}, heading),
    html("p", {}, cause),
    html(
      "div",
      { class: "actions" },
      retry && button("again", _("Try again"), { onclick: retry }),
      linkButton("home", _("Choose a game"), { href: "/", class: "primary" }),
    ),
  );
}
