// The grid over its photo, and the number pad.

/** @import { Cell } from "../editor/cells.js" */
/** @import { Transcript, Found, Slot } from "./transcript.js" */
import { button, byId, classes, html, say, set, svg } from "../app.js";
import { ARROWS, Cells, cellName, Digits, isForOthers, times, UNIT } from "../editor/cells.js";
import { dueOf } from "./tiles.js";
import { EMPTY, has, isSame, numbersOf, toggled, transcriptOf, written } from "./transcript.js";

/** @typedef {[Cell, number, number]} Change A cell, its number, and a better one. */
/** @typedef {{likely: Cell[], possible: Cell[]}} Suspects Cells that may be mistyped. */

// A tap this near the middle of a border, in cells, is meant for a domino.
const ACROSS_BORDER = 0.18;
const ALONG_BORDER = 0.3;
// And this near a number in the corner of a photo's cell, for that number.
const ROUND_NUMBER = 0.13;

export class GridEditor {
  transcript = transcriptOf({ tiles: "0..6" });
  /** @type {Suspects} */ #suspects = { likely: [], possible: [] };
  /** @type {Map<number, HTMLElement>} */ #keys = new Map();
  /** @type {Map<string, Slot>} By each of their cells. */ #dominoes = new Map();
  #digits = new Digits();

  /**
   * @param {(transcript: Transcript) => void} onChange It is to call `show`.
   * @param {(cell: Cell) => void} onChoose A cell has been tapped.
   */
  constructor(onChange, onChoose) {
    this.onChange = onChange;
    this.onChoose = onChoose;
    this.cells = new Cells(byId("frame"), (row, column) => this.#tap(row, column));
    byId("erase").onclick = () => this.#erase();
    byId("hole").onclick = () => this.#hole();
    byId("across").onclick = () => this.#domino(ARROWS.ArrowRight);
    byId("down").onclick = () => this.#domino(ARROWS.ArrowDown);
    document.addEventListener("keydown", (event) => {
      const isOurs = this.cells.frame.offsetParent && !event.ctrlKey && !event.metaKey;
      if (isOurs && !isForOthers(event) && this.#press(event)) event.preventDefault();
    });
  }

  /** @param {Transcript} transcript @param {Found} found What it was made from. */
  show(transcript, { photo, grid = [] }) {
    this.transcript = transcript;
    this.#dominoes = new Map(
      transcript.placed.flatMap((slot) => slot.map((end) => [`${end}`, slot])),
    );
    const image = byId("photo");
    image.hidden = byId("photo-switch").hidden = !photo;
    if (photo) {
      const size = { "--photo-rows": grid.length, "--photo-columns": grid[0].length };
      set(image, { "--photo": `url("${photo}")`, ...size });
    }
    this.#draw();
    this.#drawPad();
  }

  /** Puts the cursor where the first thing is to do. */
  begin() {
    if (!this.transcript.grid.length) return;
    this.#digits.drop();
    const empty = this.#inOrder().find((cell) => this.#at(cell) === EMPTY);
    this.cells.moveTo(this.transcript.doubtfulCells[0] ?? empty ?? [0, 0], false);
  }

  /** @param {Suspects} suspects */
  suspect(suspects) {
    this.#suspects = suspects;
    if (this.transcript.grid.length) this.#draw();
  }

  /** @param {Cell} cell */
  #at([row, column]) {
    return this.transcript.grid[row][column];
  }

  /** @returns {Cell[]} */
  #inOrder() {
    return this.transcript.grid.flatMap((numbers, row) =>
      numbers.map((_, column) => /** @type {Cell} */ ([row, column])),
    );
  }

  /** @param {number} y @param {number} x */
  #tap(y, x) {
    this.#digits.drop();
    const slot = slotAt(y, x);
    // A doubt's mark is as small as a number, so only the number itself comes before it.
    const isDoubt = has(this.transcript.doubtfulSlots, slot);
    const ofNumber = this.#cornerNumberAt(y, x, isDoubt ? 0 : ROUND_NUMBER);
    const changed = slot && !ofNumber ? toggled(this.transcript, slot) : this.transcript;
    if (changed !== this.transcript) return this.onChange(changed);
    this.cells.moveTo(ofNumber ?? [Math.floor(y), Math.floor(x)]);
    this.onChoose(this.cells.cursor);
  }

  /**
   * The cell whose small number over the photo is at a point, or near it.
   * @param {number} y @param {number} x @param {number} nearness @returns {Cell | undefined}
   */
  #cornerNumberAt(y, x, nearness) {
    if (!byId("photo").offsetParent) return undefined;
    const [row, column] = [y, x].map((at) => Math.floor(at + nearness));
    const [height, width] = this.cells.textShare([row, column]);
    const isNear = y - row < height + nearness && x - column < width + nearness;
    return width && isNear ? [row, column] : undefined;
  }

  /** Whether the key was taken. @param {KeyboardEvent} event */
  #press({ key, shiftKey, target }) {
    const { cells } = this;
    if (key === "Shift") return false; // some keyboards need it for digits
    const wasWaiting = this.#digits.isWaiting;
    const typed = this.#digits.take(key, Math.max(...this.#keys.keys()));
    if (typed) this.#write(typed.number, typed.isWhole);
    else if (wasWaiting && [" ", ",", "Enter"].includes(key)) this.#advance();
    else if (key === "Backspace") this.#erase();
    else if (key === "Delete") this.#write(EMPTY, false);
    else if (key === ".") this.#hole();
    else if (target !== cells.grid) return false;
    else if (key in ARROWS && shiftKey) this.#domino(ARROWS[key]);
    else if (key in ARROWS) cells.moveTo(cells.beside(ARROWS[key]));
    else if (key !== " ") return false;
    cells.grid.focus({ preventScroll: true });
    return true;
  }

  /** A mended reading leads on to the next doubt, and typing to the next cell. @param {number | null} number */
  #write(number, advances = true) {
    const { cursor } = this.cells;
    const isMending = !byId("photo").hidden && this.#at(cursor) !== EMPTY;
    const wasDoubt = has(this.transcript.doubtfulCells, cursor);
    this.onChange(written(this.transcript, cursor, number));
    byId("voice").textContent = this.#label(cursor);
    if (!advances) return;
    if (wasDoubt) this.cells.moveTo(this.transcript.doubtfulCells[0] ?? cursor);
    else if (!isMending) this.#advance();
  }

  #advance() {
    const all = this.#inOrder();
    const later = all.slice(all.findIndex((cell) => isSame(cell, this.cells.cursor)) + 1);
    this.cells.moveTo(later.find((cell) => this.#at(cell) !== null) ?? this.cells.cursor);
  }

  #erase() {
    const all = this.#inOrder();
    const place = all.findIndex((cell) => isSame(cell, this.cells.cursor));
    if (place && this.#at(all[place]) === EMPTY) this.cells.moveTo(all[place - 1]);
    this.#write(EMPTY, false);
  }

  #hole() {
    const isHole = this.#at(this.cells.cursor) === null;
    this.#write(isHole ? EMPTY : null, !isHole);
  }

  /** @param {Cell} step */
  #domino(step) {
    this.onChange(toggled(this.transcript, slotOf(this.cells.cursor, step)));
    byId("voice").textContent = this.#label(this.cells.cursor);
  }

  /** @param {Cell} cell */
  #label(cell) {
    const { doubtfulCells, doubtfulSlots } = this.transcript;
    const number = this.#at(cell);
    const partner = this.#dominoes.get(`${cell}`)?.find((end) => !isSame(end, cell));
    const isDoubt = has(doubtfulCells, cell) || doubtfulSlots.some((slot) => has(slot, cell));
    const content = number === null ? say("solve.hole") : `${number}`;
    return [
      cellName(cell),
      number === EMPTY ? say("editor.empty") : content,
      partner && say("solve.joined", { cell: cellName(partner) }),
      isDoubt && say("solve.doubtful"),
      has(Object.values(this.#suspects).flat(), cell) && say("solve.suspect"),
    ]
      .filter(Boolean)
      .join(", ");
  }

  #draw() {
    const { grid, tiles, placed, walls, doubtfulCells, doubtfulSlots } = this.transcript;
    const due = dueOf(tiles);
    const lookOf = (/** @type {Cell} */ cell) => {
      const number = this.#at(cell);
      const isNumber = number !== null && number !== EMPTY;
      const isLikely = has(this.#suspects.likely, cell);
      return {
        text: isNumber ? `${number}` : "",
        label: this.#label(cell),
        classes: classes({
          hole: number === null,
          doubt: has(doubtfulCells, cell),
          suspect: isLikely || (isNumber && !due.has(number)),
          possible: !isLikely && has(this.#suspects.possible, cell),
        }),
      };
    };
    const [rows, columns] = [grid.length, grid[0].length];
    this.cells.draw(rows, columns, lookOf, [
      ...placed.map(dominoShape),
      ...walls.map(wallShape),
      ...doubtfulSlots.map(doubtShape),
    ]);
    for (const [id, count] of Object.entries({ "row-names": rows, "column-names": columns })) {
      byId(id).replaceChildren(...times(count, (at) => html("span", {}, `${at + 1}`)));
    }
  }

  #drawPad() {
    const [due, numbers] = [dueOf(this.transcript.tiles), numbersOf(this.transcript)];
    if (!isSame([...due.keys()], [...this.#keys.keys()])) {
      const keyFor = (/** @type {number} */ number) => {
        const press = () => {
          this.#digits.drop();
          this.#write(number);
        };
        return button({ class: "button outlined" }, press, html("b", {}, `${number}`));
      };
      this.#keys = new Map([...due.keys()].map((number) => [number, keyFor(number)]));
      const inRow = Math.ceil(due.size / Math.ceil(due.size / 10));
      set(byId("numbers"), { "--keys": inRow }).replaceChildren(...this.#keys.values());
    }
    for (const [number, key] of this.#keys) {
      const [shown, wanted] = [numbers.filter((n) => n === number).length, due.get(number) ?? 0];
      const isShort = !numbers.includes(EMPTY) && !this.transcript.tiles.endsWith("partial");
      const state = shown === wanted ? "full" : shown > wanted || isShort ? "off" : "open";
      // As text, each new count would make it a new button, which guard.js holds for a moment.
      const count = `${shown}/${wanted}`;
      set(key, { "data-state": state, "data-count": count, "--share": shown / wanted });
    }
  }
}

/** The two cells whose border has its middle at a point. @param {number} y @param {number} x */
function slotAt(y, x) {
  const off = (/** @type {number} */ at) => Math.abs(at - Math.round(at));
  const isOnBorder = (/** @type {number} */ across, /** @type {number} */ along) =>
    off(across) < ACROSS_BORDER && off(along) > 0.5 - ALONG_BORDER;
  if (isOnBorder(x, y)) return slotOf([Math.floor(y), Math.round(x)], ARROWS.ArrowLeft);
  if (isOnBorder(y, x)) return slotOf([Math.round(y), Math.floor(x)], ARROWS.ArrowUp);
  return undefined;
}

/** @param {Cell} cell @param {Cell} step To the other cell. @returns {Slot} */
function slotOf(cell, [down, across]) {
  /** @type {Cell} */
  const other = [cell[0] + down, cell[1] + across];
  return down + across > 0 ? [cell, other] : [other, cell];
}

/** @param {Slot} slot */
function dominoShape([[top, left], [bottom, right]]) {
  const [width, height] = [(right - left + 1) * UNIT - 12, (bottom - top + 1) * UNIT - 12];
  const place = { x: left * UNIT + 6, y: top * UNIT + 6, width, height };
  const outlines = ["casing", "domino"].map((name) =>
    svg("rect", { class: name, ...place, rx: 16 }),
  );
  return svg("g", {}, ...outlines);
}

/** @param {Slot} slot */
function wallShape([[top], [bottom, right]]) {
  const d = `M${right * UNIT} ${bottom * UNIT}${top === bottom ? "v" : "h"}${UNIT}`;
  return svg("path", { class: "wall", d });
}

/** @param {Slot} slot */
function doubtShape([[top, left], [bottom, right]]) {
  const [x, y] = [left + right + 1, top + bottom + 1].map((twice) => (twice * UNIT) / 2);
  const parts = [svg("circle", { r: 20 }), svg("text", { y: 11 }, "?")];
  return svg("g", { class: "query", transform: `translate(${x} ${y})` }, ...parts);
}
