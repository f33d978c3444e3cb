// How to begin: a starter in each language, and the commands that try it at home.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { recall, remember } from "../../../lib/storage.js";
import { radioField } from "../../home/fields.js";
import { downloadButton } from "../frame.js";
import { listing, MOVE_SECONDS } from "./parts.js";

/** @import {Assignment, Game, StudentBots} from "../../../api-docs/schemas.js" */

const KEY = "bot-language";

/**
 * It is open until the first upload.
 * @param {StudentBots} reply
 * @param {import("./parts.js").BotContext} context
 */
export function starterPanel({ assignment, support, versions }, context) {
  const { address, token, games } = context;
  const { languages } = support;
  const game = games.find(({ name }) => name === assignment.game);
  const choices = languages.map(({ name, title }) => ({ name, label: title }));
  const choice = radioField("language", _("Programming language"), choices);
  const steps = html("div");
  const refusal = html("p", { class: "refusal", role: "alert" });
  const named = (/** @type {unknown} */ wanted) => languages.find(({ name }) => name === wanted);

  function draw() {
    const { name, starter, missing } = named(choice.read()) ?? languages[0];
    const file = { path: `${address}/starters/${name}`, token, name: starter };
    const list = html(
      "ol",
      {},
      html(
        "li",
        {},
        html("p", {}, _("Take the starter. It is a whole bot, which plays legal moves.")),
        downloadButton(_("Download {file}", { file: starter }), file, refusal),
      ),
      html(
        "li",
        {},
        _("Find the word {word} in it, and choose better moves there.", { word: "IMPROVE" }),
      ),
      game && lastStep(game, assignment, starter),
    );
    steps.replaceChildren(missing ? html("p", { class: "caution" }, missing) : "", list);
  }

  choice.write((named(recall(KEY, "")) ?? languages[0]).name);
  choice.element.addEventListener("change", () => {
    remember(KEY, choice.read());
    draw();
  });
  draw();
  return html(
    "details",
    { class: "panel starting", open: !versions.length },
    html("summary", {}, html("h3", {}, _("How to begin"))),
    html("form", { class: "setup" }, choice.element),
    steps,
    refusal,
  );
}

/**
 * @param {Game} game
 * @param {Assignment} assignment
 * @param {string} bot Its file's name.
 */
function lastStep(game, assignment, bot) {
  const { name, file, default_agent: opponent } = game;
  const flags = flagsFor(game, assignment);
  const commands = [
    ["check-bot", file ?? name, bot, ...flags],
    ["match", file ?? name, bot, opponent, "--out", "feedback", ...flags],
  ].map((words) => html("span", {}, ["facedown", ...words.map(quoted)].join(" ")));
  return html(
    "li",
    {},
    html("p", {}, _("Upload it here. If you have installed Facedown, you can try it first:")),
    listing(_("Commands"), ...commands),
    file && html("p", {}, _("For that, ask your teacher for the game's file, {file}.", { file })),
  );
}

/**
 * The flags that give a command the assignment's rules and clock. A teacher's list stays secret.
 * @param {Game} game
 * @param {Assignment} assignment
 */
function flagsFor(game, { preset, options, task }) {
  const usual = game.presets.find(({ name }) => name === preset)?.options ?? {};
  const changed = game.options
    .filter(({ name, kind }) => kind !== "sheet" && name !== "preset" && name in options)
    .filter(({ name, default: plain }) => String(options[name]) !== String(usual[name] ?? plain))
    .map(({ name }) => `${name}=${options[name]}`);
  const named = Object.keys(usual).length ? [`preset=${preset}`] : [];
  const clock = task.move_seconds === MOVE_SECONDS ? [] : ["--move-time", `${task.move_seconds}`];
  return [...[...named, ...changed].flatMap((setting) => ["-o", setting]), ...clock];
}

/**
 * Double quotes are the only kind that every shell knows, those of Windows included.
 * @param {string} word
 */
function quoted(word) {
  return /^[\p{L}\p{N}_.,=-]+$/u.test(word) ? word : `"${word.replace(/["$`\\]/g, "\\$&")}"`;
}
