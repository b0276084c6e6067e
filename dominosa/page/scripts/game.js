// One puzzle in play: its position, the ways back and forward, and the time spent.

/** @import { PuzzleData } from "./data.js" */
import { Answers } from "./answers.js";
import { Position } from "./position.js";
import { Puzzle } from "./puzzle.js";
import { load, save } from "./storage.js";

export class Game {
  /** @type {string[][]} */ past = [];
  /** @type {string[][]} */ future = [];
  /** @type {Answers | undefined} */ #answers;

  /** @param {PuzzleData} data */
  constructor(data) {
    const { marks, seconds } = load(data.id);
    this.puzzle = new Puzzle(data);
    this.bare = new Position(this.puzzle, this.puzzle.given);
    const moves = Array.isArray(marks) ? marks : data.start;
    this.position = this.bare
      .with(moves.filter((mark) => this.puzzle.meanings.has(mark)))
      .completed();
    this.seconds = Number(seconds) || 0;
  }

  get answers() {
    const { help } = this.puzzle.data;
    if (help) this.#answers ??= new Answers(this.puzzle, help);
    return this.#answers;
  }

  /** @param {Position} position */
  play(position) {
    if (`${[...position.marks]}` === `${[...this.position.marks]}`) return;
    this.past.push([...this.position.marks]);
    this.future = [];
    const grew = position.marks.size > this.position.marks.size;
    this.#reach(grew ? position.completed() : position);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Playing a solved puzzle again starts its clock again. */
  restart() {
    if (this.position.isSolved) this.seconds = 0;
    this.play(this.bare);
  }

  tick() {
    if (!this.position.isSolved) save(this.puzzle.data.id, { seconds: ++this.seconds });
  }

  /** @param {string[][]} from @param {string[][]} to */
  #travel(from, to) {
    const marks = from.pop();
    if (!marks) return;
    to.push([...this.position.marks]);
    this.#reach(new Position(this.puzzle, marks));
  }

  /** @param {Position} position */
  #reach(position) {
    this.position = position;
    const { seconds, puzzle } = this;
    save(puzzle.data.id, { marks: [...position.marks], isSolved: position.isSolved, seconds });
  }
}
