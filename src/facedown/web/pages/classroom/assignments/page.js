// A class's assignments: a student's own progress, or the teacher's list.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { allGames } from "../../../lib/games.js";
import { button, linkButton } from "../../../shell/controls.js";
import { openClass } from "../frame.js";
import { card, isReviewing, studentCard } from "./cards.js";
import { showNewAssignment } from "./form.js";
import { kindOf } from "./kinds.js";
import { keepDrawn } from "./refresh.js";
import { showReport } from "./report.js";

/** @import {Context, Listed} from "./cards.js" */
/** @typedef {import("../../../api-docs/schemas.js").AssignmentList} AssignmentList */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId) {
  const [loaded, games] = await Promise.all([
    openClass(main, classId, "assignments", "assignments/assignments.css"),
    allGames(),
  ]);
  const { schoolClass, path, token } = loaded;
  const context = { games, path, token, zone: schoolClass.time_zone };
  const { role, archived } = schoolClass;
  const isTeacher = role === "teacher";
  if (isTeacher && assignmentId) return showReport(main, signal, loaded, context, assignmentId);

  const [current, past] = [html("div", { class: "assignments" }), html("section")];
  let onlyGuests = false;

  /** @param {AssignmentList} list */
  function draw({ assignments, students, guests }) {
    onlyGuests = Boolean(students) && guests === students;
    const cards = (/** @type {boolean} */ isOpen) =>
      assignments
        .filter(({ is_open }) => is_open === isOpen)
        .map((each) =>
          isTeacher ? teacherCard(each, context, students) : studentCard(each, context),
        );
    const [open, closed] = [cards(true), cards(false).reverse()];
    const none = html("p", { class: "empty" }, _("No assignment is open."));
    current.replaceChildren(...(open.length ? open : [none]));
    past.hidden = !closed.length;
    past.replaceChildren(
      html("h2", {}, _("Past their deadline")),
      html("div", { class: "assignments" }, ...closed),
    );
  }

  const refresh = await keepDrawn({ path: `${path}/assignments`, token, signal }, draw, (list) =>
    list.assignments.some(({ progress }) => isReviewing(progress)),
  );
  const add = button("plus", _("New assignment"), {
    class: "primary",
    onclick: () => showNewAssignment(loaded, { games, onlyGuests }, refresh),
  });
  const heading = html("h2", {}, _("Open assignments"));
  const toolbar = html("div", { class: "toolbar" }, heading, isTeacher && !archived && add);
  main.append(html("section", {}, toolbar, current), past);
}

/**
 * @param {Listed} assignment
 * @param {Context} context
 * @param {number | null} students
 */
function teacherCard(assignment, context, students) {
  const { id, done } = assignment;
  const count = _("{count} of {needed} done", { count: done ?? 0, needed: students ?? 0 });
  const { isProgram, hasPuzzles } = kindOf(assignment);
  const section = isProgram ? "bots" : hasPuzzles ? "puzzles" : "assignments";
  const report = linkButton("chart", _("Who has done it"), {
    id: `report-${id}`,
    href: `${context.path}/${section}/${id}`,
    "aria-describedby": `title-${id}`,
  });
  const badge = html("span", { class: "badge" }, count);
  return card(assignment, context, { badge, actions: [report] });
}
