// The parts of a board as SVG elements. None has a transform: thousands would be slow to paint.

/** @import { Pips } from "../data.js" */
/** @import { Cell, Slot } from "../model/puzzle.js" */
import { svg } from "../dom.js";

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

/** A cell's name, above or below its number. @param {Cell} cell @param {boolean} isBelow */
export function nameplate(cell, isBelow) {
  const middle = { x: middleOf([cell]).x, y: cell.row * UNIT + (isBelow ? 83 : 17) };
  return svg("g", { class: "nameplate" }, writing(cell.name, middle));
}

/** Where a cell may be empty, a blank would not show, and is a 0. @type {typeof face} */
export function written(number, pips, middle = ORIGIN) {
  return face(number, number ? pips : null, middle);
}

/** Digits or pips. @param {number} number @param {Pips} pips @param {Point} middle */
export function face(number, pips, middle = ORIGIN) {
  const spots = pips?.[number]?.map(([x, y, r]) =>
    svg("circle", { cx: middle.x + x * UNIT, cy: middle.y + y * UNIT, r: r * UNIT }),
  );
  return spots ?? [writing(number, middle)];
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
 * The first highlight is a disc, the second a diamond. Pips reach further, and get both squared.
 * @param {number} which @param {Pips} pips @param {Point} middle
 */
export function halo(which, pips, { x, y } = ORIGIN) {
  const reach = 42;
  if (!which) {
    const [width, rx] = pips ? [2 * reach, 24] : [74, 37];
    const corner = { x: x - width / 2, y: y - width / 2 };
    return svg("rect", { class: "halo first", ...corner, width, height: width, rx });
  }
  const slant = pips ? 12 : reach;
  const side = 2 * (reach - slant);
  const right = `h${side}l${slant} ${slant}v${side}l${-slant} ${slant}`;
  const left = `h${-side}l${-slant} ${-slant}v${-side}z`;
  return svg("path", { class: "halo second", d: `M${x - side / 2} ${y - reach}${right}${left}` });
}
