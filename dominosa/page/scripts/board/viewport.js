// The window on the board, with rulers that stay in view. The style sheet fits the board to it; a
// large board gets a least size, and scrolls.

/** @import { Cell, Puzzle } from "../model/puzzle.js" */
/** @import { Point } from "./shapes.js" */
import { html, set } from "../dom.js";

// Widths of a cell, in pixels.
const TOO_SMALL = 23;
const ROOMY = 27;
const HANDY = 32;
const LARGEST = 72;
const RULER = 20;

export class Viewport {
  /** @type {number | null} The width of a cell, once the player has zoomed. */ #chosen = null;
  /** @type {number | null} A smaller one, while places far apart are shown. */ #overview = null;
  /** As wide as a cell of a board that just fits. */ #gauge = html("i", { class: "gauge" });
  #target = html("i", { class: "target" });

  /**
   * @param {Puzzle} puzzle @param {Element} board
   * @param {HTMLElement} zoom The buttons, which only a large board needs.
   * @param {() => void} onPanning Called when a drag begins or ceases to pan.
   */
  constructor(puzzle, board, zoom, onPanning) {
    const ruler = (/** @type {string} */ side, /** @type {number} */ length) => {
      const labels = Array.from({ length }, (_, at) => html("span", {}, `${at + 1}`));
      return html("div", { class: `ruler ${side}`, "aria-hidden": true }, ...labels);
    };
    const rulers = [ruler("corner", 0), ruler("top", puzzle.columns), ruler("left", puzzle.rows)];
    this.zoom = zoom;
    this.onPanning = onPanning;
    this.element = html(
      "div",
      { class: "viewport", "--columns": puzzle.columns, "--rows": puzzle.rows },
      html("div", { class: "sheet" }, ...rulers, board, this.#target),
      this.#gauge,
    );
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    this.observer.observe(this.#gauge);
  }

  get #fit() {
    return this.#gauge.getBoundingClientRect().width;
  }

  get #cell() {
    const fit = this.#fit;
    return Math.max(fit, this.#overview ?? this.#chosen ?? (fit < TOO_SMALL ? HANDY : 0));
  }

  /** Whether a drag moves the board, as a finger's does where it scrolls. */
  get pans() {
    return this.scrolls && matchMedia("(any-pointer: coarse)").matches;
  }

  get scrolls() {
    return this.element.classList.contains("scrolls");
  }

  /** Whether the board has shrunk of itself, too far to be played on. */
  get isOverview() {
    return this.#overview !== null && this.#cell < TOO_SMALL;
  }

  resize() {
    const [cell, fit] = [this.#cell, this.#fit];
    const didPan = this.pans;
    set(this.element, { "--least": `${cell > fit ? cell : 0}px` });
    this.element.classList.toggle("scrolls", cell > fit);
    this.zoom.hidden = fit >= ROOMY;
    if (this.pans !== didPan) this.onPanning();
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const middle = this.#middle;
    this.#chosen = Math.min(LARGEST, this.#cell * factor);
    this.#overview = null;
    this.#centreOn(middle);
  }

  /** @param {Point} [point] In cells. */
  endOverview(point) {
    if (this.#overview === null) return;
    const middle = point ?? this.#middle;
    this.#overview = null;
    this.#centreOn(middle);
  }

  /** Brings all these cells into view, and shrinks the board if it must. @param {Cell[]} cells */
  reveal(cells) {
    if (!cells.length) return;
    const [[top, down], [left, across]] = [
      cells.map(({ row }) => row),
      cells.map(({ column }) => column),
    ].map((all) => [Math.min(...all), Math.max(...all) - Math.min(...all) + 1]);
    const { clientWidth, clientHeight } = this.element;
    const widest = Math.min(
      (clientWidth - RULER) / (across + 1),
      (clientHeight - RULER) / (down + 1),
    );
    if (this.scrolls && widest < this.#cell) {
      this.#overview = widest;
      this.resize();
    }
    set(this.#target, { "--top": top, "--left": left, "--down": down, "--across": across });
    this.#target.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  get #middle() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const cell = this.#cell;
    return { x: (scrollLeft + clientWidth / 2) / cell, y: (scrollTop + clientHeight / 2) / cell };
  }

  /** @param {Point} point */
  #centreOn({ x, y }) {
    this.resize();
    const [cell, { clientWidth, clientHeight }] = [this.#cell, this.element];
    this.element.scrollTo(x * cell - clientWidth / 2, y * cell - clientHeight / 2);
  }
}
