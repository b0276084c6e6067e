// The keyboard. Most keys only press a button.

/** @import { Position } from "../model/position.js" */
/** @import { Cell } from "../model/puzzle.js" */
/** @import { Screen } from "../screen.js" */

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
  "+": "zoom_in",
  "-": "zoom_out",
};
const SECOND_DIGIT_MS = 900;

export class Keys {
  /**
   * The digit just typed, and how things stood before.
   * @type {{digit: string, time: number, cell: Cell | null, position: Position,
   *   lit: (number | null)[], held: boolean} | null}
   */
  #first = null;

  /** @param {Screen} screen */
  constructor(screen) {
    const { board, hand } = screen;
    this.screen = screen;
    board.element.onfocus = () => {
      const byKeys = board.element.matches(":focus-visible");
      board.element.classList.toggle("by-keys", byKeys);
      if (byKeys && !hand.cell) hand.step(0, 0, null);
    };
  }

  /** @param {KeyboardEvent} event */
  handle(event) {
    const action = this.#actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  #actionOf(event) {
    const { shiftKey, ctrlKey, metaKey, altKey, target, timeStamp } = event;
    const { screen } = this;
    const { board, hand, parts } = screen;
    const key = latinKey(event);
    const press = (/** @type {string} */ name) => () => parts.buttons[name].click();
    const isElsewhere =
      target instanceof Element && target.closest("dialog, input, select, textarea");
    if (altKey || isElsewhere) return undefined;
    if (ctrlKey || metaKey) return { z: press(shiftKey ? "redo" : "undo"), y: press("redo") }[key];
    if (/^\d$/.test(key)) return () => this.#type(key, timeStamp);
    if (key !== "shift") this.#first = null;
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
      m: () => screen.useMode(hand.mode === "wall" ? undefined : "wall"),
      delete: () => hand.erase(),
      backspace: () => hand.erase(),
      escape: () => screen.dismiss(),
    }[key];
  }

  /**
   * A quick second digit in the same cell takes the place of the first.
   * @param {string} digit @param {number} time
   */
  #type(digit, time) {
    const { screen } = this;
    const { game, hand } = screen;
    const first = this.#first;
    const joined = Number(first?.digit + digit);
    const isSecond = first && time - first.time < SECOND_DIGIT_MS && first.cell === hand.cell;
    if (isSecond && joined > 9 && game.puzzle.numbers.includes(joined)) {
      if (game.position !== first.position) game.travel("past");
      if (first.held) hand.held = "wall";
      screen.lit = first.lit;
      this.#first = null;
      return screen.pressNumber(joined);
    }
    const [{ cell, held }, { position }] = [hand, game];
    this.#first = { digit, time, cell, position, lit: [...screen.lit], held: held === "wall" };
    if (game.puzzle.numbers.includes(Number(digit))) screen.pressNumber(Number(digit));
  }
}

/** On a Cyrillic or Greek layout, the letter that a Latin one has there. @param {KeyboardEvent} event */
function latinKey({ key, code }) {
  const isForeign = /^[^ -~]$/.test(key) && /^Key.$/.test(code);
  return (isForeign ? code.slice(-1) : key).toLowerCase();
}
