// What Python has written into the page.
//
// A mark is one thing on the board, by name: the domino "r1c1-r1c2", the wall "r1c1|r1c2", the
// number "r1c1=3" in the square whose top left cell that is, or "r1c1≠3" to cross it out there.

/**
 * @typedef {object} Step
 * @property {string} nudge Where to look.
 * @property {string} text
 * @property {string[]} cells
 * @property {string[]} gives The marks that it proves.
 * @property {string[]} needs The marks that it rests on.
 * @property {Step[]} steps What follows from the supposition of a trial.
 *
 * @typedef {object} Help
 * @property {string[]} answers The marks of each, with spaces between.
 * @property {boolean} isComplete Whether there are no other answers.
 * @property {Step[]} steps True of every answer.
 *
 * @typedef {object} PuzzleData
 * @property {string} id
 * @property {number} number
 * @property {string} title
 * @property {{name: string, rank: number} | null} level
 * @property {string} rules
 * @property {string} caption
 * @property {[number, number, number | null][]} cells Row, column and number.
 * @property {[number, number][]} holes
 * @property {[number, number][]} squares The top left cell of each.
 * @property {string[]} tiles
 * @property {number[]} free The numbers of a figure that may be swapped in any answer.
 * @property {string[]} clues The marks that belong to the puzzle.
 * @property {string[]} givens More marks of its answer, which cannot be moved either.
 * @property {string[]} start
 * @property {string} text The puzzle in the text format, without progress.
 * @property {Help | null} help
 *
 * @typedef {object} PageData
 * @property {string} id
 * @property {Record<string, string>} words
 * @property {[number, number, number][][] | null} pips Each number's x, y and radius.
 * @property {boolean} checklist
 * @property {boolean} rules
 * @property {PuzzleData[]} puzzles
 */

/** @type {PageData} */
export const PAGE = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {string} key @param {Record<string, string | number>} values */
export function say(key, values = {}) {
  return PAGE.words[key].replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
}

/** `a, b and c`, cut short after six. @param {string[]} items @param {"and" | "or"} conjunction */
export function listing(items, conjunction = "and") {
  const words = items.slice(0, 6);
  if (items.length > 6) words.push(say("play.more", { number: items.length - 6 }));
  const type = conjunction === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat(say("play.language").replace(/^en$/, "en-GB"), { type }).format(words);
}
