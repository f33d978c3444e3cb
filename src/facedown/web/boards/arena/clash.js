// The middle of the ring: the last round's strategies, coins and effects.

import { animate, html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { icon } from "./icons.js";
import { wordsFor } from "./strategies.js";
import { MOST_COINS_DRAWN, titleOf } from "./view.js";

/** @typedef {import("./view.js").Deed} Deed */
/** @typedef {import("./view.js").View} View */

const TURN_OVER = [{ transform: "rotateY(90deg)" }, { transform: "none" }];
const TOSS = [
  { transform: "translateY(0) rotateX(0)", opacity: 0, easing: "ease-out" },
  { transform: "translateY(-34px) rotateX(450deg)", opacity: 1, easing: "ease-in" },
  { transform: "translateY(0) rotateX(720deg)", opacity: 1 },
];
const POP = [{ opacity: 0, scale: 0.6, offset: 0 }];

export function clash() {
  const caption = html("p", { class: "arena-caption" });
  const sides = html("div", { class: "arena-deeds" });
  const banner = html("div", { class: "arena-banner" });
  const element = html("div", { class: "arena-clash" }, caption, sides, banner);

  /** @param {View} view */
  function drawRound(view) {
    const { last } = view;
    element.classList.toggle("played", !!last);
    banner.replaceChildren();
    caption.textContent = last
      ? _("In round {round}", { round: last.round })
      : view.phase === "fight"
        ? _("Both choose in secret")
        : _("The ring is waiting");
    sides.replaceChildren(
      ...(last ? last.deeds.map((deed) => faceUp(view, deed)) : [faceDown(), faceDown()]),
    );
  }

  /** @param {View} view */
  function drawAftermath({ victory, last, adventurer: { level } }) {
    const lines = [];
    if (victory) {
      const { points, raised } = victory;
      lines.push(ngettext("Victory! +{count} point", "Victory! +{count} points", points));
      if (raised === "attack") lines.push(_("Level {level}: attack +1, full life", { level }));
      if (raised === "defence") lines.push(_("Level {level}: defence +1, full life", { level }));
    } else if (last?.recovered) lines.push(_("Penalties have ended"));
    banner.replaceChildren(...lines.map((line) => html("p", {}, victory && icon("star"), line)));
  }

  /**
   * @param {string} selector
   * @param {Keyframe[]} frames
   * @param {(place: number) => KeyframeAnimationOptions} timing
   */
  function animateAll(selector, frames, timing) {
    return [...element.querySelectorAll(selector)].map((part, place) =>
      animate(part, frames, { fill: "backwards", ...timing(place) }),
    );
  }

  /** Resolves as the last coin lands, which is when the effects show. */
  async function reveal() {
    const gap = 240 / element.querySelectorAll(".arena-coin").length;
    animateAll(".arena-heads, .arena-effect", POP, () => ({ delay: 820, duration: 180 }));
    await Promise.all([
      ...animateAll(".arena-card", TURN_OVER, () => ({ duration: 220 })),
      ...animateAll(".arena-coin", TOSS, (place) => ({ delay: 140 + place * gap, duration: 460 })),
    ]);
  }

  function celebrate() {
    const timing = (/** @type {number} */ place) => ({ delay: place * 350, duration: 350 });
    return Promise.all(animateAll(".arena-banner p", POP, timing));
  }

  return { element, drawRound, drawAftermath, reveal, celebrate };
}

function faceDown() {
  const card = html("div", { class: "arena-card", "data-down": true }, icon("star"));
  return html("div", { class: "arena-deed", "aria-hidden": true }, card);
}

/**
 * @param {View} view
 * @param {Deed} deed
 */
function faceUp(view, deed) {
  const { strategy, heads } = deed;
  const effect = deed.change ? deed.effect : "none";
  const length = Math.min(deed.coins, MOST_COINS_DRAWN);
  const lit = Math.round((heads * length) / deed.coins);
  const coins = Array.from({ length }, (_unused, n) =>
    html("span", { class: "arena-coin", "data-heads": n < lit }, n < lit && icon("star")),
  );
  return html(
    "div",
    { class: "arena-deed", role: "group", "aria-label": titleOf(view, deed.fighter) },
    html(
      "div",
      { class: "arena-card", "data-strategy": strategy },
      icon(strategy),
      wordsFor(strategy).label,
    ),
    html("div", { class: "arena-coins", "aria-hidden": true }, ...coins),
    html("p", { class: "arena-heads" }, ngettext("{count} head", "{count} heads", heads)),
    html("p", { class: "arena-effect", "data-effect": effect }, outcome(deed)),
  );
}

/** @param {Deed} deed */
function outcome({ effect, change, lowered }) {
  const facts = { change: Math.abs(change) };
  if (change === 0) return _("Unharmed");
  if (effect === "healed") return _("Healed: life +{change}", facts);
  if (effect === "hurt") return _("Hurt: life −{change}", facts);
  if (effect === "hurt_double") return _("Hurt ×2: life −{change}", facts);
  return lowered === "attack" ? _("Attack −{change}", facts) : _("Defence −{change}", facts);
}
