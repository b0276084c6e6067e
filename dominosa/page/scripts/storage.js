// What outlives a reload, where the browser allows it.

/**
 * Under a puzzle's id: its marks and seconds. Under a page's: its open puzzle, and the clock.
 * @typedef {object} Saved
 * @property {unknown} [version]
 * @property {unknown} [marks]
 * @property {unknown} [seconds]
 * @property {unknown} [isSolved]
 * @property {unknown} [open]
 * @property {unknown} [hidesClock]
 */

const VERSION = 1;

/** @param {string} id @returns {Saved} */
function stored(id) {
  try {
    return { ...JSON.parse(localStorage.getItem(`dominosa:${id}`) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} id @returns {Saved} */
export function load(id) {
  const saved = stored(id);
  return saved.version === VERSION ? saved : {};
}

/**
 * Only the changed keys are written, so a second tab's clock cannot undo the moves of the first.
 * What a newer page has stored is left alone.
 * @param {string} id @param {Saved} changes
 */
export function save(id, changes) {
  if (Number(stored(id).version) > VERSION) return;
  try {
    const saved = { ...load(id), ...changes, version: VERSION };
    localStorage.setItem(`dominosa:${id}`, JSON.stringify(saved));
  } catch {
    // Play goes on without.
  }
}
