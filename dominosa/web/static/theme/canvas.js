// Drawing an outline and typing numbers into it, by pointer and by keys.

/** @import { Cell } from "../editor/cells.js" */
/** @import { Marks } from "./outline.js" */
import { button, html, say } from "../app.js";
import { ARROWS, Cells, cellName, Digits, isForOthers, times } from "../editor/cells.js";
import { CELL, cellCount, cellsOfSet, HOLE, withRoom } from "./outline.js";

const HIGHEST_ORDER = 15;

export class Canvas {
  /** @type {Marks} */ marks = [[CELL]];
  #order = -1;
  /** What a tap sets: a number, or CELL to draw and rub out. */
  #pen = CELL;
  #digits = new Digits();
  #pens = html("div", { class: "row suggestions", role: "group", "aria-label": say("theme.pen") });
  #tally = html("p", { role: "status", class: "tally" });
  #cells;
  #onChange;

  /** @param {(marks: Marks) => void} onChange It is to call `show`. */
  constructor(onChange) {
    this.#onChange = onChange;
    const grid = html("div", { role: "grid", tabindex: 0, "aria-label": say("theme.canvas") });
    const frame = html("div", { class: "frame" }, grid);
    const help = html("p", { class: "soft note" }, say("theme.help"));
    const window = html("div", { class: "window" }, frame);
    this.element = html("div", { id: "editing" }, this.#pens, window, this.#tally, help);
    this.#cells = new Cells(frame, (y, x) => {
      this.#cells.moveTo([Math.floor(y), Math.floor(x)], false);
      this.#toggle(this.#pen);
    });
    grid.onkeydown = (event) => {
      const isOurs = !isForOthers(event) && !event.ctrlKey && !event.metaKey;
      if (isOurs && this.#press(event.key)) event.preventDefault();
    };
  }

  /** @param {Marks} marks @param {number} [order] Without it, the set nearest in size is meant. */
  show(marks, order = nearestOrder(cellCount(marks))) {
    [this.marks] = withRoom(marks);
    const lookOf = (/** @type {Cell} */ cell) => lookAt(cell, this.marks[cell[0]][cell[1]]);
    this.#cells.draw(this.marks.length, this.marks[0].length, lookOf, []);
    if (order !== this.#order) this.#offer(order);
    const missing = cellsOfSet(order) - cellCount(marks);
    const key = missing > 0 ? "theme.missing" : missing < 0 ? "theme.too_many" : "theme.complete";
    this.#tally.textContent = say(key, { count: Math.abs(missing), order });
  }

  /** @param {number} order */
  #offer(order) {
    this.#order = order;
    const pens = [CELL, ...times(order + 1, String)];
    const buttons = pens.map((pen) => {
      const text = pen === CELL ? say("theme.draw") : pen;
      return button({ class: "button outlined", value: pen }, () => this.#take(pen), text);
    });
    this.#pens.replaceChildren(...buttons);
    this.#take(pens.includes(this.#pen) ? this.#pen : CELL);
  }

  /** @param {string} pen */
  #take(pen) {
    this.#pen = pen;
    for (const chip of this.#pens.querySelectorAll("button")) {
      chip.ariaPressed = `${chip.value === pen}`;
    }
  }

  /** Whether the key was taken. @param {string} key */
  #press(key) {
    if (key === "Shift") return false;
    const typed = this.#digits.take(key, this.#order);
    if (typed && typed.number <= this.#order) this.#type(typed.number, typed.isWhole);
    else if (key in ARROWS) this.#cells.moveTo(this.#cells.beside(ARROWS[key]));
    else if (key === "Delete" || key === "Backspace") this.#rubOut();
    else if (key === " " || key === "Enter") this.#toggle(this.#pen);
    else return false;
    return true;
  }

  get #markAtCursor() {
    const [row, column] = this.#cells.cursor;
    return this.marks[row][column];
  }

  /** The cursor moves on, so that a date is typed as it is written. @param {number} number @param {boolean} isWhole */
  #type(number, isWhole) {
    this.#set(`${number}`);
    if (isWhole) this.#cells.moveTo(this.#cells.beside(ARROWS.ArrowRight));
  }

  /** A number first, and then its cell. */
  #rubOut() {
    this.#set([CELL, HOLE].includes(this.#markAtCursor) ? HOLE : CELL);
  }

  /** The same again takes a cell or a number away. @param {string} pen */
  #toggle(pen) {
    const old = this.#markAtCursor;
    const isThere = pen === CELL ? old !== HOLE : old === pen;
    if (isThere) this.#rubOut();
    else this.#set(pen);
  }

  /** @param {string} mark */
  #set(mark) {
    const [row, column] = this.#cells.cursor;
    const marks = this.marks.map((marks) => [...marks]);
    marks[row][column] = mark;
    if (!marks.flat().includes(CELL)) return; // or it would be no outline
    const [grown, shift] = withRoom(marks);
    const cursor = this.#cells.beside(shift);
    this.#onChange(grown);
    this.#cells.moveTo(cursor, false);
  }
}

/** @param {Cell} cell @param {string} mark @returns {import("../editor/cells.js").Look} */
function lookAt(cell, mark) {
  const name = cellName(cell);
  if (mark === HOLE) return { label: `${name}, ${say("theme.hole")}` };
  if (mark === CELL) return { label: `${name}, ${say("theme.cell")}`, classes: "inside" };
  return { label: `${name}, ${mark}`, text: mark, classes: "inside fixed" };
}

/** @param {number} cells */
function nearestOrder(cells) {
  const distance = (/** @type {number} */ order) => Math.abs(cellsOfSet(order) - cells);
  const orders = times(HIGHEST_ORDER, (index) => index + 1);
  return orders.sort((one, other) => distance(one) - distance(other))[0];
}
