// Draws a QR code from the modules that the server worked out.

import { svg } from "../dom.js";
import { _ } from "../language.js";

// Scanners need this many blank modules around a QR code.
const QUIET_ZONE = 4;

/** @param {string[]} rows */
export function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": _("QR code of the link") };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}
