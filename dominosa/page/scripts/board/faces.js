// The numbers on the board. To a screen reader they are the cells of a table.

import { classes, newId, set, svg } from "../dom.js";
import { numberMark, partnerIn } from "../model/puzzle.js";
/** @import { Position } from "../model/position.js" */
/** @import { Cell, Puzzle } from "../model/puzzle.js" */
import { say } from "../words.js";
import { box, face, halo, middleOf, written } from "./shapes.js";

export class Faces {
  /** @type {Map<Cell, {element: SVGElement, state: string}>} */ #drawn = new Map();
  #prefix = newId();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.rows = Array.from({ length: puzzle.rows }, () => svg("g", { role: "row" }));
    for (const cell of puzzle.cells.values()) {
      const element = svg("g", { id: this.idOf(cell), "data-cell": cell.name, role: "gridcell" });
      this.rows[cell.row].append(set(element, { "aria-colindex": cell.column + 1 }));
      this.#drawn.set(cell, { element, state: "" });
    }
  }

  /** @param {Cell} cell */
  idOf(cell) {
    return `${this.#prefix}-${cell.name}`;
  }

  /**
   * @param {Position} position @param {(number | null)[]} lit
   * @param {string[]} named Their pips make way for a label.
   */
  draw(position, lit, named) {
    const { given, isFigure, pips } = position.puzzle;
    for (const [cell, drawn] of this.#drawn) {
      const number = position.numberAt(cell);
      const domino = position.cover.get(cell)?.domino;
      const walls = cell.slots.map((slot) => position.marks.has(slot.wall));
      const which = number === null ? -1 : lit.indexOf(number);
      const isSmall = Boolean(pips) && named.includes(cell.name);
      const state = `${number} ${which} ${isSmall} ${domino ?? walls}`;
      if (state === drawn.state) continue;
      drawn.state = state;
      const own = isFigure && number !== null && !given.has(numberMark(cell, number));
      const covered = !isFigure && domino && !given.has(domino);
      const name = classes({ face: true, lit: which >= 0, own, covered });
      set(drawn.element, { class: name, "aria-label": described(cell, position) });
      const middle = middleOf([cell]);
      const parts = [
        ...(which < 0 ? [] : [halo(which, pips, middle)]),
        ...(number === null ? [] : (isFigure ? written : face)(number, pips, middle)),
      ];
      const transform = `matrix(.6 0 0 .6 ${0.4 * middle.x} ${0.4 * middle.y})`;
      const shown = isSmall ? [svg("g", { transform }, ...parts)] : parts;
      drawn.element.replaceChildren(box([cell], 0, "reach"), ...shown);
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
