// Version 1 had one draft for each screen, under fixed keys. Each becomes a draft like any other.
// Its moves were with the board, where board.js and home.js find them.

/** @import { Parts } from "./store.js" */
import { uploadOf } from "../uploads.js";
import { resultOf, write } from "./store.js";

const STORE = "kept";
const BOOK = "dominosa:book";

/**
 * For each screen, its keys in the database, and what makes a draft of their values.
 * @type {Record<string, {keys: string[], convert: (...values: any[]) => Promise<Parts | null>}>}
 */
const SCREENS = {
  book: { keys: ["book-files"], convert: bookOf },
  make: { keys: ["make-files"], convert: sheetOf },
  solve: { keys: ["solve:1", "solve:fields", "solve:upload"], convert: puzzlesOf },
  figures: { keys: ["figures:own"], convert: figureOf },
};

/** The old keys go only once the draft is safe. @param {string} screen @param {string} id */
export async function takeOverVersion1(screen, id) {
  if (!(screen in SCREENS)) return;
  const { keys, convert } = SCREENS[screen];
  const request = indexedDB.open("dominosa");
  request.onupgradeneeded = () => request.transaction?.abort(); // there is none, so make none
  const database = await resultOf(request).catch(() => null);
  const storeFor = (/** @type {IDBTransactionMode} */ mode) =>
    database?.transaction(STORE, mode).objectStore(STORE);

  const reading = storeFor("readonly");
  const values = reading ? await Promise.all(keys.map((key) => resultOf(reading.get(key)))) : [];
  const parts = await convert(...values);
  if (parts) {
    await write({ id, screen, query: parts.query ?? "", time: Date.now() }, parts, true);
    for (const key of keys) storeFor("readwrite")?.delete(key);
    if (screen === "book") localStorage.removeItem(BOOK);
  }
  database?.close();
}

/** One that has changed on the disk cannot be read, and its screen asks for it. @param {File[]} files */
async function uploadsOf(files) {
  const results = await Promise.allSettled(files.map((file) => uploadOf(file, file.name)));
  return results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
}

/** @param {File[]} files */
async function bookOf(files = []) {
  const { version, recipe, sections } = JSON.parse(localStorage.getItem(BOOK) ?? "{}");
  if (version !== 1) return null;
  return { form: { recipe, sections }, files: await uploadsOf(files) };
}

/** The choices were in the address, and the font's name in the tab's history. @param {File[]} files */
async function sheetOf(files = []) {
  if (!files.length) return null;
  const isItsTab = history.state?.font === files[0].name;
  const query = new URLSearchParams(isItsTab ? location.search : "");
  query.set("font", files[0].name);
  if (isItsTab) history.replaceState(null, "", `?${query}`);
  return { query: `${query}`, files: await uploadsOf(files) };
}

/**
 * @param {{found: unknown[], chosen: number, drafts: object}} [state]
 * @param {{values: string[][]}} [source] @param {File} [unread]
 */
async function puzzlesOf(state, source, unread) {
  const hasText = source?.values.some(([, value]) => value);
  if (!state && !hasText && !unread) return null;
  const blank = { grid: Array(7).fill(Array(8).fill(-1)), tiles: "0..6" };
  const { found = [blank], chosen = 0, drafts: edits = {} } = state ?? {};
  const files = await uploadsOf(unread ? [unread] : []);
  return { found, chosen, edits, plays: {}, source, files };
}

/** @param {string} [address] */
async function figureOf(address) {
  return address ? { query: address.replace("?", "") } : null;
}
