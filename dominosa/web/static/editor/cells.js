// Rows of cells with a cursor, under a drawing. Both editors are made of it.

import { html, set, svg } from "../app.js";

/**
 * @typedef {[number, number]} Cell Row and column, from 0.
 * @typedef {{text?: string, label: string, classes?: string}} Look
 */

/** The side of a cell in the drawing. */
export const UNIT = 100;

/** @type {Record<string, Cell>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** @param {Cell} cell */
export function cellName([row, column]) {
  return `r${row + 1}c${column + 1}`;
}

/** @param {string} name @returns {Cell} */
export function cellNamed(name) {
  const [row, column] = (name.match(/\d+/g) ?? []).map(Number);
  return [row - 1, column - 1];
}

/** @template T @param {number} length @param {(index: number) => T} make */
export function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}

/** Whether a key is meant for a field of text, or for the browser. @param {KeyboardEvent} event */
export function isForOthers({ target, altKey }) {
  const fields = "input:not([type=radio], [type=checkbox]), textarea";
  return altKey || (target instanceof Element && target.matches(fields));
}

/** Turns the digits that are typed into numbers: 1 waits for a second digit if there is a 10. */
export class Digits {
  #first = 0;

  /**
   * @param {string} key @param {number} highest
   * @returns {{number: number, isWhole: boolean} | null} Null for any other key.
   */
  take(key, highest) {
    const first = this.#first;
    this.drop();
    if (!/^\d$/.test(key)) return null;
    const number = 10 * first + Number(key);
    const isWhole = first > 0 || number === 0 || 10 * number > highest;
    if (!isWhole) this.#first = number;
    return { number, isWhole };
  }

  get isWaiting() {
    return this.#first > 0;
  }

  drop() {
    this.#first = 0;
  }
}

export class Cells {
  /** @type {Cell} */ cursor = [0, 0];
  /** @type {HTMLElement[][]} */ #rows = [];

  /**
   * @param {HTMLElement} frame It holds the element with the role of a grid.
   * @param {(row: number, column: number) => void} onTap With fractions: a middle is at .5.
   */
  constructor(frame, onTap) {
    this.frame = frame;
    this.grid = /** @type {HTMLElement} */ (frame.querySelector("[role=grid]"));
    this.drawing = svg("svg", { "aria-hidden": true });
    frame.append(this.drawing);
    this.grid.onclick = ({ target, clientX, clientY }) => {
      const element = /** @type {Element} */ (target).closest("[role=gridcell]");
      if (!element) return;
      const [row, column] = cellNamed(element.id);
      const { left, top, width, height } = element.getBoundingClientRect();
      // A screen reader's click may have no place.
      const within = (/** @type {number} */ part) => (part >= 0 && part < 1 ? part : 0.5);
      onTap(row + within((clientY - top) / height), column + within((clientX - left) / width));
    };
  }

  /**
   * @param {number} rows @param {number} columns @param {(cell: Cell) => Look} lookOf
   * @param {Element[]} shapes
   */
  draw(rows, columns, lookOf, shapes) {
    if (rows !== this.#rows.length || columns !== this.#rows[0].length) this.#lay(rows, columns);
    for (const [row, elements] of this.#rows.entries()) {
      for (const [column, element] of elements.entries()) {
        const { text = "", label, classes = "" } = lookOf([row, column]);
        set(element, { class: classes, "aria-label": label }).children[0].textContent = text;
      }
    }
    this.drawing.replaceChildren(...shapes);
    this.moveTo(this.cursor, false);
  }

  /** It stops at the edge. @param {Cell} cell */
  moveTo([row, column], scrolls = true) {
    const clamp = (/** @type {number} */ at, /** @type {unknown[]} */ all) =>
      Math.max(0, Math.min(at, all.length - 1));
    this.cursor = [clamp(row, this.#rows), clamp(column, this.#rows[0])];
    const element = this.#rows[this.cursor[0]][this.cursor[1]];
    this.grid.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    set(element, { "aria-selected": true });
    set(this.grid, { "aria-activedescendant": element.id });
    if (scrolls) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** How much of a cell's side its text takes up, down and across. @param {Cell} cell */
  textShare([row, column]) {
    const element = this.#rows[row]?.[column];
    if (!element) return [0, 0];
    const { height, width } = element.children[0].getBoundingClientRect();
    return [height / element.offsetHeight, width / element.offsetWidth];
  }

  /** @param {Cell} step @returns {Cell} */
  beside([down, across]) {
    return [this.cursor[0] + down, this.cursor[1] + across];
  }

  /** @param {number} rows @param {number} columns */
  #lay(rows, columns) {
    this.#rows = times(rows, (row) =>
      times(columns, (column) =>
        html("div", { role: "gridcell", id: cellName([row, column]) }, html("span")),
      ),
    );
    this.grid.replaceChildren(...this.#rows.map((row) => html("div", { role: "row" }, ...row)));
    set(this.frame, { "--rows": rows, "--columns": columns });
    set(this.drawing, { viewBox: `0 0 ${columns * UNIT} ${rows * UNIT}` });
  }
}
