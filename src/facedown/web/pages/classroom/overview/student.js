// The screen at /classes/{id}/students/{player}: one student's games, a page at a time.

import { playerName } from "../../../coach/levels.js";
import { html, isDisabled, setAria } from "../../../dom.js";
import { _, pgettext } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { allGames } from "../../../lib/games.js";
import { button, linkButton } from "../../../shell/controls.js";
import { go } from "../../../shell/router.js";
import { openClass, studentName } from "../frame.js";
import { sortableTable } from "../table.js";
import { dateAndTime, keepFresh } from "./parts.js";

/** @import {Game, StudentGame, StudentGames} from "../../../api-docs/schemas.js" */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, playerId) {
  const [{ token, path }, games] = await Promise.all([
    openClass(main, classId, "overview", "overview/overview.css"),
    allGames(),
  ]);
  const heading = html("h2");
  const table = sortableTable(_("Games"), columns(games, path), []);
  const nothing = html("p", { class: "empty" }, _("This student has played no games yet."));
  /** @type {number} */
  let page = history.state?.page ?? 1;

  /**
   * @param {"back" | "forward"} picture
   * @param {string} label
   * @param {number} by
   */
  function turner(picture, label, by) {
    const control = button(picture, label, {
      onclick() {
        if (isDisabled(control) || page + by < 1) return;
        page += by;
        history.replaceState({ ...history.state, page }, "");
        fresh.refresh();
      },
    });
    return control;
  }
  const later = turner("back", _("Later games"), -1);
  const earlier = turner("forward", _("Earlier games"), 1);
  const pager = html("div", { class: "actions" }, later, earlier);

  /** @param {StudentGames} reply */
  function draw({ student, games, more }) {
    heading.replaceChildren(studentName(student));
    if (student.student_id) heading.append(html("bdi", { class: "note" }, student.student_id));
    table.update(games);
    nothing.hidden = games.length > 0 || page > 1;
    table.element.hidden = !nothing.hidden;
    pager.hidden = page === 1 && !more;
    setAria(later, { disabled: page === 1 });
    setAria(earlier, { disabled: !more });
  }

  const load = () => get(`${path}/students/${playerId}/games?page=${page}`, token);
  const fresh = await keepFresh(signal, load, draw);
  main.append(
    html("div", { class: "toolbar" }, heading, fresh.element),
    html("section", { class: "overview-part student-games" }, table.element, nothing, pager),
  );
}

/**
 * @param {Game[]} games
 * @param {string} path
 * @returns {import("../table.js").Column<StudentGame>[]}
 */
function columns(games, path) {
  const named = (/** @type {StudentGame} */ row) => games.find(({ name }) => name === row.game);
  return [
    {
      title: _("Game"),
      cell: (row) =>
        html(
          "div",
          {},
          named(row)?.title ?? row.game,
          html("time", { class: "note" }, dateAndTime(row.finished ?? row.began)),
        ),
    },
    { title: _("Replay and review"), cell: (row) => links(row, path, !!named(row)?.coach) },
    {
      title: _("Opponent"),
      cell: ({ opponent }) => (opponent.agent ? playerName(opponent) : studentName(opponent)),
    },
    { title: _("Result"), cell: result },
    { title: _("Loss a move"), numeric: true, cell: ({ loss_text }) => loss_text ?? "–" },
  ];
}

/** @param {StudentGame} game */
function result({ finished, outcome, helped }) {
  const words = {
    won: pgettext("one game's result", "Won"),
    tied: pgettext("one game's result", "Tied"),
    lost: pgettext("one game's result", "Lost"),
  };
  const text = outcome ? words[outcome] : finished ? _("Not counted") : _("In progress");
  return html("span", {}, text, " ", helped && html("span", { class: "badge" }, _("With hints")));
}

/**
 * @param {StudentGame} game
 * @param {string} path
 * @param {boolean} hasCoach
 */
function links({ id, seat, finished, closed_until, may_open }, path, hasCoach) {
  if (!may_open) {
    const why = closed_until
      ? _("Closed until {time}", { time: dateAndTime(closed_until) })
      : finished
        ? _("The rules have changed since.")
        : _("This table is private.");
    return html("span", { class: "note" }, why);
  }
  if (!finished) return linkButton("eye", _("Watch"), { href: `/play/${id}` });

  /**
   * @param {"film" | "bulb"} picture
   * @param {string} label
   * @param {string} href
   */
  function link(picture, label, href) {
    /** @param {MouseEvent} event */
    function onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      go(href, { state: { seat } });
    }
    return linkButton(picture, label, { href, onclick });
  }
  return html(
    "div",
    { class: "game-links" },
    link("film", _("Replay"), `${path}/replay/${id}`),
    hasCoach && link("bulb", _("Review"), `${path}/review/${id}`),
  );
}
