// The screen at /classes/{class}/puzzles/{set}/{number}: a student attempts an assigned puzzle, or
// a teacher looks at it. With /students/{id} after it, the teacher sees that student's attempt.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get, post } from "../../../lib/api.js";
import { button, linkButton } from "../../../shell/controls.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { puzzleBoard } from "../../puzzles/board.js";
import { loadClass } from "../frame.js";
import { startSetVote } from "../votes/start.js";
import { nextUntried, resultList } from "./marks.js";

/** @import {PuzzleSolution, SetPuzzle} from "../../../api-docs/schemas.js" */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, setId, digits, studentId) {
  const notice = _("The expert is preparing. The first time, this can take a minute.");
  main.append(html("p", { class: "loading", role: "status" }, notice));
  const loaded = await loadClass(classId, "puzzles/puzzles.css");
  const { schoolClass, path, token } = loaded;
  const [set, number] = [`${path}/puzzles/${setId}`, Number(digits)];
  const isTeacher = schoolClass.role === "teacher";
  const query = studentId ? `?student=${studentId}` : "";
  /** @type {SetPuzzle} */
  const puzzle = await get(`${set}/${number}${query}`, token);
  const { assignment, student, results, question, solution } = puzzle;
  const board = await puzzleBoard(question, `${setId}-${number}`, signal);
  if (signal.aborted) return;
  const whose = studentId ? `/students/${studentId}` : "";
  const hrefOf = (/** @type {number} */ at) => `${set}/${at}${whose}`;
  const list = html("div", { hidden: results.length === 1 }, resultList(results, hrefOf, number));
  const overview = isTeacher ? set : `${path}/assignments`;
  const obstacle = assignment.is_open ? assignment.obstacle : _("The deadline has passed.");

  /** @param {PuzzleSolution} found */
  async function reveal(found) {
    results[number - 1] = found.is_right;
    list.replaceChildren(resultList(results, hrefOf, number));
    await board.reveal(found);
    const next = !obstacle && nextUntried(results, number);
    const onward = next
      ? linkButton("forward", _("Next puzzle"), { href: hrefOf(next), class: "primary" })
      : linkButton("back", _("All assignments"), { href: overview, class: "primary" });
    board.actions.replaceChildren(onward);
    onward.focus({ preventScroll: true });
  }

  /** @param {PuzzleSolution} found */
  async function teach(found) {
    const vote = () => board.send(() => startSetVote(loaded, assignment, number, results.length));
    if (!schoolClass.archived) {
      board.actions.append(button("people", _("Let the class vote"), { onclick: vote }));
    }
    if (found.move !== null) return board.reveal(found);
    // The teacher's screen may be on the wall, so the answer waits to be asked for.
    const answer = button("eye", _("Show the answer"), {
      onclick: () => {
        answer.remove();
        board.reveal(found);
      },
    });
    board.actions.append(answer);
    return board.show();
  }

  const back = linkButton("back", "", { href: overview, class: "quiet" });
  back.setAttribute("aria-label", isTeacher ? _("Who has done it") : _("All assignments"));
  const heading = html("h1", {}, html("bdi", {}, assignment.title));
  if (student) heading.append(" · ", html("bdi", {}, student));
  setTitle(assignment.title, schoolClass.name);
  setScreen(main, "puzzles");
  main.replaceChildren(html("header", {}, back, heading, list), board.element);
  if (solution) return isTeacher ? teach(solution) : reveal(solution);
  if (!obstacle) {
    await board.ask(async (move) => reveal(await post(`${set}/${number}`, token, { move })));
    return scrollTo(0, 0); // The task is above the board.
  }
  board.actions.append(html("p", {}, obstacle));
  await board.show();
  board.words.scrollIntoView({ block: "nearest" });
}
