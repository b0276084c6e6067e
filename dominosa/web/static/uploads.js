// Files that the visitor has chosen.
//
// A browser's `File` only points at the disk, and fails once the file there is saved again. So
// its bytes are read at once, and those are what is stored and sent.

import { Refusal, say } from "./app.js";

/** @typedef {{name: string, bytes: ArrayBuffer}} Upload */

const MOST_MEGABYTES = Number(document.body.dataset.megabytes);

/** @param {File} file @param {string} name @returns {Promise<Upload>} */
export async function uploadOf(file, name = plainName(file.name)) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Refusal(say("app.too_large", { most: MOST_MEGABYTES }));
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(say("drafts.unreadable_file", { name: file.name }));
  });
  return { name, bytes };
}

/** A browser garbles quotes as it sends a name, and the server takes no odd signs. @param {string} name */
export function plainName(name) {
  return name.normalize().replace(/[^\p{L}\p{N} .()+-]/gu, "_");
}

/** Two volumes may have one name. @param {string} name @param {Upload[]} others */
export function freeName(name, others) {
  let free = name;
  for (let number = 2; others.some((other) => other.name === free); number++) {
    free = name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
  }
  return free;
}

/** @param {FormData} body @param {string} field @param {Upload[]} uploads */
export function attach(body, field, uploads) {
  for (const { name, bytes } of uploads) body.append(field, new Blob([bytes]), name);
}
