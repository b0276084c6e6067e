// The cells, slots and tiles of a grid or a figure: all that no move changes.

/** @import { Pips, PuzzleData } from "../data.js" */

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {number} row
 * @property {number} column
 * @property {number | null} number Null in a figure.
 * @property {Cell[]} square Its 2x2 square, top left first. Empty in a grid.
 * @property {Slot[]} slots
 *
 * @typedef {{domino: string, wall: string, cells: Cell[]}} Slot
 *
 * @typedef {{kind: "placed", cells: Cell[], slot: Slot}
 *   | {kind: "wall", cells: Cell[], slot: Slot}
 *   | {kind: "number", cells: Cell[], number: number}
 *   | {kind: "cross", cells: Cell[], number: number}} Meaning
 */

export class Puzzle {
  /** @type {Map<string, Cell>} */ cells = new Map();
  /** @type {Slot[]} */ slots = [];
  /** @type {Map<string, number>} How often the set holds each tile. */ copies = new Map();
  /** @type {Map<string, Meaning>} Every mark that there can be. */ meanings = new Map();
  rows = 0;
  columns = 0;

  /** @param {PuzzleData} data @param {Pips} pips */
  constructor(data, pips) {
    this.data = data;
    this.pips = pips;
    this.isFigure = data.squares.length > 0;
    this.given = new Set([...data.clues, ...data.givens]);
    this.numbers = [...new Set(data.tiles.flatMap(halvesOf))].sort((a, b) => a - b);
    for (const tile of data.tiles) this.copies.set(tile, (this.copies.get(tile) ?? 0) + 1);
    for (const [row, column, number] of data.cells) this.#addCell(row, column, number);
    for (const [row, column] of data.squares) this.#addSquare(row, column);
  }

  /** @param {number} row @param {number} column */
  cellAt(row, column) {
    return this.cells.get(cellName(row, column));
  }

  /** @param {string} mark */
  meaning(mark) {
    return /** @type {Meaning} */ (this.meanings.get(mark));
  }

  /** The top left cell of each square. */
  get corners() {
    return [...this.cells.values()].filter((cell) => cell.square[0] === cell);
  }

  /** Those that mean something here. @param {unknown} marks @returns {string[]} */
  known(marks) {
    return Array.isArray(marks) ? marks.filter((mark) => this.meanings.has(mark)) : [];
  }

  /** @param {number} row @param {number} column @param {number | null} number */
  #addCell(row, column, number) {
    /** @type {Cell} */
    const cell = { name: cellName(row, column), row, column, number, square: [], slots: [] };
    this.cells.set(cell.name, cell);
    this.rows = row + 1;
    this.columns = Math.max(this.columns, column + 1);
    for (const before of [this.cellAt(row - 1, column), this.cellAt(row, column - 1)]) {
      if (!before) continue;
      const cells = [before, cell];
      const slot = {
        domino: `${before.name}-${cell.name}`,
        wall: `${before.name}|${cell.name}`,
        cells,
      };
      for (const owner of [this, before, cell]) owner.slots.push(slot);
      this.meanings.set(slot.domino, { kind: "placed", cells, slot });
      this.meanings.set(slot.wall, { kind: "wall", cells, slot });
    }
  }

  /** @param {number} row @param {number} column */
  #addSquare(row, column) {
    const cells = [0, 1, 2, 3].flatMap(
      (at) => this.cellAt(row + (at >> 1), column + (at & 1)) ?? [],
    );
    for (const cell of cells) cell.square = cells;
    for (const number of this.numbers) {
      this.meanings.set(numberMark(cells[0], number), { kind: "number", cells, number });
      this.meanings.set(crossMark(cells[0], number), { kind: "cross", cells, number });
    }
  }
}

/** @param {number} row @param {number} column */
function cellName(row, column) {
  return `r${row + 1}c${column + 1}`;
}

/** @param {string} tile */
export function halvesOf(tile) {
  return tile.split("-").map(Number);
}

/** @param {number} one @param {number} other */
export function tileName(one, other) {
  return `${Math.min(one, other)}-${Math.max(one, other)}`;
}

/** @param {Cell} cell @param {number} number */
export function numberMark(cell, number) {
  return `${cell.square[0].name}=${number}`;
}

/** @param {Cell} cell @param {number} number */
export function crossMark(cell, number) {
  return `${cell.square[0].name}≠${number}`;
}

/** @param {string} mark */
export function isNote(mark) {
  return /[|≠]/.test(mark);
}

/** The domino or the number that a note rules out. @param {string} note */
export function ruledOutBy(note) {
  return note.replace("|", "-").replace("≠", "=");
}

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
export function slotBetween(one, other) {
  return one?.slots.find((slot) => partnerIn(slot, one) === other);
}

/** @param {Slot} slot @param {Cell} cell */
export function partnerIn(slot, cell) {
  return slot.cells[slot.cells[0] === cell ? 1 : 0];
}
