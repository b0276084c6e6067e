// The cursor, which the pointer and the keys share: choose a cell, and then its neighbour.

/** @import { Cell, Slot } from "./puzzle.js" */
/** @import { Screen } from "./screen.js" */
import { slotBetween } from "./puzzle.js";

/** @typedef {"domino" | "wall"} Tool */

export class Hand {
  /** @type {Cell | null} */ cell = null;
  /** @type {Tool | null} What is about to be put between the cell and a neighbour. */ held = null;
  /** @type {Tool} */ tool = "domino";

  /** @param {Screen} screen */
  constructor(screen) {
    this.screen = screen;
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
   * The mark that a tap would make or take back.
   * @param {Cell} cell @param {Slot | undefined} border @param {Tool} tool
   */
  aim(cell, border, tool) {
    const { position, puzzle } = this.screen.game;
    const joined = slotBetween(this.cell, cell);
    if (joined && this.held) return joined[tool === this.tool ? this.held : tool];
    const lifts = !puzzle.isFigure && tool === "domino";
    return (lifts && position.cover.get(cell)?.domino) || border?.[tool];
  }

  /**
   * @param {Cell} cell
   * @param {Slot | undefined} border The one that is near, if any.
   * @param {Tool} tool
   */
  tap(cell, border, tool) {
    const mark = this.aim(cell, border, tool);
    this.moveTo(cell, mark || (this.held && cell === this.cell) ? null : tool);
    if (mark) this.screen.toggle(mark);
  }

  /**
   * @param {number} down @param {number} across @param {Tool | null} tool What to put on the way.
   */
  step(down, across, tool) {
    const { board, game } = this.screen;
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
    board.reveal(this.cell?.name);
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
