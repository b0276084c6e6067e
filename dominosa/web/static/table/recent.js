// The matches that this browser has sat at, latest first.

const KEY = "dominosa-matches";
const MOST = 8;

/** @typedef {{link: string, title: string, names: string[], time: number}} Visit */

/** @returns {Visit[]} */
export function visits() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Visit} visit */
export function remember(visit) {
  const others = visits().filter(({ link }) => link !== visit.link);
  try {
    localStorage.setItem(KEY, JSON.stringify([visit, ...others].slice(0, MOST)));
  } catch {
    // Without storage, the address still leads back to the match.
  }
}
