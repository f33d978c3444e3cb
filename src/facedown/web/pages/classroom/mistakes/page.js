// The screen at /classes/{class}/mistakes/{table}/{step}: one position, for the projector.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { linkButton } from "../../../shell/controls.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { loadClass } from "../frame.js";
import { BACKWARD, FORWARD, onRemote } from "../projector/remote.js";
import { mistakeView } from "./view.js";

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, table, step) {
  main.append(html("p", { class: "loading", role: "status" }, _("Preparing the replay…")));
  const { schoolClass, token, path } = await loadClass(classId);
  const view = await mistakeView({ path, token, table, step: Number(step) }, signal);
  if (signal.aborted) return;

  const title = _("A position to discuss");
  const back = linkButton("back", _("Overview"), { href: `${path}/overview`, class: "quiet" });
  setTitle(title, schoolClass.name);
  setScreen(main, "mistake-page");
  main.replaceChildren(html("div", { class: "toolbar" }, html("h1", {}, title), back), view.element);
  await view.draw();
  onRemote([...FORWARD, ...BACKWARD], view.toggle, signal);
}
