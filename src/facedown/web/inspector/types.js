// The shapes of a game's automata and of its log. Every sentence is in the reader's language.

/** @typedef {{id: string, says: string, peer: string}} Term An event, an input or an action. */

/**
 * @typedef {object} Row
 * @property {number} index
 * @property {string[]} from
 * @property {string} event
 * @property {{input: string, value: boolean}[]} when
 * @property {string[]} do
 * @property {string} to
 * @property {number | null} order
 */

/**
 * @typedef {object} Automaton
 * @property {string} id
 * @property {string} title
 * @property {boolean} private
 * @property {string | null} parent
 * @property {string[]} runs_in States of the parent.
 * @property {"rules" | "controller"} role
 * @property {{id: string, label: string}[]} states
 * @property {Term[]} events
 * @property {Term[]} inputs
 * @property {Term[]} actions
 * @property {Row[]} rows
 * @property {string} source The file that holds its table.
 */

/** @typedef {{game: string, title: string, automata: Automaton[]}} Design Outermost first. */

/**
 * @typedef {object} Line
 * @property {"phase" | "event" | "objects" | "automata" | "inputs" | "actions"} kind
 * @property {number} depth
 * @property {string} text
 * @property {string | null} automaton
 * @property {string | null} id
 * @property {boolean | null} value
 * @property {number | null} row Only a transition has one.
 * @property {string | null} source
 * @property {string | null} state
 */

/**
 * One event taken from the queue, or one run of a seat's editor or agent.
 * @typedef {object} Step
 * @property {number} move The table's `step` once this is done.
 * @property {string} title
 * @property {Record<string, string>} states Those of the rules' automata afterwards.
 * @property {Line[]} lines
 */

export {};
