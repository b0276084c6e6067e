// A figure's counts and layouts.

import { ask, attempt, byId, dataOf, html, LANG, say } from "../app.js";

/**
 * @typedef {object} Tally The counts are text, as they may be too long for a number.
 * @property {string} solutions
 * @property {string} arrangements
 * @property {string | null} patterns
 * @property {string | null} distinct
 * @property {boolean} exact
 * @property {{value: number, low: number, high: number} | null} estimate Of the arrangements.
 * @property {number} [share] How much of a long count is done.
 * @property {number | null} [secondsLeft]
 */

const COUNTS = /** @type {const} */ (["solutions", "arrangements", "patterns", "distinct"]);
const ROUNDED = new Intl.NumberFormat(LANG, {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 3,
  useGrouping: true,
});
/** For which the app counts. */
const { minutes } = dataOf("facts");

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
  if (body && counting === "now") count(false);
}

/** @param {boolean} isLong */
async function count(isLong) {
  const [body, status] = [`${subject}`, byId("count-status")];
  /** @type {Tally | undefined} */
  let last;
  byId("long").hidden = true;
  const counting = attempt(status, async ({ signal, onProgress: showBar }) => {
    const onProgress = (/** @type {Tally} */ tally) => {
      if (tally.share === undefined) return;
      showBar({ done: tally.share, total: 1 });
      last = tally;
      showCounts(tally);
    };
    return (await ask(`/_/figures/count?long=${isLong}`, { signal, onProgress, body })).json();
  });
  if (isLong) byId("findings").focus({ preventScroll: true });
  const tally = (await counting) ?? (last && { ...last, secondsLeft: null });
  if (body !== subject) return;
  if (tally) showCounts(tally);
  byId("long").hidden = Boolean(tally?.exact || status.querySelector("progress"));
}

/** @param {Tally} tally */
function showCounts(tally) {
  const { exact, estimate, secondsLeft } = tally;
  byId("counts").hidden = exact && tally.solutions === "0";
  for (const name of COUNTS) {
    const number = BigInt(tally[name] ?? 0).toLocaleString(LANG);
    byId(name).textContent = exact ? number : say("figures.at_least", { number });
    byId(name).parentElement?.toggleAttribute("hidden", tally[name] === null);
  }
  const sentences = [];
  if (estimate) {
    const { value, low, high } = estimate;
    const [about, least, most] = [value, low, high].map((number) => ROUNDED.format(number));
    sentences.push(say("figures.estimate", { about, least, most }));
  }
  if (secondsLeft) sentences.push(say("figures.left", { minutes: Math.ceil(secondsLeft / 60) }));
  if (Number(secondsLeft) > 60 * minutes) sentences.push(say("figures.cap", { minutes }));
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

byId("count").onclick = () => count(true);
byId("more-layouts").onclick = moreLayouts;
