// What Python tells the scripts: see `page_data` and `hint_data`.
//
// A mark is one thing on the board, by name: the domino "r1c1-r1c2", the wall "r1c1|r1c2", the
// number "r1c1=3" in the square whose top left cell that is, or "r1c1≠3" to cross it out there.
// Walls and crosses are notes.

/**
 * @typedef {object} Hint
 * @property {string} text
 * @property {string} [nudge] Where to look.
 * @property {string[]} [cells] To shade.
 * @property {string[]} gives The marks that it proves.
 * @property {string[]} [takes] Mistakes to take back.
 * @property {string} [supposes] The mark that a trial tries.
 * @property {Hint[]} [steps] What follows from that.
 *
 * A sentence that was written before the position was known.
 * @typedef {object} Sentence
 * @property {string} text It has a gap, such as {struck}, for each of the lists.
 * @property {string[]} [free] The cells, slots and tiles that it takes to be still in play.
 * @property {Record<string, {names: string[], conjunction: string}>} [lists] It stays true when
 *   what is no longer in play is left out of these.
 *
 * @typedef {object} Deduction
 * @property {string[]} [needs] The notes of earlier steps that it rests on.
 * @property {Step[]} [steps]
 * @property {Sentence} [ending] The contradiction in which a trial ends.
 *
 * @typedef {Omit<Hint, "steps"> & Sentence & Deduction} Step
 *
 * @typedef {object} Help
 * @property {string[]} answers The marks of each, with spaces between.
 * @property {boolean} isComplete Whether there are no other answers.
 * @property {Step[]} steps True of every answer.
 * @property {{marks: string[], steps: Step[]}} [fromStart] The explanation from the right moves
 *   that the puzzle opens with. It holds as long as they are on the board.
 *
 * @typedef {object} Listed
 * @property {string} id Its progress is stored under this.
 * @property {string} [formerId] Where the first releases stored it.
 * @property {number} number
 * @property {string} day As 2027-01-04, or empty. It is held back until then.
 *
 * @typedef {object} Playable
 * @property {string} title
 * @property {{name: string, rank: number} | null} level
 * @property {string} goal The rules in one line.
 * @property {string} rules
 * @property {string} caption
 * @property {[number, number, number | null][]} cells Row, column and number.
 * @property {[number, number][]} holes
 * @property {[number, number][]} [tinted] The cells with the fixed numbers of a theme.
 * @property {[number, number][]} squares The top left cell of each.
 * @property {string[]} tiles
 * @property {number[]} free The numbers of a figure that may be swapped in any answer.
 * @property {string[]} clues The marks that belong to the puzzle.
 * @property {string[]} givens More marks of its answer, which cannot be moved either.
 * @property {string[]} start
 * @property {string} text The puzzle in the text format, without progress.
 * @property {Help} [help]
 *
 * @typedef {Listed & Playable} PuzzleData
 * @typedef {[number, number, number][][] | null} Pips For each number, each x, y and radius.
 *
 * A file of a few puzzles, with the id, number and day of each.
 * @typedef {{file: string, puzzles: [string, number, string][]}} Pack
 *
 * @typedef {object} Contents What the index of a site knows.
 * @property {string} edition It changes with any change to the site.
 * @property {string} news The file that names the host's present edition.
 * @property {string} worker
 * @property {string} scope
 * @property {Pack[]} packs The daily or numbered puzzles.
 * @property {string} firstDay Set while there are none of those yet.
 * @property {{size: string, level: string, packs: Pack[]}[]} shelves The practice puzzles.
 * @property {string} firstShelf
 *
 * @typedef {object} PageData
 * @property {string} id
 * @property {string} title
 * @property {Record<string, string>} words
 * @property {Pips} pips
 * @property {boolean} checklist
 * @property {boolean} rules
 * @property {Listed[]} puzzles Each is playable, unless it is still to be fetched.
 * @property {Contents} [site]
 */
