// What lies under the pieces: the paper and its lines.

/** @import { Cell, Puzzle } from "../model/puzzle.js" */
import { svg } from "../dom.js";
import { border, box, UNIT } from "./shapes.js";

/** @param {Puzzle} puzzle */
export function ruling(puzzle) {
  const { slots, data } = puzzle;
  const cells = [...puzzle.cells.values()];
  const partings = slots.filter(({ cells: [one, other] }) => one.square[0] !== other.square[0]);
  const paths = {
    paper: data.cells.map(area),
    shaded: (data.tinted ?? []).map(area),
    hole: data.holes.map(area),
    lines: slots.map((slot) => border(slot)),
    partings: partings.map((slot) => border(slot)),
    frame: cells.flatMap((cell) => outerEdges(puzzle, cell)),
  };
  const [paper, ...lines] = Object.entries(paths).map(([name, parts]) =>
    svg("path", { class: name, d: parts.join("") }),
  );
  const given = [...puzzle.given].map((mark) => puzzle.meaning(mark));
  const shaded = given.filter(({ kind }) => kind === "number");
  return [paper, ...shaded.map(({ cells }) => box(cells, 0, "shaded")), ...lines];
}

/** @param {[number, number, ...unknown[]]} place */
function area([row, column]) {
  return `M${column * UNIT} ${row * UNIT}h${UNIT}v${UNIT}h-${UNIT}z`;
}

/** @param {Puzzle} puzzle @param {Cell} cell */
function outerEdges(puzzle, { row, column }) {
  const [x, y] = [column * UNIT, row * UNIT];
  return [0, 1].flatMap((far) => [
    puzzle.cellAt(row + 2 * far - 1, column) ? "" : `M${x} ${y + far * UNIT}h${UNIT}`,
    puzzle.cellAt(row, column + 2 * far - 1) ? "" : `M${x + far * UNIT} ${y}v${UNIT}`,
  ]);
}
