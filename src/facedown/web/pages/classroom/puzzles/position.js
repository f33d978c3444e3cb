// "Use in class": a teacher assigns the position shown in a replay, or lets a class vote on it.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get } from "../../../lib/api.js";
import { tokenFor } from "../../../lib/identity.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { go } from "../../../shell/router.js";
import { textField } from "../../home/fields.js";
import { deadlineField } from "../assignments/deadline.js";
import { classDialog, selectField, SUBMIT } from "../classes/parts.js";
import { loadStyles } from "../frame.js";
import { postPosition, startPositionVote } from "../votes/start.js";

/** @import {CheckedPosition, SchoolClass} from "../../../api-docs/schemas.js" */
/** @import {Film} from "../../viewer/film.js" */
/** @import {Position} from "../votes/start.js" */

/**
 * @param {Film} film
 * @param {import("../../../types.js").Table} table
 */
export async function offerToClass(film, { step, seat: watched, to_move: toMove }) {
  const seat = watched !== null && toMove.includes(watched) ? watched : toMove[0];
  const position = { record: film.record, step, seat };
  const notice = _("The expert is preparing. The first time, this can take a minute.");
  const content = html("div", {}, html("p", { class: "note", role: "status" }, notice));
  const [token] = await Promise.all([tokenFor(), loadStyles()]);
  const mover = html("p", {}, _("{name} is to move", { name: film.players[seat] }));
  classDialog(_("Use in class"), mover, content);
  try {
    /** @type {{classes: SchoolClass[]}} */
    const { classes } = await get("/classes", token);
    const taught = classes.filter(({ role, archived }) => role === "teacher" && !archived);
    if (!taught.length) return content.replaceChildren(_("You have no class yet."));
    /** @type {CheckedPosition} */
    const { task } = await postPosition({ path: `/classes/${taught[0].id}`, token }, position);
    content.replaceChildren(positionForm(taught, token, position, task, film.game.title));
  } catch (error) {
    content.replaceChildren(html("p", { class: "refusal", role: "alert" }, causeOf(error)));
  }
}

/**
 * @param {SchoolClass[]} classes
 * @param {string} token
 * @param {Position} position
 * @param {string | null} task Null if the position cannot be marked.
 * @param {string} game Its title.
 */
function positionForm(classes, token, position, task, game) {
  const current = classes.find(({ id }) => location.pathname.startsWith(`/classes/${id}/`));
  const choice = selectField(
    _("Class"),
    classes.map(({ id, name }) => [id, name]),
    (current ?? classes[0]).id,
  );
  const chosen = () => classes.find(({ id }) => id === choice.read()) ?? classes[0];
  const where = () => ({ path: `/classes/${chosen().id}`, token });
  const vote = () => startPositionVote(where(), position);
  const privacy = _("Students see only what this player could see, and no names.");
  const note = html("p", { class: "note" }, privacy);
  if (task === null) {
    const cause = _(
      "Exact values do not prove a best move here, so this position cannot be marked. The class can still vote on it.",
    );
    const fields = [html("p", { class: "caution" }, cause), note, choice.element];
    return requestForm(vote, fields, [button("people", _("Let the class vote"), SUBMIT)]);
  }

  const usualTitle = _("{label}: {text}", { label: game, text: _("Find the best move") });
  const title = textField(_("Title"), { name: "title", required: true, value: usualTitle });
  let deadline = deadlineField(chosen().time_zone);
  choice.element.addEventListener("change", () => {
    const old = deadline;
    deadline = deadlineField(chosen().time_zone, old.read());
    old.element.replaceWith(deadline.element);
  });

  async function assign() {
    const terms = { title: title.read(), deadline: deadline.read() };
    const { id } = await postPosition(where(), position, "/assignment", terms);
    go(`${where().path}/puzzles/${id}`);
  }

  const refusal = html("p", { class: "refusal", role: "alert" });
  const onclick = oneAtATime(() => vote().catch((error) => (refusal.textContent = causeOf(error))));
  const fields = [choice, title, deadline].map(({ element }) => element);
  return requestForm(
    assign,
    [html("p", {}, html("b", {}, task)), note, ...fields, refusal],
    [button("pencil", _("Assign"), SUBMIT), button("people", _("Let the class vote"), { onclick })],
  );
}
