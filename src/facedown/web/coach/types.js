// The shapes that the coach's routes send. Every text is already in the reader's language.

/** @typedef {{label: string, share: number, text: string}} Bar */
/** @typedef {{kind: "bars", caption: string, bars: Bar[]}} Bars */
/** @typedef {{share: number, text: string, move: string | null, said?: string}} Cell */
/** @typedef {{kind: "grid", caption: string, columns: string[], rows: string[], cells: Cell[][]}} Grid */
/** @typedef {Bars | Grid} Picture */

/**
 * @typedef {object} Hint
 * @property {string} nudge
 * @property {string} reason
 * @property {Picture | null} picture
 * @property {string} move In the notation.
 * @property {string} said The move in words.
 * @property {boolean} exact False for an estimate.
 */

/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} Grade */

/**
 * A move, judged by what its player could know.
 * @typedef {object} Judged
 * @property {number} step The position before it is the film's step `step - 1`.
 * @property {0 | 1} seat
 * @property {string} move
 * @property {string} said
 * @property {string | null} best
 * @property {string | null} best_said
 * @property {number | null} loss Null where nothing can be judged.
 * @property {string | null} loss_text
 * @property {boolean} exact
 * @property {Grade | null} grade
 * @property {string | null} grade_text
 * @property {string} why
 * @property {number | null} luck
 * @property {string | null} luck_text
 * @property {number | null} standing
 * @property {Picture | null} picture
 */

/** @typedef {{unit: string, standing: string, percent: boolean, standing_percent: boolean}} Scale */

/**
 * @typedef {object} Review
 * @property {Scale} scale
 * @property {Judged[]} moves
 * @property {number[][]} moments For each seat, places in `moves`, the worst first.
 * @property {{judged: number, summary: string}[]} seats
 */

/** @typedef {{label: string, value: string, choices: {value: string, label: string}[] | null}} Blank */

/**
 * Where a game played elsewhere stands.
 * @typedef {object} Page
 * @property {string[]} lines Each entry, in words.
 * @property {string} summary
 * @property {Blank[]} blanks The next entry is their values, joined by spaces.
 * @property {Hint | null} hint
 * @property {number[]} conflict The entries that cannot all be true.
 * @property {boolean} solved
 * @property {string[]} help
 * @property {{name: string, label: string}[]} settings
 */

/** @typedef {{won: number, tied: number, lost: number}} Tally */

/**
 * A finished game, from one player's side.
 * @typedef {object} Outing
 * @property {string} id
 * @property {number} when Seconds since 1970.
 * @property {string | null} agent Null for a person.
 * @property {keyof Tally} outcome
 * @property {number | null} loss The mean for a move.
 * @property {string | null} loss_text
 */

/**
 * A player's progress at one game.
 * @typedef {object} Progress
 * @property {string} game
 * @property {Scale} scale
 * @property {string} score What the best scores count.
 * @property {(Tally & {agent: string | null})[]} levels
 * @property {{rules: string, score: number, id: string}[]} best
 * @property {Outing[]} history Earliest first.
 * @property {string | null} next_level
 */

export {};
