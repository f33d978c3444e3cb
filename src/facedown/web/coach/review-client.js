// Requests for reviewing a finished game. A review is slow, so its progress is streamed as NDJSON.

import { noAnswer, post, Refusal, request } from "../lib/api.js";

/** @import {Judged, Review} from "./types.js" */

/** @typedef {{done: number, total: number} | {preparing: true}} ReviewProgress */
/** @typedef {import("../api-docs/schemas.js").Position} Position */

/**
 * @param {{record: string, id?: string}} game With an id, it is a table of this server.
 * @param {string} token
 * @param {AbortSignal} signal Closes the request, which stops the server's work.
 */
export function reviewer({ record, id }, token, signal) {
  const upload = new Blob([record]);
  return {
    /**
     * @param {(progress: ReviewProgress) => void} onProgress
     * @returns {Promise<Review>}
     */
    async review(onProgress) {
      const how = { accept: "application/x-ndjson", signal };
      const reply = await (id
        ? request(`/tables/${id}/review`, token, undefined, how)
        : request("/reviews", token, upload, how));
      return resultOf(reply, "review", onProgress);
    },

    /**
     * @param {number} step
     * @returns {Promise<Position>}
     */
    position: (step) => post(`/reviews/position?step=${step}`, token, upload),

    /**
     * @param {number} step
     * @param {string} move
     * @returns {Promise<Judged>}
     */
    retry: (step, move) =>
      post(`/reviews/retry?${new URLSearchParams({ step: `${step}`, move })}`, token, upload),
  };
}

/**
 * Reads a reply whose last line has the result under `key`, and whose other lines are progress.
 * @param {Response} reply
 * @param {string} key
 * @param {(progress: ReviewProgress) => void} onProgress
 */
export async function resultOf(reply, key, onProgress) {
  for await (const line of linesOf(reply)) {
    if (key in line) return line[key];
    if (line.status) throw new Refusal(line.status, line.detail);
    onProgress(line);
  }
  throw noAnswer();
}

/** @param {Response} reply */
async function* linesOf({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { value, done } = await reader.read().catch(() => Promise.reject(noAnswer()));
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}
