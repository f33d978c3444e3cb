// Matches the cells of a grid with the legal moves that name them, such as `B3` or `move A1 B2`.

/** @typedef {ReturnType<typeof cellChoice>} CellChoice */

/**
 * What is left to choose once some cells have been pressed.
 * @param {import("../../types.js").Table} table
 * @param {string[]} pressed
 */
export function cellChoice({ layout, legal, seat, turn }, pressed) {
  const grids = layout?.panels.filter(({ pressable }) => pressable) ?? [];
  const names = new Set(
    grids.flatMap(({ columns, rows }) => rows.flatMap((row) => columns.map((x) => x + row.label))),
  );
  /** @type {string[]} The moves that need no more cells. */
  const complete = [];
  /** @type {Map<string, {move: string, isLast: boolean}[]>} The others, by their next cell. */
  const onward = new Map();
  for (const move of legal ?? []) {
    const words = move.toUpperCase().match(/[A-Z]+\d+/g) ?? [];
    const cells = words.filter((word) => names.has(word));
    if (pressed.some((cell, at) => cell !== cells[at])) continue;
    const [next, ...rest] = cells.slice(pressed.length);
    if (!next) complete.push(move);
    else onward.set(next, [...(onward.get(next) ?? []), { move, isLast: !rest.length }]);
  }

  return {
    pressed,
    complete,
    needsCell: onward.size > 0,
    /** It changes with each turn. Controls are then replaced, which stops a double tap. */
    occasion: `${seat} ${turn}`,
    mayPress: (/** @type {string} */ cell) => onward.has(cell) || pressed.includes(cell),

    /**
     * The move that a press of this cell plays, if it leaves nothing else to choose.
     * @param {string} cell
     */
    moveAt(cell) {
      const [first, ...others] = onward.get(cell) ?? [];
      return first?.isLast && !others.length ? first.move : undefined;
    },
  };
}
