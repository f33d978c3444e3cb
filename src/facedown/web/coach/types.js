// The types of the coach's replies, which are generated from coach/schemas.py.

/** @import * as Api from "../api-docs/schemas.js" */

/** @typedef {Api.Bars} Bars */
/** @typedef {Api.Cell} Cell */
/** @typedef {Api.Grid} Grid */
/** @typedef {Bars | Grid} Picture */
/** @typedef {Api.Hint} Hint */
/** @typedef {Api.GradedMove} Judged */
/** @typedef {Api.Scale} Scale */
/** @typedef {Api.Review} Review */
/** @typedef {Api.Blank} Blank */
/** @typedef {Api.Page} Page */
/** @typedef {Api.PastGame} Outing */
/** @typedef {Api.GameProgress} Progress */

export {};
