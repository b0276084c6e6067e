// Choosing a size and a level, with the visitor's count and best time for each. A site's practice
// puzzles and the app's home screen share it.

/** @import { Listed } from "../data.js" */
import { button, html, set } from "../dom.js";
import { tallyOf } from "../model/tally.js";
import { clockText, say } from "../words.js";
import { openDialog } from "./dialogs.js";

/**
 * @typedef {object} Shelf
 * @property {string} name From `shelfName`.
 * @property {string} size As "7x8", or "figures".
 * @property {string} level
 * @property {Listed[]} [puzzles] Left out where the supply has no end.
 */

/**
 * A size is offered only the levels that it has a shelf for.
 * @template {Shelf} S
 * @param {S[]} shelves @param {string} current A shelf's name. @param {(shelf: S) => void} choose
 */
export function openChooser(shelves, current, choose) {
  const dialog = html("dialog", { class: "dialog" });
  const holder = html("div", { class: "dominosa" }, dialog);
  const levels = html("div", { class: "levels", role: "group", "aria-label": say("play.level") });
  const sizes = new Map(
    shelves.map(({ size }) => [
      size,
      button({ class: "button choice", "data-size": size }, () => showSize(size), sizeText(size)),
    ]),
  );

  /** @param {string} size */
  function showSize(size) {
    for (const [each, choice] of sizes) set(choice, { "aria-pressed": each === size });
    levels.replaceChildren(...shelves.filter((shelf) => shelf.size === size).map(levelChoice));
  }

  /** @param {S} shelf */
  function levelChoice(shelf) {
    const chosen = () => {
      dialog.close();
      choose(shelf);
    };
    const attributes = {
      class: "button choice",
      "data-level": shelf.level,
      "aria-current": shelf.name === current,
    };
    const name = html("b", {}, say(`level.${shelf.level}`));
    const tally = html("small", {}, tallyText(shelf.name, shelf.puzzles));
    return button(attributes, chosen, name, " ", tally);
  }

  showSize((shelves.find(({ name }) => name === current) ?? shelves[0]).size);
  const group = { class: "sizes", role: "group", "aria-label": say("play.size") };
  dialog.onclose = () => holder.remove();
  document.body.append(holder);
  openDialog({ dialog }, say("play.size_and_level"), [
    html("div", group, ...sizes.values()),
    levels,
  ]);
  /** @type {HTMLElement | null} */ (levels.querySelector("[aria-current=true]"))?.focus();
}

/** @param {string} shelf @param {Listed[]} [puzzles] */
export function tallyText(shelf, puzzles) {
  const { solved, best } = tallyOf(shelf, puzzles);
  const count = puzzles
    ? say("play.solved_of", { solved, total: puzzles.length })
    : say("play.solved_so_far", { solved });
  if (!solved) return count;
  return `${count} · ${say("play.best", { time: clockText(best) }).replaceAll(" ", "\u00a0")}`;
}

/** @param {string} size */
function sizeText(size) {
  return size === "figures" ? say("play.figures") : size.replace("x", " × ");
}
