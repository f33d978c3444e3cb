// The screen at /paper/{game}: help with a game that is being played elsewhere.

import { causeOf, post } from "../api.js";
import { html } from "../dom.js";
import { allGames, boardFile, gameNamed, rulesLabel } from "../games.js";
import { defaultChoices } from "../home/choices.js";
import { switchField } from "../home/fields.js";
import { rulesFields } from "../home/setup.js";
import { tokenFor } from "../identity.js";
import { _, pgettext } from "../language.js";
import { button, icon, oneAtATime } from "../shell/controls.js";
import { openDialog } from "../shell/dialogs.js";
import { setTitle } from "../shell/masthead.js";
import { recall, remember } from "../storage.js";
import { entryForm, entryList } from "./entries.js";
import { drawPicture, estimateMark } from "./pictures.js";

/** @import {Game} from "../games.js" */
/** @import {Page} from "./types.js" */

/**
 * All that the reader has said. The server keeps none of it.
 * @typedef {{options: Record<string, unknown>, entries: string[], settings: string[]}} Sheet
 */

const SLOW_MS = 3000;

/** @type {import("../shell/router.js").Screen} */
export async function showPaper(main, signal, name) {
  const games = (await allGames()).filter(({ coach }) => coach);
  const game = name ? await gameNamed(name) : undefined;
  const title = _("Help with a game on paper");
  setTitle(...(game ? [game.title, title] : [title]));
  const choices = games.map((one) =>
    html(
      "a",
      { href: `/paper/${one.name}`, "aria-current": one === game ? "page" : null },
      html("img", { src: boardFile(one, "cover.svg"), alt: "" }),
      one.title,
    ),
  );
  const purpose = _("Playing somewhere else? Enter what has happened, and get the best next move.");
  const kinds = pgettext("kinds of game", "Games");
  main.className = "sheet paper";
  main.append(
    html("hgroup", {}, html("h1", {}, title), !game && html("p", {}, purpose)),
    html("nav", { class: game?.coach ? "which chosen" : "which", "aria-label": kinds }, ...choices),
  );
  if (game?.coach) await keepSheet(main, signal, game);
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {Game} game
 */
async function keepSheet(main, signal, game) {
  const key = `paper.${game.name}`;
  /** @type {Sheet} */
  const blank = { options: defaultChoices(game).options, entries: [], settings: [] };
  let sheet = recall(key, blank);
  /** @type {Sheet[]} */
  const past = [];
  /** @type {Promise<unknown>} Changes go one by one, so that each builds on the last. */
  let queue = Promise.resolve();

  const list = entryList((at, text) =>
    change(({ entries }) => ({ entries: text ? entries.with(at, text) : entries.toSpliced(at, 1) })),
  );
  const form = entryForm((text) => change(({ entries }) => ({ entries: [...entries, text] })));
  const undo = button("undo", _("Undo"), { onclick: goBack });
  const wipe = button("again", _("Start again"), { onclick: () => change(() => ({ entries: [] })) });
  const rules = button("sliders", "", { onclick: () => chooseRules(game, sheet.options, adopt) });
  const rulesName = rules.appendChild(html("span"));
  const settings = html("div", { class: "settings" });
  const help = html("ul");
  const refusal = html("p", { id: "refusal", class: "refusal", role: "alert" });
  const status = html("p", { class: "pondering", role: "status" });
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
    html("div", { class: "actions" }, undo, wipe),
    settings,
    html("details", { open: !sheet.entries.length }, html("summary", {}, _("What to enter")), help),
  );

  /**
   * The sheet changes only if the server can read it, so a slip loses nothing.
   * @param {Sheet} wanted
   */
  async function turnTo(wanted) {
    main.ariaBusy = "true";
    const slow = _("The expert is preparing. The first time, this can take a minute.");
    const timer = setTimeout(() => (status.textContent = slow), SLOW_MS);
    try {
      const page = await post(`/games/${game.name}/paper`, await tokenFor(), wanted);
      if (signal.aborted) return;
      remember(key, (sheet = wanted));
      refusal.replaceChildren();
      draw(page);
    } finally {
      clearTimeout(timer);
      status.replaceChildren();
      main.ariaBusy = "false";
    }
  }

  /**
   * @param {() => Promise<unknown>} work
   * @returns {Promise<boolean>} Whether it was done. If not, the cause is on show.
   */
  function inTurn(work) {
    const done = queue.then(work).then(
      () => true,
      (error) => !(refusal.textContent = causeOf(error)),
    );
    queue = done.catch(reportError);
    return done;
  }

  /** @param {Partial<Sheet>} news */
  async function adopt(news) {
    const before = sheet;
    await turnTo({ ...before, ...news });
    if (JSON.stringify(before) !== JSON.stringify(sheet)) past.push(before);
    undo.ariaDisabled = String(!past.length && !sheet.entries.length);
  }

  /** @param {(sheet: Sheet) => Partial<Sheet>} how */
  function change(how) {
    return inTurn(() => adopt(how(sheet)));
  }

  function goBack() {
    inTurn(async () => {
      // What was done before a reload is forgotten, but entries can still be taken back.
      await turnTo(past.at(-1) ?? { ...sheet, entries: sheet.entries.slice(0, -1) });
      past.pop();
      undo.ariaDisabled = String(!past.length && !sheet.entries.length);
    });
  }

  /** @param {Page} page */
  function draw(page) {
    const { hint, conflict, solved } = page;
    const preset = /** @type {string | undefined} */ (sheet.options.preset) ?? null;
    rulesName.textContent = rulesLabel(game, { preset, options: sheet.options });
    list.draw(sheet.entries, page);
    form.draw(solved || conflict.length ? [] : page.blanks);
    drawSettings(page);
    help.replaceChildren(...page.help.map((sentence) => html("li", {}, sentence)));
    advice.dataset.state = conflict.length ? "conflict" : solved ? "solved" : "open";
    words.replaceChildren(...adviceFor(page));
    const picture =
      hint?.picture && drawPicture(hint.picture, { best: hint.move, onPick: form.fill });
    illustration.replaceChildren(picture ?? "");
    if (document.activeElement === document.body && past.length) undo.focus({ preventScroll: true });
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
  rulesName.textContent = _("Rules");
  await change(() => ({}));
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
 * @param {(news: Partial<Sheet>) => Promise<void>} adopt
 */
function chooseRules(game, options, adopt) {
  const fields = rulesFields(game);
  const refusal = html("p", { class: "refusal", role: "alert" });
  const use = button(null, _("Use these rules"), { type: "submit", class: "primary" });
  const submit = oneAtATime(() =>
    adopt({ options: fields.read() }).then(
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
