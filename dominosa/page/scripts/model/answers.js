// Holding a position against the answers that the page carries.

/** @import { Help } from "../data.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { Position } from "./position.js";
import { numberMark } from "./puzzle.js";

/**
 * An answer, and what the player calls those of its free numbers that are settled so far.
 * @typedef {{answer: Position, names: Map<number, number>}} Fit
 *
 * A move that fits no answer is "wrong", and one that fits none along with the earlier moves is a
 * "clash". Where the page lacks some answers, either may be only a "doubt".
 * @typedef {{mark: string, fault: "wrong" | "clash" | "doubt"}} Stray
 */

export class Answers {
  /** @param {Puzzle} puzzle @param {Help} help */
  constructor(puzzle, help) {
    this.puzzle = puzzle;
    this.help = help;
    this.proved = new Position(puzzle, [
      ...puzzle.given,
      ...help.steps.flatMap((step) => step.gives),
    ]);
    /** @type {Fit[]} */
    this.all = help.answers.map((marks) => ({
      answer: new Position(puzzle, marks.split(" ")),
      names: new Map(),
    }));
    for (const mark of puzzle.given) this.all = this.#narrowed(this.all, mark);
  }

  /**
   * The moves to take back, and the marks of an answer that the others lead to.
   * @param {Position} position
   */
  review(position) {
    let fits = this.all;
    /** @type {Stray[]} */
    const strays = [];
    const clashes = new Set(position.clashes);
    // What a cross says of a free number depends on the numbers that are written.
    const isCross = (/** @type {string} */ mark) => this.puzzle.meaning(mark).kind === "cross";
    const moves = position.moves.sort((one, other) => +isCross(one) - +isCross(other));
    for (const mark of moves) {
      const left = this.#narrowed(fits, mark);
      if (left.length) fits = left;
      else strays.push({ mark, fault: this.#faultOf(mark, clashes) });
    }
    return { strays, answer: this.#renumbered(fits[0]) };
  }

  /** @param {string} mark @param {Set<string>} clashes */
  #faultOf(mark, clashes) {
    if (this.help.isComplete) return this.#narrowed(this.all, mark).length ? "clash" : "wrong";
    if (this.proved.denies(mark)) return "wrong";
    return clashes.has(mark) ? "clash" : "doubt";
  }

  /** @param {Fit[]} fits @param {string} mark */
  #narrowed(fits, mark) {
    const meaning = this.puzzle.meaning(mark);
    if ("slot" in meaning) return fits.filter(({ answer }) => !answer.denies(mark));
    const { free } = this.puzzle.data;
    const { number, cells } = meaning;
    return fits.flatMap(({ answer, names }) => {
      const theirs = Number(answer.numberAt(cells[0]));
      const name = free.includes(theirs) ? names.get(theirs) : theirs;
      if (meaning.kind === "cross") return name === number ? [] : [{ answer, names }];
      if (name !== undefined) return name === number ? [{ answer, names }] : [];
      if (!free.includes(number) || [...names.values()].includes(number)) return [];
      return [{ answer, names: new Map(names).set(theirs, number) }];
    });
  }

  /** @param {Fit} fit */
  #renumbered({ answer, names }) {
    const { free } = this.puzzle.data;
    const unnamed = free.filter((number) => !names.has(number));
    const spare = free.filter((number) => ![...names.values()].includes(number));
    return [...answer.marks].map((mark) => {
      const meaning = this.puzzle.meaning(mark);
      if (meaning.kind !== "number") return mark;
      const { number, cells } = meaning;
      return numberMark(cells[0], names.get(number) ?? spare[unnamed.indexOf(number)] ?? number);
    });
  }
}
