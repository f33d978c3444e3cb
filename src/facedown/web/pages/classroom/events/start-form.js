// The form with which a teacher starts an event.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, post } from "../../../lib/api.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { go } from "../../../shell/router.js";
import { defaultChoices } from "../../home/choices.js";
import { radioField, textField } from "../../home/fields.js";
import { clockLabel } from "../../online/terms.js";
import { gamePicker, levelField } from "../assignments/game-picker.js";
import { nicknamesField, setNicknames, wantsNicknames, watchNicknames } from "../projector/nicknames.js";
import { kindLabel, kindRules } from "./words.js";

/** @import {Game} from "../../../lib/games.js" */
/** @import {LoadedClass} from "../frame.js" */

const KINDS = /** @type {const} */ (["pairs", "shared"]);
const [USUAL_MINUTES, MOST_MINUTES] = [15, 240];
const CLOCKS = [15, 30, 60, 120, 300];

/**
 * @param {LoadedClass} loaded
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export function startForm({ path, token }, games, signal) {
  let level = levelField(games[0], _("The computer's level"));
  const picker = gamePicker(games, (game) => {
    const old = level.element;
    level = levelField(game, _("The computer's level"));
    old.replaceWith(level.element);
    suitRules();
  });

  const kinds = KINDS.map((name) => ({ name, label: kindLabel(name) }));
  const kind = radioField("kind", _("Kind of event"), kinds);
  const rules = html("p", { class: "note" }, kindRules("pairs"));
  const readKind = () => (kind.read() === "shared" ? "shared" : "pairs");
  kind.write("pairs");
  kind.element.addEventListener("change", () => {
    rules.textContent = kindRules(readKind());
    suitRules();
  });

  /** Pairs get rules under which both do the same, if the game has such, as a race is. */
  function suitRules() {
    const game = picker.game();
    const even = game.roles.find(({ seats }) => seats[0] === seats[1])?.options;
    if (!even) return;
    const usual = defaultChoices(game).options;
    const undone = Object.fromEntries(Object.keys(even).map((name) => [name, usual[name]]));
    picker.amend(readKind() === "pairs" ? even : undone);
  }

  const limits = { name: "minutes", type: "number", min: 1, max: MOST_MINUTES, required: true };
  const minutes = textField(_("Length in minutes"), limits);
  minutes.write(USUAL_MINUTES);
  const clock = html(
    "select",
    { name: "clock" },
    html("option", { value: "" }, _("To suit the game")),
    ...CLOCKS.map((seconds) => html("option", { value: seconds }, clockLabel(seconds))),
  );

  const nicknames = nicknamesField(setNicknames);
  const showWish = () => (nicknames.box.checked = wantsNicknames());
  watchNicknames(showWish, signal);
  showWish();

  const refusal = html("p", { class: "refusal", role: "alert" });
  const start = oneAtATime(async () => {
    refusal.textContent = "";
    try {
      const { id } = await post(`${path}/events`, token, {
        ...picker.read(),
        kind: readKind(),
        minutes: Number(minutes.read()),
        agent: level.read(),
        clock: Number(clock.value) || null,
        nicknames: nicknames.box.checked,
      });
      if (!signal.aborted) go(`${path}/events/${id}`, { replace: true });
    } catch (error) {
      refusal.textContent = picker.blame(causeOf(error));
    }
  });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    start();
  }

  return html(
    "form",
    { class: "setup start-event", onsubmit },
    html("div", { class: "seating" }, picker.element, level.element),
    html(
      "div",
      { class: "seating" },
      html("div", {}, kind.element, rules),
      html(
        "div",
        { class: "options" },
        minutes.element,
        html("label", { class: "field" }, html("span", {}, _("Clock")), clock),
        nicknames.element,
      ),
      refusal,
      button("play", _("Start the event"), { type: "submit", class: "primary" }),
    ),
  );
}
