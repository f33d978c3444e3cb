// The types of a game's automata and their log, which are generated from inspector/schemas.py.

/** @import * as Api from "../api-docs/schemas.js" */

/** @typedef {Api.Term} Term */
/** @typedef {Api.Row} Row */
/** @typedef {Api.Automaton} Automaton */
/** @typedef {Api.Design} Design */
/** @typedef {Api.Line} Line */
/** @typedef {Api.Step} Step */

export {};
