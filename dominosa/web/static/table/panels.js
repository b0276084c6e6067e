// What stands round the table: the players and the rules.

import { classes, html, say } from "../app.js";
import { capitalised } from "./scene.js";
import { drawTile } from "./tiles.js";

/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene */
export function drawSeats(scene) {
  const { names, levels, turn, winners, standing, openHands, handSizes } = scene;
  const hasCompany = levels.filter((level) => !level).length > 1;
  return names.map((name, seat) => {
    const role = levels[seat] ?? (hasCompany && seat === scene.seat ? "yours" : null);
    const level = role ? [html("small", {}, say(`table.${role}`))] : [];
    const figures = standing.map(([heading, row]) =>
      html("span", {}, `${heading} `, html("b", {}, String(row[seat]))),
    );
    const tiles =
      openHands?.[seat].map((tile) => drawTile(tile, { upright: true })) ??
      Array.from({ length: handSizes[seat] }, () => html("i"));
    return html(
      "li",
      { class: classes({ winner: winners.includes(seat) }), "aria-current": seat === turn },
      html("p", { class: "who" }, html("b", { title: name }, capitalised(name)), " ", ...level),
      html("p", { class: "figures" }, ...figures),
      html("div", { class: openHands ? "open" : "backs" }, ...tiles),
    );
  });
}

/** @param {Scene} scene */
export function drawRules({ game, terms, rules: [[, rules], [heading, rulings]] }) {
  /** @param {string[]} lines */
  const list = (lines) => html("ul", {}, ...lines.map((line) => html("li", {}, line)));
  return [
    html("img", { class: "picture", src: `/_/table/pictures/${game}`, alt: say("table.picture") }),
    list([...rules, `${capitalised(terms)}.`]),
    html("details", { class: "fold" }, html("summary", {}, heading), list(rulings)),
  ];
}
