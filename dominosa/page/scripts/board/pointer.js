// Mouse, finger and pen: a tap, a long press, a drag, or a swipe. Nothing is done before the release.

/** @import { Screen } from "../screen.js" */
/** @import { Tool } from "./hand.js" */
/** @import { Point } from "./shapes.js" */
import { slotBetween } from "../model/puzzle.js";
import { say } from "../words.js";

/**
 * @typedef {object} Press
 * @property {Point} start
 * @property {"tap" | "drag" | "swipe"} kind
 * @property {boolean} isMouse
 * @property {boolean} isLong Whether a finger has been down for a while.
 * @property {boolean} isOther Whether it is with the right button.
 * @property {number} lastY On the screen.
 * @property {number} timer
 */

const LONG_PRESS_MS = 450;
// In cells: how far a border reaches in, for the tool in hand and for the other one...
const BORDER = 0.18;
const WIDE_BORDER = 0.38;
// ... and how far a press goes to be a drag, and to be past its neighbour.
const DRAG = 0.4;
const FINGER_SWIPE = 1.5;
const MOUSE_SWIPE = 2;

/** @param {Screen} screen */
export function listenToPointer(screen) {
  const { board, hand, game, viewport } = screen;
  const { element } = board;
  /** @type {Press | null} */
  let press = null;

  /** @param {Point} point */
  const cellUnder = ({ x, y }) => game.puzzle.cellAt(Math.floor(y), Math.floor(x));
  /** @param {boolean} isOther @returns {Tool} */
  const toolOf = (isOther) => ((hand.tool === "wall") === isOther ? "domino" : "wall");

  /** The border that a point is near. At a corner none is meant. @param {Point} point */
  function borderAt(point, isOther = false) {
    const [across, down] = [(point.x % 1) - 0.5, (point.y % 1) - 0.5];
    const [along, towards] = [Math.abs(across), Math.abs(down)].sort((a, b) => a - b);
    const isNear = 0.5 - towards <= (isOther ? WIDE_BORDER : BORDER) && along < 0.5 - BORDER;
    return isNear ? slotTowards(point, across, down) : undefined;
  }

  /** @param {Point} point @param {number} across @param {number} down */
  function slotTowards({ x, y }, across, down) {
    const isLevel = Math.abs(across) > Math.abs(down);
    const [row, column] = [Math.floor(y), Math.floor(x)];
    const other = isLevel
      ? game.puzzle.cellAt(row, column + Math.sign(across))
      : game.puzzle.cellAt(row + Math.sign(down), column);
    return slotBetween(game.puzzle.cellAt(row, column), other);
  }

  /** @param {Point} point @param {boolean} isOther */
  function aimed(point, isOther) {
    const cell = cellUnder(point);
    return cell && hand.aim(cell, borderAt(point, isOther), toolOf(isOther));
  }

  /** A drag that has come back makes nothing. @param {Press} press @param {Point} point */
  function dragged({ start, isOther }, { x, y }) {
    const [across, down] = [x - start.x, y - start.y];
    if (Math.hypot(across, down) < DRAG) return undefined;
    return slotTowards(start, across, down)?.[toolOf(isOther)];
  }

  /** @param {Press} press @param {Point} point */
  function classify(press, { x, y }) {
    const distance = Math.hypot(x - press.start.x, y - press.start.y);
    if (distance < DRAG || press.kind === "swipe") return;
    press.kind = distance < (press.isMouse ? MOUSE_SWIPE : FINGER_SWIPE) ? "drag" : "swipe";
  }

  /**
   * Whether a tap is with the other tool. A slow tap that misses a border is only a tap, and where
   * taps choose squares, a hold must be right on the border.
   * @param {Press} press
   */
  function usesOtherTool({ isOther, isLong, start }) {
    return isOther || (isLong && Boolean(borderAt(start, hand.mode !== "number")));
  }

  /**
   * On large cells a short swipe looks just like a drag, so a quick finger displaces nothing.
   * @param {Press} press @param {string} mark
   */
  function isRash({ isMouse, isLong }, mark) {
    const { position } = game;
    const { taken } = position.with([mark]).since(position);
    const displaces = taken.some((other) => game.puzzle.meaning(other).kind === "placed");
    return displaces && !isMouse && !isLong;
  }

  function release() {
    clearTimeout(press?.timer);
    press = null;
    hand.draw();
  }

  function hold() {
    if (!press) return;
    press.isLong = true;
    if (press.kind === "tap" && usesOtherTool(press)) hand.draw(aimed(press.start, true));
  }

  element.onpointerdown = (event) => {
    release();
    if (!event.isPrimary || event.button === 1 || game.position.isSolved) return;
    element.classList.remove("by-keys");
    const isMouse = event.pointerType === "mouse";
    press = {
      start: board.locate(event),
      kind: "tap",
      isMouse,
      isLong: false,
      isOther: event.button === 2 || event.ctrlKey,
      lastY: event.clientY,
      timer: isMouse ? 0 : setTimeout(hold, LONG_PRESS_MS),
    };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    const [point, isMouse] = [board.locate(event), event.pointerType === "mouse"];
    if (!press) return isMouse && !game.position.isSolved && hand.draw(aimed(point, false));
    classify(press, point);
    if (press.kind === "drag") hand.draw(dragged(press, point));
    if (press.kind === "swipe") hand.draw();
    // The board keeps drags from the browser, so it has to do the scrolling itself.
    if (press.kind === "swipe" && !isMouse) scrollBy(0, press.lastY - event.clientY);
    press.lastY = event.clientY;
  };
  element.onpointerup = (event) => {
    const [ended, point] = [press, board.locate(event)];
    release();
    if (!ended) return;
    classify(ended, point);
    const { start, kind } = ended;
    const cell = cellUnder(start);
    const isOther = usesOtherTool(ended);
    if (kind === "swipe") return;
    if (viewport.isOverview) return viewport.endOverview(start);
    if (cell && kind !== "drag") return hand.tap(cell, borderAt(start, isOther), toolOf(isOther));
    const mark = dragged(ended, point);
    hand.moveTo(cell ?? null);
    if (mark && isRash(ended, mark)) screen.show("plain", say("play.in_the_way"));
    else if (mark) screen.toggle(mark);
  };
  element.onpointercancel = release;
  element.onpointerleave = () => hand.draw();
  element.oncontextmenu = (event) => event.preventDefault();
}
