// The tiles that lie on the table. A game names one of these drawings, or else gets `rows`.

import { html, set } from "../app.js";
import { includes, nameOf } from "./scene.js";
import { drawTile } from "./tiles.js";

/** @import { Scene, Tile } from "./scene.js" */
/** @typedef {{x: number, y: number}} Point In half tiles. */
/** @typedef {Point & {tile: Tile, upright: boolean}} Piece The point is its middle. */
/** @typedef {(end: number) => HTMLElement | null} Marker A button for an end, if it is open. */

// The area that all 28 tiles take as a line with its gaps, in square half tiles.
const LINE_AREA = 135;
const PILE_AREA = 60;
const PILE_STEP = 0.13;

/**
 * @param {Scene} scene @param {DOMRect} room @param {Marker} marker
 * @returns {HTMLElement[]}
 */
export function drawTable(scene, room, marker) {
  if (!scene.laid.length) return [html("p", {}, scene.spreads[0].caption)];
  /** @param {number} area */
  const across = (area) => Math.round(Math.sqrt((area * room.width) / room.height));
  if (scene.layout === "line") return [board(scene, line(scene, across(LINE_AREA)), marker)];
  if (scene.layout === "pile") return [board(scene, pile(scene, across(PILE_AREA)), marker)];
  return scene.layout === "total" ? total(scene) : rows(scene);
}

/**
 * The first tile keeps its place. One arm winds away from it rightwards and down, and the other
 * leftwards and up, so that no tile moves when another is laid.
 */
function line(/** @type {Scene} */ { spreads, laid }, /** @type {number} */ width) {
  const { tiles } = spreads[0];
  const [first, ...later] = laid.map((tile) => tiles.map(nameOf).indexOf(nameOf(tile)));
  const opening = { x: 0, y: 0, tile: tiles[first], upright: laid[0][0] === laid[0][1] };
  /** @type {Piece[]} */
  const pieces = [];
  pieces[first] = opening;
  const arms = [-1, 1].map((side) => {
    return { side, heading: side, x: opening.upright ? side / 2 : side, y: 0 };
  });
  for (const index of later) {
    const arm = arms[Number(index > first)];
    const { side, heading, x, y } = arm;
    const tile = tiles[index];
    const room = width / 2 - 1 - heading * x;
    // A double lies across the row, unless it would then touch a corner or another double.
    const middle = x + heading / 2;
    const isCrowded = pieces.some(
      (other) => other.upright && Math.abs(other.x - middle) < 1.5 && Math.abs(other.y - y) <= 2,
    );
    const upright = tile[0] === tile[1] && room >= 3 && !isCrowded;
    const length = upright ? 1 : 2;
    if (length > room) {
      pieces[index] = { x: middle, y: y + side / 2, tile, upright: true };
      Object.assign(arm, { x: x + heading, y: y + 2 * side, heading: -heading });
    } else {
      const lying = heading === side ? tile : flipped(tile);
      pieces[index] = { x: x + (heading * length) / 2, y, tile: lying, upright };
      arm.x += heading * length;
    }
  }
  return { pieces, ends: arms.map(({ x, y, heading }) => ({ x: x + 0.55 * heading, y })) };
}

/** From above: each tile covers the matching half of the one below, and lies a little higher. */
function pile(/** @type {Scene} */ { spreads }, /** @type {number} */ width) {
  const { tiles } = spreads[0];
  /** The place of a half, on rows that are joined by one place at alternate sides. */
  const place = (/** @type {number} */ index) => {
    const [row, along] = [Math.floor(index / (width + 1)), index % (width + 1)];
    const x = Math.min(along, width - 1);
    return { x: row % 2 ? width - 1 - x : x, y: 2 * row + along - x };
  };
  const pieces = tiles.map((tile, depth) => {
    const [from, to] = [place(depth + 1), place(depth + 2)];
    return {
      x: (from.x + to.x) / 2,
      y: (from.y + to.y) / 2 + depth * PILE_STEP,
      tile: to.x < from.x ? flipped(tile) : tile,
      upright: from.x === to.x,
    };
  });
  const bottom = place(tiles.length + 2);
  bottom.y += (tiles.length - 1) * PILE_STEP;
  return { pieces: pieces.reverse(), ends: [place(0), bottom] };
}

/**
 * The style sheet scales it to the room that it has.
 * @param {Scene} scene @param {{pieces: Piece[], ends: Point[]}} plan @param {Marker} marker
 */
function board({ spreads, lastLaid, layout }, { pieces, ends }, marker) {
  const { caption, tiles } = spreads[0];
  const boxes = [
    ...pieces.map(({ x, y, upright }) => ({ x, y, dx: upright ? 0.5 : 1, dy: upright ? 1 : 0.5 })),
    ...ends.map((end) => ({ ...end, dx: 0.5, dy: 0.5 })),
  ];
  const left = Math.min(...boxes.map(({ x, dx }) => x - dx));
  const top = Math.min(...boxes.map(({ y, dy }) => y - dy));
  /** @param {HTMLElement | SVGElement} element @param {Point} point */
  const placed = (element, { x, y }) => set(element, { "--x": x - left, "--y": y - top });
  const [first, last] = [tiles[0][0], tiles[tiles.length - 1][1]];
  // Where both ends show one number, the server lays a tile on the right.
  const markers = [first === last ? null : marker(first), marker(last)];
  return html(
    "div",
    {
      class: `winding ${layout}`,
      role: "group",
      "aria-label": caption,
      "--across": Math.max(...boxes.map(({ x, dx }) => x + dx)) - left,
      "--down": Math.max(...boxes.map(({ y, dy }) => y + dy)) - top,
    },
    ...pieces.map(({ tile, upright, ...point }) =>
      placed(drawTile(tile, { upright, last: includes(lastLaid, tile) }), point),
    ),
    ...markers.flatMap((button, side) => (button ? [placed(button, ends[side])] : [])),
  );
}

/** The sum of the pips on its way to the target, and under each tile the sum so far. */
function total(/** @type {Scene} */ { spreads, laid, lastLaid, target }) {
  let sum = 0;
  const calls = laid.map((tile) => {
    sum += tile[0] + tile[1];
    const drawn = drawTile(tile, { upright: true, last: includes(lastLaid, tile) });
    return html("div", {}, drawn, String(sum));
  });
  const gauge = html(
    "div",
    {
      class: "gauge",
      role: "img",
      "aria-label": spreads[0].caption,
      "--part": sum / (target ?? 1),
    },
    html("b", {}, String(sum)),
    ` / ${target}`,
  );
  return [gauge, html("div", { class: "calls", "--count": laid.length }, ...calls)];
}

/** Each spread under its caption, in its groups. */
function rows(/** @type {Scene} */ { spreads, lastLaid }) {
  return spreads.map(({ caption, tiles, touching }) => {
    const drawn = tiles.map((tile) =>
      drawTile(tile, { upright: true, last: includes(lastLaid, tile) }),
    );
    const groups = [];
    while (drawn.length) groups.push(html("span", {}, ...drawn.splice(0, touching ?? 1)));
    return html("div", { class: "spread" }, html("p", {}, caption), ...groups);
  });
}

/** @param {Tile} tile @returns {Tile} */
function flipped([one, other]) {
  return [other, one];
}
