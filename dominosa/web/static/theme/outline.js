// The outline of new puzzles, as the option `shape` spells it: ####/#20#/####.

import { times } from "../editor/cells.js";

/** @typedef {string[][]} Marks Rows of one length, of CELL, HOLE or a number that is fixed. */

export const CELL = "#";
export const HOLE = ".";

const MOST_SIDE = 30;

/** @param {string} text */
export function isOutline(text) {
  return text.includes(CELL) && /^[#._\d/\s]+$/.test(text);
}

/** @param {string} text @returns {Marks} */
export function marksOf(text) {
  const lines = text.split(/[/\n]/).filter((line) => line.trim());
  const words = lines.map((line) => line.trim().split(/\s+/));
  const isSpaced = words.flat().every((word) => /^([#._]|\d{1,3})$/.test(word));
  const rows = isSpaced ? words : lines.map((line) => [...line.trimEnd()]);
  const width = Math.max(...rows.map((row) => row.length));
  return rows.map((row) => times(width, (at) => (/[#\d]/.test(row[at] ?? "") ? row[at] : HOLE)));
}

/** Without the empty rows and columns around it. @param {Marks} marks */
export function textOf(marks) {
  const rows = transposed(trimmed(transposed(trimmed(marks))));
  const between = rows.flat().some((mark) => mark.length > 1) ? " " : "";
  return rows.map((row) => row.join(between)).join("/");
}

/** The usual grid for the numbers up to `order`. @param {number} order @returns {Marks} */
export function rectangle(order) {
  return times(order + 1, () => times(order + 2, () => CELL));
}

/** @param {Marks} marks */
export function cellCount(marks) {
  return marks.flat().filter((mark) => mark !== HOLE).length;
}

/** How many cells a full set covers. @param {number} order */
export function cellsOfSet(order) {
  return (order + 1) * (order + 2);
}

/**
 * With an empty row or column beyond each edge that has a cell. It tells how far that moved them.
 * @param {Marks} marks @returns {[Marks, import("../editor/cells.js").Cell]}
 */
export function withRoom(marks) {
  const [taller, down] = withEmptyEnds(marks);
  const [wider, across] = withEmptyEnds(transposed(taller));
  return [transposed(wider), [down, across]];
}

/** @param {Marks} rows @returns {[Marks, number]} */
function withEmptyEnds(rows) {
  const beyond = (/** @type {string[]} */ row) =>
    hasCell(row) && rows.length < MOST_SIDE ? [row.map(() => HOLE)] : [];
  const before = beyond(rows[0]);
  const after = beyond(rows[rows.length - 1]);
  return [[...before, ...rows, ...after], before.length];
}

/** @param {Marks} rows */
function trimmed(rows) {
  const filled = rows.map(hasCell);
  return rows.slice(filled.indexOf(true), filled.lastIndexOf(true) + 1);
}

/** @param {Marks} rows @returns {Marks} */
function transposed(rows) {
  return rows[0].map((_, column) => rows.map((row) => row[column]));
}

/** @param {string[]} row */
function hasCell(row) {
  return row.some((mark) => mark !== HOLE);
}
