// A domino with its pips.

import { classes, svg } from "../app.js";

/** @typedef {import("./scene.js").Tile} Tile */

// For each number, its places among three rows of three, on a tile that stands upright.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {Tile} tile Left then right, or top then bottom. */
export function drawTile(tile, { upright = false, last = false } = {}) {
  /** @param {number} across @param {number} along */
  const at = (across, along) => (upright ? [across, along] : [along, across]);
  const pips = tile.flatMap((number, half) =>
    [...PIPS[number]].map(Number).map((place) => {
      const [cx, cy] = at(25 + 25 * (place % 3), 100 * half + 25 + 25 * Math.floor(place / 3));
      return svg("circle", { cx, cy, r: 9.5, class: `pip-${number}` });
    }),
  );
  const [cx, cy] = at(50, 100);
  return svg(
    "svg",
    {
      class: classes({ domino: true, upright, last }),
      viewBox: `0 0 ${at(100, 200).join(" ")}`,
      role: "img",
      "aria-label": tile.join("-"),
    },
    svg("path", { d: `M${at(12, 100)}L${at(88, 100)}` }),
    svg("circle", { cx, cy, r: 4.5, class: "rivet" }),
    ...pips,
  );
}
