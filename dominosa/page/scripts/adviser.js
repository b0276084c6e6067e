// Check, and the three stages of a hint: where to look, why, and the move.

/** @import { Hint } from "./data.js" */
/** @import { HintSource } from "./mount.js" */
/** @import { Screen } from "./screen.js" */
import { set } from "./dom.js";
import { carriedHints } from "./model/hints.js";
import { halvesOf } from "./model/puzzle.js";
import { cellsNamedIn, say, tileNamedIn } from "./words.js";

const STAGES = ["play.hint", "play.why", "play.do_it"];

export class Adviser {
  /** @type {Hint | null} */ #hint = null;
  /** @type {number | null} */ #stage = null;
  /** @type {AbortController | null} */ #asking = null;

  /** @param {Screen} screen @param {HintSource} [source] */
  constructor(screen, source) {
    this.screen = screen;
    this.source = source;
    this.canHelp = Boolean(source ?? screen.game.puzzle.data.help);
  }

  /** Forgets the hint, also one that is still on its way. */
  drop() {
    this.#asking?.abort();
    this.#asking = null;
    if (this.#stage !== 0) this.#reach(0, null);
  }

  async check() {
    const hints = await this.#ask(true);
    if (!hints) return;
    const fault = hints.find(({ takes, gives }) => takes?.length || !gives.length);
    if (fault) this.#tell(fault);
    else this.screen.show("good", say("play.sound"));
  }

  async hint() {
    const { screen } = this;
    const told = this.#hint;
    if (told && this.#stage === 2) return screen.change(told.gives, told.takes ?? [], true);
    if (told) return this.#tell(told);
    const hints = await this.#ask(false);
    if (!hints) return;
    // A source that is not told of crosses may begin with what is crossed out already.
    const { position } = screen.game;
    const hint = hints.find(({ gives }) => !gives.length || position.missing(gives).length);
    if (!hint?.nudge) return hint ? this.#tell(hint) : screen.show("good", say("play.sound"));
    screen.game.countHint();
    this.#nudge(hint, hint.nudge);
  }

  /** Nothing, if it failed or came too late. @param {boolean} onlyMistakes */
  async #ask(onlyMistakes) {
    const { position, puzzle } = this.screen.game;
    const { data } = puzzle;
    if (!this.source) return data.help && carriedHints(data.help, position, onlyMistakes);
    if (this.#asking) return null;
    this.screen.show("plain", say("play.thinking"));
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const question = { text: position.toText(), marks: [...position.marks], onlyMistakes, signal };
    try {
      const hints = await this.source(question);
      return signal.aborted ? null : hints;
    } catch {
      if (!signal.aborted) this.screen.show("bad", say("play.no_hint"));
      return null;
    }
  }

  /** @param {Hint} hint @param {string} nudge */
  #nudge(hint, nudge) {
    const [named, tile] = [cellsNamedIn(nudge), tileNamedIn(nudge)];
    // A figure may not show the tile's numbers yet.
    const cells = tile && this.screen.game.puzzle.isFigure ? hint.cells : named;
    const lit = tile ? halvesOf(tile) : undefined;
    this.screen.show("hint", nudge, { cells, named, lit }, { tile });
    this.#reach(1, hint);
  }

  /** @param {Hint} hint */
  #tell(hint) {
    const { cells, text, gives, steps = [], supposes, takes } = hint;
    const pointers = {
      cells,
      named: takes ? [] : cellsNamedIn(text),
      ghosts: supposes ? [] : gives,
      supposes,
      follows: steps.flatMap((step) => step.gives).filter((mark) => mark.includes("-")),
      faults: takes,
    };
    this.screen.show(gives.length ? "hint" : "bad", text, pointers, { steps });
    if (gives.length || takes?.length) this.#reach(2, hint);
  }

  /** @param {number} stage @param {Hint | null} hint */
  #reach(stage, hint) {
    this.#stage = stage;
    this.#hint = hint;
    const button = set(this.screen.parts.buttons.hint, { "data-stage": stage });
    /** @type {Element} */ (button.lastChild).textContent = say(STAGES[stage]);
  }
}
