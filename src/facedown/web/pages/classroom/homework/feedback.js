// The entry point of /feedback/classes/{class}/bots/{assignment}/versions/{version}.
// A feedback page has inline scripts, which the main page's policy forbids in its frames too. So
// this page has a policy of its own, and a sandbox keeps the frame away from the reader's token.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, Refusal, request } from "../../../lib/api.js";
import { tokenFor } from "../../../lib/identity.js";
import { linkButton } from "../../../shell/controls.js";
import { showErrorPage } from "../../../shell/error-page.js";
import { mainElement, setScreen, setTitle } from "../../../shell/header.js";
import { startLanguage } from "../../../shell/language-switch.js";

const ADDRESS = /^\/feedback((\/classes\/[\w-]+\/bots\/[\w-]+)\/versions\/[\w-]+)$/;

/** @param {HTMLElement} main */
async function show(main) {
  const [, version, assignment] = ADDRESS.exec(location.pathname) ?? [];
  if (!version) throw new Refusal(404, _("There is no such page"));
  const title = _("Feedback");
  const back = linkButton("back", _("Back to the assignment"), {
    href: assignment,
    class: "quiet",
  });
  const bar = html("header", {}, back, html("h1", { class: "visually-hidden" }, title));
  setTitle(title);
  setScreen(main, "feedback-frame");
  main.append(bar, html("p", { role: "status" }, _("Preparing the feedback…")));
  const page = await (await request(`${version}/feedback`, await tokenFor())).blob();
  const href = URL.createObjectURL(page);
  bar.append(linkButton("download", _("Download"), { href, download: "feedback.html" }));
  main.replaceChildren(bar, html("iframe", { sandbox: "allow-scripts", src: href, title }));
}

await startLanguage();
const main = document.body.appendChild(mainElement());
await show(main).catch((error) =>
  showErrorPage(main, _("This page could not be opened"), causeOf(error), () => location.reload()),
);
