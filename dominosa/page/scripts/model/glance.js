// What one sees at a glance in a position: a forced move, or a dead end.

/** @import { Hint } from "../data.js" */
/** @import { Position } from "./position.js" */
/** @import { Cell, Slot } from "./puzzle.js" */
import { listing, say } from "../words.js";
import { crossMark, numberMark, partnerIn } from "./puzzle.js";

/** @typedef {Hint & {needs: string[]}} Sighting With the marks that must show for it to hold. */

/** A dead end gives nothing, and comes before any move. @param {Position} position */
export function glance(position) {
  const seen = position.puzzle.isFigure
    ? [...atCells(position), ...atSquares(position), ...atRepeats(position)]
    : [...atCells(position), ...atTiles(position)];
  return seen.find(({ gives }) => !gives.length) ?? seen.at(0);
}

/** Cells with one partner, or none. @param {Position} position @returns {Iterable<Sighting>} */
function* atCells(position) {
  for (const cell of position.puzzle.cells.values()) {
    const [only, other] = cell.slots.filter((slot) => position.isOpen(slot));
    if (other || position.cover.has(cell)) continue;
    const needs = cell.slots.filter((slot) => slot !== only).map((slot) => slot.wall);
    const facts = { ...lookingAt(cell), needs };
    if (!only) {
      yield { ...facts, text: say("ending.no_partner", { cell: cell.name }), gives: [] };
      continue;
    }
    const text = say(position.puzzle.isFigure ? "clue.only_partner" : "step.only_partner", {
      cell: cell.name,
      partner: partnerIn(only, cell).name,
      tile: `${position.tileAt(only)}`,
      slot: only.domino,
    });
    yield { ...facts, text, gives: [only.domino] };
  }
}

/** Tiles with no place to spare. @param {Position} position @returns {Iterable<Sighting>} */
function* atTiles(position) {
  const { cells, copies, data, slots } = position.puzzle;
  if (2 * data.tiles.length > cells.size) return; // some tiles will be left over
  const places = position.places();
  for (const tile of copies.keys()) {
    const [open, left] = [places.get(tile) ?? [], position.left(tile)];
    if (left <= 0 || open.length > left) continue;
    const move = left > 1 ? "step.all_places" : "step.only_place";
    const deadEnd = open.length ? "ending.few_places" : "ending.no_place";
    yield {
      text: say(open.length === left ? move : deadEnd, { tile, slot: open[0]?.domino }),
      nudge: say("hint.look_at_tile", { tile }),
      gives: open.length === left ? [open[0].domino] : [],
      // Only a trial asks, and a large grid has thousands of slots.
      get needs() {
        const closed = slots.filter(
          (slot) => position.tileAt(slot) === tile && !open.includes(slot),
        );
        return closed.map((slot) => (position.marks.has(slot.domino) ? slot.domino : slot.wall));
      },
    };
  }
}

/** Squares with one number, or none. @param {Position} position @returns {Iterable<Sighting>} */
function* atSquares(position) {
  const { corners, data, numbers } = position.puzzle;
  if (data.free.length) return; // their crosses cannot be checked for certain
  for (const corner of corners) {
    const [number, other] = numbers.filter((each) => !position.shows(crossMark(corner, each)));
    if (other !== undefined || position.numberAt(corner) !== null) continue;
    const gives = number === undefined ? [] : [numberMark(corner, number)];
    const key = gives.length ? "clue.last_number" : "clue.no_number";
    const needs = numbers.filter((each) => each !== number).map((each) => crossMark(corner, each));
    yield { ...lookingAt(corner), text: say(key, { square: corner.name, number }), gives, needs };
  }
}

/**
 * A number in too many squares, and two dominoes that are one tile, be its numbers known or not.
 * @param {Position} position @returns {Iterable<Sighting>}
 */
function* atRepeats(position) {
  for (const [number, needs] of position.squares) {
    if (position.squaresLeft(number) >= 0) continue;
    const squares = listing(needs.map((mark) => position.puzzle.meaning(mark).cells[0].name));
    yield { text: say("clue.many_squares", { numbers: number, squares }), gives: [], needs };
  }
  /** @type {Map<string, Slot>} */
  const firsts = new Map();
  for (const slot of new Set(position.cover.values())) {
    const tile = `${slot.cells.map((cell) => position.numberAt(cell) ?? cell.square[0].name).sort()}`;
    const first = firsts.get(tile);
    firsts.set(tile, first ?? slot);
    if (!first) continue;
    const numbers = [...first.cells, ...slot.cells].flatMap((cell) => {
      const number = position.numberAt(cell);
      return number === null ? [] : numberMark(cell, number);
    });
    const text = say("clue.same_tile", { slot: first.domino, other: slot.domino });
    yield { text, gives: [], needs: [first.domino, slot.domino, ...numbers] };
  }
}

/** @param {Cell} cell */
export function lookingAt({ name }) {
  return { nudge: say("hint.look_at_cells", { cells: name }), cells: [name] };
}
