// The types of a table, and the contract between the page and a game's board.

/** @import * as Api from "./api-docs/schemas.js" */

/** @typedef {Pick<Api.Occupant, "name" | "agent"> & Partial<Api.Occupant>} Player A replay has no more. */

/**
 * The keys that the replay viewer leaves out when it builds a table.
 * @typedef {"private" | "roles" | "clock" | "may_join" | "rematch" | "preparing" | "hints"
 *   | "stand_ins" | "counts" | "conclusion" | "back" | "closed_until"} LiveOnly
 */

/**
 * The keys whose types depend on the game, or that the page treats more loosely than the server.
 * @template View, Draft
 * @typedef {object} Refined
 * @property {View} view
 * @property {Draft | null} draft
 * @property {Record<string, any>} options
 * @property {any[]} book
 * @property {(Player | null)[]} players
 * @property {number[]} to_move
 * @property {boolean} [replay] True in the replay viewer, where a board shows no controls.
 */

/**
 * A table as one seat sees it. tables/schemas.py describes its keys.
 * @template [View=any]
 * @template [Draft=any]
 * @typedef {Omit<Api.Table, LiveOnly | keyof Refined<View, Draft>>
 *   & Partial<Pick<Api.Table, LiveOnly>>
 *   & Refined<View, Draft>} Table
 */

/**
 * Sends a move, or with `{draft: true}` a command for the editor. The page shows a refusal
 * itself; the promise tells the board whether it was accepted.
 * @typedef {(text: string, how?: {draft?: boolean}) => Promise<boolean>} Send
 */

/**
 * Draws a table. The page draws the next one only after a returned promise settles, so an
 * animation is never cut short. A table whose `step` is not the last one plus one, or whose
 * `seat` has changed, is drawn at once, with no animation. Before it first waits, it may set
 * `root.dataset.cue` to the name of a sound in shell/sounds.js, which the move then makes.
 * @typedef {(table: Table) => void | Promise<void>} Update
 */

/**
 * Builds a board's DOM once. Listeners outside `root` end with `signal`. Cells that each stand
 * for a move may name it in `data-move`, and the coach then lays its heat map on them.
 * @typedef {(root: HTMLElement, send: Send, signal: AbortSignal) => Update} Mount
 */

export {};
