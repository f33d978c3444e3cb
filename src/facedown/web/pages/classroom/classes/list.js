// The screen at /classes: the user's classes, and how to make or join another.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get, post } from "../../../lib/api.js";
import { refreshStanding, tokenFor } from "../../../lib/identity.js";
import { button } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { go } from "../../../shell/router.js";
import { panel } from "../../account/fields.js";
import { loadStyles } from "../frame.js";
import { colleaguesPanel } from "../teachers/colleagues.js";
import { codePanel } from "./join.js";
import { classFields, STYLES, SUBMIT } from "./parts.js";

/** @import {ClassesOfCaller, SchoolClass} from "../../../api-docs/schemas.js" */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal) {
  const token = await tokenFor();
  /** @type {[ClassesOfCaller, unknown, unknown]} */
  const [{ classes, may_create }] = await Promise.all([
    get("/classes", token),
    loadStyles(STYLES),
    refreshStanding(),
  ]);
  const panels = may_create ? [creatingPanel(token), await colleaguesPanel(token)] : [];
  if (signal.aborted) return;
  const current = classes.filter(({ archived }) => !archived);
  const archived = classes.filter(({ archived }) => archived);
  const none = may_create ? _("You have no class yet.") : _("You are not in a class yet.");

  setTitle(_("Classes"));
  setScreen(main, "sheet classroom");
  main.append(
    html("h1", {}, _("Classes")),
    current.length ? cards(current) : html("p", { class: "empty" }, none),
    html("div", { class: "pair" }, ...panels, codePanel()),
  );
  if (archived.length) {
    main.append(html("section", {}, html("h2", {}, _("Archived")), cards(archived)));
  }
}

/** @param {SchoolClass[]} classes */
function cards(classes) {
  const items = classes.map(({ id, name, role }) => {
    const teaches = role === "teacher";
    const href = teaches ? `/classes/${id}` : `/classes/${id}/assignments`;
    const note = teaches ? _("You teach this class.") : _("You are a student in this class.");
    const words = [html("bdi", {}, name), html("span", { class: "note" }, note)];
    return html("li", {}, html("a", { class: "panel", href }, ...words));
  });
  return html("ul", { class: "class-cards" }, ...items);
}

/** @param {string} token */
function creatingPanel(token) {
  const fields = classFields();

  async function create() {
    go(`/classes/${(await post("/classes", token, fields.read())).id}`);
  }

  const submit = button("plus", _("Create the class"), SUBMIT);
  return panel(_("New class"), requestForm(create, fields.elements, [submit]));
}
