// The screen at .../ladder/games/{game}: a game in the viewer, with the log of one's own bot.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { button, linkButton } from "../../../shell/controls.js";
import { unpack } from "../../viewer/film.js";
import { wait, watch } from "../../viewer/page.js";
import { classDialog } from "../classes/parts.js";
import { loadClass } from "../frame.js";
import { listing, STYLES } from "../homework/parts.js";
import { nameOf } from "./words.js";

/** @import {LadderGameReport} from "../../../api-docs/schemas.js" */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId, gameId) {
  wait(main);
  const { path, token } = await loadClass(classId, ...STYLES);
  const ladder = `${path}/bots/${assignmentId}/ladder`;
  const address = `${ladder}/games/${gameId}`;
  /** @type {[LadderGameReport, any]} */
  const [report, packed] = await Promise.all([get(address, token), get(`${address}/film`, token)]);
  await watch(main, signal, unpack(packed), { token, seat: report.outputs[0]?.seat ? 1 : 0 });
  const logs = button("code", _("Logs"), { class: "quiet", onclick: () => showLogs(report) });
  const back = linkButton("back", _("Back to the ladder"), { href: ladder, class: "quiet" });
  main.querySelector("hgroup")?.append(back, report.outputs.length ? logs : "");
}

/** @param {LadderGameReport} report */
function showLogs({ outputs, players }) {
  const parts = outputs.flatMap(({ seat, cause, log }) => {
    const name = nameOf(players[seat]);
    return [
      html("h3", {}, html("bdi", {}, name)),
      ...(cause ? [html("p", { class: "refusal" }, cause)] : []),
      log ? listing(name, log) : html("p", { class: "note" }, _("It printed nothing.")),
    ];
  });
  classDialog(_("Logs"), ...parts);
}
