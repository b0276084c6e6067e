// A grid while it is typed or corrected. Every change gives a new transcript, so that it can be undone.

/** @import { Cell } from "../editor/cells.js" */
import { cellName, cellNamed, times } from "../editor/cells.js";
import { dueOf, fitted, plainSet } from "./tiles.js";

/**
 * @typedef {[Cell, Cell]} Slot In reading order.
 *
 * @typedef {object} Transcript
 * @property {(number | null)[][]} grid Null is a hole.
 * @property {string} tiles
 * @property {string} title
 * @property {Slot[]} placed
 * @property {Slot[]} walls
 * @property {Cell[]} doubtfulCells
 * @property {Slot[]} doubtfulSlots
 * @property {Sheet} [uncut] The grid as it was before rows or columns were taken away.
 *
 * @typedef {Pick<Transcript, "grid" | "placed" | "walls" | "doubtfulCells" | "doubtfulSlots">} Sheet
 *
 * What the server has read at one place of a file: a grid, a figure or an error.
 * @typedef {object} Extras
 * @property {string} [photo] It just covers the grid as it was read.
 * @property {Reading} [otherReading] Of the photo, if one number may be another throughout.
 * @property {string[]} [notes] The reader's warnings.
 * @property {string} [text] A figure.
 * @property {{src: string, alt: string}} [picture] Of the figure.
 * @property {string} [error]
 * @property {string | null} [field]
 *
 * @typedef {Partial<Transcript> & Extras} Found
 *
 * @typedef {{seen: number, meant: number, tiles: string}} Reading
 */

export const EMPTY = -1;

/** @param {unknown} one A cell or a slot. @param {unknown} other */
export const isSame = (one, other) => `${one}` === `${other}`;
/** @param {unknown[]} all @param {unknown} one */
export const has = (all, one) => all.some((each) => isSame(each, one));
/** @template T @param {T[]} all @param {T} one */
const without = (all, one) => all.filter((each) => !isSame(each, one));

/** @param {number} rows @param {number} columns @param {string} tiles @returns {Found} */
export function blank(rows, columns, tiles) {
  return { grid: times(rows, () => times(columns, () => EMPTY)), tiles };
}

/** @param {Found} found @returns {Transcript} */
export function transcriptOf(found) {
  const { grid = [], tiles, title = "", placed = [], walls = [] } = found;
  const { doubtfulCells = [], doubtfulSlots = [] } = found;
  const transcript = {
    grid,
    tiles: tiles ?? "",
    title,
    placed,
    walls,
    doubtfulCells,
    doubtfulSlots,
  };
  return tiles ? transcript : withLikelySet(transcript);
}

/** Where a set would fill the rectangle, its gaps were not seen, and are no holes. @param {Transcript} transcript */
function withLikelySet(transcript) {
  const [all, numbers] = [transcript.grid.flat(), numbersOf(transcript)];
  const seen = plainSet(numbers.includes(0) ? 0 : 1, Math.max(1, ...numbers));
  const whole = fitted(seen, all.length);
  if (!whole) return { ...transcript, tiles: fitted(seen, numbers.length) ?? seen };
  return {
    ...transcript,
    tiles: whole,
    grid: transcript.grid.map((row) => row.map((n) => n ?? EMPTY)),
  };
}

/** Of all the cells, also the empty ones. @param {Transcript} transcript */
export function numbersOf({ grid }) {
  return grid.flat().filter((number) => number !== null);
}

/** @param {Transcript} transcript @param {Cell} cell */
function hasCell({ grid }, [row, column]) {
  return typeof grid[row]?.[column] === "number";
}

/** @param {Transcript} transcript @param {Cell} cell @param {number | null} number @returns {Transcript} */
export function written(transcript, cell, number) {
  const grid = transcript.grid.map((row) => [...row]);
  grid[cell[0]][cell[1]] = number;
  return pruned({ ...transcript, grid, doubtfulCells: without(transcript.doubtfulCells, cell) });
}

/** The reading of a photo that the transcript does not follow. @param {Transcript} transcript @param {Found} found */
export function readingBeside(transcript, found) {
  const other = found.otherReading;
  if (!other || transcript.tiles !== other.tiles) return other;
  return { seen: other.meant, meant: other.seen, tiles: transcriptOf(found).tiles };
}

/** The visitor's corrections stay, and the doubt about that number is settled. @param {Transcript} transcript @param {Reading} reading @returns {Transcript} */
export function reread(transcript, { seen, meant, tiles }) {
  const grid = transcript.grid.map((row) =>
    row.map((number) => (number === seen ? meant : number)),
  );
  const doubtfulCells = transcript.doubtfulCells.filter(
    ([row, column]) => transcript.grid[row][column] !== seen,
  );
  return { ...transcript, grid, tiles, doubtfulCells };
}

/** Lays a domino in place of those in its way, or lifts it. @param {Transcript} transcript @param {Slot} slot */
export function toggled(transcript, slot) {
  if (!slot.every((cell) => hasCell(transcript, cell))) return transcript;
  const isApart = (/** @type {Slot} */ other) => !slot.some((cell) => has(other, cell));
  const placed = has(transcript.placed, slot)
    ? without(transcript.placed, slot)
    : [...transcript.placed.filter(isApart), slot];
  const [walls, doubtfulSlots] = [
    without(transcript.walls, slot),
    without(transcript.doubtfulSlots, slot),
  ];
  return { ...transcript, placed, walls, doubtfulSlots };
}

/** Dominoes and walls, as the board names them. @param {Transcript} transcript */
export function marksOf({ placed, walls }) {
  const named = (/** @type {Slot[]} */ slots, /** @type {string} */ sign) =>
    slots.map((slot) => slot.map(cellName).join(sign));
  return [...named(placed, "-"), ...named(walls, "|")];
}

/** With these in place of its own. @param {Transcript} transcript @param {string[]} marks @returns {Transcript} */
export function withMarks(transcript, marks) {
  const slots = (/** @type {string} */ sign) =>
    marks
      .filter((mark) => mark.includes(sign))
      .map((mark) => /** @type {Slot} */ (mark.split(sign).map(cellNamed)));
  return { ...transcript, placed: slots("-"), walls: slots("|") };
}

/**
 * What is cut off comes back when there is room for it again.
 * @param {Transcript} transcript @param {number} rows @param {number} columns @returns {Transcript}
 */
export function resized(transcript, rows, columns) {
  const uncut = withCutOff(transcript);
  const grid = times(rows, (row) =>
    times(columns, (column) => numberIn([uncut.grid], row, column)),
  );
  const sized = pruned({ ...transcript, ...uncut, grid, uncut });
  return { ...sized, tiles: fitted(transcript.tiles, numbersOf(sized).length) ?? transcript.tiles };
}

/** From the first grid that has the cell. @param {Sheet["grid"][]} grids @param {number} row @param {number} column */
function numberIn(grids, row, column) {
  const grid = grids.find((each) => each[row]?.[column] !== undefined);
  return grid ? grid[row][column] : EMPTY;
}

/** What shows now, and round it what was cut off. @param {Transcript} transcript @returns {Sheet} */
function withCutOff(transcript) {
  const { grid, placed, walls, doubtfulCells, doubtfulSlots, uncut = transcript } = transcript;
  const rows = Math.max(grid.length, uncut.grid.length);
  const columns = Math.max(grid[0].length, uncut.grid[0].length);
  const isCutOff = (/** @type {Cell} */ [row, column]) => grid[row]?.[column] === undefined;
  const cutOff = (/** @type {Slot[]} */ slots) => slots.filter((slot) => slot.some(isCutOff));
  const isFree = (/** @type {Slot} */ slot) => !slot.some((cell) => has(placed.flat(), cell));
  return {
    grid: times(rows, (row) =>
      times(columns, (column) => numberIn([grid, uncut.grid], row, column)),
    ),
    placed: [...placed, ...cutOff(uncut.placed).filter(isFree)],
    walls: [...walls, ...cutOff(uncut.walls)],
    doubtfulCells: [...doubtfulCells, ...uncut.doubtfulCells.filter(isCutOff)],
    doubtfulSlots: [...doubtfulSlots, ...cutOff(uncut.doubtfulSlots)],
  };
}

/** Without the marks on cells that are gone. @param {Transcript} transcript @returns {Transcript} */
function pruned(transcript) {
  const isOn = (/** @type {Cell} */ cell) => hasCell(transcript, cell);
  const [placed, walls, doubtfulSlots] = [
    transcript.placed,
    transcript.walls,
    transcript.doubtfulSlots,
  ].map((slots) => slots.filter((slot) => slot.every(isOn)));
  const doubtfulCells = transcript.doubtfulCells.filter(isOn);
  return { ...transcript, placed, walls, doubtfulSlots, doubtfulCells };
}

/**
 * What keeps it from being a puzzle, as the key and the values of a phrase.
 * @param {Transcript} transcript @returns {[string, Record<string, number>] | null}
 */
export function lackOf(transcript) {
  const numbers = numbersOf(transcript);
  const count = numbers.filter((number) => number === EMPTY).length;
  if (count) return [count === numbers.length ? "solve.begin" : "solve.to_go", { count }];
  const cells = numbers.length;
  const covered = [...dueOf(transcript.tiles).values()].reduce((sum, due) => sum + due, 0);
  if (cells % 2 || !cells) return ["solve.odd", { cells }];
  const fits = transcript.tiles.endsWith("partial") ? cells <= covered : cells === covered;
  return fits ? null : ["solve.misfit", { cells, covered }];
}
