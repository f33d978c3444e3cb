// The screen at /classes/{class}/puzzles/{set}: who missed which puzzle, for the teacher.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf } from "../../../lib/api.js";
import { allGames } from "../../../lib/games.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { go } from "../../../shell/router.js";
import { card } from "../assignments/cards.js";
import { keepDrawn } from "../assignments/refresh.js";
import { changeButtons } from "../assignments/report.js";
import { openClass, studentName } from "../frame.js";
import { sortableTable } from "../table.js";
import { startSetVote } from "../votes/start.js";
import { resultLink } from "./marks.js";

/** @import {SetColumn, SetReport, SetRow} from "../../../api-docs/schemas.js" */
/** @typedef {SetColumn & {number: number}} Summary */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, setId) {
  const [loaded, games] = await Promise.all([
    openClass(main, classId, "assignments", "assignments/assignments.css"),
    allGames(),
  ]);
  const { schoolClass, path, token } = loaded;
  const set = `${path}/puzzles/${setId}`;
  if (signal.aborted) return;
  if (schoolClass.role !== "teacher") return go(`${set}/1`, { replace: true });
  const context = { games, path, token, zone: schoolClass.time_zone };
  const summary = html("div");
  const [refusal, voteRefusal] = [0, 1].map(() => html("p", { class: "refusal", role: "alert" }));
  /** @type {SetReport} */
  let report;
  /** @type {ReturnType<typeof sortableTable<SetRow>> | undefined} */
  let grid;

  const vote = oneAtATime((/** @type {number} */ number) =>
    startSetVote(loaded, report, number, report.puzzles.length).catch(
      (error) => (voteRefusal.textContent = causeOf(error)),
    ),
  );
  const columns = puzzleColumns(set, !schoolClass.archived && vote);
  const puzzles = sortableTable(_("Puzzles"), columns, []);

  /** @param {SetReport} latest */
  function draw(latest) {
    report = latest;
    const changes = changeButtons(report, context, () => refresh(), refusal);
    const actions = schoolClass.archived ? [] : changes;
    summary.replaceChildren(card(report, context, { actions, below: [refusal] }));
    puzzles.update(report.puzzles.map((column, at) => ({ ...column, number: at + 1 })));
    grid ??= sortableTable(_("Who missed which"), gridColumns(path, set, report.puzzles), []);
    grid.update(report.students);
  }

  const refresh = await keepDrawn({ path: set, token, signal }, draw, ({ is_open }) => is_open);
  main.append(
    summary,
    html("section", {}, html("h2", {}, _("Who missed which")), grid?.element),
    html("section", {}, html("h2", {}, _("Puzzles")), puzzles.element, voteRefusal),
  );
}

/**
 * @param {string} path The class's.
 * @param {string} set
 * @param {unknown[]} puzzles
 * @returns {import("../table.js").Column<SetRow>[]}
 */
function gridColumns(path, set, puzzles) {
  return [
    {
      title: _("Student"),
      value: ({ name }) => name,
      cell: (row) => studentName(row, `${path}/students/${row.id}`),
    },
    {
      title: _("Puzzles solved"),
      numeric: true,
      value: ({ attempts }) =>
        attempts.some(Boolean) ? attempts.filter((made) => made?.is_right).length : null,
    },
    ...puzzles.map((_puzzle, at) => ({
      title: String(at + 1),
      value: (/** @type {SetRow} */ { attempts }) => attempts[at] && Number(attempts[at].is_right),
      cell(/** @type {SetRow} */ { id, attempts }) {
        const [made, href] = [attempts[at], `${set}/${at + 1}/students/${id}`];
        return made ? resultLink(made.is_right, made.is_right ? "" : made.said, { href }) : "–";
      },
    })),
  ];
}

/**
 * @param {string} set
 * @param {((number: number) => unknown) | false} vote
 * @returns {import("../table.js").Column<Summary>[]}
 */
function puzzleColumns(set, vote) {
  return [
    {
      title: _("Puzzle"),
      value: ({ number }) => number,
      cell({ number }) {
        const link = { id: `puzzle-${number}`, href: `${set}/${number}` };
        return html("a", link, _("Puzzle {number}", { number }));
      },
    },
    {
      title: _("Missed by"),
      numeric: true,
      value: ({ missed }) => missed,
      cell: ({ missed, tried }) => (tried ? _("{missed} of {tried}", { missed, tried }) : "–"),
    },
    {
      title: _("Commonest wrong move"),
      cell: ({ commonest: move }) => (move ? `${move.said} ×${move.count}` : "–"),
    },
    {
      title: _("Projector"),
      cell: ({ number }) =>
        vote &&
        button("people", _("Let the class vote"), {
          id: `vote-${number}`,
          "aria-describedby": `puzzle-${number}`,
          onclick: () => vote(number),
        }),
    },
  ];
}
