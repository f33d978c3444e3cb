// The header of every screen: the skip link, the home link and the switches.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { fileUrl } from "../lib/files.js";
import { remember } from "../lib/storage.js";
import { icon } from "./controls.js";

/**
 * @param {string | null} home Null in a saved replay, which has no home to go to.
 * @param {...HTMLElement} controls
 */
export function siteHeader(home, ...controls) {
  const logo = html("img", { src: fileUrl("art/logo.svg"), alt: "", width: 36, height: 36 });
  const brand = html("a", { class: "brand", href: home }, logo, html("span", {}, "Facedown"));
  return html("header", { class: "site-header" }, skipLink(), brand, ...controls, themeSwitch());
}

function skipLink() {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault(); // Following the fragment would add a history entry.
    const board = document.querySelector(".table-page .board-host:not(:empty)");
    /** @type {HTMLElement | null} */ (board ?? document.querySelector("main"))?.focus();
  }
  return html("a", { class: "skip button", href: "#content", onclick }, _("Skip to the content"));
}

/** The element that holds a screen. The skip link points to it. */
export function mainElement() {
  return html("main", { id: "content", tabindex: -1 });
}

/**
 * The root is marked too, since some screens restyle the header and the page's scrolling.
 * @param {HTMLElement} main
 * @param {string} name
 */
export function setScreen(main, name) {
  main.className = document.documentElement.dataset.screen = name;
}

/** @param {...string} parts From the most particular to the most general. */
export function setTitle(...parts) {
  document.title = [...parts, "Facedown"].join(" · ");
}

function themeSwitch() {
  const chosen = document.documentElement.dataset;
  const night = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (night.matches ? "dark" : "light");
  const isDark = () => (chosen.theme ?? systemTheme()) === "dark";
  const control = html(
    "button",
    { class: "theme-switch", role: "switch", "aria-label": _("Dark theme"), onclick: flip },
    icon("sun"),
    icon("moon"),
  );

  function flip() {
    const theme = isDark() ? "light" : "dark";
    // Switching back to the system's theme means following the system again.
    if (theme === systemTheme()) delete chosen.theme;
    else chosen.theme = theme;
    remember("theme", chosen.theme ?? null);
    draw();
  }

  function draw() {
    control.setAttribute("aria-checked", String(isDark()));
  }

  night.addEventListener("change", draw);
  draw();
  return control;
}
