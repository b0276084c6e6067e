// What a visitor has solved on a shelf, which holds the puzzles of one size and level.

/** @import { Listed } from "../data.js" */
import { standingOf } from "./series.js";
import { load, save } from "./storage.js";

/** @param {string} size As "7x8", or "figures". @param {string} level */
export function shelfName(size, level) {
  return `${size}-${level}`;
}

/** @param {string} shelf @returns {Record<string, number>} The seconds taken, by the puzzle's id. */
function timesOn(shelf) {
  return { ...Object(load(`shelf-${shelf}`).times) };
}

/**
 * Only the first solve counts: the second time, one knows the answer.
 * @param {string} shelf @param {string} id @param {number} seconds
 */
export function noteSolve(shelf, id, seconds) {
  save(`shelf-${shelf}`, { times: { [id]: seconds, ...timesOn(shelf) } });
}

/**
 * @param {string} shelf
 * @param {Listed[]} [puzzles] If the shelf has an end. Other sites of a host share its storage.
 */
export function tallyOf(shelf, puzzles) {
  const times = timesOn(shelf);
  const ids = puzzles?.map(({ id }) => id) ?? Object.keys(times);
  const seconds = ids.filter((id) => id in times).map((id) => Number(times[id]));
  return { solved: seconds.length, best: Math.min(...seconds) };
}

/**
 * One that is begun, or else one not yet solved, or else the first again.
 * @param {string} shelf @param {Listed[]} puzzles
 */
export function nextToPractise(shelf, puzzles) {
  const times = timesOn(shelf);
  const unsolved = puzzles.filter(({ id }) => !(id in times));
  return unsolved.find((puzzle) => standingOf(puzzle) === "begun") ?? unsolved[0] ?? puzzles[0];
}
