// The screen at /classes/{class}/vote/projector: the position and the turnout, and then the answer.

import { html } from "../../../dom.js";
import { _, joinList, ngettext } from "../../../language.js";
import { causeOf, remove, request } from "../../../lib/api.js";
import { qrCode } from "../../../lib/qr.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { setTitle } from "../../../shell/header.js";
import { go } from "../../../shell/router.js";
import { setText } from "../connection.js";
import { loadClass } from "../frame.js";
import { scaledToFit } from "../projector/fit.js";
import { FORWARD, onRemote } from "../projector/remote.js";
import { projectorStage } from "../projector/stage.js";
import { followVote, showAnswer } from "./follow.js";
import { voteOnPuzzle } from "./start.js";

/** @import {Share, VoteBar} from "../../../api-docs/schemas.js" */

const MOVES_NAMED = 3;
const SIGNS = { right: "✓", wrong: "✗", advised: "★" };

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId) {
  const loaded = await loadClass(classId, "projector/stage.css", "votes/votes.css");
  const { schoolClass, path, token } = loaded;
  if (signal.aborted) return;
  if (schoolClass.role !== "teacher") return go(`${path}/vote`, { replace: true });
  const stage = projectorStage(main, signal);
  const turnout = html("p", { class: "turnout", role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const leave = () => (history.state ? history.back() : go(`${path}/assignments`));

  /** @param {() => Promise<unknown>} work */
  const act = (work) =>
    oneAtATime(async () => {
      refusal.textContent = "";
      await work().catch((error) => (refusal.textContent = causeOf(error)));
    });

  const refresh = followVote(main, signal, loaded, {
    count({ voted, students }) {
      setText(turnout, _("Voted: {voted} of {students}", { voted, students }));
    },

    say(words) {
      const back = button("back", _("Back"), { onclick: leave });
      stage.show("no-vote", html("h1", {}, words), back);
    },

    async draw(vote, board, turn) {
      const address = `${path}/votes/${vote.id}`;
      const isRevealed = Boolean(vote.solution || vote.advice);
      const reveal = act(() => request(`${address}/reveal`, token, {}).then(refresh));
      const end = act(() => remove(address, token).then(leave));
      /** @type {import("./start.js").PlaceInSet | undefined} */
      const place = history.state?.id === vote.id ? history.state.place : undefined;
      const next = place && place.number < place.count && { ...place, number: place.number + 1 };
      const goOn = next && act(() => voteOnPuzzle(loaded, next));
      const onward = isRevealed
        ? goOn && button("forward", _("Next puzzle"), { onclick: goOn })
        : button("eye", _("Show the answer"), { class: "primary", onclick: reveal });
      const stop = button("close", _("End the vote"), { class: "quiet", onclick: end });
      const beside = isRevealed
        ? scaledToFit(html("div", { class: "outcome" }, barList(vote.bars), board.words), turn)
        : html("div", { class: "calling" }, turnout, vote.share && wayIn(vote.share));
      const { task, news, layout } = vote.question;
      const heading = html("h1", {}, task ?? _("What would you play here?"));
      // A game's own board shows what matters, and the news may be of a grid that is not shown.
      const latest = layout && html("p", {}, news.join(" "));
      stage.show(
        "vote",
        html("div", { class: "asked" }, heading, latest),
        scaledToFit(html("div", { class: "puzzle" }, board.board), turn),
        beside,
        html("div", { class: "actions" }, refusal, onward, stop),
      );
      if (isRevealed) return showAnswer(vote, board);
      onRemote(FORWARD, reveal, turn);
      await board.show();
    },
  });
  setTitle(_("Projector"), schoolClass.name);
}

/** @param {Share} share */
function wayIn({ qr, local_only: isLocal }) {
  return html(
    "figure",
    {},
    qrCode(qr),
    html(
      "figcaption",
      {},
      _("Scan to vote, or press “{button}” on your home page.", { button: _("Join the vote") }),
      isLocal && html("small", {}, _("This address works only on this computer.")),
    ),
  );
}

/** @param {VoteBar[]} bars */
function barList(bars) {
  const total = bars.reduce((sum, { count }) => sum + count, 0);
  if (!total) return html("p", {}, _("Nobody voted."));
  const meanings = {
    right: _("Best move"),
    wrong: _("Not the best"),
    advised: _("The coach's choice"),
  };
  const rows = bars.map(({ moves, count, mark }) => {
    const sign = mark && html("b", { role: "img", "aria-label": meanings[mark] }, SIGNS[mark]);
    const label = html("dt", {}, sign, " ", movesInWords(moves));
    const attributes = { "--share": count / total, "data-mark": mark };
    return html("div", attributes, label, html("dd", {}, count));
  });
  return html("div", { class: "picture" }, html("dl", { class: "bars" }, ...rows));
}

/** @param {string[]} moves */
function movesInWords(moves) {
  const more = moves.length - MOVES_NAMED;
  if (more <= 0) return moves.length ? joinList(moves, "disjunction") : _("Other moves");
  const rest = ngettext("and {count} more", "and {count} more", more);
  return `${moves.slice(0, MOVES_NAMED).join(" · ")} ${rest}`;
}
