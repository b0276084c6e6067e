// The hints of a page on its own: from the answers and the explanation that it carries.

/** @import { Help, Hint, Step } from "../data.js" */
/** @import { Stray } from "./answers.js" */
/** @import { Position } from "./position.js" */
import { say } from "../words.js";
import { Answers } from "./answers.js";
import { glance, lookingAt } from "./glance.js";
import { isNote } from "./puzzle.js";
import { retold } from "./retelling.js";

const MISTAKES_TOLD = 3;
/** @type {Record<string, string>} */
const MISTAKE_KEYS = {
  placed: "mistake.placed",
  wall: "mistake.wall",
  blank: "clue_mistake.placed",
  number: "clue_mistake.number",
  cross: "play.cross",
};

/** @type {WeakMap<Help, Answers>} */
const answersOf = new WeakMap();

/**
 * @param {Help} help @param {Position} position @param {boolean} onlyMistakes
 * @returns {Hint[]}
 */
export function carriedHints(help, position, onlyMistakes) {
  const answers = answersOf.get(help) ?? new Answers(position.puzzle, help);
  answersOf.set(help, answers);
  if (!answers.all.length) {
    return [{ text: say(help.isComplete ? "play.unsolvable" : "play.unknown"), gives: [] }];
  }
  const { strays, answer } = answers.review(position);
  if (strays.length) return [mistakesAmong(strays, position)];
  if (onlyMistakes) return [];
  return [
    glance(position) ??
      explainedFromStart(position, help) ??
      explained(position, help.steps) ??
      offered(position, answer),
  ];
}

/** @param {Position} position @param {Help} help */
function explainedFromStart(position, { fromStart }) {
  if (!fromStart || position.missing(fromStart.marks).length) return undefined;
  return explained(position, fromStart.steps);
}

/** @param {Stray[]} strays @param {Position} position @returns {Hint} */
function mistakesAmong(strays, position) {
  const sure = strays.filter(({ fault }) => fault !== "doubt");
  const sentences = sure
    .slice(0, MISTAKES_TOLD)
    .map(({ mark, fault }) => sayOf(position, mark, (kind) => `${MISTAKE_KEYS[kind]}_${fault}`));
  if (sure.length > MISTAKES_TOLD) sentences.push(say("play.mistakes", { total: sure.length }));
  const takes = (sure.length ? sure : strays).map(({ mark }) => mark);
  const { nudge } = lookingAt(position.puzzle.meaning(takes[0]).cells[0]);
  return sure.length
    ? { text: sentences.join(" "), nudge: `${say("play.amiss")} ${nudge}`, gives: [], takes }
    : { text: say("play.doubt"), nudge, gives: [], takes };
}

/**
 * The first step still missing on the way to the explanation's next domino or number.
 * @param {Position} position @param {Step[]} steps
 */
function explained(position, steps) {
  let step = steps.find(({ gives }) => !position.missing(gives).every(isNote));
  while (step) {
    const missing = position.missing(step.needs ?? []);
    const earlier = steps.find(({ gives }) => gives.some((mark) => missing.includes(mark)));
    if (!earlier) return retold(step, position);
    step = earlier;
  }
  return undefined;
}

/** @param {Position} position @param {string[]} answer @returns {Hint} */
function offered(position, answer) {
  const [mark] = position.missing(answer);
  const text = sayOf(position, mark, (kind) => `play.offer_${kind}`);
  return { ...lookingAt(position.puzzle.meaning(mark).cells[0]), text, gives: [mark] };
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
