// Mouse, finger and pen: a tap, a drag, or a long press.

/** @import { Tool } from "./hand.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Point } from "./shapes.js" */
import { slotBetween } from "./puzzle.js";

const LONG_PRESS_MS = 450;
// In cells: how far a border reaches in, and how far a press must go to be a drag.
const BORDER = 0.3;
const DRAG = 0.4;

/** @param {Screen} screen */
export function listenToPointer(screen) {
  const { board, hand, game } = screen;
  const { element } = board;
  /** @type {{x: number, y: number, tool: Tool, timer: number} | null} */
  let press = null;

  /**
   * The cell at a point, and its border if that is near. In a figure a tap must also be able to
   * choose a square, so there only the middle of a border counts.
   * @param {Point} point @param {number} reach
   */
  function spotAt({ x, y }, reach = BORDER) {
    const cell = game.puzzle.cellAt(Math.floor(y), Math.floor(x));
    const [across, down] = [(x % 1) - 0.5, (y % 1) - 0.5];
    const [along, towards] = [Math.abs(across), Math.abs(down)].sort((a, b) => a - b);
    const distance = 0.5 - towards + (game.puzzle.isFigure ? along : 0);
    return { cell, border: distance <= reach ? slotTowards({ x, y }, across, down) : undefined };
  }

  /** @param {Point} point @param {number} across @param {number} down */
  function slotTowards({ x, y }, across, down) {
    const [row, column] = [Math.floor(y), Math.floor(x)];
    const isLevel = Math.abs(across) > Math.abs(down);
    const other = isLevel
      ? game.puzzle.cellAt(row, column + Math.sign(across))
      : game.puzzle.cellAt(row + Math.sign(down), column);
    return slotBetween(game.puzzle.cellAt(row, column), other);
  }

  /** Null while the press has not left its place. @param {PointerEvent} event */
  function dragged(event) {
    if (!press) return null;
    const { x, y } = board.locate(event);
    const [across, down] = [x - press.x, y - press.y];
    return Math.hypot(across, down) < DRAG
      ? null
      : { mark: slotTowards(press, across, down)?.[press.tool] };
  }

  function release() {
    clearTimeout(press?.timer);
    press = null;
    hand.draw();
  }

  /** @param {Point} point @param {Tool} tool */
  function tap(point, tool) {
    const { cell, border } = spotAt(point, tool === hand.tool ? BORDER : 1);
    if (cell) hand.tap(cell, border, tool);
    else hand.moveTo(null);
  }

  /** @returns {Tool} */
  const otherTool = () => (hand.tool === "wall" ? "domino" : "wall");

  element.onpointerdown = (event) => {
    release();
    if (!event.isPrimary || event.button === 1) return;
    element.classList.remove("by-keys");
    const point = board.locate(event);
    const tool = event.button === 2 || event.ctrlKey ? otherTool() : hand.tool;
    const held = () => {
      release();
      tap(point, otherTool());
    };
    press = {
      ...point,
      tool,
      timer: event.pointerType === "mouse" ? 0 : setTimeout(held, LONG_PRESS_MS),
    };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const drag = dragged(event);
    if (drag) clearTimeout(press?.timer);
    if (press) return hand.draw(drag?.mark);
    const { cell, border } = spotAt(board.locate(event));
    if (event.pointerType === "mouse") hand.draw(cell && hand.aim(cell, border, hand.tool));
  };
  element.onpointerup = (event) => {
    const [ended, drag] = [press, dragged(event)];
    release();
    if (ended && !drag) tap(ended, ended.tool);
    if (!ended || !drag?.mark) return;
    hand.moveTo(spotAt(ended).cell ?? null);
    screen.toggle(drag.mark);
  };
  element.onpointercancel = release;
  element.onpointerleave = () => hand.draw();
  element.oncontextmenu = (event) => event.preventDefault();
}
