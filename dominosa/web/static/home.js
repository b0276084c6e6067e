// Today's puzzle, or another that the visitor has asked for.

/** @import { PageData, PuzzleData } from "../../page/scripts/data.js" */
/** @import { Asking } from "./app.js" */
/** @import { Snapshot } from "../../page/scripts/mount.js" */
import { load } from "../../page/scripts/model/storage.js";
import { shelfName } from "../../page/scripts/model/tally.js";
import { mount } from "../../page/scripts/mount.js";
import { openChooser } from "../../page/scripts/panel/chooser.js";
import { today as localDay, speak } from "../../page/scripts/words.js";
import { ask, attempt, byId, dataOf, LANG, say } from "./app.js";
import { sketchOf } from "./drafts/sketch.js";
import { Drafts } from "./drafts.js";
import { newSeed } from "./forms.js";

/**
 * @typedef {object} Parts
 * @property {string} query The size, level and seed that make the puzzle.
 * @property {string} [day] On which it was the puzzle of the day, as 2027-01-04.
 * @property {Pick<PuzzleData, "text" | "cells">} [puzzle] As made: a later version may make another.
 * @property {string} [boardId] The board keeps its moves, its clock and its way back under this.
 * @property {Snapshot} [position]
 */

/** @type {{query: string, day: string, data: PageData}} */
const today = dataOf("today");
const DAY = new Intl.DateTimeFormat(LANG, { dateStyle: "long", timeZone: "UTC" });

/** @type {[number, string][]} */
const offers = dataOf("offers");
const shelves = offers.map(([order, level]) => {
  const size = `${order + 1}x${order + 2}`;
  return { name: shelfName(size, level), size, order: `${order}`, level };
});

const drafts = new Drafts("home", { fresh, describe });
/** @type {ReturnType<typeof mount> | undefined} */
let board;

/** @param {string} query @returns {Parts} */
function fresh(query) {
  return { query, day: query === today.query ? today.day : undefined };
}

/** @param {string} query */
function shelfOf(query) {
  const asked = new URLSearchParams(query);
  return shelves.find(
    ({ order, level }) => order === asked.get("order") && level === asked.get("level"),
  );
}

/** @param {Parts} parts */
function nameOf({ day }) {
  if (!day) return say("home.yours");
  if (day === today.day) return say("home.today");
  return say("drafts.of_day", { date: DAY.format(new Date(day)) });
}

/** @param {Parts} parts */
function describe(parts) {
  const { query, puzzle, position } = parts;
  const level = say(`level.${new URLSearchParams(query).get("level")}`);
  return {
    name: nameOf(parts),
    detail: position?.isSolved ? `${level} · ${say("drafts.solved")}` : level,
    picture: sketchOf(puzzle?.cells ?? [], position?.marks),
  };
}

/** A bare address goes on with the latest puzzle until it is solved, and then leads to today's. */
async function open() {
  const asked = new URLSearchParams(location.search);
  if (!(await drafts.open(asked.has("seed") ? undefined : await usualQuery(asked)))) return;
  show();
}

/** @param {URLSearchParams} asked */
async function usualQuery(asked) {
  const heads = await drafts.heads();
  const head = asked.has("draft") ? heads.find(({ id }) => id === asked.get("draft")) : heads[0];
  if (!head) return today.query;
  const isOver = !asked.has("draft") && (await drafts.read(head.id)).position?.isSolved;
  return isOver ? today.query : `draft=${head.id}`;
}

/** @param {Asking} asking @returns {Promise<PageData>} */
async function fetchPuzzle(asking) {
  const { query, puzzle } = drafts.parts;
  const [todays] = /** @type {PuzzleData[]} */ (today.data.puzzles);
  if (puzzle ? puzzle.text === todays.text : query === today.query) return today.data;
  const answer = puzzle
    ? await ask("/_/home/puzzle", { ...asking, body: puzzle.text })
    : await ask(`/_/home/puzzle?${query}`, asking);
  return answer.json();
}

/** @returns {Promise<boolean>} Whether the board shows the open draft. */
async function show() {
  board?.unmount();
  board = undefined;
  byId("heading").textContent = nameOf(drafts.parts);
  byId("to-today").hidden = drafts.parts.day === today.day;
  const data = await attempt(byId("status"), fetchPuzzle);
  if (!data) return false;
  const [{ id, text, cells }] = /** @type {PuzzleData[]} */ (data.puzzles);
  const shelf = shelfOf(drafts.parts.query);
  // The board's own record is lost if its storage was full, or went with another draft.
  const lost = load(id).marks ? undefined : drafts.parts.position;
  board = mount(byId("board"), data, {
    shelf: shelf?.name,
    onChange: (position) => drafts.save({ position }),
    onward: () => (shelf ? startPuzzle(shelf) : choosePuzzle()),
  });
  if (lost && !lost.isSolved) board.setPosition(lost.marks);
  drafts.note({ puzzle: { text, cells }, boardId: id });
  // Version 1 kept only the board's own record of the moves.
  if (board.position?.marks.length && !drafts.isStored) drafts.save({ position: board.position });
  return true;
}

/** @param {{order: string, level: string}} shelf */
async function startPuzzle({ order, level }) {
  const query = `${new URLSearchParams({ order, level, seed: newSeed() })}`;
  drafts.start(fresh(query), { isWork: false });
  if (!(await show())) return;
  drafts.save({});
  byId("board").focus({ preventScroll: true });
  const { top } = byId("board").getBoundingClientRect();
  if (top < 0) scrollTo(0, 0);
}

function choosePuzzle() {
  const current = shelfOf(drafts.parts.query) ?? shelfOf(today.query);
  openChooser(shelves, current?.name ?? "", startPuzzle);
}

speak(today.data.words); // the chooser needs them even if no board comes
byId("new").onclick = choosePuzzle;
addEventListener("popstate", open);
// A tab that was left overnight learns of the new day. Its moves are in its draft.
const loadedOn = localDay();
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && localDay() !== loadedOn) location.reload();
});
await open();
