// One puzzle in play: its position, the ways back and forward, and the time spent.
//
// All of that lives in the storage and is read before each change, so tabs follow each other.

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Saved } from "./storage.js" */
import { today } from "../words.js";
import { Position } from "./position.js";
import { load, save } from "./storage.js";

/**
 * @typedef {{seconds: number, hints: number}} Score
 * @typedef {{made: string[], taken: string[], score?: Score}} Change With the score that it wiped.
 * @typedef {"past" | "future"} Way
 */

const MOST_UNDONE = 1000;

export class Game {
  #name = Math.random().toString(36).slice(2);
  #storedMarks = "";

  /** @param {Puzzle} puzzle @param {() => boolean} isNewest Whether no later one is out now. */
  constructor(puzzle, isNewest) {
    this.puzzle = puzzle;
    this.isNewest = isNewest;
    this.id = puzzle.data.id;
    this.bare = new Position(puzzle, puzzle.given);
    this.position = this.bare.with(puzzle.known(puzzle.data.start)).completed();
    /** A puzzle that opens finished starts again from nothing. */
    this.start = this.position.isSolved ? this.bare : this.position;
    this.follow();
    save(this.id, { keeper: this.#name, isSolved: this.position.isSolved });
  }

  /** Takes over the moves of another tab, and tells whether there were any. */
  follow() {
    const { marks } = load(this.id);
    if (!Array.isArray(marks) || JSON.stringify(marks) === this.#storedMarks) return false;
    this.#storedMarks = JSON.stringify(marks);
    this.position = this.bare.with(this.puzzle.known(marks)).completed();
    return true;
  }

  /** @returns {Score} */
  get score() {
    const { seconds, hints } = load(this.id);
    return { seconds: Number(seconds) || 0, hints: Number(hints) || 0 };
  }

  get isBegun() {
    return this.#differsFrom(this.start);
  }

  /** @param {Way} way @returns {Change[]} */
  changes(way) {
    const changes = load(this.id)[way];
    return Array.isArray(changes) ? changes.filter(Boolean) : [];
  }

  /** @param {Position} position @param {Score} [score] In place of the present one. */
  play(position, score) {
    if (!this.#differsFrom(position)) return;
    const adds = position.since(this.position).made.length > 0;
    this.#reach(adds ? position.completed() : position, score, "past", { future: [] });
  }

  /** Undoes a change of the past, or redoes one of the future. @param {Way} way */
  travel(way) {
    const changes = this.changes(way);
    const change = changes.pop();
    if (!change) return;
    const [made, taken] = [change.made, change.taken].map((marks) => this.puzzle.known(marks));
    const back = way === "past" ? "future" : "past";
    this.#reach(this.position.without(made).with(taken), change.score, back, { [way]: changes });
  }

  /** Playing a solved puzzle again starts its clock again. */
  restart() {
    this.play(this.start, this.position.isSolved ? { seconds: 0, hints: 0 } : undefined);
  }

  countHint() {
    save(this.id, { hints: this.score.hints + 1 });
  }

  /** From now on the clock runs here, and in no other tab. */
  takeClock() {
    if (load(this.id).keeper !== this.#name) save(this.id, { keeper: this.#name });
  }

  tick() {
    const { keeper, isSolved } = load(this.id);
    if (keeper === this.#name && !isSolved) save(this.id, { seconds: this.score.seconds + 1 });
  }

  /** @param {Position} other */
  #differsFrom(other) {
    const { made, taken } = this.position.since(other);
    return made.length + taken.length > 0;
  }

  /**
   * @param {Position} position
   * @param {Score | undefined} score
   * @param {Way} back Where the change is noted.
   * @param {Saved} more
   */
  #reach(position, score, back, more) {
    const change = { ...position.since(this.position), score: score && this.score };
    const [marks, isSolved] = [[...position.marks], position.isSolved];
    const isFirstSolve = isSolved && !load(this.id).solvedOn;
    this.position = position;
    this.#storedMarks = JSON.stringify(marks);
    save(this.id, {
      marks,
      isSolved,
      isBegun: this.isBegun,
      ...(isFirstSolve && { solvedOn: today(), wasNewest: this.isNewest() }),
      keeper: this.#name,
      [back]: [...this.changes(back), change].slice(-MOST_UNDONE),
      ...score,
      ...more,
    });
  }
}
