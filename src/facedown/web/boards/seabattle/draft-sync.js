// Sends the fleet editor's commands one at a time. It also saves the draft in the browser and
// restores it when needed, because the server keeps drafts only in memory.

import { recall, remember } from "../../lib/storage.js";

/** @import {Send} from "../../types.js" */
/** @import {Table} from "./notation.js" */

/** @param {Table} table */
const keyOf = (table) => `seabattle.${table.id}.${table.seat}`;

/** @param {Table} table */
export function forgetDraft(table) {
  remember(keyOf(table), null);
}

/**
 * @param {Table} table
 * @param {Send} send
 */
export function draftSync(table, send) {
  const key = keyOf(table);
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let removing = false;
  let restoring = false;

  /**
   * Queues a command. `decide` runs when the earlier ones are done, so it sees the latest draft.
   * @param {() => string | null} decide
   */
  function command(decide) {
    queue = queue.then(() => run(decide())).catch(reportError);
    return queue;
  }

  /** @param {string | null} text */
  async function run(text) {
    if (text === null) return;
    removing = /^(back|clear)/.test(text);
    await send(text, { draft: true }).finally(() => (removing = false));
  }

  /** @param {string[]} ships The ships in the server's draft. */
  function sync(ships) {
    const saved = recall(key, "");
    if (ships.length || removing) remember(key, ships.join(" ") || null);
    else if (saved && !restoring) {
      restoring = true;
      command(() => `set ${saved}`).then(() => (restoring = false));
    }
  }

  return { command, sync };
}
