// Putting a code together, by keypad or keyboard. Whether it is legal is for the server to say.

import { html } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { nameOf, spell, token } from "./symbols.js";

/** @typedef {import("./symbols.js").Style} Style */

/**
 * @param {{symbols: string, style: Style, length: number}} codes
 * @param {(code: string) => Promise<boolean>} send
 * @param {AbortSignal} signal
 */
export function createKeypad({ symbols, style, length }, send, signal) {
  /** @type {string[]} An empty place holds "". */
  const draft = Array(length).fill("");
  let owner = "";
  let mayMove = false;

  const title = html("h2");
  const spoken = html("p", { class: "visually-hidden", "aria-live": "polite" });
  const places = draft.map((_unused, index) =>
    html("button", { type: "button", class: "place", onclick: () => put(index, "") }),
  );
  const keys = [...symbols].map((symbol) => {
    const label = nameOf(symbol, style);
    const key = { type: "button", class: "key", "aria-label": label, onclick: () => add(symbol) };
    return html("button", key, token(symbol, style));
  });
  const back = html("button", { type: "button", class: "button", onclick: erase }, _("Delete"));
  const confirm = html("button", { type: "button", class: "button primary", onclick: submit });
  const columns = symbols.length > 6 ? Math.ceil(symbols.length / 2) : symbols.length;
  const element = html(
    "section",
    { class: "keypad" },
    title,
    html("div", { class: "draft" }, ...places),
    spoken,
    html("div", { class: "keys", "--columns": columns }, ...keys),
    html("div", { class: "actions" }, back, confirm),
  );

  /**
   * @param {number} index
   * @param {string} symbol
   */
  function put(index, symbol) {
    draft[index] = symbol;
    drawDraft();
  }

  /** @param {string} symbol */
  function add(symbol) {
    if (draft.includes("")) put(draft.indexOf(""), symbol);
    // Enter must now send the code, and not press the last key again.
    if (!draft.includes("")) confirm.focus({ preventScroll: true });
  }

  function erase() {
    const last = draft.findLastIndex(Boolean);
    if (last >= 0) put(last, "");
  }

  function submit() {
    if (mayMove) send(draft.join(""));
  }

  function drawDraft() {
    places.forEach((place, index) => {
      const symbol = draft[index];
      const facts = { number: index + 1, symbol: symbol && nameOf(symbol, style) };
      const label = symbol ? _("Remove {symbol} from place {number}", facts) : "";
      place.setAttribute("aria-label", label || _("Place {number} is empty", facts));
      place.tabIndex = symbol ? 0 : -1;
      place.classList.toggle("next", index === draft.indexOf(""));
      place.replaceChildren(symbol && token(symbol, style));
    });
    spoken.textContent = spell(draft.filter(Boolean), style);
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !hasTheKeyboard(element)) return;
    const key = event.key.normalize("NFKC");
    if ([...symbols].includes(key)) add(key);
    else if (key === "Backspace") erase();
    else if (key === "Enter" && !event.repeat && !document.activeElement?.matches(PRESSABLE)) {
      submit();
    } else return;
    event.preventDefault();
    confirm.focus({ preventScroll: true });
  }
  document.addEventListener("keydown", type, { signal });

  /**
   * @param {object} turn
   * @param {string} turn.owner Changes with the seat and its moves, which wipes the draft.
   * @param {boolean} turn.setting
   * @param {boolean} turn.mayMove
   */
  function draw(turn) {
    if (owner !== turn.owner) draft.fill("");
    ({ owner, mayMove } = turn);
    title.textContent = turn.setting ? _("Your secret code") : _("Your next guess");
    confirm.textContent = turn.setting ? _("Hide this code") : pgettext("button", "Guess");
    confirm.setAttribute("aria-disabled", String(!mayMove));
    drawDraft();
  }

  return { element, draw };
}

const PRESSABLE = "button, a, summary, input";
const TYPABLE = "textarea, select, input:not([type=checkbox])";

/**
 * False behind a curtain or a dialog, and while somebody writes elsewhere on the page.
 * @param {HTMLElement} element
 */
function hasTheKeyboard(element) {
  const covered = element.closest("[inert]") || document.querySelector("dialog[open]");
  return element.offsetParent !== null && !covered && !document.activeElement?.matches(TYPABLE);
}
