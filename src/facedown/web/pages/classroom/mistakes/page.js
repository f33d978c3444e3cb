// The screen at /classes/{class}/mistakes/{table}/{step}: one position, for the projector.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { linkButton } from "../../../shell/controls.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { loadClass } from "../frame.js";
import { mistakeView } from "./view.js";

// A presenter's remote control sends the arrows, or Page Down and Page Up.
const KEYS = [" ", "Enter", "ArrowRight", "ArrowLeft", "PageDown", "PageUp"];

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, table, step) {
  main.append(html("p", { class: "loading", role: "status" }, _("Preparing the replay…")));
  const { schoolClass, token, path } = await loadClass(classId);
  const view = await mistakeView({ path, token, table, step: Number(step) }, signal);
  if (signal.aborted) return;

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!KEYS.includes(event.key) || event.repeat) return;
    // Controls keep their own keys, but a button has no use for a remote control's.
    const own = [" ", "Enter"].includes(event.key) ? "a, button, select" : "select";
    if (event.target instanceof Element && event.target.closest(own)) return;
    event.preventDefault();
    view.toggle();
  }

  const title = _("A position to discuss");
  const back = linkButton("back", _("Overview"), { href: `${path}/overview`, class: "quiet" });
  setTitle(title, schoolClass.name);
  setScreen(main, "mistake-page");
  main.replaceChildren(html("div", { class: "toolbar" }, html("h1", {}, title), back), view.element);
  await view.draw();
  document.addEventListener("keydown", press, { signal });
}
