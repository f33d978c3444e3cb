// The screen at /classes/{class}/vote, where a student votes. It follows each vote that starts.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { Refusal, request } from "../../../lib/api.js";
import { account } from "../../../lib/identity.js";
import { linkButton } from "../../../shell/controls.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { go } from "../../../shell/router.js";
import { loadPuzzleStyles } from "../../puzzles/board.js";
import { loadClass } from "../frame.js";
import { followVote, showAnswer } from "./follow.js";

/** @import {Ballot} from "../../../api-docs/schemas.js" */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId) {
  const [loaded] = await Promise.all([
    loadClass(classId, "votes/votes.css").catch((error) => leadIn(error, signal)),
    loadPuzzleStyles(),
  ]);
  if (!loaded || signal.aborted) return;
  const { schoolClass, path, token } = loaded;
  if (schoolClass.role === "teacher") return go(`${path}/vote/projector`, { replace: true });
  const content = html("div");
  const back = linkButton("back", "", { href: `${path}/assignments`, class: "quiet" });
  back.setAttribute("aria-label", _("All assignments"));
  setTitle(_("Class vote"), schoolClass.name);
  setScreen(main, "puzzles");
  main.append(html("header", {}, back, html("h1", {}, _("Class vote"))), content);

  followVote(main, signal, loaded, {
    say: (words) => content.replaceChildren(html("p", { role: "status" }, words)),

    async draw(vote, board) {
      const own = html("p", { class: "ballot", role: "status" });
      content.replaceChildren(board.element);
      if (vote.solution || vote.advice) {
        const move = vote.advice && vote.ballot?.said; // A solution names the move itself.
        if (move) own.textContent = _("Your vote: {move}", { move });
        board.words.append(own);
        return showAnswer(vote, board);
      }

      /** @param {Ballot | null} ballot */
      function drawBallot(ballot) {
        own.classList.toggle("cast", !!ballot);
        own.textContent = ballot
          ? _("Your vote: {move}. Make another move to change it.", { move: ballot.said })
          : _("Make a move on the board to vote for it.");
      }

      content.append(own);
      drawBallot(vote.ballot);
      await board.ask(async (move) => {
        const ballot = `${path}/votes/${vote.id}/ballot`;
        drawBallot(await (await request(ballot, token, { move }, { method: "PUT" })).json());
      });
      scrollTo(0, 0); // The task is above the board.
    },
  });
}

/**
 * Somebody outside the class has scanned the projector's link, which may end in the join code.
 * @param {unknown} error
 * @param {AbortSignal} signal
 */
function leadIn(error, signal) {
  const code = location.hash.slice(1);
  const isOutsider = error instanceof Refusal && error.status === 403;
  if (!isOutsider || signal.aborted || (!code && account())) throw error;
  if (code) go(`/class/${encodeURIComponent(code)}`, { replace: true });
  else go("/account", { replace: true, state: { back: location.pathname } });
}
