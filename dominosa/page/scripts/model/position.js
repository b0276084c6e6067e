// The marks on a board, and what can be seen of them at a glance. A position never changes.

/** @import { Cell, Puzzle, Slot } from "./puzzle.js" */
import { crossMark, numberMark, tileName } from "./puzzle.js";

export class Position {
  /** @type {Map<Cell, Slot>} The domino on each cell. */ cover = new Map();
  /** @type {Map<string, Slot[]>} The dominoes that show each tile. */ laid = new Map();
  /** @type {Map<number, string[]>} The marks that give a square each number. */ squares =
    new Map();
  /** @type {Map<Cell, number>} */ #numbers = new Map();

  /**
   * @param {Puzzle} puzzle @param {Iterable<string>} marks In the order in which they were made.
   */
  constructor(puzzle, marks) {
    this.puzzle = puzzle;
    this.marks = new Set(marks);
    for (const mark of this.marks) {
      const meaning = puzzle.meaning(mark);
      for (const cell of meaning.cells) {
        if (meaning.kind === "placed") this.cover.set(cell, meaning.slot);
        if (meaning.kind === "number") this.#numbers.set(cell, meaning.number);
      }
      if (meaning.kind === "number") addTo(this.squares, meaning.number, mark);
    }
    for (const slot of new Set(this.cover.values())) {
      const tile = this.tileAt(slot);
      if (tile) addTo(this.laid, tile, slot);
    }
  }

  /**
   * New marks push out those that are in their way, and yield to given ones.
   * @param {string[]} marks
   */
  with(marks) {
    const { puzzle } = this;
    const kept = new Set(this.marks);
    for (const mark of marks) {
      const rivals = rivalsOf(puzzle, mark).filter((rival) => kept.has(rival));
      if (rivals.some((rival) => puzzle.given.has(rival))) continue;
      for (const rival of rivals) kept.delete(rival);
      kept.add(mark);
    }
    return new Position(puzzle, kept);
  }

  /** @param {string[]} marks */
  without(marks) {
    const gone = new Set(marks.filter((mark) => !this.puzzle.given.has(mark)));
    return new Position(
      this.puzzle,
      [...this.marks].filter((mark) => !gone.has(mark)),
    );
  }

  /** A domino hides the walls beside it, and a number the crosses under it, until it goes. */
  get shown() {
    return [...this.marks].filter((mark) => {
      const { kind, cells } = this.puzzle.meaning(mark);
      if (kind === "cross") return !this.#numbers.has(cells[0]);
      return kind !== "wall" || !cells.some((cell) => this.cover.has(cell));
    });
  }

  /** The player's own marks, the hidden ones too. */
  get moves() {
    return [...this.marks].filter((mark) => !this.puzzle.given.has(mark));
  }

  /** @param {Cell} cell */
  numberAt(cell) {
    return cell.number ?? this.#numbers.get(cell) ?? null;
  }

  /** @param {Slot} slot */
  tileAt(slot) {
    const [one, other] = slot.cells.map((cell) => this.numberAt(cell));
    return one === null || other === null ? null : tileName(one, other);
  }

  /** How many copies are still to be laid. Negative if too many are. @param {string} tile */
  left(tile) {
    return (this.puzzle.copies.get(tile) ?? 0) - (this.laid.get(tile)?.length ?? 0);
  }

  /** How many more squares can take a number. @param {number} number */
  squaresLeft(number) {
    const { data, numbers } = this.puzzle;
    return data.squares.length / numbers.length - (this.squares.get(number)?.length ?? 0);
  }

  /** @param {Slot} slot */
  isFree(slot) {
    return !this.marks.has(slot.wall) && !slot.cells.some((cell) => this.cover.has(cell));
  }

  /** @param {Slot} slot */
  isOpen(slot) {
    if (!this.isFree(slot)) return false;
    const tile = this.tileAt(slot);
    return !tile || this.left(tile) > 0;
  }

  /** The open slots of each tile. */
  places() {
    /** @type {Map<string | null, Slot[]>} */
    const places = new Map();
    for (const slot of this.puzzle.slots) {
      if (this.isOpen(slot)) addTo(places, this.tileAt(slot), slot);
    }
    return places;
  }

  /** Whether making the mark would tell nothing new. @param {string} mark @returns {boolean} */
  shows(mark) {
    const meaning = this.puzzle.meaning(mark);
    if (this.marks.has(mark)) return true;
    if (meaning.kind === "wall") return !this.isOpen(meaning.slot) && !this.denies(mark);
    if (meaning.kind !== "cross" || this.denies(mark)) return false;
    return this.#numbers.has(meaning.cells[0]) || this.squaresLeft(meaning.number) <= 0;
  }

  /** Those that would tell something new. @param {string[]} marks */
  missing(marks) {
    return marks.filter((mark) => !this.shows(mark));
  }

  /** @param {string} mark */
  denies(mark) {
    const meaning = this.puzzle.meaning(mark);
    if (meaning.kind === "placed") return this.shows(meaning.slot.wall);
    return rivalsOf(this.puzzle, mark).some((rival) => this.marks.has(rival));
  }

  /** The marks that break a rule outright. */
  get clashes() {
    return [
      ...[...this.laid]
        .flatMap(([tile, slots]) => (this.left(tile) < 0 ? slots : []))
        .map((slot) => slot.domino),
      ...[...this.squares].flatMap(([number, marks]) =>
        this.squaresLeft(number) < 0 ? marks : [],
      ),
    ];
  }

  get isCovered() {
    return this.cover.size === this.puzzle.cells.size;
  }

  get isSolved() {
    const { cells, isFigure } = this.puzzle;
    const isNumbered = !isFigure || this.#numbers.size === cells.size;
    return this.isCovered && isNumbered && !this.clashes.length;
  }

  /** What was made and taken back on the way here. @param {Position} before */
  since(before) {
    return {
      made: [...this.marks].filter((mark) => !before.marks.has(mark)),
      taken: [...before.marks].filter((mark) => !this.marks.has(mark)),
    };
  }

  /** Walls stand in for dominoes when they leave one tiling: this lays it. */
  completed() {
    const { moves, puzzle } = this;
    const has = (/** @type {string} */ kind, /** @type {string[]} */ marks) =>
      marks.some((mark) => puzzle.meaning(mark).kind === kind);
    const start = new Set(puzzle.data.start);
    const own = moves.filter((mark) => !start.has(mark));
    if (!has("wall", moves) || has("placed", own)) return this;
    if (!has("wall", own) && has("placed", moves)) return this;
    const free = new Set(puzzle.slots.filter((slot) => this.isFree(slot)));
    const pending = [...puzzle.cells.values()];
    const dominoes = [];
    for (const cell of pending) {
      const [only, other] = cell.slots.filter((slot) => free.has(slot));
      if (!only || other) continue;
      dominoes.push(only.domino);
      for (const slot of only.cells.flatMap((end) => end.slots)) {
        if (free.delete(slot)) pending.push(...slot.cells);
      }
    }
    const tiled = this.with(dominoes);
    return tiled.isSolved ? tiled : this;
  }

  /** In the text format, which `dominosa hint` and `dominosa print` read. */
  toText() {
    const { data, meanings } = this.puzzle;
    const marks = [...data.givens, ...this.moves];
    const lines = Object.entries({ number: "numbers", placed: "placed", wall: "walls" }).map(
      ([kind, key]) => {
        const names = marks.filter((mark) => meanings.get(mark)?.kind === kind);
        return names.length ? `${key}: ${names.join(" ").replaceAll("|", "-")}\n` : "";
      },
    );
    return data.text + lines.join("");
  }
}

/**
 * The marks that cannot be on the board together with this one.
 * @param {Puzzle} puzzle @param {string} mark
 */
function rivalsOf(puzzle, mark) {
  const meaning = puzzle.meaning(mark);
  if (meaning.kind === "wall") return [meaning.slot.domino];
  if (meaning.kind === "cross") return [numberMark(meaning.cells[0], meaning.number)];
  const near =
    meaning.kind === "number"
      ? puzzle.numbers.map((number) =>
          (number === meaning.number ? crossMark : numberMark)(meaning.cells[0], number),
        )
      : [
          meaning.slot.wall,
          ...meaning.cells.flatMap((cell) => cell.slots.map((slot) => slot.domino)),
        ];
  return near.filter((rival) => rival !== mark);
}

/** @template K, V @param {Map<K, V[]>} groups @param {K} key @param {V} value */
function addTo(groups, key, value) {
  groups.set(key, [...(groups.get(key) ?? []), value]);
}
