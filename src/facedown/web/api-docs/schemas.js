// JSON schemas, as a person reads them: a type in a few words, and a table of an object's keys.

import { html } from "../dom.js";
import { _ } from "../language.js";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {Schema[]} [prefixItems]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {string[]} [required]
 * @property {unknown[]} [enum]
 * @property {unknown} [const]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 */
/** @typedef {{name: string, schema: Schema, required?: boolean, description?: string}} Field */
/** @typedef {(Node | string)[]} Words */

/** @param {Schema} schema */
export function nameOf(schema) {
  return schema.$ref?.split("/").at(-1);
}

/**
 * In TypeScript's notation, with a link for each named schema.
 * @param {Schema} schema
 * @returns {Words}
 */
export function typeOf(schema) {
  const { anyOf, items, prefixItems, additionalProperties: values, minimum, maximum } = schema;
  const name = nameOf(schema);
  const choices = "const" in schema ? [schema.const] : schema.enum;
  if (name) return [html("a", { href: `#schema-${name}` }, name)];
  if (choices) return [choices.map((choice) => JSON.stringify(choice)).join(" | ")];
  if (anyOf) return joined(anyOf, " | ");
  if (prefixItems) return ["[", ...joined(prefixItems, ", "), "]"];
  if (items) return items.anyOf ? ["(", ...typeOf(items), ")[]"] : [...typeOf(items), "[]"];
  if (typeof values === "object") return ["{string: ", ...typeOf(values), "}"];
  const bounded = minimum !== undefined || maximum !== undefined;
  const detail = bounded ? `${minimum ?? ""}…${maximum ?? ""}` : schema.format;
  return [schema.type ?? "any", detail ? ` (${detail})` : ""];
}

/**
 * @param {Schema} schema
 * @returns {Field[]}
 */
export function fieldsOf({ properties = {}, required = [] }) {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
  }));
}

/** @param {Field[]} fields */
export function fieldList(fields) {
  return html("dl", { class: "fields" }, ...fields.map(field));
}

/**
 * Text in which `backticks` mark code.
 * @param {string} text
 */
export function prose(text) {
  const parts = text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));
  return html("p", {}, ...parts);
}

/** @param {string} text From the OpenAPI description, which is in English for everybody. */
export function described(text) {
  return Object.assign(prose(text), { lang: "en" });
}

/** @param {Field} field */
function field({ name, schema, required, description = schema.description }) {
  const need =
    "default" in schema
      ? _("by default {value}", { value: JSON.stringify(schema.default) })
      : _("optional");
  return html(
    "div",
    {},
    html("dt", {}, html("code", {}, name)),
    html(
      "dd",
      {},
      html("code", { class: "type" }, ...typeOf(schema)),
      !required && html("small", {}, need),
      description && described(description),
    ),
  );
}

/**
 * @param {Schema[]} schemas
 * @param {string} between
 */
function joined(schemas, between) {
  return schemas.flatMap((schema, at) => (at ? [between, ...typeOf(schema)] : typeOf(schema)));
}
