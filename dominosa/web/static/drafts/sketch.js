// A small picture of a grid or a figure, by which a draft is known.

import { svg } from "../app.js";

/**
 * @param {[number, number, number | null][]} cells Row, column and number.
 * @param {string[]} marks The dominoes among them are drawn.
 * @returns {string | undefined} The address of an image.
 */
export function sketchOf(cells, marks = []) {
  if (!cells.length) return undefined;
  const [top, bottom] = spanOf(cells.map(([row]) => row));
  const [left, right] = spanOf(cells.map(([, column]) => column));
  const box = [left - 0.3, top - 0.3, right - left + 1.6, bottom - top + 1.6];
  const squares = cells.map(([y, x]) =>
    svg("rect", { x, y, width: 1, height: 1, fill: "#fff3d6", stroke: "#999" }),
  );
  const dominoes = marks.filter((mark) => mark.includes("-")).map(dominoShape);
  const numbers = cells.map(([y, x, number]) =>
    svg("text", { x: x + 0.5, y: y + 0.78 }, `${number ?? ""}`),
  );
  const style = { "stroke-width": 0.05, "font-size": 0.8, "font-family": "sans-serif" };
  const attributes = { viewBox: box.join(" "), "text-anchor": "middle", ...style };
  const drawing = svg("svg", attributes, ...squares, ...dominoes, ...numbers);
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
}

/** @param {number[]} places */
function spanOf(places) {
  return [Math.min(...places), Math.max(...places)];
}

/** @param {string} mark */
function dominoShape(mark) {
  const [top, left, bottom, right] = (mark.match(/\d+/g) ?? []).map(Number);
  const size = { width: right - left + 0.84, height: bottom - top + 0.84 };
  return svg("rect", { x: left - 0.92, y: top - 0.92, ...size, rx: 0.2, fill: "#7fdcd3" });
}
