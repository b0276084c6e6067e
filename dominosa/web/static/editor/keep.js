// What outlives a reload. It stays in the browser, in IndexedDB, which has room for photos.

const STORE = "kept";

/** @type {Promise<IDBDatabase | null>} Where the browser forbids it, work goes on without. */
const database = new Promise((resolve) => {
  const opening = indexedDB.open("dominosa");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => resolve(null);
}).catch(() => null);

/** @param {string} key @param {unknown} value */
export async function keep(key, value) {
  const writing = (await database)?.transaction(STORE, "readwrite");
  writing?.objectStore(STORE).put(value, key);
  writing?.commit(); // now, since the page may be about to close
}

/** @param {string} key @returns {Promise<any>} */
export async function kept(key) {
  const reading = (await database)?.transaction(STORE).objectStore(STORE).get(key);
  if (!reading) return undefined;
  return new Promise((resolve) => {
    reading.onsuccess = () => resolve(reading.result);
    reading.onerror = () => resolve(undefined);
  });
}
