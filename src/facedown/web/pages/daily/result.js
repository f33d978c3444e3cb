// A day's result: skill and luck beside the expert's, the line to share, and the day's table.

import { levelName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _, joinSentences } from "../../language.js";
import { causeOf, get } from "../../lib/api.js";
import { gameNamed } from "../../lib/games.js";
import { tokenFor } from "../../lib/identity.js";
import { linkField } from "../../lib/link-field.js";
import { linkButton } from "../../shell/controls.js";
import { setScreen, setTitle } from "../../shell/header.js";
import { redrawer } from "../classroom/connection.js";
import { closedNote } from "../table/set-table.js";
import { dayTable, nameChoice, outcomeText, scoreTable } from "./day-table.js";
import { dayText, factSpans, loadStyles, streakText, utcOffset } from "./today.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {DailyResult, DailyScore} from "../../api-docs/schemas.js" */

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 5000;

/** @type {import("../../shell/router.js").Screen} */
export async function showResult(main, signal, name, day) {
  const [game, token] = await Promise.all([gameNamed(name), tokenFor(), loadStyles()]);
  setTitle(_("Daily challenge"), game.title);
  const panel = await resultPanel(game, `/daily/${name}/${day}`, token, signal, true);
  setScreen(main, "daily");
  main.append(
    html("hgroup", {}, html("h1", {}, game.title), html("p", {}, dayText(day))),
    panel,
    linkButton("back", _("Daily challenge"), { href: "/daily" }),
  );
}

/**
 * Fills the place under a finished table's result.
 * @param {HTMLElement} place
 * @param {Game} game
 * @param {string} path
 * @param {string} token
 * @param {AbortSignal} signal
 */
export async function addResult(place, game, path, token, signal) {
  await loadStyles();
  place.append(await resultPanel(game, path, token, signal, false));
}

/**
 * @param {Game} game
 * @param {string} path Of the day's page, and of its route.
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {boolean} isWhole Otherwise it only links to the day's table.
 */
async function resultPanel(game, path, token, signal, isWhole) {
  /** @type {() => Promise<DailyResult>} */
  const read = () => get(`${path}?utc_offset=${utcOffset()}`, token);
  const [own, ranking] = [html("div"), html("div")];
  const refusal = html("p", { class: "refusal", role: "alert" });
  const drawOwn = redrawer(own, (/** @type {DailyResult} */ result) => [
    ...comparison(game, result),
    isWhole ? gameLinks(game, result) : linkButton("cup", _("The day's table"), { href: path }),
  ]);
  const drawTable = redrawer(ranking, (/** @type {DailyResult} */ x) => dayTable(game, x));
  let [wait, timer] = [FIRST_WAIT_MS, 0];

  /** @param {DailyResult} result */
  function draw(result) {
    refusal.replaceChildren();
    drawOwn(result);
    drawTable(result);
    if (result.pending) askLater();
  }

  function askLater() {
    clearTimeout(timer);
    timer = setTimeout(refresh, wait);
    wait = Math.min(1.3 * wait, LONGEST_WAIT_MS);
  }

  async function refresh() {
    if (signal.aborted) return;
    await read().then(draw, (error) => {
      refusal.textContent = causeOf(error);
      askLater();
    });
  }

  const first = await read();
  draw(first);
  const naming = first.own && nameChoice(first.shows_name, token, refresh);
  return html(
    "div",
    { class: "daily-result" },
    html("section", { class: "panel", "aria-label": _("Daily challenge") }, own, refusal),
    isWhole && html("section", { class: "panel" }, ranking, naming),
  );
}

/**
 * @param {Game} game
 * @param {DailyResult} result
 */
function comparison(game, { own, expert, unit, streak, rows, players, pending }) {
  const waiting = pending ? "…" : "–";
  /** @type {[string | false | null, (score: DailyScore) => string | number | null][]} */
  const measures = [
    [_("Result"), outcomeText],
    [game.score, (x) => x.score],
    [unit && _("Skill: loss a move"), (x) => x.loss_text ?? (x.cut_short ? "–" : null)],
    [unit && _("Luck a move"), (x) => x.luck_text ?? (x.cut_short ? "–" : null)],
  ];
  const sides = own ? [own, expert] : [expert];
  const names = [...(own ? [_("You")] : []), levelName("expert")];
  const lines = measures.flatMap(([label, read]) =>
    label ? [[label, ...sides.map((side) => (side && read(side)) ?? waiting)]] : [],
  );
  const place = rows.find((row) => row.own)?.place;
  const standing = [
    streak > 0 && streakText(streak),
    place && _("Place {place} of {count}", { place, count: players }),
  ];
  const notes = [
    own?.late && _("This game ended after its secrets had opened, so it does not count."),
    _("The expert had the same luck to start from."),
    unit && _("A loss of 0 is perfect play, and luck above 0 was on your side."),
    unit && _("Both are measured in: {unit}.", { unit }),
  ];
  // The line has no squares until the moves are graded.
  const isUngraded = pending && unit && !own?.cut_short && !own?.loss_text;
  const line = own && !isUngraded && `${own.share} ${location.origin}/daily`;
  return [
    html("p", { class: "standing" }, ...factSpans(standing)),
    scoreTable(_("Daily challenge"), ["", ...names], lines.map((cells) => ({ cells }))),
    html("p", { class: "note" }, joinSentences(notes.flatMap((note) => note || []))),
    line && html("div", { class: "share" }, ...linkField(line, _("A line to share"), _("Copy"))),
  ];
}

/**
 * @param {Game} game
 * @param {DailyResult} result
 */
function gameLinks(game, { own, closed_until: until }) {
  if (!own) return null;
  return html(
    "div",
    { class: "links" },
    until && html("p", { class: "note" }, closedNote(until)),
    linkButton("eye", _("Your game"), { href: `/play/${own.table}` }),
    !until && game.coach && linkButton("bulb", _("Review"), { href: `/review/${own.table}` }),
  );
}
