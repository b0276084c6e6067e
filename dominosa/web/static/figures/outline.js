// A figure while it is drawn: 2x2 squares on a canvas, some with a number pinned.

/** @import { Cell } from "../editor/cells.js" */
import { cellName, times } from "../editor/cells.js";

/**
 * @typedef {{at: Cell, number: number | null}} Square At its top left cell.
 * @typedef {{squares: Square[], offRim: number[], rows: number, columns: number}} Outline
 */

const MARGIN = 2;
const [LEAST_ROWS, LEAST_COLUMNS, MOST_CELLS] = [10, 12, 60];

/** @param {Square[]} squares @param {Cell} cell */
export function squareAt(squares, [row, column]) {
  return squares.find(({ at }) => [0, 1].includes(row - at[0]) && [0, 1].includes(column - at[1]));
}

/** Whether a square with this top left cell has room. @param {Outline} outline @param {Cell} at */
export function fits({ squares, rows, columns }, [row, column]) {
  const isClear = squares.every(
    ({ at }) => Math.abs(at[0] - row) > 1 || Math.abs(at[1] - column) > 1,
  );
  return isClear && row >= 0 && column >= 0 && row + 2 <= rows && column + 2 <= columns;
}

/**
 * Of the squares that would cover a point, the one whose middle is nearest.
 * @param {Outline} outline @param {number} y @param {number} x
 */
export function placeAround(outline, y, x) {
  const distance = (/** @type {Cell} */ [row, column]) => Math.hypot(row + 1 - y, column + 1 - x);
  return times(4, (n) => /** @type {Cell} */ ([Math.floor(y) - (n >> 1), Math.floor(x) - (n & 1)]))
    .filter((at) => fits(outline, at))
    .sort((one, other) => distance(one) - distance(other))[0];
}

/** The first and the last row and column. @param {Square[]} squares */
function boundsOf(squares) {
  const [rows, columns] = [0, 1].map((axis) => squares.map(({ at }) => at[axis]));
  const [top, left] = [Math.min(...rows), Math.min(...columns)];
  return { top, left, bottom: Math.max(...rows) + 1, right: Math.max(...columns) + 1 };
}

/** @param {Square[]} squares @param {number} down @param {number} across @returns {Square[]} */
function moved(squares, down, across) {
  return squares.map(({ at, number }) => ({ at: [at[0] + down, at[1] + across], number }));
}

/**
 * The canvas grows where a square has reached its edge. It tells how far that has moved them.
 * @param {Outline} outline @returns {[Outline, Cell]}
 */
export function withRoom(outline) {
  const { squares, rows, columns } = outline;
  const { top, left, bottom, right } = boundsOf(squares);
  const more = (/** @type {number} */ room, /** @type {number} */ side) =>
    room < MARGIN && side + 2 * MARGIN <= MOST_CELLS ? MARGIN : 0;
  const [down, across] = [more(top, rows), more(left, columns)];
  const grown = {
    ...outline,
    squares: moved(squares, down, across),
    rows: rows + down + more(rows - 1 - bottom, rows),
    columns: columns + across + more(columns - 1 - right, columns),
  };
  return [grown, [down, across]];
}

/**
 * In the middle of its canvas.
 * @param {string[]} marks Rows of # and . @param {URLSearchParams} query @returns {Outline}
 */
export function outlineOf(marks, query) {
  const lines = marks.slice(0, MOST_CELLS).map((line) => line.slice(0, MOST_CELLS));
  /** @type {Square[]} */
  const squares = [];
  for (const [row, line] of lines.entries()) {
    for (const [column, mark] of [...line].entries()) {
      const isNew = mark === "#" && !squareAt(squares, [row, column]);
      if (isNew) squares.push({ at: [row, column], number: null });
    }
  }
  for (const pin of (query.get("pins") ?? "").matchAll(/r(\d+)c(\d+)=(\d\d?)/g)) {
    const square = squareAt(squares, [Number(pin[1]) - 1, Number(pin[2]) - 1]);
    if (square) square.number = Number(pin[3]);
  }
  const [height, width] = [lines.length, Math.max(0, ...lines.map((line) => line.length))];
  const rows = Math.max(LEAST_ROWS, height + 2 * MARGIN);
  const columns = Math.max(LEAST_COLUMNS, width + 2 * MARGIN);
  const offRim = (query.get("off_rim")?.match(/\d\d?/g) ?? []).map(Number);
  const centred = moved(squares, (rows - height) >> 1, (columns - width) >> 1);
  return { squares: centred, offRim, rows, columns };
}

/** Without its canvas, in Python's terms. @param {Outline} outline */
export function figureOf({ squares, offRim }) {
  const { top, left, bottom, right } = boundsOf(squares);
  const own = moved(squares, -top, -left);
  const marks = times(squares.length && bottom + 1 - top, (row) =>
    times(right + 1 - left, (column) => (squareAt(own, [row, column]) ? "#" : ".")).join(""),
  );
  const pinned = own.filter(({ number }) => number !== null);
  const clues = { pins: pinned.map(({ at, number }) => [at, number]), off_rim: offRim };
  const pins = pinned.map(({ at, number }) => `${cellName(at)}=${number}`).join(",");
  return { marks, squares: own, pins, clues: pins || offRim.length ? clues : undefined };
}
