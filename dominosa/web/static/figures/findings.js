// A figure's counts and layouts.

/** @import { Asking } from "../app.js" */
/** @import { Tally } from "./kept-counts.js" */
import { ask, attempt, byId, html, LANG, Refusal, say } from "../app.js";
import { forgetCount, keepCount, keptCount } from "./kept-counts.js";

const COUNTS = /** @type {const} */ (["solutions", "arrangements", "patterns", "distinct"]);
const ROUNDED = new Intl.NumberFormat(LANG, {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
  useGrouping: true,
});
const PERCENT = new Intl.NumberFormat(LANG, { style: "percent", maximumSignificantDigits: 2 });

/** @type {string | null} The figure in question, as JSON. */
let subject = null;

/**
 * What was still at work on the last figure is stopped.
 * @param {string | null} body @param {"now" | "on request" | "never"} counting
 */
export function examine(body, counting = "never") {
  subject = body;
  byId("layouts").replaceChildren();
  for (const id of ["counts", "estimate", "impossible", "more-layouts"]) byId(id).hidden = true;
  for (const id of ["findings", "actions", "gallery"]) byId(id).hidden = !body;
  byId("long").hidden = counting !== "on request";
  byId("uncountable").hidden = counting !== "never";
  for (const id of ["count-status", "layouts-status"]) attempt(byId(id), async () => {});
  if (body) moreLayouts();
  if (body && counting === "now") countAtOnce(body);
  if (body && counting === "on request") showKept(body);
}

/** @param {string} body */
async function countAtOnce(body) {
  /** @type {Tally | undefined} */
  const tally = await attempt(byId("count-status"), async ({ signal }) =>
    (await ask("/_/figures/count", { signal, body })).json(),
  );
  if (tally && body === subject) showCounts(tally);
}

/** What is known of a long count, and the button that goes on with it. @param {string} body */
function showKept(body) {
  const tally = keptCount(body);
  if (tally) showCounts(tally);
  const share = PERCENT.format(Math.min(tally?.share ?? 0, 0.99)); // it is not finished
  const words = /** @type {HTMLElement} */ (byId("long").firstElementChild);
  words.textContent = tally ? say("figures.counted", { share }) : say("figures.long");
  byId("count").textContent = say(tally ? "figures.count_on" : "figures.count");
  byId("long").hidden = Boolean(tally?.exact);
}

/** @param {string} body */
async function countAtLength(body) {
  const status = byId("count-status");
  byId("long").hidden = true;
  const counting = attempt(status, async ({ signal, onProgress: showBar }) => {
    const onProgress = (/** @type {Tally} */ tally) => {
      if (tally.state === undefined) return;
      keepCount(body, tally);
      if (signal.aborted) return;
      showBar({ done: tally.share, total: 1 });
      showCounts(tally);
    };
    // Each request counts for a while, and then lets other visitors' work have a turn.
    while (!keptCount(body)?.exact) await countOn(body, { signal, onProgress });
  });
  byId("findings").focus({ preventScroll: true });
  await counting;
  if (body === subject && !status.querySelector("progress")) showKept(body);
}

/** @param {string} body @param {Asking} asking */
async function countOn(body, asking) {
  const state = keptCount(body)?.state ?? "";
  const json = { ...JSON.parse(body), state };
  try {
    /** @type {Tally} */
    const tally = await (await ask("/_/figures/count?long=true", { ...asking, json })).json();
    if (tally.state === state && !tally.exact) throw new Refusal(say("figures.stuck"));
    keepCount(body, tally);
  } catch (error) {
    const isDamaged = state && error instanceof Refusal && error.field === "state";
    if (!isDamaged) throw error;
    forgetCount(body); // so the count starts again
  }
}

/** @param {Tally} tally */
function showCounts(tally) {
  const { exact, estimate, secondsLeft } = tally;
  byId("counts").hidden = exact && tally.solutions === "0";
  for (const name of COUNTS) {
    const number = BigInt(tally[name] ?? 0).toLocaleString(LANG);
    const isFinal = exact || (tally.patterns_pending && name !== "patterns");
    byId(name).textContent = isFinal ? number : say("figures.at_least", { number });
    byId(name).parentElement?.toggleAttribute("hidden", tally[name] === null);
  }
  const sentences = [];
  if (estimate) {
    const { value, low, high } = estimate;
    const [about, least, most] = [value, low, high].map((number) => ROUNDED.format(number));
    sentences.push(say("figures.estimate", { about, least, most }));
  }
  if (secondsLeft) sentences.push(say("figures.left", { minutes: Math.ceil(secondsLeft / 60) }));
  byId("estimate").hidden = !sentences.length;
  byId("estimate").textContent = sentences.join(" ");
}

async function moreLayouts() {
  const [list, status] = [byId("layouts"), byId("layouts-status")];
  const start = list.children.length;
  /** @type {{pictures: {src: string, alt: string}[], isAll: boolean} | undefined} */
  const found = await attempt(status, async (asking) =>
    (await ask(`/_/figures/layouts?start=${start}`, { ...asking, body: `${subject}` })).json(),
  );
  if (!found) return;
  const { pictures, isAll } = found;
  list.append(...pictures.map((each) => html("li", {}, html("img", { ...each, class: "drawn" }))));
  byId("more-layouts").hidden = isAll || !pictures.length;
  if (!isAll && !pictures.length) status.append(html("p", {}, say("figures.no_more")));
  if (isAll && !list.children.length) {
    for (const id of ["actions", "gallery", "long", "uncountable"]) byId(id).hidden = true;
    byId("impossible").hidden = false;
  }
}

byId("count").onclick = () => subject && countAtLength(subject);
byId("more-layouts").onclick = moreLayouts;
