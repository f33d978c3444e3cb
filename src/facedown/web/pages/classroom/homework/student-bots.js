// One student's bot: how to begin, the upload, each version, the grade and the place on the ladder.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { linkButton } from "../../../shell/controls.js";
import { card } from "../assignments/cards.js";
import { connectionNotice, redrawer } from "../connection.js";
import { studentName } from "../frame.js";
import { ladderPlace } from "../ladder/place.js";
import { poll } from "../poll.js";
import { gradePanel } from "./grade.js";
import { ladderLink, limitsPanel } from "./parts.js";
import { starterPanel } from "./starters.js";
import { uploadZone } from "./upload.js";
import { versionList, whatNow } from "./versions.js";

/** @import {Assignment, StudentBots} from "../../../api-docs/schemas.js" */

// A whole class may be waiting in the queue, so the longer nothing happens, the rarer the requests.
const [QUICKEST_MS, SLOWEST_MS, IDLE_MS] = [1000, 5000, 15_000];
const BACK_OFF = 0.2;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {import("./parts.js").BotContext} context
 * @param {string} [playerId] The student whom a teacher is looking at.
 */
export async function showStudentBots(main, signal, context, playerId) {
  const { address, token } = context;
  const path = playerId ? `${address}/students/${playerId}` : `${address}/own`;
  /** @type {StudentBots} */
  const first = await get(path, token);
  if (signal.aborted) return;

  const summary = html("div", { class: "bot-summary" });
  const drawSummary = redrawer(summary, (/** @type {Assignment} */ assignment) => [
    // The upload's own notice says why it is closed.
    card({ ...assignment, obstacle: null }, context, {
      actions: [ladderLink(assignment, address)],
    }),
  ]);
  const starters = starterPanel(first, context);
  const upload = playerId ? null : uploadZone(context, signal, showUploaded);
  const versions = versionList(address);
  const grade = gradePanel(context);
  const place = ladderPlace(context, first.student.id, signal);
  const news = html("p", { class: "visually-hidden", role: "status" });
  let changed = performance.now();

  async function showUploaded() {
    starters.open = false; // Otherwise it would push the new version off the screen.
    await refresh();
    upload?.element.scrollIntoView();
  }

  /** @param {StudentBots} reply */
  function draw(reply) {
    drawSummary(reply.assignment);
    upload?.draw(reply);
    versions.draw(reply.versions);
    grade.draw(reply);
    if (reply.assignment.task.ladder) place.follow();
    const now = reply.versions.length ? whatNow(reply.versions[0]) : "";
    if (now !== news.textContent) [news.textContent, changed] = [now, performance.now()];
    if (!reply.versions.some(({ is_busy }) => is_busy)) return IDLE_MS;
    return Math.min(SLOWEST_MS, QUICKEST_MS + BACK_OFF * (performance.now() - changed));
  }

  const heading = html("h2", {}, playerId ? studentName(first.student) : _("Your bot"));
  const everyone = playerId && linkButton("back", _("All students"), { href: address });
  main.append(
    html("section", {}, html("div", { class: "toolbar" }, heading, everyone), summary),
    html(
      "div",
      { class: "main-and-aside" },
      html("div", {}, !playerId && starters, upload?.element, versions.element),
      html("div", {}, grade.element, place.element, limitsPanel(first.rules)),
    ),
    news,
  );
  draw(first);
  const refresh = poll(() => path, token, signal, connectionNotice(main), draw);
}
