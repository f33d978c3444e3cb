// Updates the page when the account's token expires, or when another tab changes the account.

import { tokens } from "../../lib/api.js";
import { account, amendAccount, owner, refreshStanding, standing } from "../../lib/identity.js";
import { go } from "../../shell/router.js";

export function watchAccount() {
  let shown = account()?.token;
  owner.addEventListener("change", () => (shown = account()?.token));

  // A tab left open, or brought back by Back, must not go on showing someone who has signed out.
  const catchUp = () => shown !== account()?.token && location.reload();
  addEventListener("storage", catchUp);
  addEventListener("pageshow", catchUp);

  tokens.onUnknown = (token) => {
    if (token !== account()?.token) return;
    amendAccount({ lapsed: true });
    if (location.pathname === "/account") go("/account", { state: history.state });
    else go("/account", { replace: true, state: { back: location.pathname + location.hash } });
  };

  document.addEventListener("visibilitychange", refresh);
  refresh();
}

function refresh() {
  const known = account();
  // A guest can get into a class only from this browser, so most guests need not ask.
  const mayHaveChanged = known ? !known.lapsed : standing().in_class;
  if (mayHaveChanged && !document.hidden) refreshStanding();
}
