// The cursor, which the pointer and the keys share: choose a cell, and then its neighbour.

/** @import { Cell, Slot } from "../model/puzzle.js" */
/** @import { Screen } from "../screen.js" */
import { slotBetween } from "../model/puzzle.js";

/**
 * @typedef {"domino" | "wall"} Tool
 * @typedef {Tool | "number"} Mode A figure has a third, in which a tap only chooses a square.
 */

export class Hand {
  /** @type {Cell | null} */ cell = null;
  /** @type {Tool | null} What is about to be put between the cell and a neighbour. */ held = null;
  /** @type {Mode} */ mode = "domino";

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** @returns {Tool} */
  get tool() {
    return this.mode === "wall" ? "wall" : "domino";
  }

  /** @param {string} [preview] */
  draw(preview) {
    const { cell, held } = this;
    const choices = cell && held ? cell.slots.map((slot) => slot[held]) : [];
    this.screen.board.drawCursor(cell, choices, preview);
    this.screen.lists.drawNumbers();
  }

  /** @param {Cell | null} cell @param {Tool | null} held */
  moveTo(cell, held = null) {
    this.cell = cell;
    this.held = held;
    this.draw();
  }

  /**
   * The mark that a tap would make or take back. It displaces no domino but the one that it hits.
   * @param {Cell} cell @param {Slot | undefined} border @param {Tool} tool
   */
  aim(cell, border, tool) {
    const { cover } = this.screen.game.position;
    const joined = slotBetween(this.cell, cell);
    if (joined && this.held) return joined[tool === this.tool ? this.held : tool];
    if (tool === "wall") return border?.wall;
    if (this.mode === "number") return undefined;
    const isClear = border?.cells.every((end) => !cover.has(end));
    return (isClear ? border : cover.get(cell))?.domino;
  }

  /**
   * @param {Cell} cell
   * @param {Slot | undefined} border The one that is near, if any.
   * @param {Tool} tool
   */
  tap(cell, border, tool) {
    const mark = this.aim(cell, border, tool);
    const isDone = mark || (this.held && cell === this.cell);
    const onlyChooses = this.mode === "number" && tool === "domino";
    this.moveTo(cell, isDone || onlyChooses ? null : tool);
    if (mark) this.screen.toggle(mark);
  }

  /**
   * @param {number} down @param {number} across @param {Tool | null} tool What to put on the way.
   */
  step(down, across, tool) {
    const { viewport, game } = this.screen;
    const { cells, rows, columns } = game.puzzle;
    const from = this.cell;
    let to = from ? undefined : cells.values().next().value;
    for (let far = 1; from && !to && far < rows + columns; far++) {
      to = game.puzzle.cellAt(from.row + far * down, from.column + far * across);
    }
    const slot = slotBetween(from, to);
    const put = this.held ?? tool;
    this.moveTo(to ?? from);
    if (slot && put) this.screen.toggle(slot[put]);
    if (this.cell) viewport.reveal([this.cell]);
  }

  /** Takes back the cell's domino, or else its square's number, or else its notes. */
  erase() {
    const { cell, screen } = this;
    const { position, puzzle } = screen.game;
    const here = position.moves.filter((mark) => cell && puzzle.meaning(mark).cells.includes(cell));
    const [domino, number] = ["placed", "number"].map((kind) =>
      here.find((mark) => puzzle.meaning(mark).kind === kind),
    );
    const top = domino ?? number;
    this.moveTo(cell);
    screen.change([], top ? [top] : here);
  }
}
