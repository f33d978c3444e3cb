// Translation (gettext) and other language rules. The catalogue comes from the server.

/** @typedef {Record<string, string | number>} Facts */

let language = "en";
let numbers = numberFormat();
/** @type {Record<string, string | Record<string, string>>} A plural has a text for each category. */
let messages = {};

/** @param {{language: string, messages: typeof messages}} catalogue */
export function useCatalogue(catalogue) {
  ({ language, messages } = catalogue);
  numbers = numberFormat();
  document.documentElement.lang = language;
}

function numberFormat() {
  // @ts-expect-error A browser of 2022 that lacks "min2" takes it for true, and writes 1,000.
  return new Intl.NumberFormat(language, { useGrouping: "min2" });
}

export function currentLanguage() {
  return language;
}

/**
 * @param {string} message
 * @param {Facts} [facts] The values of its `{placeholders}`.
 */
export function _(message, facts = {}) {
  const found = messages[message];
  return format(typeof found === "string" ? found : message, facts);
}

/**
 * For English that has two meanings.
 * @param {string} context Tells translators which this is.
 * @param {string} message
 * @param {Facts} [facts]
 */
export function pgettext(context, message, facts = {}) {
  const found = messages[`${context}\u0004${message}`];
  return format(typeof found === "string" ? found : message, facts);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Also the value of `{count}`.
 * @param {Facts} [facts]
 */
export function ngettext(one, many, count, facts = {}) {
  const forms = messages[one];
  const category = new Intl.PluralRules(language).select(count);
  const found = typeof forms === "object" ? forms[category] : undefined;
  return format(found ?? (count === 1 ? one : many), { count, ...facts });
}

/**
 * @param {string} text
 * @param {Facts} facts
 */
function format(text, facts) {
  return text.replace(/\{(\w+)\}/g, (whole, name) => {
    const fact = facts[name] ?? whole;
    return typeof fact === "number" ? numbers.format(fact) : fact;
  });
}

const WRITTEN_WITHOUT_SPACES = ["ja", "zh"];

/** @param {string[]} sentences */
export function joinSentences(sentences) {
  return sentences.join(WRITTEN_WITHOUT_SPACES.includes(language) ? "" : " ");
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} [type] All of them, or any one.
 */
export function joinList(items, type = "conjunction") {
  return new Intl.ListFormat(language, { type }).format(items);
}

/**
 * Removes the key from a prompt such as "Draw a card (d)" on a touch screen.
 * @param {string} prompt
 */
export function forThisDevice(prompt) {
  return matchMedia("(any-hover: none)").matches ? prompt.replace(/ ?[(（]\p{L}[)）]/gu, "") : prompt;
}
