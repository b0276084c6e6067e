// The row of numbers and the list of tiles.

/** @import { Screen } from "./screen.js" */
import { PAGE, say } from "./data.js";
import { byId, classes, html, set, svg } from "./dom.js";
import { crossMark, halvesOf, numberMark } from "./puzzle.js";
import { face, halo } from "./shapes.js";

const LONGEST_TRIANGLE = 10;

export class Lists {
  /** @param {Screen} screen */
  constructor(screen) {
    const { numbers, copies, isFigure } = screen.game.puzzle;
    this.screen = screen;
    this.numbers = new Map(
      numbers.map((number) => [number, listButton(() => screen.pressNumber(number))]),
    );
    this.tiles = new Map(
      [...copies.keys()].map((tile) => [tile, listButton(() => screen.pressTile(tile))]),
    );
    // Rows that are out of sight are not painted, which a list of hundreds needs.
    const rows = numbers.map(() => html("div"));
    for (const [tile, button] of this.tiles) {
      const halves = halvesOf(tile);
      const [row, column] = halves.map((number) => numbers.indexOf(number) + 1);
      set(button, { "data-tile": tile, style: `--row: ${row}; --column: ${column}` });
      rows[row - 1].append(button);
      button.append(html("span", {}, ...halves.map((number) => half(...face(number)))));
    }
    const style = `--numbers: ${numbers.length}`;
    const isTriangle = numbers.length <= LONGEST_TRIANGLE && 2 * copies.size > numbers.length ** 2;
    byId("numbers-title").textContent = say(isFigure ? "play.write" : "play.highlight");
    set(byId("tiles"), {
      style,
      class: classes({ triangle: isTriangle, long: numbers.length > LONGEST_TRIANGLE }),
    });
    byId("numbers").replaceChildren(...this.numbers.values());
    byId("tiles").replaceChildren(...rows.filter((row) => row.firstChild));
    byId("checklist").hidden = !PAGE.checklist;
  }

  drawNumbers() {
    const { game, hand, lit } = this.screen;
    const { position, puzzle } = game;
    for (const [number, button] of this.numbers) {
      const which = lit.indexOf(number);
      const cell = puzzle.isFigure ? hand.cell : null;
      const isWritten = Boolean(cell && position.marks.has(numberMark(cell, number)));
      const crossed = cell && position.marks.has(crossMark(cell, number));
      const left = puzzle.isFigure ? position.squaresLeft(number) : null;
      const label =
        left === null ? `${number}` : say("play.left", { name: number, left: Math.max(0, left) });
      const name = classes({ lit: which >= 0, crossed, spent: left !== null && left <= 0 });
      set(button, {
        class: name,
        "aria-pressed": which >= 0 || isWritten,
        "aria-label": label,
        "data-number": number,
      });
      // A button must keep its children between the press and the release, or the click is lost.
      if (button.dataset.drawn === `${which} ${left}`) continue;
      button.dataset.drawn = `${which} ${left}`;
      button.replaceChildren(half(...(which < 0 ? [] : [halo(which)]), ...face(number)));
      if (left !== null) button.append(html("small", {}, "•".repeat(Math.max(0, left))));
    }
  }

  drawTiles() {
    const { game, lit, tile: chosen } = this.screen;
    const { position, puzzle } = game;
    const numbers = lit.filter((number) => number !== null);
    byId("tiles").classList.toggle("sifted", numbers.length > 0);
    for (const [tile, button] of this.tiles) {
      const left = position.left(tile);
      const aside = numbers.some((number) => !halvesOf(tile).includes(number));
      const state = `${left} ${aside} ${tile === chosen}`;
      if (button.dataset.drawn === state) continue;
      const key = left < 0 ? "play.too_often" : left ? "play.left" : "play.ticked";
      set(button, {
        class: classes({ ticked: left === 0, clashes: left < 0, aside }),
        "aria-pressed": tile === chosen,
        "aria-label": say(key, { name: tile, left }),
        "data-note": left < 0 ? "!" : left > 1 ? `×${left}` : "",
        "data-drawn": state,
      });
    }
    byId("tally").textContent = `${position.cover.size / 2} / ${puzzle.cells.size / 2}`;
  }
}

/** @param {() => void} onclick */
function listButton(onclick) {
  return Object.assign(html("button", { type: "button" }), { onclick });
}

/** @param {Element[]} parts */
function half(...parts) {
  return svg("svg", { class: "face", viewBox: "-50 -50 100 100", "aria-hidden": true }, ...parts);
}
