// The numbers on the board. To a screen reader they are the cells of a table.

/** @import { Position } from "./position.js" */
/** @import { Cell, Puzzle } from "./puzzle.js" */
import { say } from "./data.js";
import { classes, set, svg } from "./dom.js";
import { numberMark, partnerIn } from "./puzzle.js";
import { box, face, halo, middleOf, written } from "./shapes.js";

export class Faces {
  /** @type {Map<Cell, {element: Element, state: string}>} */ #drawn = new Map();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.rows = Array.from({ length: puzzle.rows }, () => svg("g", { role: "row" }));
    for (const cell of puzzle.cells.values()) {
      const element = svg("g", { id: cell.name, role: "gridcell" });
      this.rows[cell.row].append(set(element, { "aria-colindex": cell.column + 1 }));
      this.#drawn.set(cell, { element, state: "" });
    }
  }

  /** @param {Position} position @param {(number | null)[]} lit */
  draw(position, lit) {
    const { given, isFigure } = position.puzzle;
    for (const [cell, drawn] of this.#drawn) {
      const number = position.numberAt(cell);
      const domino = position.cover.get(cell)?.domino;
      const walls = cell.slots.map((slot) => position.marks.has(slot.wall));
      const which = number === null ? -1 : lit.indexOf(number);
      const state = `${number} ${which} ${domino ?? walls}`;
      if (state === drawn.state) continue;
      drawn.state = state;
      const own = isFigure && number !== null && !given.has(numberMark(cell, number));
      const covered = !isFigure && domino && !given.has(domino);
      const name = classes({ face: true, lit: which >= 0, own, covered });
      set(drawn.element, { class: name, "aria-label": described(cell, position) });
      drawn.element.replaceChildren(
        box([cell], 0, "reach"),
        ...(which < 0 ? [] : [halo(which, middleOf([cell]))]),
        ...(number === null ? [] : (own ? written : face)(number, middleOf([cell]))),
      );
    }
  }
}

/** @param {Cell} cell @param {Position} position */
function described(cell, position) {
  const domino = position.cover.get(cell);
  const slots = domino ? [domino] : cell.slots.filter((slot) => position.marks.has(slot.wall));
  const number = position.numberAt(cell) ?? say("play.empty");
  const key = domino ? "play.paired" : "play.walled";
  return [
    say("play.cell", { row: cell.row + 1, column: cell.column + 1, number }),
    ...slots.map((slot) => say(key, { cell: partnerIn(slot, cell).name })),
  ].join(", ");
}
