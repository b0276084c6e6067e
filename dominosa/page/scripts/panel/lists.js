// The row of numbers and the list of tiles.

import { face, halo, written } from "../board/shapes.js";
import { button, classes, html, set, svg } from "../dom.js";
import { crossMark, halvesOf, numberMark } from "../model/puzzle.js";
/** @import { Screen } from "../screen.js" */
import { say } from "../words.js";

const LONGEST_TRIANGLE = 10;

export class Lists {
  /** @param {Screen} screen */
  constructor(screen) {
    const { numbers, copies, isFigure, pips } = screen.game.puzzle;
    const { parts } = screen;
    this.screen = screen;
    this.numbers = new Map(
      numbers.map((number) => [number, button({}, () => screen.pressNumber(number))]),
    );
    this.tiles = new Map(
      [...copies.keys()].map((tile) => [tile, button({}, () => screen.pressTile(tile))]),
    );
    // Rows that are out of sight are not painted, which a list of hundreds needs.
    const rows = numbers.map(() => html("div"));
    for (const [tile, item] of this.tiles) {
      const halves = halvesOf(tile);
      const [row, column] = halves.map((number) => numbers.indexOf(number) + 1);
      set(item, { "data-tile": tile, "--row": row, "--column": column });
      rows[row - 1].append(item);
      const [first, second] = halves.map((number) => half(...face(number, pips)));
      item.append(html("span", {}, first, " ", second)); // or voice control would take 1-2 for 12
    }
    const isTriangle = numbers.length <= LONGEST_TRIANGLE && 2 * copies.size > numbers.length ** 2;
    const title = say(isFigure ? "play.write" : "play.highlight");
    const isLong = numbers.length > LONGEST_TRIANGLE;
    parts.numbersTitle.textContent = title;
    set(parts.numbers, { "aria-label": title }).replaceChildren(...this.numbers.values());
    set(parts.tiles, {
      "--numbers": numbers.length,
      class: classes({ tiles: true, triangle: isTriangle, long: isLong }),
    }).replaceChildren(...rows.filter((row) => row.firstChild));
    const [left, right] = parts.moreNumbers;
    left.onclick = () => this.#scrollNumbers(-1);
    right.onclick = () => this.#scrollNumbers(1);
    parts.numbers.onscroll = () => this.#drawArrows();
    this.observer = new ResizeObserver(() => this.#drawArrows());
    this.observer.observe(parts.numbers);
  }

  /** By half a row, so that no number is passed over under an arrow. @param {number} way */
  #scrollNumbers(way) {
    const { numbers } = this.screen.parts;
    numbers.scrollBy({ left: (way * numbers.clientWidth) / 2 });
  }

  /** An arrow stands at each end of the row beyond which there are more numbers. */
  #drawArrows() {
    const { numbers, moreNumbers } = this.screen.parts;
    const [left, right] = moreNumbers;
    left.hidden = numbers.scrollLeft < 1;
    right.hidden = numbers.scrollWidth - numbers.clientWidth - numbers.scrollLeft < 1;
  }

  drawNumbers() {
    const { game, hand, lit } = this.screen;
    const { position, puzzle } = game;
    for (const [number, item] of this.numbers) {
      const which = lit.indexOf(number);
      const cell = puzzle.isFigure ? hand.cell : null;
      const isWritten = Boolean(cell && position.marks.has(numberMark(cell, number)));
      const crossed = cell && position.marks.has(crossMark(cell, number));
      const left = puzzle.isFigure ? position.squaresLeft(number) : null;
      const label =
        left === null ? `${number}` : say("play.left", { name: number, left: Math.max(0, left) });
      const name = classes({ lit: which >= 0, crossed, spent: left !== null && left <= 0 });
      set(item, {
        class: name,
        "aria-pressed": which >= 0 || isWritten,
        "aria-label": label,
        "data-number": number,
      });
      // A button must keep its children between the press and the release, or the click is lost.
      if (item.dataset.drawn === `${which} ${left}`) continue;
      item.dataset.drawn = `${which} ${left}`;
      const light = which < 0 ? [] : [halo(which, puzzle.pips)];
      item.replaceChildren(half(...light, ...written(number, puzzle.pips)));
      if (left !== null && left > 0) item.append(html("small", { "data-left": left }));
    }
  }

  drawTiles() {
    const { game, lit, parts, tile: chosen } = this.screen;
    const { position, puzzle } = game;
    const numbers = lit.filter((number) => number !== null);
    parts.tiles.classList.toggle("sifted", numbers.length > 0);
    for (const [tile, item] of this.tiles) {
      const left = position.left(tile);
      const aside = numbers.some((number) => !halvesOf(tile).includes(number));
      const state = `${left} ${aside} ${tile === chosen}`;
      if (item.dataset.drawn === state) continue;
      const phrase = left < 0 ? "play.too_often" : left ? "play.left" : "play.ticked";
      set(item, {
        class: classes({ ticked: left === 0, clashes: left < 0, aside }),
        "aria-pressed": tile === chosen,
        "aria-label": say(phrase, { name: tile, left }),
        "data-note": left < 0 ? "!" : left > 1 ? `×${left}` : "",
        "data-drawn": state,
      });
    }
    parts.tally.textContent = `${position.cover.size / 2} / ${puzzle.cells.size / 2}`;
  }
}

/** @param {Element[]} parts */
function half(...parts) {
  return svg("svg", { class: "face", viewBox: "-50 -50 100 100", "aria-hidden": true }, ...parts);
}
