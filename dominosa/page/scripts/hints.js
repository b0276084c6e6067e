// Choosing a hint. Nothing is deduced here but what one sees at a glance: the other steps were
// found by Python from the bare puzzle, and stay true in any position without mistakes.

/** @import { Answers } from "./answers.js" */
/** @import { Step } from "./data.js" */
/** @import { Position } from "./position.js" */
import { say } from "./data.js";
import { partnerIn } from "./puzzle.js";

/** @typedef {Step & {takes?: string[]}} Hint A step, or marks to take back. */

const MISTAKES_TOLD = 3;
/** @type {Record<string, string>} */
const MISTAKE_KEYS = {
  placed: "mistake.placed",
  wall: "mistake.wall",
  blank: "clue_mistake.placed",
  number: "clue_mistake.number",
  cross: "play.cross",
};

/** @param {Position} position @param {Answers} answers @returns {Hint} */
export function nextHint(position, answers) {
  return (
    mistakesIn(position, answers) ??
    forcedNow(position) ??
    explained(position, answers.help.steps) ??
    offered(position, answers.review(position).answer)
  );
}

/** @param {Position} position @param {Answers} answers @returns {Hint | undefined} */
export function mistakesIn(position, answers) {
  const { strays } = answers.review(position);
  if (!strays.length) return undefined;
  const sure = strays.filter(({ fault }) => fault !== "doubt");
  const sentences = sure
    .slice(0, MISTAKES_TOLD)
    .map(({ mark, fault }) => sayOf(position, mark, (kind) => `${MISTAKE_KEYS[kind]}_${fault}`));
  if (sure.length > MISTAKES_TOLD) sentences.push(say("play.mistakes", { total: sure.length }));
  const takes = (sure.length ? sure : strays).map(({ mark }) => mark);
  const text = sentences.join(" ") || say("play.doubt");
  const hint = stepOf(text, lookAt(position, takes[0]), []);
  return { ...hint, nudge: sure.length ? `${say("play.amiss")} ${hint.nudge}` : hint.nudge, takes };
}

/** A cell with one partner, or a tile with no place to spare. @param {Position} position */
function forcedNow(position) {
  const { cells, data, isFigure } = position.puzzle;
  if (isFigure) return undefined;
  for (const cell of cells.values()) {
    const [only, other] = cell.slots.filter((slot) => position.isOpen(slot));
    if (!only || other) continue;
    const values = {
      cell: cell.name,
      partner: partnerIn(only, cell).name,
      tile: `${position.tileAt(only)}`,
    };
    const nudge = say("hint.look_at_cells", { cells: cell.name });
    return {
      ...stepOf(say("step.only_partner", values), nudge, [only.domino]),
      cells: [cell.name],
    };
  }
  if (2 * data.tiles.length > cells.size) return undefined; // some tiles will be left over
  for (const [tile, slots] of position.places()) {
    if (!tile || slots.length > position.left(tile)) continue;
    const key = slots.length > 1 ? "step.all_places" : "step.only_place";
    const slot = slots[0].domino;
    return stepOf(say(key, { tile, slot }), say("hint.look_at_tile", { tile }), [slot]);
  }
  return undefined;
}

/**
 * The first step still missing on the way to the explanation's next domino or number.
 * @param {Position} position @param {Step[]} steps
 */
function explained(position, steps) {
  const isMissing = (/** @type {string} */ mark) => !position.shows(mark);
  const isGoal = (/** @type {string} */ mark) =>
    ["placed", "number"].includes(position.puzzle.meaning(mark).kind) && isMissing(mark);
  let step = steps.find(({ gives }) => gives.some(isGoal));
  while (step) {
    const missing = step.needs.filter(isMissing);
    const earlier = steps.find(({ gives }) => gives.some((mark) => missing.includes(mark)));
    if (!earlier) return { ...step, gives: step.gives.filter(isMissing) };
    step = earlier;
  }
  return undefined;
}

/** @param {Position} position @param {string[]} answer */
function offered(position, answer) {
  const [mark] = answer.filter((mark) => !position.shows(mark));
  return stepOf(
    sayOf(position, mark, (kind) => `play.offer_${kind}`),
    lookAt(position, mark),
    [mark],
  );
}

/**
 * A phrase about a mark. Its key is made from the mark's kind, which is "blank" for a domino that
 * does not show its tile yet.
 * @param {Position} position @param {string} mark @param {(kind: string) => string} keyOf
 */
export function sayOf(position, mark, keyOf) {
  const meaning = position.puzzle.meaning(mark);
  if ("number" in meaning) {
    return say(keyOf(meaning.kind), { number: meaning.number, square: meaning.cells[0].name });
  }
  const tile = position.tileAt(meaning.slot);
  const kind = meaning.kind === "placed" && !tile ? "blank" : meaning.kind;
  return say(keyOf(kind), { tile: tile ?? "", slot: meaning.slot.domino });
}

/** @param {Position} position @param {string} mark */
function lookAt(position, mark) {
  return say("hint.look_at_cells", { cells: position.puzzle.meaning(mark).cells[0].name });
}

/** @param {string} text @param {string} nudge @param {string[]} gives @returns {Step} */
function stepOf(text, nudge, gives) {
  return { text, nudge, cells: [], gives, needs: [], steps: [] };
}
