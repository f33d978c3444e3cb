// The screen at /paper/{game}: help with a game that is being played elsewhere.

import { drawPicture, estimateMark } from "../../coach/pictures.js";
import { html, setAria } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { causeOf, post, Refusal } from "../../lib/api.js";
import { allGames, coverOf, gameNamed, rulesLabel } from "../../lib/games.js";
import { PAPER_KEY, tokenFor } from "../../lib/identity.js";
import { recall, remember, watchKey } from "../../lib/storage.js";
import { button, icon, oneAtATime } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialogs.js";
import { setTitle } from "../../shell/header.js";
import { defaultChoices } from "../home/choices.js";
import { switchField } from "../home/fields.js";
import { rulesFields } from "../home/setup.js";
import { entryForm, entryList } from "./entries.js";

/** @import {Page} from "../../coach/types.js" */
/** @import {Game} from "../../lib/games.js" */

/**
 * Everything that the user has entered. The server stores none of it.
 * @typedef {{options: Record<string, unknown>, entries: string[], settings: string[]}} Sheet
 */

const SLOW_MS = 3000;
const UNREADABLE = 422;

/** @type {import("../../shell/router.js").Screen} */
export async function showPaper(main, signal, name) {
  const games = (await allGames()).filter(({ paper }) => paper);
  const game = name ? await gameNamed(name) : undefined;
  const title = _("Help with a game on paper");
  setTitle(...(game ? [game.title, title] : [title]));
  const choices = games.map((one) =>
    html(
      "a",
      { href: `/paper/${one.name}`, "aria-current": one === game ? "page" : null },
      coverOf(one),
      one.title,
    ),
  );
  const purpose = _("Playing somewhere else? Enter what has happened, and get the best next move.");
  const kinds = pgettext("kinds of game", "Games");
  main.className = "sheet paper";
  main.append(
    html("hgroup", {}, html("h1", {}, title), !game && html("p", {}, purpose)),
    html("nav", { class: game?.paper ? "which chosen" : "which", "aria-label": kinds }, ...choices),
  );
  if (game?.paper) await showSheet(main, signal, game);
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {Game} game
 */
async function showSheet(main, signal, game) {
  const key = PAPER_KEY + game.name;
  /** @type {Sheet} */
  const blank = { options: defaultChoices(game).options, entries: [], settings: [] };
  let sheet = recall(key, blank);
  /** @type {Sheet[]} */
  const past = [];
  /** @type {Promise<unknown>} Changes run one at a time, so that each builds on the last. */
  let queue = Promise.resolve();

  const list = entryList(amend);
  const form = entryForm((text) => change(({ entries }) => ({ entries: [...entries, text] })));
  const undo = button("undo", _("Undo"), { onclick: goBack });
  const wipe = button("again", _("Start again"), {
    onclick: () => change(ifUnchanged(() => ({ entries: [] }))),
  });
  const retry = button("again", _("Try again"), { class: "primary", hidden: true });
  const rules = button("sliders", "", {
    onclick: () => chooseRules(game, sheet.options, useRules),
  });
  const rulesName = rules.appendChild(html("span"));
  const settings = html("div", { class: "settings" });
  const help = html("ul");
  const refusal = html("p", { id: "refusal", class: "refusal", role: "alert" });
  const note = html("p", { class: "note", role: "status" });
  const status = html("p", { class: "busy-note", role: "status" });
  const words = html("div", { class: "words", role: "status" });
  const illustration = html("div", { class: "illustration" });
  const advice = html("section", { id: "advice", class: "panel" }, words, illustration, status);
  const notebook = html(
    "section",
    { class: "notebook panel" },
    html("header", {}, html("h2", {}, _("What has happened")), rules),
    list.element,
    form.element,
    refusal,
    note,
    html("div", { class: "actions" }, retry, undo, wipe),
    settings,
    html("details", { open: !sheet.entries.length }, html("summary", {}, _("What to enter")), help),
  );

  /** @param {Sheet} wanted */
  async function ask(wanted) {
    setAria(main, { busy: true });
    const timer = setTimeout(() => {
      status.textContent = _("The expert is preparing. The first time, this can take a minute.");
      advice.classList.add("slow");
    }, SLOW_MS);
    try {
      return await post(`/games/${game.name}/paper`, await tokenFor(), wanted);
    } finally {
      clearTimeout(timer);
      status.replaceChildren();
      advice.classList.remove("slow");
      setAria(main, { busy: false });
    }
  }

  /** Loads another tab's changes, and clears the undo history so that Undo cannot lose them. */
  function catchUp() {
    const stored = recall(key, blank);
    if (isSame(stored, sheet)) return;
    sheet = stored;
    past.length = 0;
    drawUnread();
  }

  /**
   * Applies a change only if the server accepts the result, so that a typo loses nothing.
   * @param {(sheet: Sheet) => Partial<Sheet>} how Called again if another tab changed the sheet
   *   first.
   * @returns {Promise<Sheet>} The sheet before the change.
   */
  async function applyChange(how) {
    catchUp();
    const before = sheet;
    const wanted = { ...before, ...how(before) };
    const page = await ask(wanted);
    if (signal.aborted) return before;
    if (!isSame(before, recall(key, blank))) return applyChange(how);
    const isChange = !isSame(before, wanted);
    if (isChange) remember(key, (sheet = wanted));
    draw(page, isChange);
    return before;
  }

  /**
   * @param {() => Promise<unknown>} work
   * @returns {Promise<boolean>} Whether it succeeded. If not, the error is shown.
   */
  function enqueue(work) {
    const done = queue.then(work).then(
      () => true,
      (error) => {
        refusal.textContent = causeOf(error);
        retry.hidden = isUnreadable(error);
        retry.onclick = oneAtATime(() => enqueue(work));
        return false;
      },
    );
    queue = done.catch(reportError);
    return done;
  }

  /** @param {(sheet: Sheet) => Partial<Sheet>} how */
  async function adopt(how) {
    const before = await applyChange(how);
    if (!isSame(before, sheet)) past.push(before);
    drawUndo();
  }

  /** @param {(sheet: Sheet) => Partial<Sheet>} how */
  function change(how) {
    return enqueue(() => adopt(how));
  }

  /**
   * Wraps a change so that it fails if the entries have changed since the user saw them.
   * @param {(sheet: Sheet) => Partial<Sheet>} how
   */
  function ifUnchanged(how) {
    const seen = sheet.entries;
    return (/** @type {Sheet} */ now) => {
      if (isSame(seen, now.entries)) return how(now);
      throw new Refusal(UNREADABLE, _("The entries changed meanwhile. Look at them again."));
    };
  }

  /**
   * @param {number} at
   * @param {string} text
   */
  function amend(at, text) {
    const mend = (/** @type {string} */ old, /** @type {number} */ place) =>
      place === at ? text || [] : old;
    return change(ifUnchanged(({ entries }) => ({ entries: entries.flatMap(mend) })));
  }

  function goBack() {
    enqueue(async () => {
      // A reload clears the undo history. Undo then removes the last entry.
      await applyChange(
        ifUnchanged(({ entries }) => past.at(-1) ?? { entries: entries.slice(0, -1) }),
      );
      past.pop();
      drawUndo();
    });
  }

  /**
   * Changes the rules. The entries stay if the new rules accept them, as the old rules may have
   * been a mistake.
   * @param {Sheet["options"]} options
   */
  async function useRules(options) {
    await queue;
    try {
      await adopt(() => ({ options }));
    } catch (error) {
      if (!isUnreadable(error) || !sheet.entries.length) throw error;
      await adopt(ifUnchanged(() => ({ options, entries: [] })));
      note.textContent = _("These rules begin a new game. Undo brings the old one back.");
    }
  }

  function drawUndo() {
    setAria(undo, { disabled: !past.length && !sheet.entries.length });
  }

  function drawRules() {
    const preset = /** @type {string | undefined} */ (sheet.options.preset) ?? null;
    rulesName.textContent = rulesLabel(game, { preset, options: sheet.options });
  }

  /** Until the server has read the entries, they are shown as they were typed, with no advice. */
  function drawUnread() {
    drawRules();
    list.draw(sheet.entries, { lines: sheet.entries, conflict: [] });
    delete advice.dataset.state;
    for (const part of [words, illustration]) part.replaceChildren();
    drawUndo();
  }

  /**
   * @param {Page} page
   * @param {boolean} isChange False if the page only follows another tab.
   */
  function draw(page, isChange) {
    const { hint, conflict, solved } = page;
    if (isChange || !retry.hidden) refusal.replaceChildren();
    note.replaceChildren();
    retry.hidden = true;
    drawRules();
    list.draw(sheet.entries, page);
    form.draw(solved || conflict.length ? [] : page.blanks, !isChange);
    drawSettings(page);
    help.replaceChildren(...page.help.map((sentence) => html("li", {}, sentence)));
    advice.dataset.state = conflict.length ? "conflict" : solved ? "solved" : "open";
    words.replaceChildren(...adviceFor(page));
    const picture =
      hint?.picture && drawPicture(hint.picture, { best: hint.move, onPick: form.fill });
    illustration.replaceChildren(picture ?? "");
    if (document.activeElement === document.body && past.length)
      undo.focus({ preventScroll: true });
  }

  /** @param {Page} page */
  function drawSettings(page) {
    const focused = settings.querySelector(":focus")?.getAttribute("name");
    const switches = page.settings.map(({ name, label }) => {
      const field = switchField(name, label);
      field.write(sheet.settings.includes(name));
      field.element.addEventListener("change", async () => {
        const chosen = field.read() ? [name] : [];
        const others = (/** @type {Sheet} */ now) => now.settings.filter((one) => one !== name);
        await change((now) => ({ settings: [...others(now), ...chosen] }));
        field.write(sheet.settings.includes(name));
      });
      return field.element;
    });
    settings.replaceChildren(...switches);
    [...settings.querySelectorAll("input")].find(({ name }) => name === focused)?.focus();
  }

  main.append(html("div", { class: "spread" }, notebook, advice));
  const refresh = () => change(() => ({}));
  watchKey(key, refresh, signal);
  drawUnread();
  await refresh();
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** @param {unknown} error True for a validation error, which a retry cannot fix. */
function isUnreadable(error) {
  return error instanceof Refusal && error.status === UNREADABLE;
}

/** @param {Page} page */
function adviceFor({ hint, conflict, solved, summary }) {
  const standing = html("p", { class: "standing" }, summary);
  if (conflict.length) return [html("h2", {}, icon("warning"), _("A contradiction")), standing];
  if (solved) return [html("h2", {}, icon("cup"), _("Solved")), standing];
  if (!hint) return [standing];
  return [
    html("h2", {}, icon("bulb"), _("Best next move"), " ", !hint.exact && estimateMark()),
    html("strong", { class: "said" }, hint.said),
    html("p", {}, hint.reason),
    ...(hint.reason.includes(summary) ? [] : [standing]),
  ];
}

/**
 * @param {Game} game
 * @param {Sheet["options"]} options
 * @param {(options: Sheet["options"]) => Promise<void>} adopt
 */
function chooseRules(game, options, adopt) {
  const fields = rulesFields(game);
  const refusal = html("p", { class: "refusal", role: "alert" });
  const use = button(null, _("Use these rules"), { type: "submit", class: "primary" });
  const submit = oneAtATime(() =>
    adopt(fields.read()).then(
      () => dialog.close(),
      (error) => (refusal.textContent = fields.blame(causeOf(error))),
    ),
  );
  const footer = html("footer", {}, refusal, html("div", { class: "actions" }, use));
  const form = html("form", { class: "setup", novalidate: true }, fields.element, footer);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  fields.write(options);
  const dialog = openDialog(_("Set up {game}", { game: game.title }), form);
}
