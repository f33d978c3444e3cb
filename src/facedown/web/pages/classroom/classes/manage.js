// The dialog for one student: rename, reset, export, remove and erase.

import { html } from "../../../dom.js";
import { _, joinList, joinSentences } from "../../../language.js";
import { get, post, remove, request } from "../../../lib/api.js";
import { button } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { requestForm } from "../../../shell/forms.js";
import { textField } from "../../home/fields.js";
import { guestMark } from "../../table/names.js";
import { download } from "../frame.js";
import { classDialog, SUBMIT } from "./parts.js";
import { showSlips } from "./slips.js";

/** @import {ClassMember, ErasurePlan} from "../../../api-docs/schemas.js" */

/**
 * @param {import("../frame.js").LoadedClass} loaded
 * @param {ClassMember} student
 * @param {() => Promise<void>} refresh
 */
export function manageStudent({ schoolClass, token, path }, student, refresh) {
  const route = `${path}/students/${student.id}`;
  const facts = { name: student.name };
  const name = textField(
    _("Name"),
    { required: true, value: student.name, readonly: student.is_teacher },
    _("in every class and game"),
  );
  const nickname = textField(
    _("Nickname"),
    { required: true, value: student.nickname },
    _("for the projector"),
  );

  async function finish() {
    dialog.close();
    await refresh();
  }

  async function rename() {
    await request(`${route}/names`, token, { name: name.read(), nickname: nickname.read() });
    await finish();
  }

  async function reset() {
    const consequence = _(
      "Their password and their slip stop working, and they are signed out everywhere. You get a new slip for them.",
    );
    const question = _("Reset the sign-in of {name}?", facts);
    if (!(await sure(question, consequence, _("Reset the sign-in")))) return;
    showSlips(path, (await post(`${route}/reset`, token)).slips);
  }

  async function takeOut() {
    const consequence = _("Their games are kept, and count again if they come back.");
    const question = _("Remove {name} from the class?", facts);
    if (!(await sure(question, consequence, _("Remove from the class")))) return;
    await remove(route, token);
    await finish();
  }

  async function erase() {
    /** @type {ErasurePlan} */
    const plan = await get(`${route}/erasure`, token);
    const yes = plan.whole ? _("Erase for good") : _("Remove from the class");
    if (!(await sure(_("Erase the data of {name}?", facts), erasureWords(plan), yes))) return;
    await request(`${route}/erasure`, token, { whole: plan.whole });
    await finish();
  }

  const fileName = `student-${student.student_id ?? student.name}.zip`;
  const save = () => download(`${route}/export`, token, fileName);
  const isCurrent = !schoolClass.archived;
  const hasSignIn = student.student_id !== null && !student.is_teacher;
  const actions = html(
    "div",
    { class: "student-actions" },
    isCurrent && hasSignIn && action("again", _("Reset the sign-in"), reset),
    action("download", _("Export their data"), save),
    isCurrent && action("close", _("Remove from the class"), takeOut),
    action("warning", _("Erase their data"), erase),
  );
  const fields = [name.element, nickname.element];
  const names = isCurrent ? [requestForm(rename, fields, [button(null, _("Save"), SUBMIT)])] : [];
  const who = student.student_id ? _("Student id: {id}", { id: student.student_id }) : guestMark();
  const dialog = classDialog(student.name, html("p", {}, who), ...names, actions);
}

/**
 * @param {import("../../../shell/controls.js").Icon} icon
 * @param {string} label
 * @param {() => Promise<void>} work
 */
function action(icon, label, work) {
  return requestForm(work, [], [button(icon, label, { type: "submit" })]);
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 */
function sure(question, consequence, yes) {
  return confirmed({ question, consequence, yes, no: _("Cancel") });
}

/** @param {ErasurePlan} plan */
function erasureWords({ whole, other_classes }) {
  if (!whole) {
    return _(
      "They teach, or are in another teacher's class. So they only leave this class and its events, and keep their name and their games.",
    );
  }
  const erased = _(
    "Their name, their account and their marks are erased, and this cannot be undone. Their opponents keep the games, without the name.",
  );
  const others = _("They also leave {classes}.", { classes: joinList(other_classes) });
  return other_classes.length ? joinSentences([erased, others]) : erased;
}
