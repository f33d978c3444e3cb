// Updates the page when the account's token expires, or when another tab changes the account.

import { get, tokens } from "../../lib/api.js";
import { account, amendAccount, owner } from "../../lib/identity.js";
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
    else go("/account", { replace: true, state: { back: location.pathname } });
  };

  document.addEventListener("visibilitychange", refreshName);
  refreshName();
}

/** The class list may have renamed the student since they signed in. */
async function refreshName() {
  const known = account();
  if (!known || known.lapsed || document.hidden) return;
  const { name } = await get("/me", known.token).catch(() => known);
  if (name !== known.name && account()?.token === known.token) amendAccount({ name });
}
