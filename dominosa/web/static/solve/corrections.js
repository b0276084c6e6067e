// The small changes that would give a grid a solution. Only the paper can tell which is right.

/** @import { Cell } from "../editor/cells.js" */
/** @import { Change, Suspects } from "./grid.js" */
import { button, byId, html, say } from "../app.js";
import { has } from "./transcript.js";

/** @typedef {{text: string, changes: Change[], isUnique: boolean}} Correction */

export class Corrections {
  /** @type {Map<Correction, HTMLElement>} */ #items = new Map();
  /** @type {Suspects} */ #suspects = { likely: [], possible: [] };

  /**
   * @param {(suspects: Suspects) => void} onSuspect To mark the cells that may be wrong.
   * @param {(changes: Change[]) => void} onAccept
   */
  constructor(onSuspect, onAccept) {
    this.onSuspect = onSuspect;
    this.onAccept = onAccept;
  }

  /** @param {Correction[]} all Those that leave one solution are the likelier. */
  show(all) {
    const unique = all.filter(({ isUnique }) => isUnique);
    const likely = unique.length ? unique : all;
    this.#suspects = { likely: likely.flatMap(cellsOf), possible: all.flatMap(cellsOf) };
    this.#items = new Map(all.map((each, index) => [each, this.#itemFor(each, index, all)]));
    byId("corrections").replaceChildren(...this.#items.values());
    byId("question").textContent =
      all.length < 2 ? "" : say("solve.which_differs", { count: all.length });
    this.onSuspect(this.#suspects);
  }

  /** Puts first those that change a cell. @param {Cell} cell */
  favour(cell) {
    const favoured = [];
    const others = [];
    for (const [correction, item] of this.#items) {
      const isFavoured = has(cellsOf(correction), cell);
      item.classList.toggle("favoured", isFavoured);
      if (isFavoured) favoured.push(item);
      else others.push(item);
    }
    byId("corrections").replaceChildren(...favoured, ...others);
    byId("corrections").scrollTop = 0;
  }

  /** @param {Correction} correction @param {number} index @param {Correction[]} all */
  #itemFor(correction, index, all) {
    const id = `correction-${index}`;
    const attributes = {
      class: all.length === 1 ? "button primary" : "button outlined",
      "aria-describedby": id,
    };
    const accept = button(attributes, () => this.onAccept(correction.changes), say("solve.accept"));
    const item = html("li", {}, html("span", { id }, correction.text), accept);
    const single = () => this.onSuspect({ ...this.#suspects, likely: cellsOf(correction) });
    const restore = () => item.isConnected && this.onSuspect(this.#suspects);
    item.onmouseenter = accept.onfocus = single;
    item.onmouseleave = accept.onblur = restore;
    return item;
  }
}

/** @param {Correction} correction */
function cellsOf({ changes }) {
  return changes.map(([cell]) => cell);
}
