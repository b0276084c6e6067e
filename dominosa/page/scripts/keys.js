// The keyboard. Most keys only press a button.

/** @import { Screen } from "./screen.js" */
import { byId } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, string>} */
const BUTTONS = {
  u: "undo",
  r: "redo",
  c: "check",
  h: "hint",
  n: "next",
  p: "previous",
  "?": "help",
  "+": "zoom-in",
  "-": "zoom-out",
};
const SECOND_DIGIT_MS = 900;

/** @param {Screen} screen */
export function listenToKeys(screen) {
  const { board, hand, game } = screen;
  let first = { digit: "", time: 0, undo: () => {} };

  /**
   * A quick second digit takes the place of the first.
   * @param {string} digit @param {number} time
   */
  function type(digit, time) {
    const { numbers } = game.puzzle;
    const joined = Number(first.digit + digit);
    const isSecond = time - first.time < SECOND_DIGIT_MS && joined > 9 && numbers.includes(joined);
    if (isSecond) first.undo();
    const [{ position }, lit] = [game, [...screen.lit]];
    const undo = () => {
      if (game.position !== position) game.undo();
      screen.lit = lit;
    };
    first = { digit: isSecond ? "" : digit, time, undo };
    const number = isSecond ? joined : Number(digit);
    if (numbers.includes(number)) screen.pressNumber(number);
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function actionOf({ key: name, shiftKey, ctrlKey, metaKey, altKey, target, timeStamp }) {
    const key = name.toLowerCase();
    const press = (/** @type {string} */ id) => () => byId(id).click();
    if (altKey || (target instanceof Element && target.closest("dialog[open], select")))
      return undefined;
    if (ctrlKey || metaKey) return { z: press(shiftKey ? "redo" : "undo"), y: press("redo") }[key];
    if (/^\d$/.test(key)) return () => type(key, timeStamp);
    first.digit = "";
    if (key in BUTTONS) return press(BUTTONS[key]);
    if (key in ARROWS) {
      board.element.focus({ preventScroll: true });
      board.element.classList.add("by-keys");
      return () => hand.step(...ARROWS[key], shiftKey ? hand.tool : null);
    }
    if ((key === "enter" || key === " ") && target === board.element) {
      return () => hand.moveTo(hand.cell, hand.held ? null : hand.tool);
    }
    return {
      w: () => hand.moveTo(hand.cell, hand.held === "wall" ? null : "wall"),
      m: press(hand.tool === "wall" ? "domino" : "wall"),
      delete: () => hand.erase(),
      backspace: () => hand.erase(),
      escape: () => screen.dismiss(),
    }[key];
  }

  document.onkeydown = (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  };
  board.element.onfocus = () => {
    const byKeys = board.element.matches(":focus-visible");
    board.element.classList.toggle("by-keys", byKeys);
    if (byKeys && !hand.cell) hand.step(0, 0, null);
  };
}
