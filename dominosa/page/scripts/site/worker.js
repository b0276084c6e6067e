// The service worker. It stores all that a site needs, and serves that when the host does not
// answer. It leaves alone whatever else the host has.

/**
 * Python writes it in front.
 * @type {{edition: string, index: string, packs: string[], others: string[]}}
 */
const site = Reflect.get(self, "site");
/** @type {any} The types of a worker cannot be loaded beside those of a document. */
const worker = self;

const PATIENCE_MS = 3000;

const absolute = (/** @type {string} */ name) => new URL(name, location.href).href;
const index = absolute(site.index);
const packs = site.packs.map(absolute);
const others = site.others.map(absolute);
/** Each edition is stored apart, so the old one serves until all of the new one is there. */
const storedIndex = `${index}?edition=${site.edition}`;
const stem = index.replace(/\.html$/i, "");
const openStore = () => caches.open(`dominosa:${index}`);

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const answer = event.request.method === "GET" && answerTo(event.request);
  if (answer) event.respondWith(answer);
});

/** What a broken-off try has stored is not fetched again. */
async function install() {
  const store = await openStore();
  const stored = new Set((await store.keys()).map(({ url }) => url));
  const missing = [...packs, ...others].filter((address) => !stored.has(address));
  await Promise.all(
    missing.map((address) => store.add(new Request(address, { cache: "no-cache" }))),
  );
  const page = await (await fetch(`${storedIndex}-${Date.now()}`)).text();
  if (!page.includes(site.edition)) throw new Error("the host has another edition of the index");
  await store.put(storedIndex, new Response(page, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function activate() {
  const store = await openStore();
  const wanted = new Set([storedIndex, ...packs, ...others]);
  // A newer edition may be on its way in, and will clear up after both.
  const unwanted = (await store.keys()).filter(({ url }) => !wanted.has(url));
  if (!worker.registration.installing) await Promise.all(unwanted.map((key) => store.delete(key)));
  await worker.clients.claim();
}

/** @param {Request} request @returns {Promise<Response> | undefined} */
function answerTo(request) {
  const [address] = request.url.split(/[?#]/);
  if (packs.includes(address)) return stored(address).then((pack) => pack ?? fetch(request));
  if (others.includes(address)) return freshOr(request, () => stored(address));
  if (request.mode !== "navigate") return undefined;
  // A host may leave out the ending, or all of index.html.
  const page = address.replace(/\/$/, "/index").replace(/\.html$/i, "");
  if (page === stem) return freshOr(request, () => stored(storedIndex));
  const puzzle = page.startsWith(stem) && page.slice(stem.length).match(/^-(\d[\d-]*)$/)?.[1];
  if (!puzzle) return undefined;
  return fetch(request, { cache: "no-cache" }).catch(() => Response.redirect(`${index}#${puzzle}`));
}

/** @param {string} address */
async function stored(address) {
  return (await openStore()).match(address, { ignoreVary: true });
}

/**
 * The host's answer, past the browser's own cache, unless it is slow or fails.
 * @param {Request} request @param {() => Promise<Response | undefined>} spare
 */
async function freshOr(request, spare) {
  const fetching = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const waiting = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetching.catch(() => undefined), waiting]);
  if (fresh && fresh.status < 500) return fresh;
  return (await spare()) ?? fetching;
}
