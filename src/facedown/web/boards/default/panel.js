// A panel of values, dice or cards: a heading, and rows of items that may each have a label.

import { back, cardName, face, plainFace, rankName, SUITS } from "../../cards/cards.js";
import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { die } from "./die.js";

/** @import {Panel} from "../../api-docs/schemas.js" */

const MANY_PIECES = 4;
const LONG_TEXT = 14;

export function createPanel() {
  const element = html("section");
  /** @type {Panel | undefined} */
  let shown;

  /**
   * @param {Panel} panel
   * @param {boolean} isNextStep
   */
  function draw(panel, isNextStep) {
    if (JSON.stringify(panel) === JSON.stringify(shown)) return;
    const rows = panel.rows.map(({ label, items }, y) => {
      const drawn = items.map((item, x) => {
        const isNew = isNextStep && item !== shown?.rows[y]?.items[x];
        const classes = `${isNew ? "new" : ""} ${(item?.length ?? 0) > LONG_TEXT ? "long" : ""}`;
        return html("li", { class: classes }, drawItem(panel.kind, item));
      });
      const list = html("ul", { "aria-label": label || panel.label }, ...drawn);
      const name = label && html("bdi", {}, label);
      return html("div", { class: "row" }, name, items.length ? list : none());
    });
    const count = panel.rows.flatMap(({ items }) => items).length;
    const body = html("div", { class: "part-rows" }, ...(rows.length ? rows : [none()]));
    element.className = `part ${panel.kind} ${count > MANY_PIECES ? "many" : ""}`;
    element.replaceChildren(html("h2", {}, panel.label), body);
    // A long list shows its end, and the keyboard can scroll it.
    if (panel.kind === "list" && body.scrollHeight > body.clientHeight) {
      body.tabIndex = 0;
      body.scrollTop = body.scrollHeight;
    }
    shown = panel;
  }

  return { element, draw };
}

function none() {
  return html("p", { class: "none" }, _("empty"));
}

/**
 * @param {Panel["kind"]} kind
 * @param {string | null} item
 */
function drawItem(kind, item) {
  if (kind === "dice") return picture(item ?? _("Hidden"), die(item));
  if (kind !== "cards") return item ?? "–";
  if (item === null) return picture(_("Hidden"), back());
  const [, rank, sign] = /^(10|[2-9AJQK])([♠♥♣♦])$/.exec(item) ?? [];
  if (!sign) return picture(rankName(item), plainFace(item));
  const card = SUITS["♠♥♣♦".indexOf(sign)] + rank.replace("A", "1");
  return picture(cardName(card), face(card));
}

/**
 * @param {string} label
 * @param {Element} drawing
 */
function picture(label, drawing) {
  return html("span", { role: "img", "aria-label": label }, drawing);
}
