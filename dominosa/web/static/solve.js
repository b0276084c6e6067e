// /solve: the puzzles that were read, the changes made to them, and the way back from each.

/** @import { Parts } from "./solve/draft.js" */
/** @import { Found, Transcript } from "./solve/transcript.js" */
import { ask, attempt, byId, clearErrors, html, saveFile, say, set } from "./app.js";
import { isForOthers } from "./editor/cells.js";
import { showPlayOrEditor } from "./editor/playing.js";
import { drafts, editedGrid, isBlank, partsFor, playedGrid } from "./solve/draft.js";
import { GridEditor } from "./solve/grid.js";
import { listenToSettings, showSettings } from "./solve/settings.js";
import { listenToSources, showSource, showText } from "./solve/source.js";
import { blank, lackOf, readingBeside, reread, written } from "./solve/transcript.js";
import { Verdict } from "./solve/verdict.js";

/** @typedef {Pick<Parts, "chosen" | "edits" | "plays">} Step */

const LETTER_REGIONS = ["US", "CA", "MX", "CL", "CO", "VE", "PH"];

/** @type {Step[]} Within the open draft. */
let past = [];
/** The address of the draft that was open before this one began. Undo ends there. */
let addressBefore = "";
/** @type {Found[] | undefined} */
let listed;

const editor = new GridEditor(edit, (cell) => verdict.corrections.favour(cell));
const verdict = new Verdict(
  (suspects) => editor.suspect(suspects),
  (changes) => {
    let { transcript } = editor;
    for (const [cell, , number] of changes) transcript = written(transcript, cell, number);
    edit(transcript);
    byId("verdict").focus({ preventScroll: true });
  },
);

/** What was played is in the transcript by now. @param {Transcript} transcript */
function edit(transcript) {
  const { chosen, edits, plays } = drafts.parts;
  const { [chosen]: _, ...otherPlays } = plays;
  change({ edits: { ...edits, [chosen]: transcript }, plays: otherPlays });
}

/** @param {Partial<Step>} step */
function change(step) {
  remember();
  drafts.save(step);
  show();
}

function remember() {
  const { chosen, edits, plays } = drafts.parts;
  past.push({ chosen, edits, plays });
}

function undo() {
  const last = past.pop();
  if (last) {
    const isOtherPuzzle = last.chosen !== drafts.parts.chosen;
    drafts.save(last);
    show();
    if (isOtherPuzzle) editor.begin();
  } else if (addressBefore) {
    history.pushState(null, "", addressBefore);
    open();
  }
}

/** In a draft of their own, unless the open one is empty. @param {Parts} parts @param {boolean} isWork */
function begin(parts, isWork) {
  const isReused = drafts.isStored && isBlank(drafts.parts);
  if (drafts.isStored && !isReused) addressBefore = location.search;
  if (isReused) drafts.save(parts);
  else drafts.start(parts, { isWork });
  showDraft();
  showPlayOrEditor(null); // a slow photo may arrive while the last puzzle is played
}

async function open() {
  if (await drafts.open()) {
    addressBefore = "";
    showDraft();
  } else {
    show(); // with the moves that were played
  }
  showPlayOrEditor(game());
}

function showDraft() {
  past = [];
  showSource();
  show();
  editor.begin();
}

function show() {
  const { found: all, chosen } = drafts.parts;
  const found = all[chosen];
  if (all !== listed) listPuzzles(all);
  set(byId("undo"), { "aria-disabled": !past.length && !addressBefore });
  /** @type {HTMLInputElement} */ (byId(`puzzle-${chosen}`)).checked = true;
  for (const part of document.querySelectorAll(".for-grid")) {
    part.toggleAttribute("hidden", !found.grid);
  }
  byId("figure").hidden = !found.picture;
  byId("notes").replaceChildren(...(found.notes ?? []).map((note) => html("p", {}, note)));
  byId("doubts").hidden = true;
  byId("reading").hidden = true;
  clearPrintNotes();
  if (found.error) {
    verdict.wait("bad", found.error);
  } else if (found.picture) {
    set(byId("figure-picture"), { src: found.picture.src });
    verdict.judge(`${found.text}`);
  } else {
    showGrid(playedGrid(drafts.parts), found);
  }
}

/** @param {Transcript} transcript @param {Found} found */
async function showGrid(transcript, found) {
  const wasLacking = editor.transcript.grid.length && lackOf(editor.transcript);
  editor.show(transcript, found);
  showSettings(transcript);
  const count = transcript.doubtfulCells.length + transcript.doubtfulSlots.length;
  byId("doubts").hidden = !count;
  byId("doubts-text").textContent = say("solve.doubts", { count });
  offerOtherReading(transcript, found);
  const lack = lackOf(transcript);
  // A screen reader need not count down after every tap.
  byId("verdict").ariaLive = lack?.[1].count ? "off" : "polite";
  if (lack) return verdict.wait(lack[1].count ? "plain" : "bad", say(...lack));
  const { grid, tiles } = transcript;
  const isNews = await verdict.judge(JSON.stringify({ grid, tiles }));
  if (isNews && wasLacking && !found.photo) byId("verdict").scrollIntoView({ block: "nearest" });
}

/** @param {Transcript} transcript @param {Found} found */
function offerOtherReading(transcript, found) {
  const reading = readingBeside(transcript, found);
  byId("reading").hidden = !reading;
  if (!reading) return;
  const { seen, meant } = reading;
  byId("reading-text").textContent = say("solve.other_reading", { seen, meant });
  byId("reread").textContent = say("solve.read_as", { seen, meant });
  byId("reread").onclick = () => edit(reread(transcript, reading));
}

/** @param {Found[]} all */
function listPuzzles(all) {
  listed = all;
  const choices = all.map(({ grid, title, photo, picture, error }, chosen) => {
    const input = html("input", { type: "radio", name: "puzzle", id: `puzzle-${chosen}` });
    input.onchange = () => {
      change({ chosen });
      editor.begin();
    };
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

/** For the server, if it is a whole puzzle. @param {Transcript} transcript */
function jsonOf(transcript) {
  const { grid, tiles, title, placed, walls } = transcript;
  return lackOf(transcript) ? undefined : JSON.stringify({ grid, tiles, title, placed, walls });
}

/** The chosen puzzle with all its moves, as text or JSON. */
function playedPuzzle() {
  const { found, chosen, plays } = drafts.parts;
  if (found[chosen].grid) return jsonOf(playedGrid(drafts.parts));
  return plays[chosen]?.text ?? found[chosen].text;
}

/** What Play plays. All the moves of one visit to the board are one step for Undo. */
function game() {
  const { found, chosen, plays } = drafts.parts;
  const body = found[chosen].grid ? jsonOf(editedGrid(drafts.parts)) : found[chosen].text;
  if (!body) return null;
  let hasMoved = false;
  /** @param {import("./drafts/board.js").Moves} moves */
  const onMove = (moves) => {
    if (!hasMoved) remember();
    hasMoved = true;
    drafts.save({ plays: { ...drafts.parts.plays, [chosen]: moves } });
  };
  return { body, key: `${drafts.id}-${chosen}`, marks: plays[chosen]?.marks, onMove };
}

/** @param {import("./app.js").Asking} asking */
async function print(asking) {
  const body = playedPuzzle();
  const answer = await ask(`/_/solve/print?paper=${paper.value}`, { ...asking, body });
  await saveFile(answer);
  const note = decodeURIComponent(answer.headers.get("X-Note") ?? "");
  if (note) byId("print-status").append(html("p", { role: "status", "data-tone": "hint" }, note));
}

/** They were about another puzzle, or other paper. */
function clearPrintNotes() {
  byId("print-status").querySelector("p")?.remove();
  clearErrors(byId("results"));
}

const paper = /** @type {HTMLSelectElement} */ (byId("paper"));
if (LETTER_REGIONS.includes(navigator.language.split("-")[1])) paper.value = "letter";
paper.onchange = clearPrintNotes;
byId("print").onclick = () => attempt(byId("print-status"), print, byId("workshop"));
byId("undo").onclick = undo;
byId("new").onclick = () => {
  const { grid, tiles } = editor.transcript;
  const empty = grid.length ? blank(grid.length, grid[0].length, tiles) : blank(7, 8, "0..6");
  begin(partsFor([empty]), false);
};
byId("settle").onclick = () => {
  edit({ ...editor.transcript, doubtfulCells: [], doubtfulSlots: [] });
  byId("verdict").focus({ preventScroll: true });
};
byId("as-text").onclick = () => {
  showText(`${playedPuzzle()}`);
  byId("text").focus();
};
document.addEventListener("keydown", (event) => {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (isUndo && !isForOthers(event) && !byId("editing").hidden) undo();
});
listenToSettings(() => editor.transcript, edit);
listenToSources((found, origin) => {
  begin({ ...partsFor(found), origin }, true);
  bringIntoView();
});

/** On a phone the grid, its pad and Play fill the screen, so the heading must make way. */
function bringIntoView() {
  const first = byId(byId("choice").hidden ? "workshop" : "choice");
  const isCutOff = byId("results").getBoundingClientRect().bottom > innerHeight;
  if (isCutOff && !byId("read-status").hasChildNodes()) first.scrollIntoView();
}

drafts.onFollow = (changed) => {
  const isAmong = (/** @type {string[]} */ ...names) =>
    names.some((name) => changed.includes(name));
  if (isAmong("found", "edits", "plays")) past = []; // it would undo the other tab's work as well
  if (isAmong("source", "files")) showSource();
  show();
  // Boards follow each other by themselves.
  if (isAmong("found", "chosen", "edits")) showPlayOrEditor(game());
};
addEventListener("popstate", open);
await open();
