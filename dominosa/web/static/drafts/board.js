// A board whose moves belong to a draft.

/** @import { PageData, PuzzleData } from "../../../page/scripts/data.js" */
/** @import { Options } from "../../../page/scripts/mount.js" */
import { load, save } from "../../../page/scripts/model/storage.js";
import { mount } from "../../../page/scripts/mount.js";

/**
 * @typedef {object} Moves
 * @property {string[]} marks The player's own, as page/scripts/data.js names them.
 * @property {string} text The puzzle with these moves, in the text format.
 *
 * @typedef {object} Keeping
 * @property {string} key The board keeps its clock and its way back under this, and tabs that
 *   share it follow each other. It holds the draft's id, so that it is removed with the draft.
 * @property {string[]} [marks] The draft's, if it has any. Else the puzzle is as the data gives it.
 * @property {(moves: Moves) => void} onMove
 */

/** @param {HTMLElement} element @param {PageData} data @param {Keeping} keeping @param {Options} options */
export function mountInDraft(element, data, { key, marks, onMove }, options) {
  const puzzle = /** @type {PuzzleData} */ (data.puzzles[0]);
  const fixed = new Set([...puzzle.clues, ...puzzle.givens]);
  const own = (/** @type {string[]} */ all) => all.filter((mark) => !fixed.has(mark));
  const report = (/** @type {Moves} */ moves) =>
    onMove({ marks: own(moves.marks), text: moves.text });

  // Version 1 kept moves under the puzzle's own id.
  const former = load(puzzle.id);
  const inherits = !marks && !load(key).marks && Boolean(former.marks);
  if (inherits) save(key, former);

  const keyed = { ...data, puzzles: [{ ...puzzle, id: key }] };
  const board = mount(element, keyed, { ...options, onChange: report });
  const shown = /** @type {Moves} */ (board.position);
  const wanted = own(marks ?? puzzle.start);
  const isAsWanted = `${own(shown.marks).sort()}` === `${[...wanted].sort()}`;
  if (inherits) report(shown);
  else if (!isAsWanted) board.setPosition(wanted);
  return board;
}
