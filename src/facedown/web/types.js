// The shapes that the server sends, and what a board module promises.

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} agent The built-in agent in this seat, or null for a person.
 * @property {string | null} [stand_in] The agent that plays for this person for now.
 */

/**
 * A table as one seat sees it. Every sentence in it is already in the reader's language.
 * @template [View=any]
 * @template [Draft=any]
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {string | null} preset
 * @property {(Player | null)[]} players Null while a seat is free.
 * @property {0 | 1 | null} seat Null for a spectator.
 * @property {number} turn How many moves this seat has made.
 * @property {number} step Grows by one with each move of either seat, and with an ending.
 * @property {number[]} to_move
 * @property {View} view
 * @property {string[] | null} legal
 * @property {{winner: 0 | 1 | null, scores: number[]} | null} result
 * @property {{how: string, seat: 0 | 1 | null} | null} ending A resignation or an outside end.
 * @property {string[]} news What the latest move did.
 * @property {string | null} prompt What this seat is asked for, when it is to move.
 * @property {boolean} secret Whether the other player must look away from this seat's screen.
 * @property {Draft | null} draft The game's editor, while this seat is building a move in it.
 * @property {any[]} book A page for each thing that this player has discovered.
 * @property {boolean} [preparing] Whether the expert must get ready before it moves.
 * @property {string | null} next The table that was opened to follow this one.
 * @property {boolean} [private] This and the next four are missing in a replay.
 * @property {[string, string]} [roles] What each seat does under these options.
 * @property {{seconds: number, left: number | null} | null} [clock]
 * @property {boolean} [may_join] Whether this caller may take the free seat.
 * @property {0 | 1 | null} [rematch] The seat that has offered one.
 * @property {boolean} [hints] Whether this caller may ask for hints here.
 * @property {string[]} [stand_ins] The agents that this caller may hand the seat to.
 * @property {boolean} [counts] Whether the game, as it stands, is in this caller's progress.
 * @property {{news: string[], stand_ins: string[]} | null} [conclusion] Once the game is over: the
 *   last move's news with both players named, and how many moves stand-ins made.
 * @property {boolean} [replay] True in the replay viewer, where a board shows no controls.
 */

/**
 * Sends a move, or with `{draft: true}` a command for the editor. The page shows a refusal
 * itself; the promise tells the board whether it was accepted.
 * @typedef {(text: string, how?: {draft?: boolean}) => Promise<boolean>} Send
 */

/**
 * Draws a table. The page holds the next one back until a returned promise settles, so an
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
