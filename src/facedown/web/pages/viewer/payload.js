// Starts a saved page from what replays/export.py has embedded in it.

import { useCatalogue } from "../../language.js";
import { useEmbeddedFiles } from "../../lib/files.js";
import { guardTaps } from "../../shell/tap-guard.js";

/** @returns {Promise<{payload: any, mount: import("../../types.js").Mount}>} */
export async function openPayload() {
  const payload = JSON.parse(document.getElementById("payload")?.textContent ?? "");
  useCatalogue(payload.catalogue);
  useEmbeddedFiles(payload.art);
  guardTaps();
  const { mount } = await import(payload.board);
  return { payload, mount };
}
