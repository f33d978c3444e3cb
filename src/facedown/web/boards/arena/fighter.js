// One fighter's corner of the ring: portrait, life, skills and penalties.

import { animate, html, setAria } from "../../dom.js";
import { _, ngettext, pgettext } from "../../language.js";
import { icon } from "./icons.js";
import { wordsFor } from "./strategies.js";
import { face, MOST_COINS_DRAWN, titleOf } from "./view.js";

/** @typedef {import("./view.js").Fighter} Fighter */
/** @typedef {import("./view.js").View} View */

const SHAKE = [0, -9, 8, -5, 3, 0].map((x) => ({ translate: `${x}px 0` }));
const SWELL = [1, 1.07, 1].map((scale) => ({ scale }));
const STAGGER = [0, -6, 5, 0].map((angle) => ({ rotate: `${angle}deg` }));

/** @param {0 | 1} seat */
export function corner(seat) {
  let picture = face(null);
  /** @type {string | undefined} */
  let pictured;
  const stamp = html("span", { class: "arena-stamp" });
  const own = html("span", { class: "arena-own" });
  const choice = html("span", { class: "arena-choice" });
  const portrait = html("div", { class: "arena-portrait" }, picture, stamp, own, choice);
  const name = html("h2", { class: "arena-name" });
  const standing = html("p", { class: "arena-standing" });
  const amount = html("span", { class: "arena-life-amount" });
  const bar = html("span", { class: "arena-bar" }, html("span"));
  const life = html("div", { class: "arena-life", role: "meter" }, icon("life"), bar, amount);
  const skills = html("div", { class: "arena-skills" });
  const penalty = html("p", { class: "arena-penalty" });
  const vitals = html("div", { class: "arena-vitals" }, life, skills, penalty);
  const element = html(
    "div",
    { class: "arena-corner", "data-seat": seat },
    // The heading comes first, so that a screen reader says whom "You" and "Beaten" refer to.
    html("div", { class: "arena-title" }, name, standing),
    portrait,
    vitals,
  );

  /**
   * @param {View} view
   * @param {Fighter | null} fighter Null until the first adversary is called.
   */
  function draw(view, fighter) {
    if (pictured !== fighter?.name) {
      pictured = fighter?.name;
      const next = face(fighter && { ...view.looks[fighter.name], name: fighter.name });
      picture.replaceWith(next);
      picture = next;
    }
    const fallen = fighter?.life === 0;
    element.toggleAttribute("data-fallen", fallen);
    stamp.hidden = !fallen;
    stamp.textContent = _("Beaten");
    vitals.hidden = !fighter;
    name.textContent = fighter ? titleOf(view, fighter) : _("Who will it be?");
    standing.textContent = fighter ? standingOf(view, fighter, seat) : "";
    if (!fighter) return;

    const share = fighter.life / fighter.max_life;
    life.style.setProperty("--share", String(share));
    life.dataset.state = share > 0.5 ? "well" : share > 0.25 ? "hurt" : "dying";
    amount.textContent = `${fighter.life}/${fighter.max_life}`;
    setAria(life, {
      label: _("Life of {name}", { name: titleOf(view, fighter) }),
      valuemax: fighter.max_life,
      valuenow: fighter.life,
      valuetext: amount.textContent,
    });

    skills.replaceChildren(
      skill("attack", pgettext("skill", "Attack"), fighter.attack, fighter.max_attack),
      skill("defend", _("Defence"), fighter.defence, fighter.max_defence),
    );
    const lowered = fighter.attack < fighter.max_attack || fighter.defence < fighter.max_defence;
    penalty.textContent =
      lowered && view.phase === "fight"
        ? _("Weak until round {round}", { round: view.penalties_end })
        : "";
  }

  /** @param {import("./view.js").Deed} deed */
  async function react({ effect, change }) {
    if (change === 0) return;
    const frames = effect === "healed" ? SWELL : effect === "penalised" ? STAGGER : SHAKE;
    await animate(portrait, frames, { duration: 420, easing: "ease-out" });
  }

  /** @param {import("./view.js").Table} table */
  function markFor({ seat: viewer, view, replay }) {
    element.toggleAttribute("data-own", viewer === seat);
    own.hidden = viewer !== seat;
    own.textContent = _("You");
    // In play, the strategy buttons show the choice.
    const chosen = replay && (view.choices?.[seat] ?? (viewer === seat && view.chosen));
    choice.hidden = !chosen;
    if (chosen) choice.textContent = _("Chose {strategy}", { strategy: wordsFor(chosen).label });
  }

  function enter() {
    const frames = { opacity: 0, translate: "40px 0", offset: 0 };
    return animate(portrait, [frames], { duration: 450, easing: "ease-out" });
  }

  return { element, draw, markFor, react, enter };
}

/**
 * @param {View} view
 * @param {Fighter} fighter
 * @param {0 | 1} seat
 */
function standingOf(view, { level, points }, seat) {
  const { next_level: next, reward } = view;
  if (seat === 1) {
    return reward === null
      ? _("Level {level}", { level })
      : _("Level {level} · prize {reward}", { level, reward });
  }
  // One victory can earn the points for two levels, and the second then has to wait.
  return points < next
    ? _("Level {level} · {points}/{next} points", { level, points, next })
    : ngettext("Level {level} · {count} point", "Level {level} · {count} points", points, { level });
}

/**
 * Shows a skill as one pip for each coin. Coins lost to a penalty are hollow.
 * @param {"attack" | "defend"} picture
 * @param {string} label
 * @param {number} value
 * @param {number} full
 */
function skill(picture, label, value, full) {
  const length = full > MOST_COINS_DRAWN ? 0 : full;
  const pips = Array.from({ length }, (_unused, n) => html("i", { "data-lost": n >= value }));
  return html(
    "p",
    { class: "arena-skill", "data-lowered": value < full },
    icon(picture),
    html("span", {}, label),
    html("span", { class: "arena-pips", "aria-hidden": true }, ...pips),
    html("b", {}, value < full ? `${value}/${full}` : value),
  );
}
