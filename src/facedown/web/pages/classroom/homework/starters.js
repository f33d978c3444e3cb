// How to begin: a starter in each language, and the commands that try it at home.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { recall, remember } from "../../../lib/storage.js";
import { radioField } from "../../home/fields.js";
import { downloadButton } from "../frame.js";
import { listing } from "./parts.js";

const KEY = "bot-language";

/**
 * It is open until the first upload.
 * @param {import("../../../api-docs/schemas.js").StudentBots} reply
 * @param {import("./parts.js").BotContext} context
 */
export function starterPanel({ assignment, support, versions }, context) {
  const { address, token, games } = context;
  const { languages } = support;
  const game = games.find(({ name }) => name === assignment.game);
  const flags = game ? optionFlags(game, assignment) : "";
  const choices = languages.map(({ name, title }) => ({ name, label: title }));
  const choice = radioField("language", _("Programming language"), choices);
  const steps = html("div");
  const refusal = html("p", { class: "refusal", role: "alert" });
  const named = (/** @type {unknown} */ wanted) => languages.find(({ name }) => name === wanted);

  function draw() {
    const { name, starter, missing } = named(choice.read()) ?? languages[0];
    const file = { path: `${address}/starters/${name}`, token, name: starter };
    const commands = [
      `facedown check-bot ${assignment.game} ${starter}${flags}`,
      `facedown match ${assignment.game} ${starter} ${game?.default_agent} --out feedback${flags}`,
    ];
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
      html(
        "li",
        {},
        html("p", {}, _("Upload it here. If you have installed Facedown, you can try it first:")),
        listing(_("Commands"), ...commands.map((command) => html("span", {}, command))),
      ),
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
 * The flags that give a command the assignment's rules. A teacher's own list stays secret.
 * @param {import("../../../lib/games.js").Game} game
 * @param {import("../../../api-docs/schemas.js").Assignment} assignment
 */
function optionFlags(game, { preset, options }) {
  const usual = game.presets.find(({ name }) => name === preset)?.options ?? {};
  const changed = game.options
    .filter(({ name, kind }) => kind !== "sheet" && name !== "preset" && name in options)
    .filter(({ name, default: plain }) => String(options[name]) !== String(usual[name] ?? plain))
    .map(({ name }) => `${name}=${options[name]}`);
  const named = Object.keys(usual).length ? [`preset=${preset}`] : [];
  return [...named, ...changed].map((setting) => ` -o ${setting}`).join("");
}
