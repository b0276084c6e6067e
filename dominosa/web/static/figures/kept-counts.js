// Long counts, finished or not. They belong to a figure and its conditions, and not to a draft, so
// whatever leads back to that figure finds its count again.

/**
 * @typedef {object} Tally The counts are text, as they may be too long for a number.
 * @property {string} solutions
 * @property {string} arrangements
 * @property {string | null} patterns
 * @property {string | null} distinct
 * @property {boolean} exact
 * @property {boolean} patterns_pending If so, the other three are final.
 * @property {{value: number, low: number, high: number} | null} estimate Of the arrangements.
 * @property {number} share How much is done, from 0 to 1.
 * @property {string} state From which the server goes on. It is what `--state` saves.
 * @property {number} [secondsLeft] While it runs.
 *
 * @typedef {{version: number, time: number, tally: Tally}} Kept
 */

const VERSION = 1;
const PREFIX = "dominosa-count:";
const MOST_COUNTS = 200;
const MOST_CHARACTERS = 500_000;

/** The same for any name of the figure, and any order of its pins. @param {string} subject */
function keyOf(subject) {
  const { figure, clues } = JSON.parse(subject);
  const pins = (clues?.pins ?? []).map(String).sort();
  const offRim = (clues?.off_rim ?? []).map(String).sort();
  return PREFIX + [figure, pins, offRim].map((list) => list.join("/")).join(" ");
}

/** @param {string} key @returns {Kept | null} */
function read(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key) ?? "null");
    return kept?.version === VERSION ? kept : null;
  } catch {
    return null;
  }
}

/** Where the browser forbids storage, a count lasts as long as the page. @type {Map<string, Tally>} */
const unstored = new Map();

/** @param {string} subject The figure, as JSON. @returns {Tally | undefined} */
export function keptCount(subject) {
  const key = keyOf(subject);
  return unstored.get(key) ?? read(key)?.tally;
}

/** Unless another tab has got further. @param {string} subject @param {Tally} tally */
export function keepCount(subject, tally) {
  const other = keptCount(subject);
  if (other && (other.exact || other.share > tally.share)) return;
  const key = keyOf(subject);
  const kept = { version: VERSION, time: Date.now(), tally: { ...tally, secondsLeft: undefined } };
  try {
    localStorage.setItem(key, JSON.stringify(kept));
    unstored.delete(key);
    dropOldest();
  } catch {
    unstored.set(key, kept.tally);
  }
}

/** @param {string} subject */
export function forgetCount(subject) {
  const key = keyOf(subject);
  unstored.delete(key);
  if (read(key)) localStorage.removeItem(key);
}

function dropOldest() {
  const counts = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ key, time: read(key)?.time ?? 0 }))
    .sort((one, other) => other.time - one.time);
  let characters = 0;
  for (const [place, { key }] of counts.entries()) {
    characters += key.length + (localStorage.getItem(key)?.length ?? 0);
    const isTooMuch = place >= MOST_COUNTS || characters > MOST_CHARACTERS;
    if (isTooMuch && place > 0) localStorage.removeItem(key);
  }
}
