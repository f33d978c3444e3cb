// A student's part of the home screen: their classes' live events, votes and open assignments.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf } from "../../../lib/api.js";
import { tokenFor } from "../../../lib/identity.js";
import { button, linkButton } from "../../../shell/controls.js";
import { loadStyles } from "../frame.js";
import { voteLink } from "../votes/link.js";
import { isReviewing, studentCard } from "./cards.js";
import { keepDrawn } from "./refresh.js";

/** @import {Game} from "../../../lib/games.js" */
/** @typedef {import("../../../api-docs/schemas.js").OwnWork} OwnWork */
/** @typedef {import("../../../api-docs/schemas.js").ClassWork} ClassWork */

/**
 * @param {HTMLElement} main The home screen.
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
export async function addClassWork(main, games, signal) {
  const sections = html("div", { class: "class-work", tabindex: -1 });
  // On a phone the games are several screens long, so these lead past them.
  const shortcuts = html("div", { class: "class-shortcuts" });

  function jump() {
    sections.focus({ preventScroll: true });
    sections.scrollIntoView();
  }

  try {
    const [token] = await Promise.all([tokenFor(), loadStyles("assignments/assignments.css")]);
    /** @param {OwnWork} work */
    const draw = ({ classes }) => {
      sections.replaceChildren(...classes.map((each) => classSection(each, games, token)));
      shortcuts.replaceChildren(...classes.flatMap((each) => liveLinks(each, "shortcut")));
      const open = classes.flatMap(({ assignments }) => assignments);
      const count = open.filter(({ progress }) => progress?.count !== progress?.needed).length;
      const label = _("Assignments to do: {count}", { count });
      if (count) shortcuts.append(button("pencil", label, { id: "to-do", onclick: jump }));
    };
    await keepDrawn({ path: "/assignments", token, signal }, draw, ({ classes }) =>
      classes.some(({ assignments }) => assignments.some(({ progress }) => isReviewing(progress))),
    );
  } catch (error) {
    sections.append(html("p", { class: "refusal", role: "alert" }, causeOf(error)));
  }
  main.querySelector(".game-list")?.after(sections);
  main.querySelector(".link-panel")?.append(shortcuts);
}

/**
 * @param {ClassWork} work
 * @param {Game[]} games
 * @param {string} token
 */
function classSection(work, games, token) {
  const { id, name, time_zone: zone, assignments } = work;
  const path = `/classes/${id}`;
  const cards = assignments.map((each) => studentCard(each, { games, path, token, zone }));
  const all = { id: `all-${id}`, href: `${path}/assignments`, class: "quiet" };
  return html(
    "section",
    { "aria-label": name },
    html(
      "div",
      { class: "toolbar" },
      html("h2", {}, html("bdi", {}, name)),
      ...liveLinks(work, "event"),
      linkButton("forward", _("All assignments"), all),
    ),
    html("div", { class: "assignments" }, ...cards),
  );
}

/**
 * @param {ClassWork} work
 * @param {string} place Makes the links' ids unique.
 */
function liveLinks({ id, event, is_voting: isVoting }, place) {
  const link = { id: `${place}-${id}`, href: `/classes/${id}/events/${event}`, class: "primary" };
  return [
    ...(isVoting ? [voteLink(`/classes/${id}`, `${place}-vote-${id}`)] : []),
    ...(event ? [linkButton("cup", _("Join the live event"), link)] : []),
  ];
}
