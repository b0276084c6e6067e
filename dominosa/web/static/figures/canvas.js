// Drawing squares and pinning numbers, by pointer and by keys.

/** @import { Cell } from "../editor/cells.js" */
/** @import { Outline, Square } from "./outline.js" */
import { byId, html, say, set, svg } from "../app.js";
import { ARROWS, Cells, cellName, Digits, isForOthers, times, UNIT } from "../editor/cells.js";
import { fits, outlineOf, placeAround, squareAt, withRoom } from "./outline.js";

export class Canvas {
  outline = outlineOf([], new URLSearchParams());
  #order = -1;
  #digits = new Digits();
  #ghost = svg("rect", { class: "ghost", width: 2 * UNIT, height: 2 * UNIT, display: "none" });
  #form = /** @type {HTMLFormElement} */ (byId("pens"));

  /**
   * @param {(outline: Outline) => void} onChange It is to call `show`.
   * @param {(pen: number | null) => void} onPen The visitor has taken another.
   */
  constructor(onChange, onPen) {
    this.onChange = onChange;
    this.#form.onchange = () => onPen(this.pen);
    this.cells = new Cells(byId("frame"), (y, x) => this.#tap(y, x));
    const { grid } = this.cells;
    grid.onkeydown = (event) => {
      const isOurs = !isForOthers(event) && !event.ctrlKey && !event.metaKey;
      if (isOurs && this.#press(event.key)) event.preventDefault();
    };
    grid.onpointermove = (event) => this.#hover(event);
    grid.onpointerleave = () => set(this.#ghost, { display: "none" });
    byId("off-rim").onchange = () => {
      const boxes = byId("off-rim").querySelectorAll("input");
      const offRim = [...boxes].filter((box) => box.checked).map((box) => Number(box.value));
      onChange({ ...this.outline, offRim });
    };
  }

  /**
   * @param {Outline} outline @param {number} order The highest number to offer.
   * @param {number | null} pen
   */
  show(outline, order, pen) {
    this.outline = outline;
    const { squares, offRim, rows, columns } = outline;
    const lookOf = (/** @type {Cell} */ cell) => {
      const square = squareAt(squares, cell);
      const content = square ? [say("figures.square"), square.number ?? []] : [say("editor.empty")];
      return { label: [cellName(cell), ...content.flat()].join(", ") };
    };
    set(this.#ghost, { display: "none" });
    this.cells.draw(rows, columns, lookOf, [...squares.map(squareShape), this.#ghost]);
    if (offRim.length) byId("off-rim").closest("details")?.setAttribute("open", "");
    if (order !== this.#order) this.#offer(order);
    this.take(pen);
    for (const box of byId("off-rim").querySelectorAll("input")) {
      box.checked = offRim.includes(Number(box.value));
    }
  }

  /** The number that a tap pins, or null while it draws. */
  get pen() {
    return this.#form.pen.value ? Number(this.#form.pen.value) : null;
  }

  /** @param {number} order */
  #offer(order) {
    this.#order = order;
    const chips = (/** @type {Record<string, string>} */ kind) =>
      times(order + 1, (value) => html("label", {}, html("input", { ...kind, value }), `${value}`));
    byId("numbers").replaceChildren(...chips({ type: "radio", name: "pen" }));
    byId("off-rim").replaceChildren(...chips({ type: "checkbox" }));
  }

  /** A number that is not on offer leaves the pen drawing. @param {number | null} pen */
  take(pen) {
    const number = byId("numbers").querySelector(`input[value="${pen}"]`);
    /** @type {HTMLInputElement} */ (number ?? byId("draw")).checked = true;
  }

  /** @param {number} y @param {number} x */
  #tap(y, x) {
    this.cells.moveTo([Math.floor(y), Math.floor(x)], false);
    this.#mark(this.pen, placeAround(this.outline, y, x));
  }

  /** @param {PointerEvent} event */
  #hover({ clientX, clientY, pointerType }) {
    const { top, left, width } = this.cells.grid.getBoundingClientRect();
    const [y, x] = [clientY - top, clientX - left].map((at) => (at * this.outline.columns) / width);
    const at = pointerType === "mouse" && this.pen === null && placeAround(this.outline, y, x);
    set(this.#ghost, at ? { x: at[1] * UNIT, y: at[0] * UNIT, display: "" } : { display: "none" });
  }

  /** Whether the key was taken. @param {string} key */
  #press(key) {
    const { cells, outline } = this;
    if (key === "Shift") return false;
    const typed = this.#digits.take(key, this.#order);
    const [row, column] = cells.cursor;
    if (typed && typed.number <= this.#order) this.#mark(typed.number);
    else if (key in ARROWS) cells.moveTo(cells.beside(ARROWS[key]));
    else if (key === "Delete" || key === "Backspace") this.#mark(null);
    else if (key !== " " && key !== "Enter") return false;
    else if (fits(outline, cells.cursor)) this.#mark(this.pen, cells.cursor);
    else this.#mark(this.pen, placeAround(outline, row + 0.5, column + 0.5));
    return true;
  }

  /**
   * At the cursor. The same again takes a square or a number away.
   * @param {number | null} pen @param {Cell} [place] For a new square.
   */
  #mark(pen, place) {
    const { outline, cells } = this;
    const square = squareAt(outline.squares, cells.cursor);
    if (!square && (!place || pen !== null)) return;
    const squares = outline.squares.filter((other) => other !== square);
    if (!square) squares.push({ at: /** @type {Cell} */ (place), number: null });
    else if (pen !== null) squares.push({ ...square, number: pen === square.number ? null : pen });
    const [grown, shift] = withRoom({ ...outline, squares });
    const cursor = cells.beside(shift);
    this.onChange(grown);
    cells.moveTo(cursor, false);
  }
}

/** @param {Square} square */
function squareShape({ at: [row, column], number }) {
  const numbers = times(number === null ? 0 : 4, (n) =>
    svg("text", { x: ((n & 1) + 0.5) * UNIT, y: ((n >> 1) + 0.72) * UNIT }, `${number}`),
  );
  return svg(
    "g",
    {
      class: number === null ? "square" : "square pinned",
      transform: `translate(${column * UNIT} ${row * UNIT})`,
    },
    svg("rect", { width: 2 * UNIT, height: 2 * UNIT }),
    svg("path", { d: `M${UNIT} 4V${2 * UNIT - 4}M4 ${UNIT}H${2 * UNIT - 4}` }),
    ...numbers,
  );
}
