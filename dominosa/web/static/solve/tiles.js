// Tile sets, by the names that Python gives them: "1..6 no-doubles x2 partial", or "0-0 0-1 2-5".

import { times } from "../editor/cells.js";

/** @typedef {{lowest: number, highest: number, doubles: boolean, copies: number, partial: boolean}} Range */

export const HIGHEST = 60;

/** Null for a list. @param {string} name @returns {Range | null} */
export function rangeOf(name) {
  const match = name.match(/^(\d+)\.\.(\d+)( no-doubles)?(?: x(\d+))?( partial)?$/);
  if (!match) return null;
  const [, lowest, highest, plain, copies = 1, partial] = match;
  return {
    lowest: Number(lowest),
    highest: Number(highest),
    doubles: !plain,
    copies: Number(copies),
    partial: Boolean(partial),
  };
}

/** @param {Range} range */
export function nameOf({ lowest, highest, doubles, copies, partial }) {
  const words = [!doubles && "no-doubles", copies > 1 && `x${copies}`, partial && "partial"];
  return [plainSet(lowest, highest), ...words.filter(Boolean)].join(" ");
}

/** @param {number} lowest @param {number} highest */
export function plainSet(lowest, highest) {
  return `${lowest}..${highest}`;
}

/** How often the tiles show each number, the lowest first. @param {string} name */
export function dueOf(name) {
  const range = rangeOf(name);
  if (range) {
    const count = range.highest - range.lowest + 1;
    const due = range.copies * (range.doubles ? count + 1 : count - 1);
    return new Map(times(count, (index) => [range.lowest + index, due]));
  }
  /** @type {Map<number, number>} */
  const due = new Map();
  const halves = (name.match(/\d+/g) ?? []).map(Number).sort((one, other) => one - other);
  for (const number of halves) due.set(number, (due.get(number) ?? 0) + 1);
  return due;
}

/** The like set that covers so many cells, if there is one. @param {string} name @param {number} cells */
export function fitted(name, cells) {
  const range = rangeOf(name);
  if (!range || range.partial) return undefined;
  return times(HIGHEST + 1 - range.lowest, (more) =>
    nameOf({ ...range, highest: range.lowest + more }),
  ).find((other) => [...dueOf(other).values()].reduce((sum, due) => sum + due) === cells);
}
