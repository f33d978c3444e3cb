// A student's mistake for a class to discuss: first the position, and then the coach's answer.

import { layOnBoard, wipeBoard } from "../../../coach/overlay.js";
import { reviewer } from "../../../coach/review-client.js";
import { verdictOf } from "../../../coach/verdict.js";
import { html, setAria } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, post, Refusal, request } from "../../../lib/api.js";
import { gameNamed } from "../../../lib/games.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { preserve } from "../../../shell/preserved-state.js";
import { loadBoard } from "../../table/board-host.js";
import { boardView } from "../../viewer/board-view.js";
import { tableAt, trackOf, unpack } from "../../viewer/film.js";
import { loadStyles } from "../frame.js";
import { scaledToFit } from "../projector/fit.js";
import { startPositionVote } from "../votes/start.js";

/**
 * Its element fills a parent that has a height. Call `draw` once it is in the document.
 * @param {{path: string, token: string, table: string, step: number}} where `path` is the class's.
 * @param {AbortSignal} signal
 */
export async function mistakeView({ path, token, table, step }, signal) {
  const reply = await request(`${path}/games/${table}/record`, token);
  const record = withoutNames(await reply.text());
  const film = unpack(await post("/films", token, new Blob([record])));
  const { by: seat, move: played } = trackOf(film, null).frames[step] ?? {};
  if (!played || seat === null) {
    throw new Refusal(404, _("This record has no move {number}.", { number: step }));
  }
  const [move, mount] = await Promise.all([
    reviewer({ record }, token, signal).retry(step, played),
    gameNamed(film.game.name).then(loadBoard),
    loadStyles("projector/fit.css", "mistakes/mistakes.css"),
  ]);

  /** @type {boolean} */
  let isAnswered = preserve("mistake", () => isAnswered) ?? false;
  const board = boardView(film.game.name, mount, signal);
  const heading = html("h2");
  const answer = html("div", { class: "answer", role: "status" });
  const reveal = button(null, "", { onclick: toggle });
  const position = { record, step: step - 1, seat };
  const vote = button("people", _("Let the class vote"), { onclick: oneAtATime(startVote) });
  const context = [film.game.title, _("{name} is to move", { name: film.players[seat] })];
  const caption = html("p", {}, context.join(" · "));
  const words = html("div", { class: "words" }, caption, heading, reveal, vote, answer);

  async function startVote() {
    await startPositionVote({ path, token }, position).catch((error) =>
      answer.replaceChildren(html("p", { class: "refusal" }, causeOf(error))),
    );
  }

  function drawAnswer() {
    heading.textContent = (isAnswered && move.kind_text) || _("What would you play here?");
    reveal.textContent = isAnswered ? _("Hide the answer") : _("Show the answer");
    reveal.classList.toggle("primary", !isAnswered);
    vote.hidden = isAnswered;
    setAria(reveal, { expanded: isAnswered });
    wipeBoard(board.element);
    answer.replaceChildren();
    if (!isAnswered) return;
    const picture = layOnBoard(board.element, move.picture, { best: move.best, played: move.move });
    answer.append(verdictOf(move, _("Played")), picture ?? "");
  }

  function toggle() {
    isAnswered = !isAnswered;
    drawAnswer();
  }

  return {
    element: html("section", { class: "mistake" }, scaledToFit(board.element, signal), words),
    toggle,

    async draw() {
      await board.draw(tableAt(film, seat, step - 1));
      drawAnswer();
    },
  };
}

/**
 * The server words a board's labels and news from the record, so the names go before it is sent.
 * @param {string} record
 */
function withoutNames(record) {
  const [header, ...entries] = record.split("\n");
  return [JSON.stringify({ ...JSON.parse(header), players: ["", ""] }), ...entries].join("\n");
}
