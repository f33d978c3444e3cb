// Derives what the diagrams highlight at a log step: each automaton's state and transitions.

/** @import {Automaton, Line, Step} from "./types.js" */

/**
 * A transition, with the inputs that were read to choose it.
 * @typedef {{automaton: string, row: number, source: string, read: Line[]}} Taken
 */

/** @typedef {{states: Record<string, string>, taken: Taken[]}} Activity */

/**
 * @param {Automaton[]} automata
 * @param {Step[]} steps
 * @param {number} index
 * @returns {Activity}
 */
export function activityAt(automata, steps, index) {
  const step = steps[index];
  if (!step) return { states: {}, taken: [] };
  const states = { ...step.states };
  // A step lists only the rules' states. A controller's state is the last one in the log.
  for (const { id, role, parent, runs_in } of automata) {
    if (role !== "controller") continue;
    const state = stateAfter(step, id);
    if (state) states[id] = state;
    else if (parent && runs_in.includes(states[parent])) {
      const earlier = steps.findLast((other, at) => at < index && stateAfter(other, id));
      if (earlier) states[id] = stateAfter(earlier, id);
    }
  }
  return { states, taken: transitions(step) };
}

/**
 * @param {Step} step
 * @param {string} id
 */
function stateAfter(step, id) {
  return step.lines.findLast((line) => line.automaton === id && line.state)?.state ?? "";
}

/** @param {Step} step */
function transitions(step) {
  /** @type {Taken[]} */
  const taken = [];
  /** @type {Record<string, Line[]>} */
  const read = {};
  for (const line of step.lines) {
    const { automaton, row, source } = line;
    if (!automaton) continue;
    if (line.kind === "inputs") (read[automaton] ??= []).push(line);
    else if (row !== null && source !== null) {
      taken.push({ automaton, row, source, read: read[automaton] ?? [] });
      delete read[automaton];
    }
  }
  return taken;
}
