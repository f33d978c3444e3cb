// The page for bot writers, drawn from the server's own OpenAPI description.

import { html } from "../dom.js";
import { _, pgettext } from "../language.js";
import { languageSwitch, startLanguage } from "../shell/language-switch.js";
import { mainElement, masthead, setTitle } from "../shell/masthead.js";
import { routeCard, socketCards } from "./routes.js";
import { described, fieldList, fieldsOf, prose, typeOf } from "./schemas.js";

/** @import {Operation} from "./routes.js" */
/** @import {Schema} from "./schemas.js" */
/**
 * @typedef {object} Description
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{schemas: Record<string, Schema>}} components
 */
/** @typedef {{id: string, title: string, cards: HTMLElement[]}} Chapter */

const DESCRIPTION = "/openapi.json";
const FIRST_TAGS = ["players", "tables"]; // All that a bot needs.

await startLanguage();
await drawPage();
// The browser looked for the link's target before it was drawn.
document.getElementById(location.hash.slice(1))?.scrollIntoView();

async function drawPage() {
  setTitle(_("HTTP API"));
  const main = Object.assign(mainElement(), { className: "api-docs" });
  document.body.replaceChildren(masthead("/", languageSwitch(drawPage)), main);
  const cause = _("The server does not answer. Is it still running?");
  await fetch(DESCRIPTION)
    .then((reply) => reply.json())
    .then(
      (description) => show(main, description),
      () => main.append(html("p", { class: "refusal", role: "alert" }, cause)),
    );
}

/**
 * @param {HTMLElement} main
 * @param {Description} description
 */
function show(main, description) {
  const chapters = chaptersOf(description);
  const links = chapters.map(({ id, title }) => html("a", { href: `#${id}` }, title));
  const sections = chapters.map(({ id, title, cards }) =>
    html("section", { id }, html("h2", {}, title), ...cards),
  );
  main.append(
    html("nav", { "aria-label": _("Contents") }, ...links),
    html("div", {}, introduction(), ...sections),
  );
}

function introduction() {
  const names = { route: "`POST /api/guests`", header: "`Authorization: Bearer TOKEN`" };
  return html(
    "header",
    {},
    html("h1", {}, _("HTTP API")),
    prose(_("Get a token from {route}, and send it in the header {header}.", names)),
    html("p", {}, html("a", { href: DESCRIPTION }, _("The OpenAPI description, for programs"))),
  );
}

/**
 * @param {Description} description
 * @returns {Chapter[]}
 */
function chaptersOf({ paths, components: { schemas } }) {
  /** @type {Map<string, HTMLElement[]>} */
  const tagged = new Map(FIRST_TAGS.map((tag) => [tag, []]));
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const tag = operation.tags?.[0] ?? "api";
      const card = routeCard({ ...operation, method, path }, schemas);
      tagged.set(tag, [...(tagged.get(tag) ?? []), card]);
    }
  }
  return [
    ...[...tagged].map(([tag, cards]) => ({ id: `tag-${tag}`, title: titleOf(tag), cards })),
    { id: "sockets", title: _("Sockets"), cards: socketCards() },
    { id: "schemas", title: _("Schemas"), cards: Object.entries(schemas).map(schemaCard) },
  ];
}

/** @param {string} tag */
function titleOf(tag) {
  const titles = new Map([
    ["players", _("Players")],
    ["tables", pgettext("where games are played", "Tables")],
    ["games", pgettext("kinds of game", "Games")],
    ["lobby", _("Lobby")],
    ["replays", _("Replays")],
    ["automata", _("Automata")],
    ["coach", _("Coach")],
    ["hosting", _("Hosting")],
  ]);
  return titles.get(tag) ?? tag;
}

/** @param {[string, Schema]} named */
function schemaCard([name, schema]) {
  return html(
    "article",
    { class: "panel", id: `schema-${name}` },
    html("h3", {}, html("code", {}, name)),
    schema.description && described(schema.description),
    schema.properties ? fieldList(fieldsOf(schema)) : html("code", {}, ...typeOf(schema)),
  );
}
