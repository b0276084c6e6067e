// What a draft of /figures holds.

/** @import { Outline } from "./outline.js" */
import { say } from "../app.js";
import { sketchOf } from "../drafts/sketch.js";
import { Drafts } from "../drafts.js";
import { figureOf, outlineOf } from "./outline.js";

/**
 * @typedef {object} Parts
 * @property {string} query The figure, by its name or as an outline, with its pins.
 * @property {Outline} [outline] The same on its canvas, once it has been opened.
 * @property {{name: string, marks: string}} [named] The figure with a name that it began as.
 * @property {number | null} [pen] The number that a tap pins. Without one, a tap draws.
 * @property {Record<string, string[]>} [moves] For each outline that was played, by its rows.
 */

export const EMPTY_FIGURE = "figure=";

export const drafts = new Drafts("figures", { fresh, describe });

/** @param {string} query @returns {Parts} */
function fresh(query) {
  return { query: query || EMPTY_FIGURE };
}

/** The name, or else the rows, of the figure in a query. @param {string} query */
export function figureIn(query) {
  const word = new URLSearchParams(query).get("figure") ?? "";
  return { word, isName: /[^#./]/.test(word) };
}

/** @param {Parts} parts */
function describe({ query, outline, moves }) {
  const { word, isName } = figureIn(query);
  const drawn = outline ?? outlineOf(word.split("/"), new URLSearchParams(query));
  const { marks, squares } = figureOf(drawn);
  /** @type {[number, number, number | null][]} */
  const cells = squares.flatMap(({ at: [row, column], number }) => [
    [row, column, number],
    [row, column + 1, number],
    [row + 1, column, number],
    [row + 1, column + 1, number],
  ]);
  return {
    name: isName ? word : say("figures.own"),
    detail: say("figures.squares", { count: squares.length }),
    picture: sketchOf(cells, moves?.[marks.join("/")]),
  };
}
