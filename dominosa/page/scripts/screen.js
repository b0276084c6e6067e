// The open puzzle as the player sees it, and all that the player can do to it.

/** @import { Pointers } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Tool } from "./hand.js" */
/** @import { Hint } from "./hints.js" */
import { Board } from "./board.js";
import { listing, PAGE, say } from "./data.js";
import { byId, set } from "./dom.js";
import { Hand } from "./hand.js";
import { mistakesIn, nextHint, sayOf } from "./hints.js";
import { Lists } from "./lists.js";
import { announce, cellsNamedIn, showMessage, tileNamedIn } from "./message.js";
import { crossMark, numberMark, tileName } from "./puzzle.js";

export class Screen {
  /** @type {(number | null)[]} The two highlights. */ lit = [null, null];
  /** @type {string | null} The tile that is picked out in the list. */ tile = null;
  /** @type {Pointers} */ pointers = {};
  /** @type {{hint: Hint, isTold: boolean} | null} */ #advice = null;
  #older = 0;

  /** @param {Game} game @param {() => void} onDraw */
  constructor(game, onDraw) {
    this.game = game;
    this.onDraw = onDraw;
    this.board = new Board(game.puzzle);
    this.hand = new Hand(this);
    this.lists = new Lists(this);
    this.useTool("domino");
    this.refresh();
  }

  /** @param {Tool} tool */
  useTool(tool) {
    this.hand.tool = tool;
    this.hand.moveTo(this.hand.cell);
    for (const id of ["domino", "wall"]) set(byId(id), { "aria-pressed": id === tool });
  }

  /** @param {string} mark */
  toggle(mark) {
    if (this.game.position.marks.has(mark)) this.change([], [mark]);
    else this.change([mark], []);
  }

  /** @param {string[]} made @param {string[]} taken */
  change(made, taken) {
    this.move(() => this.game.play(this.game.position.without(taken).with(made)));
  }

  /**
   * Runs what changes the position, and tells a screen reader the difference.
   * @param {() => void} act
   */
  move(act) {
    const before = this.game.position;
    act();
    const after = this.game.position;
    const gone = [...before.marks].filter((mark) => !after.marks.has(mark));
    const made = [...after.marks].filter((mark) => !before.marks.has(mark));
    const tell = (/** @type {string} */ mark) =>
      sayOf(made.includes(mark) ? after : before, mark, (kind) => `play.${kind}`);
    const sentences = [
      ...(gone.length ? [say("play.taken", { marks: listing(gone.map(tell)) })] : []),
      ...(made.length ? [say("play.made", { marks: listing(made.map(tell)) })] : []),
      ...(after.clashes.length > before.clashes.length ? [say("play.breaks")] : []),
    ];
    announce(sentences.join(" ") || say("play.unchanged"));
    this.refresh();
  }

  /** In a grid this highlights the number, and in a figure it writes it. @param {number} number */
  pressNumber(number) {
    const { hand, game } = this;
    if (!game.puzzle.isFigure) return this.#highlight(number);
    if (!hand.cell) return showMessage("hint", say("play.choose_square"));
    const crossing = crossMark(hand.cell, number);
    const isCrossing = (hand.held ?? hand.tool) === "wall" && game.puzzle.meanings.has(crossing);
    const mark = isCrossing ? crossing : numberMark(hand.cell, number);
    hand.moveTo(hand.cell);
    this.toggle(mark);
  }

  /** A third highlight takes the place of the older one. @param {number} number */
  #highlight(number) {
    const { lit } = this;
    const at = [lit.indexOf(number), lit.indexOf(null), this.#older].find((at) => at >= 0) ?? 0;
    lit[at] = lit[at] === number ? null : number;
    this.#older = 1 - at;
    this.#draw();
  }

  /** @param {string} tile */
  pressTile(tile) {
    if (tile === this.tile) return this.refresh();
    const { position } = this.game;
    const laid = (position.laid.get(tile) ?? []).map((slot) => slot.domino);
    const open = (position.places().get(tile) ?? []).map((slot) => slot.domino);
    let text = say(position.puzzle.isFigure ? "play.no_place_yet" : "play.no_place", { tile });
    if (laid.length) text = say("hint.laid", { tile, slots: listing(laid) });
    if (open.length) text = say("hint.places", { tile, slots: listing(open, "or") });
    showMessage("rest", text);
    announce(text);
    this.#show({ ghosts: open.length ? open : laid, cells: cellsNamedIn(`${open}`) }, tile);
  }

  /** Puts away the hint, the highlights and the cursor's choice. */
  dismiss() {
    this.lit = [null, null];
    this.hand.moveTo(this.hand.cell);
    this.refresh();
  }

  check() {
    const answers = this.#answers();
    if (!answers) return;
    const hint = mistakesIn(this.game.position, answers);
    if (hint) return this.#tell(hint);
    showMessage("good", say("play.sound"));
    this.#show({});
  }

  /** Where to look; why; and the move. */
  hint() {
    const advice = this.#advice;
    if (advice?.isTold) return this.change(advice.hint.gives, advice.hint.takes ?? []);
    if (advice) return this.#tell(advice.hint);
    const answers = this.#answers();
    if (!answers) return;
    const hint = nextHint(this.game.position, answers);
    const cells = cellsNamedIn(hint.nudge);
    showMessage("hint", hint.nudge);
    this.#show({ cells, named: cells }, tileNamedIn(hint.nudge), { hint, isTold: false });
  }

  /** The answers, if there is any to go by. */
  #answers() {
    const { answers } = this.game;
    if (!answers || answers.all.length) return answers;
    showMessage("bad", say(answers.help.isComplete ? "play.unsolvable" : "play.unknown"));
    return undefined;
  }

  /** @param {Hint} hint */
  #tell(hint) {
    const { cells, text, gives, steps, takes } = hint;
    const supposed = steps.flatMap((step) => step.gives).filter((mark) => mark.includes("-"));
    showMessage(takes ? "bad" : "hint", text, steps);
    const pointers = {
      cells,
      named: takes ? [] : cellsNamedIn(text),
      ghosts: gives,
      supposed,
      faults: takes,
    };
    this.#show(pointers, null, { hint, isTold: true });
  }

  /** Draws the position with nothing pointed at. */
  refresh() {
    const { position, puzzle, seconds } = this.game;
    const rest = [
      PAGE.rules ? puzzle.data.rules : "",
      say(puzzle.isFigure ? "play.how_figure" : "play.how"),
    ];
    if (position.isSolved)
      showMessage(
        "good",
        seconds && !byId("time").hidden
          ? say("play.solved_in", { time: clockText(seconds) })
          : say("play.solved"),
      );
    else showMessage("rest", rest.join(" ").trim());
    this.#show({});
  }

  /**
   * @param {Pointers} pointers
   * @param {string | null} tile
   * @param {{hint: Hint, isTold: boolean} | null} advice
   */
  #show(pointers, tile = null, advice = null) {
    this.pointers = pointers;
    this.tile = tile;
    this.#advice = advice;
    const stage = advice ? 1 + Number(advice.isTold) : 0;
    byId("hint").dataset.stage = `${stage}`;
    byId("hint-label").textContent = say(["play.hint", "play.why", "play.do_it"][stage]);
    this.#draw();
    this.board.reveal(cellsNamedIn(`${[pointers.faults, pointers.ghosts, pointers.cells]}`)[0]);
  }

  #draw() {
    const { board, game, lists, lit, pointers } = this;
    const { position } = game;
    const pair = lit.includes(null) ? null : tileName(Number(lit[0]), Number(lit[1]));
    const places = pair && !pointers.ghosts ? (position.places().get(pair) ?? []) : [];
    board.draw(position, lit);
    board.point({ ghosts: places.map((slot) => slot.domino), ...pointers });
    lists.drawNumbers();
    lists.drawTiles();
    this.onDraw();
  }
}

/** @param {number} seconds */
export function clockText(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const text = rest.map((part) => `${part}`.padStart(2, "0")).join(":");
  return hours ? `${hours}:${text}` : text.replace(/^0/, "");
}
