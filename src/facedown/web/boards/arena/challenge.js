// Picking a fight: by a typed name, by chance, or from the book of those already met.

import { html, isDisabled, setAria } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { oneTabStop } from "../focus.js";
import { icon } from "./icons.js";
import { face } from "./view.js";

/** @typedef {import("./view.js").Page} Page */
/** @typedef {import("./view.js").Table} Table */
/** @typedef {(move: string) => Promise<boolean>} Play */

/** @param {Table} table */
function mayChallenge({ view, seat, to_move }) {
  return view.phase === "choose" && seat !== null && to_move.includes(seat);
}

/** @param {Play} play */
export function challenge(play) {
  const label = html("label", { for: "arena-name" });
  const name = html("input", {
    id: "arena-name",
    type: "text",
    maxlength: 100,
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const call = html("button", { type: "submit", class: "button arena-call" });
  const anyone = html("button", {
    type: "button",
    class: "button primary arena-anyone",
    onclick: () => play("fight"),
  });
  const element = html(
    "form",
    { class: "arena-challenge", tabindex: -1, onsubmit: submit },
    label,
    name,
    call,
    anyone,
  );

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (await play(`fight ${name.value}`.trim())) name.value = "";
  }

  function draw() {
    setAria(element, { label: _("Pick a fight") });
    label.textContent = _("Call an adversary by name");
    name.placeholder = _("Guess a monster");
    call.textContent = _("Call");
    anyone.textContent = _("Fight a random adversary");
  }

  return { element, draw };
}

/** @param {Play} play */
export function book(play) {
  const summary = html("summary");
  const pages = html("div", { class: "arena-pages", role: "toolbar" });
  const markStop = oneTabStop(pages);
  const element = html("details", { class: "arena-book" }, summary, pages);
  let contents = "";
  let occasion = "";

  /** @param {Table} table */
  function draw(table) {
    const { view } = table;
    const met = table.book.length;
    element.hidden = table.seat === null || !!table.replay;
    summary.textContent = _("Your book: {met} of {all} met", {
      met,
      all: view.adversaries,
    });
    // The player may open or close the book. It is reset when the phase or the seat changes.
    const now = `${view.phase} ${table.seat}`;
    if (now !== occasion) element.open = mayChallenge(table);
    occasion = now;

    const latest = JSON.stringify([table.book, summary.textContent]);
    if (latest !== contents) {
      pages.replaceChildren(...table.book.map((one) => page(one, play)));
      if (met < view.adversaries) pages.append(blankPage(view.adversaries - met));
      setAria(pages, { label: summary.textContent });
      markStop();
      contents = latest;
    }
    for (const button of pages.querySelectorAll("button")) {
      setAria(button, { disabled: !mayChallenge(table) });
    }
  }

  return { element, draw };
}

/**
 * @param {Page} adversary
 * @param {Play} play
 */
function page({ name, title, portrait, ...numbers }, play) {
  const { level, points, life, attack, defence } = numbers;
  const rank = ngettext("Level {level} · {count} point", "Level {level} · {count} points", points, {
    level,
  });
  const words = _(
    "Fight {title}: level {level}, points {points}, life {life}, attack {attack}, defence {defence}",
    { title, ...numbers },
  );
  const drawn = { "aria-hidden": true };
  const button = html(
    "button",
    { type: "button", class: "arena-page" },
    face({ name, portrait }),
    html("b", drawn, title),
    html("span", drawn, rank),
    html("span", drawn, icon("life"), life, icon("attack"), attack, icon("defend"), defence),
    html("span", { class: "visually-hidden" }, words),
  );
  button.addEventListener("click", () => isDisabled(button) || play(`fight ${name}`));
  return button;
}

/** @param {number} count */
function blankPage(count) {
  return html(
    "div",
    { class: "arena-page", "data-blank": true },
    face(null),
    html("span", {}, ngettext("{count} still to discover", "{count} still to discover", count)),
  );
}
