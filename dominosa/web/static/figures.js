// /figures: the atlas, or the one figure that the address holds, by its name or as an outline.

/** @import { Outline } from "./figures/outline.js" */
import { ask, attempt, byId, dataOf, LANG, say, set } from "./app.js";
import { isForOthers } from "./editor/cells.js";
import { keep, kept } from "./editor/keep.js";
import { offerPlay } from "./editor/playing.js";
import { showAtlas } from "./figures/atlas.js";
import { Canvas } from "./figures/canvas.js";
import { examine } from "./figures/findings.js";
import { figureOf, outlineOf } from "./figures/outline.js";

/** @type {{sets: {order: number, squares: number}[], quickOrder: number, countedOrder: number}} */
const { sets, quickOrder, countedOrder } = dataOf("facts");

const canvas = new Canvas((outline) => {
  past.push(canvas.outline);
  reach(outline);
});
/** @type {Outline[]} */
let past = [];
/** The outline that was opened by a name has that name. */
let named = { name: "", marks: "" };
/** @type {string | null} The figure as JSON, if a set of tiles can fill so many squares. */
let subject = null;
/** @type {string | undefined} */
let shown;

/** @param {Outline} outline */
function reach(outline) {
  history.replaceState(null, "", show(outline));
  shown = location.search;
  byId("open-status").replaceChildren();
  set(byId("own"), { href: shown });
  keep("figures:own", shown);
}

/** It gives the address. @param {Outline} outline */
function show(outline) {
  const count = outline.squares.length;
  const exact = sets.find(({ squares }) => squares === count);
  // A square too many does not yet mean the next set.
  const { order } = exact ?? sets.filter(({ squares }) => squares / 1.5 <= count).at(-1) ?? sets[1];
  canvas.show(outline, exact ? order : Math.max(order, quickOrder));

  const { marks, pins, clues } = figureOf(outline);
  const name = marks.join("/") === named.marks ? named.name : "";
  const figure = name || marks.join("/");
  const numbers = [...outline.offRim, ...outline.squares.map(({ number }) => number ?? 0)];
  const isPinnedWell = Math.max(0, ...numbers) <= order;
  subject =
    exact && isPinnedWell ? JSON.stringify({ figure: marks, name, title: name, clues }) : null;
  byId("name").textContent = name || say("figures.own");
  set(byId("size"), { "data-tone": exact && !isPinnedWell ? "bad" : "plain" });
  byId("size").textContent = sizeText(count, exact?.order, isPinnedWell);
  set(byId("undo"), { "aria-disabled": !past.length });
  set(byId("make"), { href: `/make?${new URLSearchParams({ figure })}` });
  examine(subject, order <= quickOrder ? "now" : order <= countedOrder ? "on request" : "never");

  const query = new URLSearchParams({ figure });
  if (pins) query.set("pins", pins);
  if (outline.offRim.length) query.set("off_rim", outline.offRim.join(","));
  return `?${query}`;
}

/** @param {number} count @param {number | undefined} order @param {boolean} isPinnedWell */
function sizeText(count, order, isPinnedWell) {
  if (order && !isPinnedWell) return say("figures.too_high", { order });
  const drawn = count ? say("figures.squares", { count }) : say("figures.begin");
  if (order) return `${drawn} ${say("figures.takes", { order })}`;
  const sizes = sets.map((each) => `${each.squares}\u00a0(0\u2060–\u2060${each.order})`);
  const list = new Intl.ListFormat(LANG, { type: "disjunction" }).format(sizes);
  return `${drawn} ${say("figures.needs", { list })}`;
}

async function follow() {
  if (shown === location.search) return;
  shown = location.search;
  const query = new URLSearchParams(shown);
  const word = query.get("figure");
  byId("atlas").hidden = word !== null;
  byId("studio").hidden = word === null;
  subject = null;
  examine(null);
  if (word === null) {
    set(byId("to-atlas"), { href: shown || location.pathname });
    return showAtlas();
  }
  const isName = /[^#./]/.test(word);
  /** @type {string[] | undefined} */
  const marks = await attempt(byId("open-status"), async (asking) => {
    const address = `/_/figures/outline?${new URLSearchParams({ figure: word })}`;
    return isName ? (await ask(address, asking)).json() : word.split("/");
  });
  if (new URLSearchParams(location.search).get("figure") !== word) return;
  named = { name: isName && marks ? word : "", marks: marks?.join("/") ?? "" };
  past = [];
  show(outlineOf(marks ?? [], query));
}

function undo() {
  const last = past.pop();
  if (last) reach(last);
}

byId("undo").onclick = undo;
byId("new").onclick = () => canvas.onChange(outlineOf([], new URLSearchParams()));
byId("studio").onkeydown = (event) => {
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isForOthers(event)) undo();
};
// Within this screen a link loads no page, so that Back finds the atlas as it was left.
byId("editing").onclick = (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  const isPlain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (link?.pathname !== location.pathname || link.hash || !isPlain) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  follow();
  scrollTo(0, 0);
  byId(byId("atlas").hidden ? "studio" : "atlas").focus({ preventScroll: true });
};
addEventListener("popstate", follow);

set(byId("own"), { href: (await kept("figures:own")) ?? "?figure=" });
await follow();
offerPlay(() => subject);
