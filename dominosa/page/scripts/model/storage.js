// What outlives a reload, and what tabs share, where the browser allows it.

/** @import { Listed } from "../data.js" */

/**
 * Under a puzzle's id. Each key but the first three may be missing from what a release stored.
 * @typedef {object} Progress
 * @property {unknown} [marks]
 * @property {unknown} [seconds]
 * @property {unknown} [isSolved]
 * @property {unknown} [isBegun]
 * @property {unknown} [hints] How many were asked for.
 * @property {unknown} [solvedOn] The day of the first solve.
 * @property {unknown} [wasNewest] Whether no later puzzle was out at the first solve.
 * @property {unknown} [past] The changes to undo.
 * @property {unknown} [future]
 * @property {unknown} [keeper] The one tab whose clock runs.
 *
 * Under a page's id.
 * @typedef {{open?: unknown, shelf?: unknown, hidesClock?: unknown}} Settings
 *
 * Under a shelf's name: see tally.js.
 * @typedef {{times?: unknown}} Tally
 *
 * @typedef {Progress & Settings & Tally & {version?: unknown}} Saved
 */

const VERSION = 1;
const PREFIX = "dominosa:";

/** @type {Map<string, Saved>} What could not be stored lasts as long as the page. */
const unstored = new Map();

/** @param {string} id @returns {Saved} */
function stored(id) {
  try {
    return { ...JSON.parse(localStorage.getItem(`${PREFIX}${id}`) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} id @returns {Saved} */
export function load(id) {
  const saved = unstored.get(id) ?? stored(id);
  return saved.version === VERSION ? saved : {};
}

/** The other keys stay, and so does what a newer page stored. @param {string} id @param {Saved} changes */
export function save(id, changes) {
  const saved = { ...load(id), ...changes, version: VERSION };
  unstored.set(id, saved);
  if (Number(stored(id).version) > VERSION) return;
  // Where there is no storage or no room, play goes on without.
  if (store(id, saved) || (makeRoom(id) && store(id, saved))) unstored.delete(id);
}

/** @param {string} id @param {Saved} saved @returns {boolean} Whether it is stored. */
function store(id, saved) {
  try {
    localStorage.setItem(`${PREFIX}${id}`, JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}

/**
 * Years of puzzles fill the storage, mostly with moves to undo. Solved ones give theirs up.
 * @param {string} spared An id. @returns {boolean} Whether any room was made.
 */
function makeRoom(spared) {
  let isMade = false;
  for (const id of storedIds().filter((id) => id !== spared)) {
    const { past, future, ...rest } = stored(id);
    if (rest.version === VERSION && rest.isSolved && past) isMade = store(id, rest) || isMade;
  }
  return isMade;
}

function storedIds() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * A page without hints once shared its progress with the page that has them. It takes that over,
 * unless a newer page, which leaves a `keeper`, has been at it.
 * @param {Listed} puzzle
 */
export function inherit({ id, formerId }) {
  if (!formerId || load(id).version) return;
  const former = load(formerId);
  if (former.version && !former.keeper) save(id, former);
}
