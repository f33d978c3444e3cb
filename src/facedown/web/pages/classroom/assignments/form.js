// The teacher's dialogs for setting an assignment and for changing one.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, post, request } from "../../../lib/api.js";
import { seatLabels } from "../../../lib/games.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { openDialog } from "../../../shell/dialogs.js";
import { radioField, switchField, textField } from "../../home/fields.js";
import { deadlineField } from "./deadline.js";
import { gamePicker, levelField } from "./game-picker.js";
import { isPlayed, kindOf, kinds } from "./kinds.js";

/** @import {Game} from "../../../lib/games.js" */
/** @import {LoadedClass} from "../frame.js" */
/** @import {Assignment} from "./kinds.js" */

const EITHER = "either";
const LONGEST_TITLE = 100;

/**
 * @param {LoadedClass} loaded
 * @param {{games: Game[], onlyGuests: boolean}} facts
 * @param {() => unknown} onSaved
 */
export function showNewAssignment({ schoolClass, path, token }, { games, onlyGuests }, onSaved) {
  const all = Object.entries(kinds()).flatMap(([name, { fields, ...kind }]) =>
    fields ? [{ name, ...kind, own: fields({ path, token, games, onlyGuests }) }] : [],
  );
  const kind = radioField("kind", _("Task"), all);
  const chosen = () => all.find(({ name }) => name === kind.read()) ?? all[0];
  const terms = termsFields(schoolClass.time_zone);
  const picker = gamePicker(games, (game) => {
    const old = level.element;
    level = levelField(game, _("Opponent"));
    old.replaceWith(level.element);
  });
  let level = levelField(picker.game(), _("Opponent"));
  const seats = ["0", "1", EITHER].map((name) => ({ name, label: "" }));
  const seat = radioField("seat", _("The student's seat"), seats);

  /** Shows the fields that suit the choices made so far. */
  function adjust() {
    const [game, rules] = [picker.game(), picker.read()];
    for (const { name, needsCoach, hasPuzzles } of all) {
      offer(kind.element, name, (game.coach || !needsCoach) && (game.puzzles || !hasPuzzles));
    }
    offer(seat.element, EITHER, !chosen().isShared);
    if (!kind.read()) kind.write(all[0].name);
    if (!seat.read()) seat.write(0);
    seat.relabel([...seatLabels(game, rules.options), _("Either seat")]);
    const { own, label } = chosen();
    const seating = [level.element, seat.element, terms.hints];
    for (const field of seating) field.hidden = !isPlayed(chosen());
    if (!own.element.isConnected) {
      for (const other of all) other.own.element.remove();
      kind.element.after(own.element);
    }
    own.follow?.(rules);
    terms.suggestTitle(_("{label}: {text}", { label: game.title, text: label }));
  }

  async function save() {
    const { name, own } = chosen();
    const where = seat.read() === EITHER ? null : Number(seat.read());
    const seating = isPlayed(chosen()) ? { opponent: level.read(), seat: where } : {};
    const task = { kind: name, ...seating, ...(await own.read()) };
    return post(`${path}/assignments`, token, { ...picker.read(), ...terms.read(), task });
  }

  picker.element.append(seat.element);
  const wanted = html("div", { class: "seating" }, kind.element, level.element);
  const fields = [terms.element, picker.element, wanted];
  const dialog = formDialog(_("New assignment"), fields, { save, onSaved, blame: picker.blame });
  dialog.classList.add("two-columns");
  for (const type of ["click", "change"]) dialog.addEventListener(type, adjust);
  adjust();
}

/**
 * @param {import("./cards.js").Context} context
 * @param {Assignment} assignment
 * @param {() => unknown} onSaved
 */
export function showChange(context, assignment, onSaved) {
  const { path, token, zone } = context;
  const kind = kindOf(assignment);
  const terms = termsFields(zone, assignment);
  const own = kind.changeable?.(context, assignment);
  terms.hints.hidden = !isPlayed(kind);

  async function save() {
    const { deadline, ...rest } = { ...terms.read(), ...(await own?.read()) };
    const change = deadline === assignment.local_deadline ? rest : { ...rest, deadline };
    return request(`${path}/assignments/${assignment.id}`, token, change, { method: "PATCH" });
  }

  formDialog(_("Edit assignment"), [terms.element, own?.element], { save, onSaved });
}

/**
 * What can still be changed once an assignment is set.
 * @param {string} zone
 * @param {Assignment} [assignment]
 */
function termsFields(zone, assignment) {
  const title = textField(_("Title"), { name: "title", maxlength: LONGEST_TITLE });
  const deadline = deadlineField(zone, assignment?.local_deadline);
  const hints = switchField("hints", _("Allow hints"));
  const note = _("Games with hints or a stand-in, and those played on from a record, then count too.");
  title.write(assignment?.title ?? "");
  hints.write(assignment?.hints);
  let usualTitle = assignment?.title ?? "";
  const help = html("div", {}, hints.element, html("p", { class: "note" }, note));
  return {
    element: html("div", { class: "assignment-terms" }, title.element, deadline.element, help),
    hints: help,
    read: () => ({
      title: title.read() || usualTitle,
      deadline: deadline.read(),
      hints: !help.hidden && hints.read(),
    }),
    /** @param {string} text It is used if the teacher types none. */
    suggestTitle(text) {
      usualTitle = text;
      title.element.querySelector("input")?.setAttribute("placeholder", text);
    },
  };
}

/**
 * Shows or hides one of a field's radio buttons.
 * @param {HTMLElement} field
 * @param {string} value
 * @param {boolean} isOffered
 */
function offer(field, value, isOffered) {
  const radio = /** @type {HTMLInputElement} */ (field.querySelector(`[value="${value}"]`));
  radio.closest("label")?.toggleAttribute("hidden", !isOffered);
  radio.checked &&= isOffered;
}

/**
 * @param {string} title
 * @param {import("../../../dom.js").Child[]} fields
 * @param {{save: () => Promise<unknown>, onSaved: () => unknown, blame?: (cause: string) => string}} how
 */
function formDialog(title, fields, { save, onSaved, blame = (cause) => cause }) {
  const refusal = html("p", { class: "refusal", role: "alert" });
  const submit = button(null, _("Save"), { type: "submit", class: "primary" });
  const footer = html("footer", {}, refusal, html("div", { class: "actions" }, submit));
  const form = html("form", { class: "setup assignment-form" }, ...fields, footer);
  const send = oneAtATime(async () => {
    try {
      await save();
      dialog.close();
      await onSaved();
    } catch (error) {
      refusal.textContent = blame(causeOf(error));
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  const dialog = openDialog(title, form);
  return dialog;
}
