// The screen at /classes/{class}/bots/{assignment}/versions/{version}/replay/{seat}: the game in
// which an upload was checked.

import { _ } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { linkButton } from "../../../shell/controls.js";
import { unpack } from "../../viewer/film.js";
import { wait, watch } from "../../viewer/page.js";
import { loadClass } from "../frame.js";
import { STYLES } from "./parts.js";

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId, versionId, seat) {
  wait(main);
  const { path, token } = await loadClass(classId, ...STYLES);
  const address = `${path}/bots/${assignmentId}`;
  const film = unpack(await get(`${address}/versions/${versionId}/film`, token));
  await watch(main, signal, film, { token, seat: seat === "1" ? 1 : 0 });
  const back = linkButton("back", _("Back to the assignment"), { href: address, class: "quiet" });
  main.querySelector("hgroup")?.append(back);
}
