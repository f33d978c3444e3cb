// DOM helpers. Strings become text nodes and never markup, which prevents script injection.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Creates an HTML element. A function attribute is a listener, and `--name` is a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Element
 * @param {Element} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  return element;
}

/**
 * Sets ARIA states as attributes, because Firefox before 119 lacks properties like `ariaLabel`.
 * @param {Element} element
 * @param {Record<string, string | number | boolean | null>} states Null removes one.
 */
export function setAria(element, states) {
  for (const [name, value] of Object.entries(states)) {
    if (value === null) element.removeAttribute(`aria-${name}`);
    else element.setAttribute(`aria-${name}`, String(value));
  }
}

/** @param {Element} control */
export function isDisabled(control) {
  return control.getAttribute("aria-disabled") === "true";
}

/** @param {Element} element */
export function isRendered(element) {
  // The content of a closed <details> may still have client rectangles.
  const isFolded = element.closest("details:not([open]) > :not(summary)") !== null;
  return !isFolded && element.getClientRects().length > 0;
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Plays an animation to its end, unless the reader has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} timing
 */
export async function animate(element, frames, timing) {
  if (prefersReducedMotion() || document.hidden) return;
  // Removing the element cancels its animation, which is not an error.
  await element.animate(frames, timing).finished.catch(() => {});
}
