// The board on the screen. Only what has changed is drawn again, which keeps large grids quick.

/** @import { Position } from "../model/position.js" */
/** @import { Cell, Puzzle } from "../model/puzzle.js" */
import { classes, set, svg } from "../dom.js";
import { say } from "../words.js";
import { Faces } from "./faces.js";
import { ruling } from "./ruling.js";
import { badge, bar, box, cross, middleOf, nameplate, UNIT, written } from "./shapes.js";

/**
 * What a hint or the tile list points at.
 * @typedef {object} Pointers
 * @property {string[]} [cells] To shade.
 * @property {string[]} [named] Cells to label.
 * @property {string[]} [ghosts] Marks that could be made.
 * @property {string} [supposes] The domino or number that a trial tries.
 * @property {string[]} [follows] The dominoes that follow from it, in order.
 * @property {number[]} [lit] To highlight, in place of the player's own choice.
 * @property {string[]} [changed] The marks that have just come or gone.
 * @property {string[]} [faults] Marks to take back.
 */

/** Room for the frame, on each side. */
const MARGIN = 3;

export class Board {
  /** @type {Map<string, Element>} */ #pieces = new Map();

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const [paper, pieces, shading, pointers, cursor] = Array.from({ length: 5 }, () =>
      svg("g", { "aria-hidden": true }),
    );
    const [width, height] = [puzzle.columns, puzzle.rows].map((count) => count * UNIT + 2 * MARGIN);
    for (const layer of [shading, pointers, cursor]) layer.classList.add("passing");
    this.puzzle = puzzle;
    this.faces = new Faces(puzzle);
    this.layers = { pieces, shading, pointers, cursor };
    this.element = svg("svg", {
      class: "board",
      viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
      role: "grid",
      tabindex: 0,
      "aria-label": `${say("play.board")}. ${say("play.key_summary")}`,
    });
    paper.append(...ruling(puzzle));
    this.element.replaceChildren(paper, pieces, shading, ...this.faces.rows, pointers, cursor);
  }

  /** Where a pointer is, in cells. @param {PointerEvent} event */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = (this.puzzle.columns * UNIT + 2 * MARGIN) / width;
    const [x, y] = [clientX - left, clientY - top].map((at) => (at * scale - MARGIN) / UNIT);
    return { x, y };
  }

  /**
   * @param {Position} position @param {(number | null)[]} lit The highlighted numbers.
   * @param {Pointers} pointers
   */
  draw(position, lit, pointers) {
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
    this.faces.draw(position, pointers.lit ?? lit, pointers.named ?? []);
    this.#point(pointers);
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
      set(piece, { "--delay": `${delay.toFixed(2)}s` });
      piece.append(box(cells, 7, ""), bar(meaning.slot, 24, ""));
    }
    if (clashes) piece.append(badge(cells, "!", "fault"));
    return piece;
  }

  /** @param {Pointers} pointers */
  #point({
    cells = [],
    named = [],
    ghosts = [],
    supposes,
    follows = [],
    faults = [],
    changed = [],
  }) {
    const { puzzle, layers } = this;
    const cellsOf = (/** @type {string} */ mark) => puzzle.meaning(mark).cells;
    const [shaded, labelled] = [cells, named].map((names) =>
      [...new Set(names)].flatMap((name) => puzzle.cells.get(name) ?? []),
    );
    const tried = supposes ? [supposes] : [];
    const hasBadgeAbove = (/** @type {Cell} */ cell) =>
      [...tried, ...follows, ...ghosts]
        .map(cellsOf)
        .some(([one, other]) => other === cell && one.row < cell.row);
    layers.shading.replaceChildren(
      ...shaded.map((cell) => box([cell], 2, "looked-at")),
      ...follows.map((mark) => box(cellsOf(mark), 9, "follows")),
      ...tried.map((mark) => box(cellsOf(mark), 7, "supposed")),
      ...changed.map((mark) => box(cellsOf(mark), 2, "changed")),
    );
    layers.pointers.replaceChildren(
      ...follows.map((mark, at) => badge(cellsOf(mark), `${at + 1}`, "order")),
      ...tried.flatMap((mark) =>
        "slot" in puzzle.meaning(mark) ? badge(cellsOf(mark), "?", "") : this.#ghost(mark),
      ),
      ...ghosts.flatMap((mark) => this.#ghost(mark)),
      ...faults.flatMap((mark) => {
        const meaning = puzzle.meaning(mark);
        const { kind, cells } = meaning;
        const outline = kind === "wall" ? bar(meaning.slot, 6, "faulty") : box(cells, 4, "faulty");
        return [outline, badge(cells, "✕", "fault")];
      }),
      ...labelled.map((cell) => nameplate(cell, hasBadgeAbove(cell))),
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
            ...written(meaning.number, this.puzzle.pips, { x, y }),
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
    if (cell) set(this.element, { "aria-activedescendant": this.faces.idOf(cell) });
    if (preview) parts.push(svg("g", { class: "preview" }, this.#ghost(preview)[0]));
    const layer = this.layers.cursor;
    const isSame = parts.map((part) => part.outerHTML).join("") === layer.innerHTML;
    if (!isSame) layer.replaceChildren(...parts);
  }
}
