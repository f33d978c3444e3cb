// One guesser's side of the table: the secret to be found, and a row for each try.

import { animate, html, setAria } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { codeOf, spell } from "./symbols.js";

/** @typedef {import("./symbols.js").Style} Style */
/** @typedef {{code: string, hits: number, near: number}} Guess */

/**
 * @typedef {object} Side
 * @property {string} title
 * @property {string} secretLabel
 * @property {string | null} secret
 * @property {Guess[]} guesses
 * @property {number} made One more than the guesses while a racer's latest is hidden.
 * @property {number} length
 * @property {number} tries
 * @property {boolean} toMove
 * @property {Style} style
 * @property {boolean} blowApart
 */

const FLIP = [{ transform: "perspective(12em) rotateX(90deg)" }, { transform: "none" }];
const POP = [{ opacity: 0, transform: "scale(0.4)" }, { opacity: 1 }];
const STAGGER_MS = 60;

export function createHistory() {
  const title = html("h2");
  const triesLeft = html("p", { class: "tries-left" });
  const secret = html("div", { class: "secret" });
  // It scrolls when there are many tries, so a keyboard must be able to reach it.
  const rows = html("ol", { class: "tries", role: "list", tabindex: 0 });
  const header = html("header", {}, title, triesLeft);
  const element = html("section", { class: "history" }, header, secret, rows);
  let shown = { guesses: 0, secret: false };

  /**
   * @param {Side} side
   * @param {boolean} animated Whether to animate what is new.
   */
  async function draw(side, animated) {
    const before = shown;
    shown = { guesses: side.guesses.length, secret: side.secret !== null };
    title.textContent = side.title;
    rows.setAttribute("aria-label", side.title);
    const left = side.tries - side.made;
    triesLeft.textContent = ngettext("{count} try left", "{count} tries left", left);
    secret.replaceChildren(
      html("span", { class: "caption" }, side.secretLabel),
      side.secret ? codeOf(side.secret, side.style) : covered(side.length, _("Hidden")),
    );
    const tries = Array.from({ length: side.tries }, (_unused, index) => row(side, index));
    rows.replaceChildren(...tries);
    const latest = tries[Math.min(side.made, side.tries - 1)];
    rows.scrollTop = latest.offsetTop + latest.offsetHeight - rows.clientHeight;

    if (!animated) return;
    const fresh = tries.slice(before.guesses, shown.guesses);
    await Promise.all([...fresh, ...(shown.secret && !before.secret ? [secret] : [])].map(turnUp));
  }

  return { element, rows, draw };
}

/** @param {Element} parent */
function turnUp(parent) {
  const parts = [...parent.querySelectorAll(".token, .answer")].map((part, order) =>
    animate(part, part.matches(".answer") ? POP : FLIP, {
      duration: 220,
      delay: order * STAGGER_MS,
      easing: "ease-out",
      fill: "backwards",
    }),
  );
  return Promise.all(parts);
}

/**
 * @param {Side} side
 * @param {number} index
 */
function row(side, index) {
  const number = html("span", { class: "number", "aria-hidden": true }, index + 1);
  const guess = side.guesses.at(index);
  if (guess) {
    const kind = guess.hits === side.length ? "try answered found" : "try answered";
    const pictures = [codeOf(guess.code, side.style), answer(guess, side)];
    for (const picture of pictures) setAria(picture, { hidden: true });
    const words = html("span", { class: "visually-hidden" }, describe(index + 1, guess, side));
    return html("li", { class: kind }, number, ...pictures, words);
  }
  if (index < side.made) {
    const unseen = covered(side.length, _("Hidden until the round ends"));
    return html("li", { class: "try unseen" }, number, unseen);
  }
  const holes = Array.from({ length: side.length }, () => html("span", { class: "token hole" }));
  const kind = index === side.made && side.toMove ? "try next" : "try unused";
  const code = html("span", { class: "code" }, ...holes);
  return html("li", { class: kind, "aria-hidden": true }, number, code);
}

/**
 * A row as one sentence, for screen readers.
 * @param {number} number
 * @param {Guess} guess
 * @param {Side} side
 */
function describe(number, guess, side) {
  const facts = { number, code: spell(guess.code), hits: guess.hits, near: nearOf(guess, side) };
  return {
    hitblow: _("Guess {number}: {code}. Hit: {hits}. Blow: {near}.", facts),
    bulls: _("Guess {number}: {code}. Bulls: {hits}. Cows: {near}.", facts),
    mastermind: _("Guess {number}: {code}. Black pegs: {hits}. White pegs: {near}.", facts),
  }[side.style];
}

/**
 * An answer's second number. In Hit & Blow it may include the Hits.
 * @param {Guess} guess
 * @param {Side} side
 */
function nearOf({ hits, near }, { style, blowApart }) {
  return style === "hitblow" && !blowApart ? hits + near : near;
}

/**
 * @param {number} length
 * @param {string} label
 */
function covered(length, label) {
  const lids = Array.from({ length }, () => html("span", { class: "token lid" }, "?"));
  return html("span", { class: "code", role: "img", "aria-label": label }, ...lids);
}

/**
 * @param {Guess} guess
 * @param {Side} side
 */
function answer(guess, side) {
  const { style, length } = side;
  const [hits, near] = [guess.hits, nearOf(guess, side)];
  if (style === "mastermind") {
    const pins = Array.from({ length }, (_unused, index) => {
      const colour = index < hits ? "black" : index < hits + near ? "white" : "none";
      return html("span", { class: `pin ${colour}` });
    });
    return html("span", { class: "answer pins" }, ...pins);
  }
  const counts =
    style === "bulls"
      ? [count("hits", _("Bulls"), hits), count("near", _("Cows"), near)]
      : [count("hits", _("Hit"), hits), count("near", _("Blow"), near)];
  return html("span", { class: "answer" }, ...counts);
}

/**
 * @param {string} kind
 * @param {string} label
 * @param {number} value
 */
function count(kind, label, value) {
  const attributes = { class: `count ${kind}`, "data-zero": value === 0 };
  return html("span", attributes, html("small", {}, label), " ", html("b", {}, value));
}
