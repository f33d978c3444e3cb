// The kinds of assignment: how each is described, and its part of the teacher's form.
// The server's half of each is in classroom/assignments/kinds.py.

import { isLevelName, levelName } from "../../../coach/levels.js";
import { html } from "../../../dom.js";
import { _, joinSentences, ngettext } from "../../../language.js";
import { causeOf, post } from "../../../lib/api.js";
import { switchField, textField } from "../../home/fields.js";
import { botFields } from "../homework/task-fields.js";
import { puzzleFields } from "../puzzles/fields.js";
import { lossText } from "./words.js";

/** @typedef {import("../../../api-docs/schemas.js").Assignment} Assignment */

/**
 * @typedef {object} Context
 * @property {string} path The class's.
 * @property {string} token
 * @property {import("../../../lib/games.js").Game[]} games
 * @property {boolean} [onlyGuests] Whether the class has students, and none with an account.
 */

/**
 * @typedef {object} Fields
 * @property {HTMLElement} element
 * @property {() => object | Promise<object>} read The task's own keys.
 * @property {(rules: {game: string}) => Promise<void>} [follow] Called with each choice of game and rules.
 */

/**
 * @typedef {object} Kind
 * @property {string} label
 * @property {(task: any, percent: boolean) => string} goal
 * @property {(context: Context) => Fields} [fields] The form offers only the kinds that have them.
 * @property {(context: Context, assignment: Assignment) => Fields} [changeable] The fields of what
 *   can still be changed once it is set.
 * @property {boolean} [needsCoach]
 * @property {boolean} [isProgram] Students upload it.
 * @property {boolean} [hasPuzzles]
 * @property {boolean} [isShared] Everyone has one attempt, from the same seat.
 */

/** @returns {Record<string, Kind>} */
export function kinds() {
  return {
    beat: {
      label: _("Beat a level"),
      goal({ opponent }) {
        const name = levelName(opponent);
        const hasStronger = isLevelName(name) && opponent !== "expert";
        if (hasStronger) return _("Beat {name} or a stronger level.", { name });
        return _("Beat {name}.", { name });
      },
      fields: () => ({ element: html("div", { hidden: true }), read: () => ({}) }),
    },
    loss: {
      label: _("Play with a low loss"),
      goal: ({ games, loss }, percent) =>
        ngettext(
          "Play {count} game to the end with a loss a move of at most {loss}.",
          "Play {count} games to the end, each with a loss a move of at most {loss}.",
          games,
          { loss: lossText(loss, percent) },
        ),
      fields: lossFields,
      needsCoach: true,
    },
    deal: {
      label: _("Play a shared deal, code or fleet"),
      goal: ({ opponent }) =>
        _(
          "Play one game against {name}, with the same luck as your classmates. You have one attempt.",
          { name: levelName(opponent) },
        ),
      fields: dealFields,
      isShared: true,
    },
    puzzles: {
      label: _("Solve puzzles"),
      goal: ({ count }) =>
        ngettext(
          "Solve {count} puzzle. Your first attempt counts.",
          "Solve {count} puzzles. Your first attempt at each counts.",
          count,
        ),
      fields: puzzleFields,
      hasPuzzles: true,
    },
    position: {
      label: _("Find the best move"),
      goal: () => _("Find the best move in a position from a game. Your first attempt counts."),
      hasPuzzles: true,
    },
    bot: {
      label: _("Write a bot"),
      goal: () => _("Write a program that plays this game, and upload it."),
      fields: botFields,
      changeable: botFields,
      isProgram: true,
    },
  };
}

/** @param {Assignment} assignment */
export function kindOf({ task }) {
  return kinds()[String(task.kind)];
}

/**
 * Whether students play games for it, and so have an opponent, a seat and perhaps hints.
 * @param {Kind} kind
 */
export function isPlayed({ isProgram, hasPuzzles }) {
  return !isProgram && !hasPuzzles;
}

/** @param {Context} context */
function lossFields({ path, token }) {
  const number = { type: "number", required: true };
  const games = textField(_("Games"), { ...number, name: "games", min: 1, max: 100, value: 3 });
  const loss = textField(_("Highest loss a move"), { ...number, name: "loss", min: 0, step: "any" });
  const unit = html("small");
  const note = html("p", { class: "note", role: "status" });
  loss.element.firstElementChild?.append(unit);
  let [suggestion, asked, game] = ["", "", ""];
  /** @type {Promise<import("../../../api-docs/schemas.js").LossScale>} */
  let answer;

  /** @param {{game: string}} rules */
  async function follow(rules) {
    const question = JSON.stringify(rules);
    if (question === asked) return;
    // What the teacher has typed stays, unless it was for another game and so in another unit.
    if (rules.game !== game) loss.write("");
    [asked, game, answer] = [question, rules.game, post(`${path}/loss-scale`, token, rules)];
    const scale = await answer.catch(causeOf);
    if (question !== asked) return;
    if (typeof scale === "string") {
      asked = ""; // So that the next click asks again.
      return note.replaceChildren(scale);
    }
    const isUntouched = ["", suggestion].includes(loss.read());
    suggestion = String(Number((scale.suggested * (scale.percent ? 100 : 1)).toPrecision(3)));
    if (isUntouched) loss.write(suggestion);
    unit.textContent = scale.percent ? "%" : "";
    note.textContent = joinSentences([
      _("A move's loss is how far it falls short of the best move, so luck plays no part."),
      _("It is measured in: {unit}.", { unit: scale.unit }),
      _("Perfect play loses 0, and a move that loses less than {loss} is graded good.", {
        loss: lossText(scale.suggested, scale.percent),
      }),
    ]);
  }

  async function read() {
    const { percent } = await answer;
    return { games: Number(games.read()), loss: Number(loss.read()) / (percent ? 100 : 1) };
  }

  const element = html("div", { class: "options" }, games.element, loss.element, note);
  return { element, read, follow };
}

/** @param {Context} context */
function dealFields({ onlyGuests }) {
  const guests = switchField("guests", _("Guests who are in the class now may play"));
  guests.write(onlyGuests);
  const note = joinSentences([
    _("Each student has one attempt. Secrets, replays and reviews open at the deadline."),
    _("A student could use a guest to see the deal first, so a guest who joins later never may."),
  ]);
  return {
    element: html("div", { class: "options" }, guests.element, html("p", { class: "note" }, note)),
    read: () => ({ guests: guests.read() }),
  };
}
