// The home screen's links to the daily challenge and the puzzles, with what is waiting there.

import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { causeOf } from "../../lib/api.js";
import { ownHolder } from "../../lib/identity.js";
import { linkButton } from "../../shell/controls.js";
import { readToday, streakText } from "../daily/today.js";
import { watchDue } from "../puzzles/due.js";

/** @param {AbortSignal} signal */
export function practicePanel(signal) {
  const [streak, due] = [html("small"), html("small")];
  const daily = linkButton("sun", "", { href: "/daily" });
  const puzzles = linkButton("bulb", "", { href: "/puzzles" });
  daily.append(html("span", {}, _("Daily challenge"), " ", streak));
  puzzles.append(html("span", {}, _("Puzzles"), " ", due));

  // The links work without their counts, so a refusal is not shown.
  readToday().then((today) => {
    if (today?.streak) streak.textContent = streakText(today.streak);
  }, causeOf);
  const holder = ownHolder();
  if (holder) {
    watchDue(holder.token, signal, ({ due: count }) => {
      const words = ngettext("{count} mistake is due.", "{count} mistakes are due.", count);
      due.textContent = count ? words : "";
    });
  }

  const blurb = _("Play today's games on the same luck as everyone, or find the best move.");
  return html("div", { class: "practice panel" }, html("p", {}, blurb), daily, puzzles);
}
