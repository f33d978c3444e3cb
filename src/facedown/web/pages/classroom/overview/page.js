// The screen at /classes/{id}/overview: a row for each student, and the class's common mistakes.

import { html } from "../../../dom.js";
import { _, joinList, ngettext } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { linkButton } from "../../../shell/controls.js";
import { howLongAgo } from "../../home/table-list.js";
import { openClass, studentName } from "../frame.js";
import { sortableTable } from "../table.js";
import { dateAndTime, keepFresh } from "./parts.js";

/** @import {ClassOverview, CommonMistake, OverviewGame, OverviewRow} from "../../../api-docs/schemas.js" */
/** @typedef {import("../table.js").Column<OverviewRow>} Column */

const KINDS_SHOWN = 5;

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId) {
  const { token, path } = await openClass(main, classId, "overview", "overview/overview.css");
  const students = html("div");
  const units = html("p", { class: "note" });
  const mistakes = html("ol", { class: "common-mistakes" });
  const noMistakes = html("p", { class: "empty" }, _("The coach has found no mistakes yet."));
  const chooser = html("select", { onchange: choose });
  /** @type {ClassOverview} */
  let overview;
  /** @type {ReturnType<typeof sortableTable<OverviewRow>>} */
  let table;
  let [offered, shown] = ["", ""];

  function choose() {
    // Back from a student's page or an example then returns to this game.
    history.replaceState({ ...history.state, game: chooser.value }, "");
    draw(overview);
  }

  /** @param {ClassOverview} latest */
  function draw(latest) {
    overview = latest;
    if (offered !== (offered = JSON.stringify(overview.games))) {
      const choices = [{ name: "", title: _("All games") }, ...overview.games];
      const option = (/** @type {{name: string, title: string}} */ { name, title }) =>
        html("option", { value: name, selected: name === history.state?.game }, title);
      chooser.replaceChildren(...choices.map(option));
    }
    const games = overview.games.filter(({ name }) => [name, ""].includes(chooser.value));
    // The table keeps its order unless its columns change.
    if (shown === (shown = JSON.stringify(games))) table.update(overview.students);
    else {
      table = sortableTable(_("Students"), columns(games, path), overview.students);
      students.replaceChildren(table.element);
    }
    const each = games.flatMap(({ title: game, unit }) =>
      unit === null ? [] : [_("{game} ({unit})", { game, unit })],
    );
    const meaning = _("Loss a move is a mean over the judged moves, and lower is better. Units: {units}", { units: joinList(each) });
    units.textContent = each.length ? meaning : "";

    const items = overview.mistakes.flatMap((mistake) => {
      const game = games.find(({ name }) => name === mistake.game);
      return game ? [mistakeItem(mistake, game, path)] : [];
    });
    const links = () => [...mistakes.querySelectorAll("a")];
    const focused = links().findIndex((link) => link === document.activeElement);
    mistakes.replaceChildren(...items.slice(0, KINDS_SHOWN));
    links()[focused]?.focus({ preventScroll: true });
    noMistakes.hidden = items.length > 0;
  }

  const fresh = await keepFresh(signal, () => get(`${path}/overview`, token), draw);
  const filter = html("label", { class: "game-filter" }, _("Game"), chooser);
  main.append(
    html("div", { class: "toolbar" }, fresh.element, filter),
    html("section", { class: "overview-part" }, html("h2", {}, _("Common mistakes")), mistakes, noMistakes),
    html("section", { class: "overview-part" }, html("h2", {}, _("Students")), units, students),
  );
}

/**
 * Each game's loss has a column of its own, since their units differ.
 * @param {OverviewGame[]} games
 * @param {string} path
 * @returns {Column[]}
 */
function columns(games, path) {
  /**
   * @param {string} title
   * @param {...("won" | "tied" | "lost")} outcomes
   * @returns {Column}
   */
  function count(title, ...outcomes) {
    const counts = (/** @type {OverviewRow} */ row) =>
      games.flatMap(({ name }) => outcomes.map((outcome) => row.games[name]?.[outcome] ?? 0));
    return { title, numeric: true, value: (row) => counts(row).reduce((a, b) => a + b, 0) };
  }

  /**
   * @param {OverviewGame} game
   * @returns {Column}
   */
  const loss = ({ name, title }) => ({
    title: games.length > 1 ? _("Loss a move: {game}", { game: title }) : _("Loss a move"),
    numeric: true,
    value: (row) => row.games[name]?.loss ?? null,
    cell: (row) => row.games[name]?.loss_text ?? "–",
  });

  return [
    {
      title: _("Name"),
      value: ({ name }) => name,
      cell: (row) => studentName(row, `${path}/students/${row.id}`),
    },
    { title: _("Student id"), value: ({ student_id }) => student_id },
    count(_("Games"), "won", "tied", "lost"),
    count(_("Won"), "won"),
    count(_("Tied"), "tied"),
    count(_("Lost"), "lost"),
    ...games.filter(({ unit }) => unit !== null).map(loss),
    { title: _("In progress"), numeric: true, value: ({ playing }) => playing },
    {
      title: _("Last activity"),
      // Those who never played sort as the least active.
      value: ({ last_active }) => (last_active ? Date.parse(last_active) : 0),
      cell: ({ last_active: at }) =>
        at ? html("time", { datetime: at, title: dateAndTime(at) }, howLongAgo(at)) : "–",
    },
  ];
}

/**
 * @param {CommonMistake} mistake
 * @param {OverviewGame} game
 * @param {string} path
 */
function mistakeItem({ label, times, students, example }, game, path) {
  const facts = [
    ngettext("{count} time", "{count} times", times),
    ngettext("{count} student", "{count} students", students),
  ];
  const note = (/** @type {string} */ text) => html("p", { class: "note" }, text);
  const href = example && `${path}/mistakes/${example.table}/${example.step}`;
  return html(
    "li",
    {},
    html("div", {}, html("h3", {}, label), note(game.title), note(facts.join(" · "))),
    href && linkButton("eye", _("Show an example"), { href }),
  );
}
