// What a site asks of its host: to be kept for playing offline, and whether there is a new edition.

/** @import { Contents } from "../data.js" */

export const isHosted = location.protocol.startsWith("http");
export const CHECK_MS = 5 * 60_000;

export class Host {
  /** @type {{edition: string, day: string} | undefined} Of another edition, with its last day. */
  news;
  #loadedAt = Date.now();

  /** @param {Contents | undefined} site A single page has nothing to ask. */
  constructor(site) {
    this.site = isHosted ? site : undefined;
    const link = new URL(location.href);
    /** The edition that this page was loaded for. It leaves the address, or would be bookmarked. */
    this.asked = link.searchParams.get("edition")?.split("-")[0];
    link.searchParams.delete("edition");
    if (this.site && this.asked) history.replaceState(null, "", link);
  }

  /** Without a connection, the news stay as they were. */
  async ask() {
    const { site } = this;
    if (!site) return;
    keepOffline(site);
    try {
      // No cache on the way has seen this address.
      const news = await (await fetch(`${site.news}?${Date.now()}`, { cache: "no-store" })).json();
      this.news = news.edition === site.edition ? undefined : news;
    } catch {}
  }

  /** @param {string} address @returns {boolean} Whether a new edition is now being loaded. */
  loadNewEdition(address) {
    if (!this.news || !navigator.onLine) return false;
    // A cache that gives the old page for the new address must not keep us reloading.
    const wasJustTried = this.news.edition === this.asked && Date.now() - this.#loadedAt < CHECK_MS;
    if (wasJustTried) return false;
    const link = new URL(location.href);
    // With the time in it, no cache answers a second try with what it got for the first.
    link.searchParams.set("edition", `${this.news.edition}-${Date.now()}`);
    link.hash = address;
    location.replace(link);
    return true;
  }
}

/** @param {Contents} site */
async function keepOffline({ worker, scope, edition, packs, shelves }) {
  const files = [...packs, ...shelves.flatMap((shelf) => shelf.packs)].map(({ file }) => file);
  try {
    const { active, waiting, installing } = await navigator.serviceWorker.register(worker, {
      scope,
    });
    (active ?? waiting ?? installing)?.postMessage({ edition, packs: files });
  } catch {
    // There is no HTTPS, or no connection, or the page is in a sandbox. It plays all the same.
  }
}
