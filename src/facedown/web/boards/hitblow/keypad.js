// Entering a code by keypad or keyboard. The server decides whether it is legal.

import { html, setAria } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { preserve } from "../../shell/preserved-state.js";
import { focusOn, oneTabStop } from "../focus.js";
import { nameOf, spell, token } from "./symbols.js";

/** @typedef {import("./symbols.js").Style} Style */

/**
 * @param {{symbols: string, style: Style, length: number}} codes
 * @param {(code: string) => Promise<boolean>} send
 */
export function createKeypad({ symbols, style, length }, send) {
  /** @type {string[]} An empty place holds "". */
  const draft = Array(length).fill("");
  let owner = "";
  let mayMove = false;
  const begun = preserve("code", () => ({ owner, draft }));

  const title = html("h2");
  const spoken = html("p", { class: "visually-hidden", "aria-live": "polite" });
  const places = draft.map((_unused, index) =>
    html("button", { type: "button", class: "place", onclick: () => put(index, "") }),
  );
  const keys = [...symbols].map((symbol) => {
    const label = nameOf(symbol, style);
    const key = { type: "button", class: "key", "aria-label": label, onclick: () => add(symbol) };
    return html("button", { ...key, "data-symbol": symbol }, token(symbol, style));
  });
  const back = html("button", { type: "button", class: "button erase", onclick: erase }, _("Delete"));
  const confirm = html("button", { type: "button", class: "button primary", onclick: submit });
  const columns = symbols.length > 6 ? Math.ceil(symbols.length / 2) : symbols.length;
  const code = html("div", { class: "draft", role: "toolbar" }, ...places);
  const pad = { class: "keys", role: "toolbar", "aria-label": _("Keypad"), "--columns": columns };
  const keyRows = html("div", pad, ...keys);
  oneTabStop(code);
  oneTabStop(keyRows);
  const element = html(
    "section",
    { class: "keypad" },
    title,
    code,
    spoken,
    keyRows,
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
    if (!draft.includes("")) focusOn(confirm);
  }

  function erase() {
    const last = draft.findLastIndex(Boolean);
    if (last >= 0) put(last, "");
  }

  async function submit() {
    const sent = draft.join("");
    // A retry in a review has no next turn that would clear the draft, so it is cleared here.
    if (mayMove && (await send(sent)) && draft.join("") === sent) {
      draft.fill("");
      drawDraft();
    }
  }

  function drawDraft() {
    places.forEach((place, index) => {
      const symbol = draft[index];
      const facts = { number: index + 1, symbol: symbol && nameOf(symbol, style) };
      const label = symbol ? _("Remove {symbol} from place {number}", facts) : "";
      place.setAttribute("aria-label", label || _("Place {number} is empty", facts));
      setAria(place, { disabled: !symbol });
      place.classList.toggle("next", index === draft.indexOf(""));
      place.replaceChildren(symbol && token(symbol, style));
    });
    element.dataset.typed = draft.join("");
    const spelt = spell(draft.filter(Boolean));
    if (spoken.textContent !== spelt) spoken.textContent = spelt;
    setAria(confirm, { description: spelt || null });
  }

  /** @param {string} key */
  function actionFor(key) {
    if (element.hidden) return null;
    if ([...symbols].includes(key)) return () => add(key);
    if (key === "Backspace") return erase;
    return key === "Enter" && !document.activeElement?.matches("button, input") ? submit : null;
  }

  /**
   * @param {object} turn
   * @param {string} turn.owner Identifies the seat and its turn. A change clears the draft.
   * @param {boolean} turn.setting
   * @param {boolean} turn.mayMove
   */
  function draw(turn) {
    if (owner !== turn.owner) draft.fill("");
    if (!owner && begun?.owner === turn.owner) Object.assign(draft, begun.draft);
    ({ owner, mayMove } = turn);
    title.textContent = turn.setting ? _("Your secret code") : _("Your next guess");
    setAria(code, { label: title.textContent });
    confirm.textContent = turn.setting ? _("Hide this code") : pgettext("button", "Guess");
    confirm.setAttribute("aria-disabled", String(!mayMove));
    drawDraft();
  }

  return { element, draw, actionFor };
}
