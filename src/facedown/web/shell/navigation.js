// The header's links, and the name of the current player.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { account, owner, ownName, standing } from "../lib/identity.js";
import { linkButton } from "./controls.js";

export function navigation() {
  const name = html("bdi");
  const me = linkButton("person", "", { id: "me", href: "/account", class: "quiet" });
  me.append(name);
  const classes = linkButton("people", "", { id: "classes", href: "/classes", class: "quiet" });
  classes.append(html("span", {}, _("Classes")));

  function draw() {
    const known = account()?.lapsed ? null : ownName();
    const facts = { name: known ?? "" };
    name.textContent = known && !account() ? _("{name} (guest)", facts) : (known ?? _("Sign in"));
    setAria(me, { label: known && _("Account: {name}", { name: name.textContent }) });
    classes.hidden = !standing().teacher && !standing().in_class;
    document.documentElement.toggleAttribute("data-in-class", !classes.hidden);
  }

  owner.addEventListener("change", draw);
  draw();
  return html(
    "nav",
    { "aria-label": "Facedown" },
    linkButton("globe", _("Lobby"), { href: "/online", class: "quiet" }),
    linkButton("clock", _("History"), { href: "/history", class: "quiet" }),
    linkButton("chart", _("Progress"), { href: "/progress", class: "quiet" }),
    classes,
    me,
  );
}
