// /solve: the puzzles that were read, the changes made to them, and the way back from each.

/** @import { Draft, Found } from "./solve/draft.js" */
import { ask, attempt, byId, html, saveFile, say, set } from "./app.js";
import { isForOthers } from "./editor/cells.js";
import { keep, kept } from "./editor/keep.js";
import { offerPlay } from "./editor/playing.js";
import { blank, draftOf, lackOf, written } from "./solve/draft.js";
import { GridEditor } from "./solve/grid.js";
import { listenToSettings, showSettings } from "./solve/settings.js";
import { listenToSources, showText } from "./solve/source.js";
import { Verdict } from "./solve/verdict.js";

/** @typedef {{found: Found[], chosen: number, drafts: Record<number, Draft>}} State */

const KEPT = "solve:1"; // with the version of `State`
const LETTER_REGIONS = ["US", "CA", "MX", "CL", "CO", "VE", "PH"];

/** @type {State} */
let state = { found: [], chosen: 0, drafts: {} };
/** @type {State[]} */
const past = [];

const editor = new GridEditor(edit);
const verdict = new Verdict(
  (changes) => editor.suspect(changes),
  (changes) => {
    edit(changes.reduce((draft, [cell, , number]) => written(draft, cell, number), editor.draft));
    byId("verdict").focus({ preventScroll: true });
  },
);

/** @param {Draft} draft */
function edit(draft) {
  change({ ...state, drafts: { ...state.drafts, [state.chosen]: draft } });
}

/** @param {Found[]} found */
function open(found) {
  change({ found, chosen: found.findIndex(({ error }) => !error), drafts: {} });
}

/** @param {State} next */
function change(next) {
  past.push(state);
  reach(next);
}

function undo() {
  const last = past.pop();
  if (last) reach(last);
}

/** @param {State} next */
function reach(next) {
  keep(KEPT, next);
  show(next);
}

/** @param {State} next */
function show(next) {
  const before = state;
  state = next;
  const found = state.found[state.chosen];
  if (state.found !== before.found) listPuzzles();
  set(byId("undo"), { "aria-disabled": !past.length });
  /** @type {HTMLInputElement} */ (byId(`puzzle-${state.chosen}`)).checked = true;
  for (const part of document.querySelectorAll(".for-grid"))
    part.toggleAttribute("hidden", !found.grid);
  byId("figure").hidden = !found.picture;
  byId("notes").replaceChildren(...(found.notes ?? []).map((note) => html("p", {}, note)));
  byId("doubts").hidden = true;
  if (found.error) return verdict.wait("bad", found.error);
  if (found.picture) {
    set(byId("figure-picture"), { src: found.picture.src });
    verdict.judge(`${found.text}`);
    return;
  }
  showGrid(state.drafts[state.chosen] ?? draftOf(found), found);
  if (state.found !== before.found || state.chosen !== before.chosen) editor.begin();
}

/** @param {Draft} draft @param {Found} found */
async function showGrid(draft, found) {
  const wasLacking = editor.draft.grid.length && lackOf(editor.draft);
  editor.show(draft, found);
  showSettings(draft);
  const count = draft.doubtfulCells.length + draft.doubtfulSlots.length;
  byId("doubts").hidden = !count;
  byId("doubts-text").textContent = say("solve.doubts", { count });
  const lack = lackOf(draft);
  // A screen reader need not count down after every tap.
  byId("verdict").ariaLive = lack?.[1].count ? "off" : "polite";
  if (lack) return verdict.wait(lack[1].count ? "plain" : "bad", say(...lack));
  const isNews = await verdict.judge(JSON.stringify({ grid: draft.grid, tiles: draft.tiles }));
  if (isNews && wasLacking && !found.photo) byId("outcome").scrollIntoView({ block: "nearest" });
}

function listPuzzles() {
  const choices = state.found.map(({ grid, title, photo, picture, error }, chosen) => {
    const input = html("input", { type: "radio", name: "puzzle", id: `puzzle-${chosen}` });
    input.onchange = () => change({ ...state, chosen });
    const size = grid ? `${grid.length} × ${grid[0].length}` : say("solve.figure");
    const src = photo ?? picture?.src;
    const thumbnail = src ? [html("img", { src, alt: "", class: photo ? "" : "drawn" })] : [];
    const about = html("small", {}, error ? say("solve.unreadable") : title || size);
    return html("label", {}, input, ...thumbnail, html("b", {}, `${chosen + 1}`), about);
  });
  byId("puzzles").replaceChildren(...choices);
  byId("choice").hidden = choices.length < 2;
  byId("choice-name").textContent = say("solve.choose", { count: choices.length });
}

/** The chosen puzzle with its moves, as text or JSON. */
function subject() {
  const found = state.found[state.chosen];
  if (!found.grid) return found.text ?? null;
  const { grid, tiles, title, placed, walls } = editor.draft;
  return lackOf(editor.draft) ? null : JSON.stringify({ grid, tiles, title, placed, walls });
}

const paper = /** @type {HTMLSelectElement} */ (byId("paper"));
if (LETTER_REGIONS.includes(navigator.language.split("-")[1])) paper.value = "letter";
byId("print").onclick = () =>
  attempt(byId("print-status"), async (asking) => {
    const body = `${subject()}`;
    await saveFile(await ask(`/_/solve/print?paper=${paper.value}`, { ...asking, body }));
  });
byId("undo").onclick = undo;
byId("new").onclick = () => {
  const { grid, tiles } = editor.draft;
  open([grid.length ? blank(grid.length, grid[0].length, tiles) : blank(7, 8, "0..6")]);
};
byId("settle").onclick = () => {
  edit({ ...editor.draft, doubtfulCells: [], doubtfulSlots: [] });
  byId("verdict").focus({ preventScroll: true });
};
byId("as-text").onclick = () => {
  showText(`${subject()}`);
  byId("text").focus();
};
document.addEventListener("keydown", (event) => {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (isUndo && !isForOthers(event) && !byId("editing").hidden) undo();
});
listenToSettings(() => editor.draft, edit);

show((await kept(KEPT)) ?? { found: [blank(7, 8, "0..6")], chosen: 0, drafts: {} });
addEventListener("focus", () => keep(KEPT, state)); // another tab may have kept its own
await listenToSources(open);
offerPlay(subject);
