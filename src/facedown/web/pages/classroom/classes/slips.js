// The screen at /classes/{id}/slips: choosing who gets a sign-in slip, and the sheet to print.

import { html } from "../../../dom.js";
import { _, ngettext } from "../../../language.js";
import { get, post, Refusal } from "../../../lib/api.js";
import { localNote } from "../../../lib/link-field.js";
import { qrCode } from "../../../lib/qr.js";
import { button } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { requestForm } from "../../../shell/forms.js";
import { preserve } from "../../../shell/preserved-state.js";
import { go } from "../../../shell/router.js";
import { panel } from "../../account/fields.js";
import { openClass } from "../frame.js";
import { chooser } from "./chooser.js";
import { inBatches, STYLES, SUBMIT } from "./parts.js";

/** @import {ClassMember, StudentSlip as Slip} from "../../../api-docs/schemas.js" */
/** @import {LoadedClass} from "../frame.js" */

/** @type {Slip[]} Codes pass between screens in memory, so the browser stores none. */
let handedOver = [];

/**
 * @param {string} path The class's.
 * @param {Slip[]} slips
 */
export function showSlips(path, slips) {
  handedOver = slips;
  go(`${path}/slips`);
}

/** @param {ClassMember} student */
export function wayIn({ student_id, has_slip, has_password }) {
  if (student_id === null) return null;
  if (has_slip) return _("Has a slip");
  return has_password ? _("Has a password") : _("Needs a slip");
}

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId) {
  /** @type {Slip[]} */
  const slips = preserve("slips", () => slips) ?? handedOver;
  handedOver = [];
  const loaded = await openClass(main, classId, "students", STYLES);
  if (slips.length) {
    main.classList.add("printing-slips");
    main.append(...printable(slips, loaded.schoolClass.name));
  } else {
    main.append(orderPanel(loaded, (await get(`${loaded.path}/students`, loaded.token)).students));
  }
}

/**
 * @param {LoadedClass} loaded
 * @param {ClassMember[]} members
 */
function orderPanel({ path, token }, members) {
  const students = members.filter(({ student_id, is_teacher }) => student_id && !is_teacher);
  const inNeed = students.filter(({ has_slip, has_password }) => !has_slip && !has_password);
  const choice = chooser(students, inNeed, { title: _("Sign-in"), value: wayIn });
  /** @type {Slip[]} Kept if a later request fails, as they cannot be asked for again. */
  const made = [];

  async function order() {
    const chosen = choice.read().filter(({ id }) => !made.some((slip) => slip.id === id));
    if (!chosen.length && !made.length) throw new Refusal(0, _("Choose at least one student."));
    const holders = chosen.filter(({ has_slip }) => has_slip);
    if (holders.length && !(await mayReplace(holders.length))) return;
    // Only the slips that the teacher was asked about are replaced, not one printed meanwhile.
    for (const replace of [false, true]) {
      const ids = chosen.filter(({ has_slip }) => has_slip === replace).map(({ id }) => id);
      for (const students of inBatches(ids)) {
        made.push(...(await post(`${path}/slips`, token, { students, replace })).slips);
      }
    }
    showSlips(path, students.flatMap(({ id }) => made.filter((slip) => slip.id === id)));
  }

  const advice = _(
    "A slip signs its student in without a password. Making slips for some leaves the others' as they are.",
  );
  const form = requestForm(order, choice.elements, [button("printer", _("Make slips"), SUBMIT)]);
  const nobody = html("p", { class: "empty" }, _("No student in this class has an account yet."));
  return panel(_("Sign-in slips"), html("p", {}, advice), students.length ? form : nobody);
}

/** @param {number} count */
function mayReplace(count) {
  return confirmed({
    question: ngettext("Replace {count} slip?", "Replace {count} slips?", count),
    consequence: _(
      "An old slip stops working when its student gets a new one. Nobody is signed out.",
    ),
    yes: _("Replace"),
    no: _("Cancel"),
  });
}

/**
 * @param {Slip[]} slips
 * @param {string} className
 */
function printable(slips, className) {
  // eslint-disable-next-line baseline-js/use-baseline -- Only Firefox for Android got it late.
  const print = button("printer", _("Print"), { class: "primary", onclick: () => window.print() });
  const advice = _("Print these now, or save them as a PDF. They cannot be shown again.");
  return [
    html(
      "section",
      {},
      html("div", { class: "toolbar" }, html("h2", {}, _("Sign-in slips")), print),
      html("p", {}, advice),
      slips[0].link.local_only && localNote(),
    ),
    html("ul", { class: "slips" }, ...slips.map((slip) => slipCard(slip, className))),
  ];
}

/**
 * @param {Slip} slip
 * @param {string} className
 */
function slipCard({ name, student_id, code, link }, className) {
  return html(
    "li",
    {},
    html("h3", {}, html("bdi", {}, name)),
    html("p", { class: "whose" }, html("bdi", {}, student_id), " · ", html("bdi", {}, className)),
    qrCode(link.qr),
    html(
      "div",
      {},
      html("p", {}, _("Scan, or open this address and type the code.")),
      html("p", { class: "address" }, link.url.split("#")[0]),
      html("p", { class: "join-code" }, code),
      html("p", {}, _("Keep it to yourself: it signs anyone in as you.")),
    ),
  );
}
