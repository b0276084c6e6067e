// Drafts at rest. They stay in the browser, in IndexedDB, which has room for photos.
//
// A draft is a head and some named parts. Each part is written on its own, so that typing a title
// does not write a font again, and two tabs that change different parts both keep their change.

/**
 * @typedef {object} Head
 * @property {string} id
 * @property {string} screen
 * @property {string} query What its address says besides the id.
 * @property {number} time Of the visitor's last change.
 *
 * @typedef {Record<string, any>} Parts Each screen says what its own are.
 */

/** Of the format. A browser refuses to open a newer one. version-1.js reads the first. */
const VERSION = 2;
/** Only a draft in "ids" counts, since a change may arrive just after another tab has removed it. */
const STORES = ["ids", "heads", "parts"];

/** @type {Promise<IDBDatabase>} */
const opening = new Promise((resolve, reject) => {
  const request = indexedDB.open("dominosa-drafts", VERSION);
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name);
  };
  resultOf(request).then(resolve, reject);
});

/** Where the browser forbids storage, there are no drafts to read, and writing fails. */
const database = await opening.catch(() => null);
database?.addEventListener("versionchange", () => database.close());

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The keys of a draft's parts. An array sorts after every name. @param {string} id */
function partsOf(id) {
  return IDBKeyRange.bound([id], [id, []]);
}

/** The latest first. @param {string} screen @returns {Promise<Head[]>} */
export async function readHeads(screen) {
  if (!database) return [];
  const transaction = database.transaction(STORES);
  const [ids, heads] = await Promise.all([
    resultOf(transaction.objectStore("ids").getAllKeys()),
    resultOf(transaction.objectStore("heads").getAll()),
  ]);
  const own = heads.filter((head) => head.screen === screen && ids.includes(head.id));
  return own.sort((one, other) => other.time - one.time);
}

/** @param {string} id @param {(name: string) => boolean} isWanted @returns {Promise<Parts>} */
export async function readParts(id, isWanted = () => true) {
  if (!database) return {};
  const store = database.transaction("parts").objectStore("parts");
  const keys = /** @type {string[][]} */ (await resultOf(store.getAllKeys(partsOf(id))));
  const names = keys.map(([, name]) => name).filter(isWanted);
  const values = await Promise.all(names.map((name) => resultOf(store.get([id, name]))));
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

/**
 * @param {Head} head @param {Parts} parts
 * @param {boolean} isWhole If not, these are changes to a draft that is stored.
 */
export function write(head, parts, isWhole) {
  return change((transaction) => {
    if (isWhole) transaction.objectStore("ids").put(true, head.id);
    transaction.objectStore("heads").put(head, head.id);
    for (const [name, value] of Object.entries(parts)) {
      transaction.objectStore("parts").put(value, [head.id, name]);
    }
  });
}

/** @param {string} id */
export function erase(id) {
  return change((transaction) => {
    transaction.objectStore("ids").delete(id);
    transaction.objectStore("heads").delete(id);
    transaction.objectStore("parts").delete(partsOf(id));
  });
}

/** @param {(transaction: IDBTransaction) => void} act @returns {Promise<unknown>} */
function change(act) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("this browser has no storage");
    const transaction = database.transaction(STORES, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    act(transaction);
    transaction.commit(); // now, since the page may be about to close
  });
}
