// The screen at .../ladder/projector: the standings, beside replays of the latest games.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get } from "../../../lib/api.js";
import { gameNamed } from "../../../lib/games.js";
import { setTitle } from "../../../shell/header.js";
import { pagedStandings } from "../../../standings/paged.js";
import { loadBoard } from "../../table/board-host.js";
import { connectionNotice, setText } from "../connection.js";
import { loadClass } from "../frame.js";
import { poll } from "../poll.js";
import { storeNicknames } from "../projector/nicknames.js";
import { projectorStage } from "../projector/stage.js";
import { featuredReplays } from "./featured.js";
import { STYLES } from "./parts.js";
import { entriesOf, pollInterval, stateLine } from "./words.js";

/** @import {Ladder} from "../../../api-docs/schemas.js" */

// So few bots need only one column, which leaves more room for the board.
const SHORT_LIST = 16;

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId) {
  const { path, token } = await loadClass(classId, "projector/stage.css", STYLES);
  const address = `${path}/bots/${assignmentId}/ladder`;
  /** @type {Ladder} */
  const first = await get(`${address}/projector`, token);
  const game = await gameNamed(first.game);
  const mount = await loadBoard(game);
  if (signal.aborted) return;

  // After a failure the switch stays as it was, and the notice of the connection says why.
  const stage = projectorStage(main, signal, (wanted) =>
    storeNicknames(wanted, { path: address, token }).catch(causeOf).then(refresh),
  );
  const [title, state] = [html("h1"), html("p")];
  const legend = `${_("Rating")} · ${_("95% interval")}`;
  const standings = pagedStandings(_("Standings"), signal, legend);
  const featured = featuredReplays(game, mount, { address, token }, signal);

  /** @param {Ladder} ladder */
  function draw(ladder) {
    const isShort = ladder.standings.length <= SHORT_LIST;
    stage.showNicknames(ladder.nicknames);
    setText(title, ladder.title);
    setText(state, stateLine(ladder));
    main.classList.toggle("short-list", isShort);
    standings.draw(entriesOf(ladder.standings));
    featured.draw(ladder);
    return pollInterval(ladder);
  }

  const header = html("header", {}, html("hgroup", {}, title, state));
  setTitle(_("Projector"), first.title);
  stage.show("ladder", header, standings.element, featured.element);
  draw(first);
  const refresh = poll(() => `${address}/projector`, token, signal, connectionNotice(main), draw);
}
