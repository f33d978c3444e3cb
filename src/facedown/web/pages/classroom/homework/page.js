// The screen at /classes/{class}/bots/{assignment}: a student's own bot, or the teacher's list.
// With /students/{player} after it, the teacher sees one student's bot as that student does.

import { allGames } from "../../../lib/games.js";
import { openClass } from "../frame.js";
import { showClassBots } from "./class-bots.js";
import { STYLES } from "./parts.js";
import { showStudentBots } from "./student-bots.js";

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId, playerId) {
  const [{ schoolClass, path, token }, games] = await Promise.all([
    openClass(main, classId, "assignments", ...STYLES),
    allGames(),
  ]);
  const address = `${path}/bots/${assignmentId}`;
  const context = { games, path, token, zone: schoolClass.time_zone, address };
  const { role, archived } = schoolClass;
  if (role !== "teacher") return showStudentBots(main, signal, context);
  if (playerId) return showStudentBots(main, signal, context, playerId);
  return showClassBots(main, signal, context, archived);
}
