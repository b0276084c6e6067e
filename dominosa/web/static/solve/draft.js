// What a draft of /solve holds: all that was read from one photo, file or paste.

/** @import { Moves } from "../drafts/board.js" */
/** @import { Upload } from "../uploads.js" */
/** @import { Found, Transcript } from "./transcript.js" */
import { say } from "../app.js";
import { sketchOf } from "../drafts/sketch.js";
import { Drafts } from "../drafts.js";
import { blank, EMPTY, lackOf, marksOf, transcriptOf, withMarks } from "./transcript.js";

/**
 * @typedef {object} Parts
 * @property {Found[]} found
 * @property {number} chosen
 * @property {Record<number, Transcript>} edits Of those that were changed in the editor.
 * @property {Record<number, Moves>} plays Of those that were played since.
 * @property {string} [origin] The name of the file that they came from.
 * @property {{values: [string, string][], isOpen: boolean}} [source] The fields for pasting.
 * @property {Upload[]} files One that is not read yet, to be tried with more said.
 */

export const drafts = new Drafts("solve", {
  fresh: () => partsFor([blank(7, 8, "0..6")]),
  describe,
});

/** @param {Found[]} found @returns {Parts} */
export function partsFor(found) {
  return { found, chosen: found.findIndex(({ error }) => !error), edits: {}, plays: {}, files: [] };
}

/** The chosen grid as the editor left it. @param {Parts} parts */
export function editedGrid({ found, chosen, edits }) {
  return edits[chosen] ?? transcriptOf(found[chosen]);
}

/** The same with the moves that were played on it. @param {Parts} parts */
export function playedGrid(parts) {
  const moves = parts.plays[parts.chosen];
  return moves ? withMarks(editedGrid(parts), moves.marks) : editedGrid(parts);
}

/** Whether no puzzle has been read or typed. @param {Parts} parts */
export function isBlank(parts) {
  const [first, second] = parts.found;
  if (second || !first.grid || first.photo) return false;
  return editedGrid(parts).grid.every((row) => row.every((number) => number === EMPTY));
}

/** @param {Parts} parts */
function describe(parts) {
  const { grid, title, photo, picture } = parts.found[parts.chosen];
  const several = parts.found.length > 1 && say("solve.several", { count: parts.found.length });
  if (!grid) {
    const name = title || parts.origin || say("solve.figure");
    return { name, detail: several || "", picture: picture?.src };
  }
  const transcript = playedGrid(parts);
  /** @type {[number, number, number | null][]} */
  const cells = [];
  for (const [row, numbers] of transcript.grid.entries()) {
    for (const [column, number] of numbers.entries()) {
      if (number !== null) cells.push([row, column, number === EMPTY ? null : number]);
    }
  }
  const size = `${transcript.grid.length} × ${transcript.grid[0].length}`;
  const lack = lackOf(transcript);
  const facts = [size, several, lack?.[0] === "solve.to_go" && say(...lack)];
  return {
    name: transcript.title || parts.origin || say("drafts.untitled"),
    detail: facts.filter(Boolean).join(" · "),
    picture: photo ?? sketchOf(cells, marksOf(transcript)),
  };
}
