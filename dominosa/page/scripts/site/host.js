// What a site asks of its host: to be kept for playing offline, and whether there is a new edition.

/** @import { Contents } from "../data.js" */

/** @typedef {{edition: string, day: string}} News The day is that of its last puzzle. */

export const isHosted = location.protocol.startsWith("http");

/** It also makes the browser look for a newer worker. @param {Contents} site */
export async function keepOffline({ worker, scope }) {
  try {
    const registration = await navigator.serviceWorker.register(worker, { scope });
    await registration.update();
  } catch {
    // There is no HTTPS, or no connection, or the page is in a sandbox. It plays all the same.
  }
}

/** @param {Contents} site @returns {Promise<News | undefined>} Only of another edition. */
export async function newsOf(site) {
  try {
    // No cache on the way has seen this address.
    const news = await (await fetch(`${site.news}?${Date.now()}`, { cache: "no-store" })).json();
    return news.edition === site.edition ? undefined : news;
  } catch {
    return undefined;
  }
}

/** @param {string} edition @param {string} address */
export function loadEdition(edition, address) {
  const link = new URL(location.href);
  link.searchParams.set("edition", edition);
  link.hash = address;
  location.replace(link);
}

/** The edition that this page was loaded for. It leaves the address, or it would be bookmarked. */
export function takeAskedEdition() {
  const link = new URL(location.href);
  const edition = link.searchParams.get("edition");
  link.searchParams.delete("edition");
  if (edition) history.replaceState(null, "", link);
  return edition;
}
