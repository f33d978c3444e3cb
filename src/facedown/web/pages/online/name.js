// Asking a guest what to call them.

import { _ } from "../../language.js";
import { nameGuest, ownName } from "../../lib/identity.js";
import { textField } from "../home/fields.js";

export function nameField() {
  return textField(_("What should others call you?"), { autocomplete: "nickname", required: true });
}

/** The field for someone who has no name yet, and nothing for anyone else. */
export function nameOnce() {
  const field = ownName() === null ? nameField() : null;
  return {
    element: field?.element,
    isMissing: () => field?.read() === "",
    save: async () => field && nameGuest(field.read()),
  };
}
