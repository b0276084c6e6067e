// Telling a step of the explanation in a position that it was not written for.
//
// The step stays true, but its reasons may speak of a cell that is covered by now, or of a tile
// that is laid. Then its lists are cut down to what is still in play. Where that is not enough,
// the domino or number that it rules out is tried on the board as it stands.

/** @import { Hint, Sentence, Step } from "../data.js" */
/** @import { Sighting } from "./glance.js" */
/** @import { Position } from "./position.js" */
import { cellsNamedIn, filled, listing, say } from "../words.js";
import { glance, lookingAt } from "./glance.js";
import { isNote, ruledOutBy } from "./puzzle.js";

/** @typedef {{steps: Hint[], ending: string}} Refutation */

const MOST_FORCED_MOVES = 40;

/**
 * It gives at least one mark that is missing, or else there is no way to tell it.
 * @param {Step} step @param {Position} position @returns {Hint | undefined}
 */
export function retold(step, position) {
  const [mark] = position.missing(step.gives);
  return trimmed(step, position) ?? (isNote(mark) ? trialFor(mark, position, step) : undefined);
}

/** @param {string} name Of a cell, a slot or a tile. @param {Position} position */
function isInPlay(name, position) {
  const { cells, isFigure, meanings } = position.puzzle;
  const [cell, meaning] = [cells.get(name), meanings.get(name)];
  if (cell) return !position.cover.has(cell);
  if (meaning?.kind !== "placed") return position.left(name) > 0;
  // A figure is also reasoned about from its dominoes.
  return position.isOpen(meaning.slot) || (isFigure && position.marks.has(name));
}

/** @param {Sentence} sentence @param {Position} position */
function trimmedText({ text, free = [], lists = {} }, position) {
  if (!free.every((name) => isInPlay(name, position))) return undefined;
  /** @type {Record<string, string>} */
  const values = {};
  for (const [gap, { names, conjunction }] of Object.entries(lists)) {
    const left = names.filter((name) => isInPlay(name, position));
    if (left.length < (gap === "tiles" ? 2 : 1)) return undefined; // one tile is no group
    values[gap] = listing(left, conjunction, 12);
  }
  return filled(text, values);
}

/** @param {Step} step @param {Position} position @returns {Hint | undefined} */
function trimmed(step, position) {
  const [text, gives] = [trimmedText(step, position), position.missing(step.gives)];
  if (!text || !gives.length || gives.some((mark) => position.denies(mark))) return undefined;
  const steps = [];
  for (const inner of step.steps ?? []) {
    const told = trimmed(inner, position);
    if (!told) return undefined;
    steps.push(told);
  }
  const isShown = (/** @type {string} */ name) =>
    position.puzzle.isFigure || isInPlay(name, position);
  const cells = step.cells?.filter(isShown) ?? [];
  const nudge = step.nudge ?? say("hint.look_at_cells", { cells: listing(cells) });
  return { text, nudge, cells, gives, supposes: step.supposes, steps };
}

/**
 * @param {string} note @param {Position} position @param {Step} step The one that proved the note.
 * @returns {Hint | undefined}
 */
function trialFor(note, position, step) {
  const supposes = ruledOutBy(note);
  const supposed = position.with([supposes]);
  const found = byForcedMoves(supposed) ?? replayed(step, supposed);
  if (!found) return undefined;
  const { ending, steps } = found;
  const meaning = position.puzzle.meaning(supposes);
  const [{ name: square }] = meaning.cells;
  const text =
    "number" in meaning
      ? say("clue.trial_pin", { square, number: meaning.number, ending })
      : say(position.puzzle.isFigure ? "clue.trial_slot" : "step.trial", {
          tile: `${position.tileAt(meaning.slot)}`,
          slot: supposes,
          ending,
        });
  const cells = cellsNamedIn(text);
  return { ...lookingAt(meaning.cells[0]), text, cells, gives: [note], supposes, steps };
}

/** @param {Position} start @returns {Refutation | undefined} */
function byForcedMoves(start) {
  const moves = [];
  let position = start;
  for (let seen = glance(start); seen; seen = glance(position)) {
    if (!seen.gives.length) return { steps: needed(moves, seen, start), ending: seen.text };
    if (moves.push(seen) > MOST_FORCED_MOVES) break;
    position = position.with(seen.gives);
  }
  return undefined;
}

/**
 * The moves without which the dead end is not reached.
 * @param {Sighting[]} moves @param {Sighting} deadEnd @param {Position} start
 */
function needed(moves, deadEnd, start) {
  const holds = (/** @type {Sighting[]} */ some) => {
    let position = start;
    return [...some, deadEnd].every(({ needs, gives }) => {
      const isSeen = !position.missing(needs).length;
      position = position.with(gives);
      return isSeen;
    });
  };
  return moves.reduceRight((kept, move) => {
    const fewer = kept.filter((other) => other !== move);
    return holds(fewer) ? fewer : kept;
  }, moves);
}

/**
 * Goes through a trial's steps, as far as the first that the board contradicts.
 * @param {Step} trial @param {Position} start With its supposition.
 * @returns {Refutation | undefined}
 */
function replayed(trial, start) {
  if (!trial.ending) return undefined;
  /** @type {Hint[]} */
  const steps = [];
  let position = start;
  const endingIn = (/** @type {Refutation | undefined} */ rest) =>
    rest && { steps: [...steps, ...rest.steps], ending: rest.ending };
  for (const step of trial.steps ?? []) {
    while (position.missing(step.gives).length) {
      if (glance(position)?.gives.length === 0) return endingIn(byForcedMoves(position));
      // An inner trial of what is on the board shows that the board itself fails.
      const isDenied = step.gives.some((mark) => position.denies(mark));
      if (isDenied) return endingIn(byForcedMoves(position) ?? replayed(step, position));
      const told = retold(step, position);
      if (!told) return endingIn(byForcedMoves(position));
      steps.push(told);
      position = position.with(told.gives);
    }
  }
  const ending = trimmedText(trial.ending, position);
  return ending ? { steps, ending } : endingIn(byForcedMoves(position));
}
