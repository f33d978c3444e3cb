// The panel in which a teacher invites colleagues, and sees who teaches a class.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get, post, remove } from "../../../lib/api.js";
import { linkField, localNote } from "../../../lib/link-field.js";
import { button } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { requestForm } from "../../../shell/forms.js";
import { go } from "../../../shell/router.js";
import { panel } from "../../account/fields.js";
import { loadStyles } from "../frame.js";

/** @import {Colleague, Share} from "../../../api-docs/schemas.js" */

/**
 * @param {string} token
 * @param {string} [classId] The class to teach together. Without it, a link gives only the role.
 */
export async function colleaguesPanel(token, classId) {
  const path = classId ? `/classes/${classId}` : "";
  const styled = loadStyles("teachers/teachers.css");
  const [list] = await Promise.all([classId ? teacherList(token, path) : null, styled]);
  const shown = html("div", { class: "invitation-link" });

  async function invite() {
    /** @type {Share} */
    const { url, local_only } = await post(`${path}/invitations`, token);
    const parts = linkField(url, _("Link for a colleague"));
    const advice = html("p", {}, _("It works once, within 7 days. Send it only to your colleague."));
    shown.replaceChildren(...parts, advice, ...(local_only ? [localNote()] : []));
    parts[0].focus();
  }

  async function withdraw() {
    await remove("/invitations", token);
    shown.replaceChildren();
    return _("None of your invitations works any more.");
  }

  const submit = { type: "submit" };
  const purpose = classId
    ? _("A colleague whom you invite here can do all that you can in this class.")
    : _("A colleague whom you invite here can make their own classes, and does not see yours.");
  const element = panel(
    classId ? _("Teachers") : _("Colleagues"),
    list,
    html("p", {}, purpose),
    html(
      "div",
      { class: "actions" },
      requestForm(invite, [], [button("plus", _("Invite a colleague"), submit)]),
      requestForm(withdraw, [], [button("close", _("Withdraw my invitations"), submit)]),
    ),
    shown,
  );
  element.classList.add("colleagues");
  return element;
}

/**
 * @param {string} token
 * @param {string} path
 */
async function teacherList(token, path) {
  const list = html("ul");

  async function draw() {
    /** @type {{teachers: Colleague[]}} */
    const { teachers } = await get(`${path}/teachers`, token);
    const rows = teachers.map((teacher) =>
      html("li", {}, html("bdi", {}, teacher.name), teachers.length > 1 && remover(teacher)),
    );
    list.replaceChildren(...rows);
  }

  /** @param {Colleague} teacher */
  function remover({ id, name, you }) {
    const [question, yes] = [_("Take {name} off this class?", { name }), _("Take off the class")];

    async function submit() {
      const consequence = _("To teach it again takes a new invitation.");
      if (!(await confirmed({ question, consequence, yes, no: _("Cancel") }))) return;
      await remove(`${path}/teachers/${id}`, token);
      if (you) return go("/classes");
      await draw();
      list.parentElement?.querySelector("button")?.focus();
    }

    return requestForm(submit, [], [button(null, yes, { type: "submit", class: "quiet" })]);
  }

  await draw();
  return list;
}
