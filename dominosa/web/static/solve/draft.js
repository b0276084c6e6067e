// A grid while it is typed or corrected. Every change gives a new draft, so that it can be undone.

/** @import { Cell } from "../editor/cells.js" */
import { times } from "../editor/cells.js";
import { dueOf, fitted, plainSet } from "./tiles.js";

/**
 * @typedef {[Cell, Cell]} Slot In reading order.
 *
 * @typedef {object} Draft
 * @property {(number | null)[][]} grid Null is a hole.
 * @property {string} tiles
 * @property {string} title
 * @property {Slot[]} placed
 * @property {Slot[]} walls
 * @property {Cell[]} doubtfulCells
 * @property {Slot[]} doubtfulSlots
 *
 * What the server has read at one place of a file: a grid, a figure or an error.
 * @typedef {object} Extras
 * @property {string} [photo] It just covers the grid as it was read.
 * @property {string[]} [notes] The reader's warnings.
 * @property {string} [text] A figure.
 * @property {{src: string, alt: string}} [picture] Of the figure.
 * @property {string} [error]
 * @property {string | null} [field]
 *
 * @typedef {Partial<Draft> & Extras} Found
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

/** @param {Found} found @returns {Draft} */
export function draftOf(found) {
  const { grid = [], tiles, title = "", placed = [], walls = [] } = found;
  const { doubtfulCells = [], doubtfulSlots = [] } = found;
  const draft = { grid, tiles: tiles ?? "", title, placed, walls, doubtfulCells, doubtfulSlots };
  return tiles ? draft : withLikelySet(draft);
}

/** Where a set would fill the rectangle, its gaps were not seen, and are no holes. @param {Draft} draft */
function withLikelySet(draft) {
  const [all, numbers] = [draft.grid.flat(), numbersOf(draft)];
  const seen = plainSet(numbers.includes(0) ? 0 : 1, Math.max(1, ...numbers));
  const whole = fitted(seen, all.length);
  if (!whole) return { ...draft, tiles: fitted(seen, numbers.length) ?? seen };
  return { ...draft, tiles: whole, grid: draft.grid.map((row) => row.map((n) => n ?? EMPTY)) };
}

/** Of all the cells, also the empty ones. @param {Draft} draft */
export function numbersOf({ grid }) {
  return grid.flat().filter((number) => number !== null);
}

/** @param {Draft} draft @param {Cell} cell */
function hasCell({ grid }, [row, column]) {
  return typeof grid[row]?.[column] === "number";
}

/** @param {Draft} draft @param {Cell} cell @param {number | null} number @returns {Draft} */
export function written(draft, cell, number) {
  const grid = draft.grid.map((row) => [...row]);
  grid[cell[0]][cell[1]] = number;
  return pruned({ ...draft, grid, doubtfulCells: without(draft.doubtfulCells, cell) });
}

/** Lays a domino in place of those in its way, or lifts it. @param {Draft} draft @param {Slot} slot */
export function toggled(draft, slot) {
  if (!slot.every((cell) => hasCell(draft, cell))) return draft;
  const isApart = (/** @type {Slot} */ other) => !slot.some((cell) => has(other, cell));
  const placed = has(draft.placed, slot)
    ? without(draft.placed, slot)
    : [...draft.placed.filter(isApart), slot];
  const [walls, doubtfulSlots] = [without(draft.walls, slot), without(draft.doubtfulSlots, slot)];
  return { ...draft, placed, walls, doubtfulSlots };
}

/** @param {Draft} draft @param {number} rows @param {number} columns @returns {Draft} */
export function resized(draft, rows, columns) {
  const at = (/** @type {number} */ row, /** @type {number} */ column) => {
    const number = draft.grid[row]?.[column];
    return number === undefined ? EMPTY : number;
  };
  const grid = times(rows, (row) => times(columns, (column) => at(row, column)));
  const sized = pruned({ ...draft, grid });
  return { ...sized, tiles: fitted(draft.tiles, numbersOf(sized).length) ?? draft.tiles };
}

/** Without the marks on cells that are gone. @param {Draft} draft @returns {Draft} */
function pruned(draft) {
  const isOn = (/** @type {Cell} */ cell) => hasCell(draft, cell);
  const [placed, walls, doubtfulSlots] = [draft.placed, draft.walls, draft.doubtfulSlots].map(
    (slots) => slots.filter((slot) => slot.every(isOn)),
  );
  const doubtfulCells = draft.doubtfulCells.filter(isOn);
  return { ...draft, placed, walls, doubtfulSlots, doubtfulCells };
}

/**
 * What keeps it from being a puzzle, as the key and the values of a phrase.
 * @param {Draft} draft @returns {[string, Record<string, number>] | null}
 */
export function lackOf(draft) {
  const numbers = numbersOf(draft);
  const count = numbers.filter((number) => number === EMPTY).length;
  if (count) return [count === numbers.length ? "solve.begin" : "solve.to_go", { count }];
  const cells = numbers.length;
  const covered = [...dueOf(draft.tiles).values()].reduce((sum, due) => sum + due, 0);
  if (cells % 2 || !cells) return ["solve.odd", { cells }];
  const fits = draft.tiles.endsWith("partial") ? cells <= covered : cells === covered;
  return fits ? null : ["solve.misfit", { cells, covered }];
}
