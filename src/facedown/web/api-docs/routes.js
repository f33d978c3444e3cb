// One card for each route: what it takes, and what it answers.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { described, fieldList, fieldsOf, nameOf, prose, typeOf } from "./schemas.js";

/** @import {Field, Schema} from "./schemas.js" */
/** @typedef {{content?: Record<string, {schema?: Schema}>}} Body */
/**
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string} [summary]
 * @property {string} [description]
 * @property {string[]} [tags]
 * @property {unknown[]} [security]
 * @property {(Field & {in: string})[]} [parameters]
 * @property {Body} [requestBody]
 * @property {Record<string, Body>} responses
 */
/** @typedef {Operation & {method: string, path: string}} Route */

/**
 * @param {Route} route
 * @param {Record<string, Schema>} schemas
 */
export function routeCard(route, schemas) {
  const query = route.parameters?.filter((parameter) => parameter.in === "query") ?? [];
  const body = contents(route.requestBody).flatMap(([kind, schema]) => {
    const fields = fieldsOf(schemas[nameOf(schema) ?? ""] ?? schema);
    return fields.length ? fieldList(fields) : html("p", {}, shape(kind, schema));
  });
  const replies = Object.entries(route.responses).map(([status, reply]) => {
    const shapes = contents(reply).map(([kind, schema]) => shape(kind, schema));
    return html("span", {}, html("b", {}, status), " ", ...shapes);
  });
  return html(
    "article",
    { class: "panel route", id: route.operationId },
    heading(route.method, route.path, Boolean(route.security)),
    described(route.description ?? route.summary ?? ""),
    ...part(_("Query"), query.length ? [fieldList(query)] : []),
    ...part(_("Body"), body),
    ...part(_("Replies"), [html("p", { class: "replies" }, ...replies)]),
  );
}

/** OpenAPI has no way to describe a socket, so these are written here. */
export function socketCards() {
  /** @type {(path: string, ...texts: string[]) => HTMLElement} */
  const card = (path, ...texts) =>
    html("article", { class: "panel" }, heading("ws", path, false), ...texts.map(prose));
  const shapes = {
    hello: '`{"token"}`',
    move: '`{"move", "turn"}`',
    refusal: '`{"status", "detail"}`',
  };
  return [
    card(
      "/api/tables/{id}/ws",
      _("Send {hello} first, and then {move} for each move.", shapes),
      _("The table comes at once, and after every change.", shapes),
      _("A refusal is {refusal}, and the socket stays open.", shapes),
    ),
    card("/api/lobby/ws", _("The lobby comes at once, and after every change. Send nothing.")),
  ];
}

/**
 * @param {string} method
 * @param {string} path
 * @param {boolean} takesToken
 */
function heading(method, path, takesToken) {
  return html(
    "h3",
    {},
    html("span", { class: "method", "data-method": method }, method.toUpperCase()),
    " ",
    html("code", {}, path),
    " ",
    takesToken && html("small", {}, _("with a token")),
  );
}

/**
 * @param {Body} [body]
 * @returns {[string, Schema][]}
 */
function contents(body) {
  return Object.entries(body?.content ?? {}).map(([kind, { schema }]) => [kind, schema ?? {}]);
}

/**
 * @param {string} kind
 * @param {Schema} schema
 */
function shape(kind, schema) {
  return html("code", { class: "type" }, ...(kind === "application/json" ? typeOf(schema) : [kind]));
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
function part(title, content) {
  return content.length ? [html("h4", {}, title), ...content] : [];
}
