// The screens at /classes/{id}/replay/{table} and .../review/{table}: a student's game in the viewer.

import { get } from "../../../lib/api.js";
import { tokenFor } from "../../../lib/identity.js";
import { unpack } from "../../viewer/film.js";
import { wait, watch } from "../../viewer/page.js";

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, pane, tableId) {
  wait(main);
  const [token, path] = [await tokenFor(), `/classes/${classId}/games/${tableId}`];
  const [packed, first] = await Promise.all([get(`${path}/film`, token), get(path, token)]);
  // Both players may be in the class. A student's page says which one the teacher came for.
  const seat = history.state?.seat ?? first.seat;
  const reader = { token, seat, guests: first.guests, reviewing: pane === "review" };
  await watch(main, signal, unpack(packed), reader);
}
