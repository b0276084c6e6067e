// The board on the screen. Only what has changed is drawn again, which keeps large grids quick.

/** @import { Position } from "./position.js" */
/** @import { Cell, Puzzle } from "./puzzle.js" */
import { byId, classes, set, svg } from "./dom.js";
import { Faces } from "./faces.js";
import { ruling } from "./ruling.js";
import { badge, bar, box, cross, middleOf, nameplate, UNIT, written } from "./shapes.js";

/**
 * What a hint or the tile list points at.
 * @typedef {object} Pointers
 * @property {string[]} [cells] To shade.
 * @property {string[]} [named] Cells to label.
 * @property {string[]} [ghosts] Marks that could be made.
 * @property {string[]} [supposed] The dominoes of a trial, in order.
 * @property {string[]} [faults] Marks to take back.
 */

// Room for the rulers above and to the left, and for them and the frame together.
const RULER = 36;
const MARGINS = 42;

export class Board {
  /** @type {Map<string, Element>} */ #pieces = new Map();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const [paper, pieces, shading, pointers, cursor] = Array.from({ length: 5 }, () =>
      svg("g", { "aria-hidden": true }),
    );
    const [width, height] = [puzzle.columns, puzzle.rows].map((count) => count * UNIT + MARGINS);
    this.puzzle = puzzle;
    this.faces = new Faces(puzzle);
    this.layers = { pieces, shading, pointers, cursor };
    this.element = set(byId("board"), {
      viewBox: `${-RULER} ${-RULER} ${width} ${height}`,
      style: `--across: ${width / UNIT}; --down: ${height / UNIT}`,
    });
    paper.append(...ruling(puzzle));
    this.element.replaceChildren(paper, pieces, shading, ...this.faces.rows, pointers, cursor);
    this.element.removeAttribute("aria-activedescendant");
  }

  /** Where a pointer is, in cells. @param {PointerEvent} event */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = (this.puzzle.columns * UNIT + MARGINS) / width;
    const [x, y] = [clientX - left, clientY - top].map((at) => (at * scale - RULER) / UNIT);
    return { x, y };
  }

  /** @param {Position} position @param {(number | null)[]} lit The highlighted numbers. */
  draw(position, lit) {
    const clashes = new Set(position.clashes);
    const wanted = new Map(position.shown.map((mark) => [`${mark} ${clashes.has(mark)}`, mark]));
    for (const [key, element] of this.#pieces) {
      if (!wanted.has(key) && this.#pieces.delete(key)) element.remove();
    }
    for (const [key, mark] of wanted) {
      if (this.#pieces.has(key)) continue;
      const piece = this.#piece(mark, clashes.has(mark));
      const isNote = !piece.matches(".placed");
      this.#pieces.set(key, piece);
      this.layers.pieces[isNote ? "append" : "prepend"](piece);
    }
    this.faces.draw(position, lit);
  }

  /** @param {string} mark @param {boolean} clashes */
  #piece(mark, clashes) {
    const { puzzle } = this;
    const meaning = puzzle.meaning(mark);
    const { kind, cells } = meaning;
    const name = classes({ [kind]: true, clashes, given: puzzle.given.has(mark) });
    const piece = svg("g", { class: name, "data-mark": mark });
    if (kind === "wall") piece.append(bar(meaning.slot, 6, ""));
    if (kind === "cross") piece.append(cross(cells, meaning.number, puzzle.numbers.length));
    if (kind === "number" && clashes) piece.append(box(cells, 3, ""));
    if (kind === "placed") {
      const delay = (cells[0].row + cells[0].column) / (puzzle.rows + puzzle.columns);
      set(piece, { style: `--delay: ${delay.toFixed(2)}s` });
      piece.append(box(cells, 7, ""), bar(meaning.slot, 24, ""));
    }
    if (clashes) piece.append(badge(cells, "!", "fault"));
    return piece;
  }

  /** @param {Pointers} pointers */
  point({ cells = [], named = [], ghosts = [], supposed = [], faults = [] }) {
    const { puzzle, layers } = this;
    const [shaded, labelled] = [cells, named].map((names) =>
      [...new Set(names)].flatMap((name) => puzzle.cells.get(name) ?? []),
    );
    layers.shading.replaceChildren(...shaded.map((cell) => box([cell], 2, "looked-at")));
    layers.pointers.replaceChildren(
      ...supposed.flatMap((mark, at) => {
        const { cells } = puzzle.meaning(mark);
        return [box(cells, 11, "supposed"), badge(cells, `${at + 1}`, "order")];
      }),
      ...ghosts.flatMap((mark) => this.#ghost(mark)),
      ...faults.flatMap((mark) => {
        const { kind, cells } = puzzle.meaning(mark);
        return [...(kind === "wall" ? [] : [box(cells, 4, "faulty")]), badge(cells, "✕", "fault")];
      }),
      ...labelled.map(nameplate),
    );
  }

  /** @param {string} mark */
  #ghost(mark) {
    const meaning = this.puzzle.meaning(mark);
    const { kind, cells } = meaning;
    if (kind === "placed") return [box(cells, 7, "ghost")];
    if (kind === "wall") return [bar(meaning.slot, 6, "ghost"), badge(cells, "✕", "")];
    const { x, y } = middleOf(cells);
    const parts =
      kind === "cross"
        ? [cross(cells, meaning.number, this.puzzle.numbers.length)]
        : [
            svg("circle", { class: "ghost", cx: x, cy: y, r: 42 }),
            ...written(meaning.number, { x, y }),
          ];
    return [svg("g", { class: "face proposed" }, ...parts)];
  }

  /**
   * @param {Cell | null} cell
   * @param {string[]} choices The marks that the next tap or arrow chooses between.
   * @param {string} [preview] The mark under the pointer.
   */
  drawCursor(cell, choices, preview) {
    const parts = choices.map((mark) => badge(this.puzzle.meaning(mark).cells, "", ""));
    if (cell?.square.length) parts.unshift(box(cell.square, 1, "chosen"));
    if (cell) parts.unshift(box([cell], 5, classes({ cursor: true, held: choices.length })));
    if (cell) set(this.element, { "aria-activedescendant": cell.name });
    if (preview) parts.push(svg("g", { class: "preview" }, this.#ghost(preview)[0]));
    const layer = this.layers.cursor;
    const isSame = parts.map((part) => part.outerHTML).join("") === layer.innerHTML;
    if (!isSame) layer.replaceChildren(...parts);
  }

  /** Scrolls a large board, but never the page. @param {string | undefined} name */
  reveal(name) {
    const frame = byId("frame");
    if (!name || !frame.matches(".scrolls")) return;
    const [inner, outer] = [byId(name), frame].map((part) => part.getBoundingClientRect());
    const room = 2 * inner.width;
    frame.scrollBy(
      Math.min(0, inner.left - room - outer.left) || Math.max(0, inner.right + room - outer.right),
      Math.min(0, inner.top - room - outer.top) || Math.max(0, inner.bottom + room - outer.bottom),
    );
  }
}
