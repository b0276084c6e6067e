// The service worker. It stores all that a site needs, and serves that when the host does not
// answer. It leaves alone whatever else the host has.
//
// A page tells it what to store, so that it stays the same from night to night: in Chromium, a
// page that loads just as a new worker takes over can hang.

/** @type {{index: string, others: string[]}} Python writes it in front. */
const site = Reflect.get(self, "site");
/** @type {any} The types of a worker cannot be loaded beside those of a document. */
const worker = self;

const PATIENCE_MS = 3000;

const absolute = (/** @type {string} */ name) => new URL(name, location.href).href;
const index = absolute(site.index);
const others = site.others.map(absolute);
const stem = index.replace(/\.html$/i, "");
const openStore = () => caches.open(`dominosa:${index}`);
/** One edition is stored at a time. */
let storing = Promise.resolve();

worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
worker.addEventListener("message", (/** @type {any} */ event) => {
  const { edition, packs } = event.data;
  // If it fails, the next visit tries again.
  storing = storing.then(() => storeEdition(edition, packs.map(absolute))).catch(() => {});
  event.waitUntil(storing);
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const answer = event.request.method === "GET" && answerTo(event.request);
  if (answer) event.respondWith(answer);
});

/**
 * The index goes in last, so the old edition serves until all of the new one is there.
 * @param {string} edition @param {string[]} packs
 */
async function storeEdition(edition, packs) {
  if ((await stored(index))?.headers.get("Edition") === edition) return;
  const page = await (await fetch(`${index}?edition=${edition}-${Date.now()}`)).text();
  if (!page.includes(edition)) return; // the page that asked is out of date, or the host is
  const store = await openStore();
  const present = (await store.keys()).map(({ url }) => url);
  const wanted = [...packs, ...others];
  const missing = wanted.filter((address) => !present.includes(address));
  await Promise.all(
    missing.map((address) => store.add(new Request(address, { cache: "no-cache" }))),
  );
  const headers = { "Content-Type": "text/html", Edition: edition };
  await store.put(index, new Response(page, { headers }));
  const unwanted = present.filter((address) => address !== index && !wanted.includes(address));
  await Promise.all(unwanted.map((address) => store.delete(address, { ignoreVary: true })));
}

/** @param {Request} request @returns {Promise<Response> | undefined} */
function answerTo(request) {
  const [address] = request.url.split(/[?#]/);
  const isPack = address.replace(/[0-9a-f]{12}\.js$/, "") === `${stem}-dominosa-`;
  if (isPack) return stored(address).then((pack) => pack ?? fetch(request));
  if (others.includes(address)) return freshOr(request, () => stored(address));
  if (request.mode !== "navigate") return undefined;
  // A host may leave out the ending, or all of index.html.
  const page = address.replace(/\/$/, "/index").replace(/\.html$/i, "");
  if (page === stem) return freshOr(request, () => stored(index));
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
