// /figures: the atlas, or the one figure that the address holds, by its name or as an outline.

/** @import { Outline } from "./figures/outline.js" */
import { ask, attempt, byId, dataOf, LANG, say, set } from "./app.js";
import { isForOthers } from "./editor/cells.js";
import { showPlayOrEditor } from "./editor/playing.js";
import { showAtlas } from "./figures/atlas.js";
import { Canvas } from "./figures/canvas.js";
import { drafts, EMPTY_FIGURE, figureIn } from "./figures/draft.js";
import { examine } from "./figures/findings.js";
import { figureOf, outlineOf } from "./figures/outline.js";

/** @type {{sets: {order: number, squares: number}[], quickOrder: number, countedOrder: number}} */
const { sets, quickOrder, countedOrder } = dataOf("facts");

const canvas = new Canvas(
  (outline) => {
    past.push(canvas.outline);
    reach(outline);
  },
  (pen) => drafts.save({ pen }),
);
/** @type {Outline[]} */
let past = [];
/** The address of the draft that was open before Clear. Undo ends there. */
let addressBefore = "";
/** @type {string | null} The figure as JSON, if a set of tiles can fill so many squares. */
let subject = null;

/** @param {Outline} outline */
function reach(outline) {
  drafts.save({ outline, query: queryOf(outline), pen: canvas.pen });
  byId("open-status").replaceChildren();
  show(outline);
}

/** An outline that was opened by a name has that name. @param {string[]} marks */
function nameOf(marks) {
  const { named } = drafts.parts;
  return marks.join("/") === named?.marks ? named.name : "";
}

/** @param {Outline} outline */
function queryOf(outline) {
  const { marks, pins } = figureOf(outline);
  const query = new URLSearchParams({ figure: nameOf(marks) || marks.join("/") });
  if (pins) query.set("pins", pins);
  if (outline.offRim.length) query.set("off_rim", outline.offRim.join(","));
  return `${query}`;
}

/**
 * A figure with conditions is printed as it was counted and played: as an open challenge.
 * @param {Outline} outline @param {number} order
 */
function makeAddress(outline, order) {
  const query = queryOf(outline).replace("&off_rim=", "&off-rim=");
  const isChallenge = figureOf(outline).clues && order <= quickOrder;
  return `/make?${query}${isChallenge ? "&challenge=1&count=1" : ""}`;
}

/** @param {Outline} outline */
function show(outline) {
  const count = outline.squares.length;
  const exact = sets.find(({ squares }) => squares === count);
  // A square too many does not yet mean the next set.
  const { order } = exact ?? sets.filter(({ squares }) => squares / 1.5 <= count).at(-1) ?? sets[1];
  canvas.show(outline, exact ? order : Math.max(order, quickOrder), drafts.parts.pen ?? null);

  const { marks, clues } = figureOf(outline);
  const name = nameOf(marks);
  const numbers = [...outline.offRim, ...outline.squares.map(({ number }) => number ?? 0)];
  const isPinnedWell = Math.max(0, ...numbers) <= order;
  subject =
    exact && isPinnedWell ? JSON.stringify({ figure: marks, name, title: name, clues }) : null;
  byId("name").textContent = name || say("figures.own");
  set(byId("size"), { "data-tone": exact && !isPinnedWell ? "bad" : "plain" });
  byId("size").textContent = sizeText(count, exact?.order, isPinnedWell);
  set(byId("undo"), { "aria-disabled": !past.length && !addressBefore });
  set(byId("make"), { href: makeAddress(outline, order) });
  examine(subject, order <= quickOrder ? "now" : order <= countedOrder ? "on request" : "never");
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

/** Shows what the address names. @param {string} [instead] A query to take for its own. */
async function follow(instead) {
  const asked = new URLSearchParams(location.search);
  const isAtlas = !asked.has("figure") && !asked.has("draft");
  byId("atlas").hidden = !isAtlas;
  byId("studio").hidden = isAtlas;
  if (isAtlas) {
    drafts.close();
    forgetFigure();
    set(byId("to-atlas"), { href: location.search || location.pathname });
    showAtlas();
    set(byId("own"), { href: await ownAddress() });
  } else if (await drafts.open(instead)) {
    addressBefore = "";
    await showDraft();
  }
  showPlayOrEditor(game());
}

/** Back leads to a draft as it is now, and not to the older outline that the address still has. */
async function followHistory() {
  const { search } = location;
  const id = new URLSearchParams(search).get("draft");
  const isStored = (await drafts.heads()).some((head) => head.id === id);
  if (search === location.search) await follow(isStored ? `draft=${id}` : undefined);
}

function forgetFigure() {
  subject = null;
  past = [];
  examine(null);
}

/** Of the visitor's latest drawing. */
async function ownAddress() {
  const own = (await drafts.heads()).find(({ query }) => !figureIn(query).isName);
  return own ? `?${own.query}&draft=${own.id}` : `?${EMPTY_FIGURE}`;
}

async function showDraft() {
  const { id, parts } = drafts;
  forgetFigure();
  const { word, isName } = figureIn(parts.query);
  /** @type {string[] | undefined} */
  const marks = await attempt(byId("open-status"), async (asking) => {
    if (parts.outline || !isName) return word.split("/");
    const address = `/_/figures/outline?${new URLSearchParams({ figure: word })}`;
    return (await ask(address, asking)).json();
  });
  if (id !== drafts.id) return;
  const outline = parts.outline ?? outlineOf(marks ?? [], new URLSearchParams(parts.query));
  if (marks && !parts.outline) {
    drafts.note({ outline, named: isName ? { name: word, marks: marks.join("/") } : undefined });
  }
  show(outline);
}

/** What Play plays. Each outline has moves of its own, whatever is pinned on it. */
function game() {
  if (!subject) return null;
  const rows = figureOf(canvas.outline).marks.join("/");
  /** @param {{marks: string[]}} moves */
  const onMove = ({ marks }) => drafts.save({ moves: { ...drafts.parts.moves, [rows]: marks } });
  return { body: subject, key: `${drafts.id}-${rows}`, marks: drafts.parts.moves?.[rows], onMove };
}

function undo() {
  const last = past.pop();
  if (last) {
    reach(last);
  } else if (addressBefore) {
    history.pushState(null, "", addressBefore);
    follow();
  }
}

byId("undo").onclick = undo;
byId("new").onclick = () => {
  if (!canvas.outline.squares.length) return;
  addressBefore = location.search;
  drafts.start({ query: EMPTY_FIGURE }, { isWork: false });
  showDraft();
};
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
drafts.onFollow = async (changed) => {
  if (changed.includes("outline")) {
    await showDraft();
    showPlayOrEditor(game());
  } else if (changed.includes("pen")) {
    canvas.take(drafts.parts.pen ?? null);
  }
};
addEventListener("popstate", followHistory);
await follow();
