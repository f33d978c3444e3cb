// The screen at /classes/{class}/events/{event}, for the teacher or for a student.

import { get } from "../../../lib/api.js";
import { gameNamed } from "../../../lib/games.js";
import { openClass } from "../frame.js";
import { showToStudent } from "./student.js";
import { showToTeacher } from "./teacher.js";

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, eventId) {
  const loaded = await openClass(main, classId, "events", "events/events.css");
  /** @type {import("../../../api-docs/schemas.js").EventStandings} */
  const first = await get(`${loaded.path}/events/${eventId}`, loaded.token);
  const game = await gameNamed(first.event.game);
  if (signal.aborted) return;
  const { role } = loaded.schoolClass;
  const showTo = role === "teacher" ? showToTeacher : showToStudent;
  showTo(main, signal, loaded, game, first);
}
