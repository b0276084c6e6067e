// The open puzzle as the player sees it, and all that the player can do to it.

/** @import { Pointers } from "./board/board.js" */
/** @import { Mode } from "./board/hand.js" */
/** @import { Hint } from "./data.js" */
/** @import { Game } from "./model/game.js" */
/** @import { HintSource } from "./mount.js" */
/** @import { Parts } from "./panel/layout.js" */
/** @import { Tone } from "./panel/message.js" */
import { Adviser } from "./adviser.js";
import { Board } from "./board/board.js";
import { Hand } from "./board/hand.js";
import { Keys } from "./board/keys.js";
import { listenToPointer } from "./board/pointer.js";
import { Viewport } from "./board/viewport.js";
import { set } from "./dom.js";
import { sayOf } from "./model/hints.js";
import { crossMark, numberMark, tileName } from "./model/puzzle.js";
import { Lists } from "./panel/lists.js";
import { announce, showMessage } from "./panel/message.js";
import { cellsNamedIn, clockText, listing, say } from "./words.js";

/** @type {Mode[]} */
export const MODES = ["number", "domino", "wall"];
const MOST_CHANGES_SHOWN = 6;

export class Screen {
  /** @type {(number | null)[]} The two highlights. */ lit = [null, null];
  /** @type {string | null} The tile that is picked out in the list. */ tile = null;
  /** @type {Pointers} */ #pointers = {};
  #older = 0;

  /**
   * @param {Game} game @param {Parts} parts @param {HintSource | undefined} source
   * @param {() => void} onChange Called when the position has changed.
   */
  constructor(game, parts, source, onChange) {
    this.game = game;
    this.parts = parts;
    this.onChange = onChange;
    this.board = new Board(game.puzzle);
    this.viewport = new Viewport(game.puzzle, this.board.element, parts.zoom, () =>
      this.#renewInstructions(),
    );
    this.hand = new Hand(this);
    this.lists = new Lists(this);
    this.adviser = new Adviser(this, source);
    this.keys = new Keys(this);
    listenToPointer(this);
    parts.stage.replaceChildren(this.viewport.element);
    this.useMode();
    this.refresh();
  }

  close() {
    this.adviser.drop();
    this.viewport.observer.disconnect();
    this.lists.observer.disconnect();
  }

  /** @param {Mode} mode */
  useMode(mode = this.game.puzzle.isFigure ? "number" : "domino") {
    const { hand, parts } = this;
    hand.mode = mode;
    hand.moveTo(hand.cell);
    for (const each of MODES) set(parts.buttons[`${each}_tool`], { "aria-pressed": each === mode });
    this.#renewInstructions();
  }

  /** How to make a move in a mode, on the board as it is shown now. @param {Mode} mode */
  instructions(mode) {
    const { pans } = this.viewport;
    if (mode === "number") return say(pans ? "play.how_figure_panning" : "play.how_figure");
    if (mode === "domino") return say(pans ? "play.how_panning" : "play.how");
    return say(this.game.puzzle.isFigure ? "play.how_crosses" : "play.how_wall");
  }

  #renewInstructions() {
    if (this.parts.card.dataset.tone !== "rest") return;
    showMessage(this.parts, "rest", this.instructions(this.hand.mode));
  }

  /** @param {string} mark */
  toggle(mark) {
    const { position, puzzle } = this.game;
    if (position.marks.has(mark)) return this.change([], [mark]);
    // A note that could not be seen is not made.
    const after = position.with([mark]);
    if (after.marks.has(mark) && !after.shown.includes(mark) && !position.isSolved) {
      const isWall = puzzle.meaning(mark).kind === "wall";
      return this.show("plain", say(isWall ? "play.covered" : "play.numbered"));
    }
    this.change([mark], []);
  }

  /**
   * A solved board stays as it is.
   * @param {string[]} made @param {string[]} taken @param {boolean} [isRemote] See `move`.
   */
  change(made, taken, isRemote) {
    const { game } = this;
    if (!made.length && !taken.length) return;
    this.move(() => {
      if (!game.position.isSolved) game.play(game.position.without(taken).with(made));
    }, isRemote);
  }

  /**
   * Runs what changes the position, and tells a screen reader the difference.
   * @param {() => void} act
   * @param {boolean} [isRemote] Whether it is made by a button, so that its place must be shown.
   */
  move(act, isRemote) {
    const { game } = this;
    game.follow();
    const before = game.position;
    act();
    const after = game.position;
    const { made, taken } = after.since(before);
    const tell = (/** @type {string} */ mark) =>
      sayOf(made.includes(mark) ? after : before, mark, (kind) => `play.${kind}`);
    const sentences = [
      ...(taken.length ? [say("play.taken", { marks: listing(taken.map(tell)) })] : []),
      ...(made.length ? [say("play.made", { marks: listing(made.map(tell)) })] : []),
      ...(after.clashes.length > before.clashes.length ? [say("play.breaks")] : []),
    ];
    const changed = [...made, ...taken];
    if (sentences.length) announce(this.parts, sentences.join(" "));
    if (!sentences.length && !after.isSolved) this.show("plain", say("play.unchanged"));
    else this.refresh(isRemote && changed.length <= MOST_CHANGES_SHOWN ? { changed } : {});
    this.onChange();
    if (sentences.length && after.isCovered) this.#revealCard();
  }

  /** In a grid this highlights the number, and in a figure it writes it. @param {number} number */
  pressNumber(number) {
    const { hand, game } = this;
    if (!game.puzzle.isFigure) return this.#highlight(number);
    if (game.position.isSolved) return;
    if (!hand.cell) return this.show("plain", say("play.choose_square"));
    const isCrossing = (hand.held ?? hand.tool) === "wall";
    const mark = (isCrossing ? crossMark : numberMark)(hand.cell, number);
    hand.moveTo(hand.cell);
    this.toggle(mark);
  }

  /** A third highlight takes the place of the older one. @param {number} number */
  #highlight(number) {
    const { lit } = this;
    const at = [lit.indexOf(number), lit.indexOf(null), this.#older].find((at) => at >= 0) ?? 0;
    lit[at] = lit[at] === number ? null : number;
    this.#older = 1 - at;
    this.#pointers = { ...this.#pointers, lit: undefined, changed: [] };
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
    const pointers = { ghosts: open.length ? open : laid, cells: cellsNamedIn(`${open}`) };
    this.show("plain", text, pointers, { tile });
  }

  /** Shows the place that a sentence names, or with "" the rest again. @param {string} name */
  pointAt(name) {
    const cells = cellsNamedIn(name);
    this.#draw(name ? { ...this.#pointers, cells, named: cells } : this.#pointers);
    if (this.viewport.scrolls) this.#reveal(cells);
  }

  /** Puts away the hint, the highlights and the cursor's choice. */
  dismiss() {
    this.lit = [null, null];
    this.hand.moveTo(this.hand.cell);
    this.refresh();
  }

  /** Draws the position, and says how it stands. @param {Pointers} pointers */
  refresh(pointers = {}) {
    const [tone, text] = this.#standing();
    this.#present(tone, text, pointers);
  }

  /** @returns {[Tone, string]} */
  #standing() {
    const { position, score } = this.game;
    if (position.isSolved) {
      const isTimed = score.seconds && !this.parts.time.hidden;
      const time = clockText(score.seconds);
      return ["good", say(isTimed ? "play.solved_in" : "play.solved", { time })];
    }
    if (position.isCovered) {
      return position.clashes.length
        ? ["bad", say("play.full")]
        : ["plain", say("play.unnumbered")];
    }
    return ["rest", this.instructions(this.hand.mode)];
  }

  /**
   * Says something where it can be seen.
   * @param {Tone} tone @param {string} text @param {Pointers} [pointers]
   * @param {{tile?: string | null, steps?: Hint[]}} [more]
   */
  show(tone, text, pointers = {}, more = {}) {
    this.#present(tone, text, pointers, more);
    this.#revealCard();
  }

  /**
   * @param {Tone} tone @param {string} text @param {Pointers} pointers
   * @param {{tile?: string | null, steps?: Hint[]}} [more]
   */
  #present(tone, text, pointers, { tile = null, steps } = {}) {
    this.adviser.drop();
    this.#pointers = pointers;
    this.tile = tile;
    showMessage(this.parts, tone, text, steps);
    this.#draw();
    this.viewport.endOverview();
    const { faults, ghosts, cells, named, supposes, changed } = pointers;
    this.#reveal(cellsNamedIn(`${[faults, ghosts, cells, named, supposes, changed]}`));
  }

  /** @param {string[]} names */
  #reveal(names) {
    this.viewport.reveal(names.flatMap((name) => this.game.puzzle.cells.get(name) ?? []));
  }

  #revealCard() {
    this.parts.card.scrollIntoView({ block: "nearest" });
  }

  #draw(pointers = this.#pointers) {
    const { board, game, lists, lit } = this;
    const { position } = game;
    const pair = lit.includes(null) ? null : tileName(Number(lit[0]), Number(lit[1]));
    const places = pair && !pointers.lit ? (position.places().get(pair) ?? []) : [];
    board.draw(position, lit, { ghosts: places.map((slot) => slot.domino), ...pointers });
    lists.drawNumbers();
    lists.drawTiles();
  }
}
