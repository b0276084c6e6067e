// The parts of a board as SVG elements. None has a transform: thousands would be slow to paint.

/** @import { Cell, Slot } from "./puzzle.js" */
import { PAGE } from "./data.js";
import { svg } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

/** The width of a cell. */
export const UNIT = 100;
const ORIGIN = { x: 0, y: 0 };

/** @param {Cell[]} cells In reading order. */
export function middleOf(cells) {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const x = ((first.column + last.column + 1) * UNIT) / 2;
  return { x, y: ((first.row + last.row + 1) * UNIT) / 2 };
}

/** @param {string | number} words @param {Point} middle */
export function writing(words, middle) {
  return svg("text", { ...middle, dy: "0.36em" }, `${words}`);
}

/** @param {Cell[]} cells In reading order. @param {number} inset @param {string} name */
export function box(cells, inset, name) {
  const middle = middleOf(cells);
  const [x, y] = [cells[0].column * UNIT + inset, cells[0].row * UNIT + inset];
  const [width, height] = [2 * (middle.x - x), 2 * (middle.y - y)];
  return svg("rect", { class: name, x, y, width, height, rx: inset && 16 });
}

/** The border that a slot crosses, as path data. @param {Slot} slot @param {number} inset */
export function border({ cells: [first, { row, column }] }, inset = 0) {
  const [x, y, length] = [column * UNIT, row * UNIT, UNIT - 2 * inset];
  return first.row === row ? `M${x} ${y + inset}v${length}` : `M${x + inset} ${y}h${length}`;
}

/** @param {Slot} slot @param {number} inset @param {string} name */
export function bar(slot, inset, name) {
  return svg("path", { class: name, d: border(slot, inset) });
}

/** A disc with a sign. @param {Cell[]} cells @param {string} sign @param {string} name */
export function badge(cells, sign, name) {
  const middle = middleOf(cells);
  const disc = svg("circle", { cx: middle.x, cy: middle.y, r: sign ? 15 : 10 });
  return svg("g", { class: `badge ${name}` }, disc, writing(sign, middle));
}

/** A cell's name, above its number. @param {Cell} cell */
export function nameplate(cell) {
  const middle = { x: middleOf([cell]).x, y: cell.row * UNIT + 20 };
  return svg("g", { class: "nameplate" }, writing(cell.name, middle));
}

/** What a player writes in a figure. A blank would not show. @type {typeof face} */
export function written(number, middle = ORIGIN) {
  return number ? face(number, middle) : [writing(number, middle)];
}

/** Digits or pips. @param {number} number @param {Point} middle */
export function face(number, middle = ORIGIN) {
  const pips = PAGE.pips?.[number]?.map(([x, y, r]) =>
    svg("circle", { cx: middle.x + x * UNIT, cy: middle.y + y * UNIT, r: r * UNIT }),
  );
  return pips ?? [writing(number, middle)];
}

/**
 * A number crossed out, at its own place in a square.
 * @param {Cell[]} square @param {number} number @param {number} count Of all the numbers.
 */
export function cross([{ row, column }], number, count) {
  const down = count <= 8 ? 2 : count <= 16 ? 4 : 6;
  const x = (column + ((number % 4) + 0.5) / 2) * UNIT;
  const y = (row + (2 * Math.floor(number / 4) + 1) / down) * UNIT;
  const stroke = svg("path", { d: `M${x - 13} ${y + 13}l26-26` });
  return svg("g", { class: "crossed" }, writing(number, { x, y }), stroke);
}

/**
 * The first highlight is a disc, the second a diamond.
 * @param {number} which @param {Point} middle
 */
export function halo(which, { x, y } = ORIGIN) {
  return which
    ? svg("path", { class: "halo second", d: `M${x} ${y - 43}l43 43-43 43-43-43z` })
    : svg("circle", { class: "halo first", cx: x, cy: y, r: 37 });
}
