// All round the open puzzle: choosing it, its clock, its buttons, and what a solve is worth.

/** @import { Listed, PageData, PuzzleData } from "./data.js" */
/** @import { Options } from "./mount.js" */
/** @import { Parts } from "./panel/layout.js" */
import { classes, html, set } from "./dom.js";
import { Game } from "./model/game.js";
import { Puzzle } from "./model/puzzle.js";
import { addressOf, isHere, Series } from "./model/series.js";
import { inherit, load, save } from "./model/storage.js";
import { noteSolve } from "./model/tally.js";
import { tallyText } from "./panel/chooser.js";
import { askToRestart, copyText, openManual } from "./panel/dialogs.js";
import { icon } from "./panel/layout.js";
import { openPicker } from "./panel/picker.js";
import { MODES, Screen } from "./screen.js";
import { clockText, dayText, say } from "./words.js";

const LEVELS = 5;
const ZOOM = 1.4;

export class Player {
  /** @type {Listed | undefined} The last that was asked for. */ #wanted;

  /** @param {Parts} parts @param {PageData} data @param {PuzzleData} first @param {Options} options */
  constructor(parts, data, first, options) {
    this.parts = parts;
    this.data = data;
    this.options = options;
    this.series = new Series(data.puzzles);
    parts.checklist.hidden = !data.checklist;
    parts.goal.hidden = parts.rules.hidden = !data.rules;
    for (const name of ["previous", "choose", "next"]) {
      parts.buttons[name].hidden = data.puzzles.length === 1 && !(first.day && name === "choose");
    }
    for (const [name, act] of Object.entries(this.#actions())) {
      const button = parts.buttons[name];
      button.onclick = () => button.ariaDisabled === "true" || button.hidden || act();
    }
    this.#hideClock(load(data.id).hidesClock === true);
    this.screen = this.#screenFor(first);
    this.draw();
    this.screen.viewport.resize();
  }

  get game() {
    return this.screen.game;
  }

  /** @param {Listed} puzzle */
  async open(puzzle) {
    this.#wanted = puzzle;
    if (!isHere(puzzle)) await this.options.fetch?.(puzzle);
    if (puzzle !== this.#wanted) return;
    if (!isHere(puzzle)) return this.screen.show("bad", say("play.not_loaded"));
    const { parts, screen } = this;
    const hadFocus = document.activeElement === screen.board.element;
    screen.close();
    this.screen = this.#screenFor(puzzle);
    this.draw();
    this.screen.viewport.resize();
    if (hadFocus) this.screen.board.element.focus({ preventScroll: true });
    if (parts.stage.getBoundingClientRect().top < 0) parts.root.scrollIntoView();
    this.options.onOpen?.();
  }

  /** The keys go on to the board, too. @param {Listed} puzzle */
  async #goTo(puzzle) {
    await this.open(puzzle);
    this.screen.board.element.focus({ preventScroll: true });
  }

  #goOnward() {
    const unsolved = this.series.onwardFrom(this.game.puzzle.data);
    if (unsolved) this.#goTo(unsolved);
    else this.options.onward?.();
  }

  /** @param {PuzzleData} data */
  #screenFor(data) {
    const { parts, options } = this;
    const { day, level, number } = data;
    const dots = Array.from({ length: LEVELS }, (_, at) =>
      html("i", { class: classes({ on: level && at <= level.rank }) }),
    );
    inherit(data);
    if (!options.shelf) save(this.data.id, { open: this.series.all.indexOf(data) });
    for (const name of /** @type {const} */ (["title", "goal", "rules", "caption"])) {
      parts[name].textContent = data[name];
    }
    parts.level.replaceChildren(...(level ? [html("span", {}, level.name), ...dots] : []));
    parts.buttons.choose.replaceChildren(
      ...(day
        ? [icon("calendar"), html("time", {}, dayText(day, { dateStyle: "medium" }))]
        : [html("b", {}, `${number}`), html("span", {}, `/ ${this.series.all.at(-1)?.number}`)]),
    );
    const isNewest = () => this.series.released.at(-1) === data;
    const game = new Game(new Puzzle(data, this.data.pips), isNewest);
    const screen = new Screen(game, parts, options.hints, () => {
      if (options.shelf && game.position.isSolved)
        noteSolve(options.shelf, data.id, game.score.seconds);
      this.draw();
      options.onChange?.(this.position);
    });
    parts.buttons.check.hidden = parts.buttons.hint.hidden = !screen.adviser.canHelp;
    parts.buttons.number_tool.hidden = !game.puzzle.isFigure;
    return screen;
  }

  get position() {
    const { position } = this.game;
    return { marks: [...position.marks], text: position.toText(), isSolved: position.isSolved };
  }

  /** Shows what other tabs have done. */
  follow() {
    if (this.game.follow()) {
      this.screen.refresh();
      this.options.onChange?.(this.position);
    }
    this.draw();
  }

  tick() {
    if (!document.hidden && !this.parts.dialog.open) this.game.tick();
    this.parts.time.textContent = clockText(this.game.score.seconds);
  }

  draw() {
    const { game, parts, series } = this;
    const { isSolved } = game.position;
    const { data, isFigure, numbers } = game.puzzle;
    const states = { solved: isSolved, figure: isFigure, large: numbers.some((n) => n > 9) };
    for (const [name, holds] of Object.entries(states)) parts.root.classList.toggle(name, holds);
    parts.time.textContent = clockText(game.score.seconds);
    // A puzzle that came finished is no feat.
    const isWon = isSolved && (game.score.seconds > 0 || game.changes("past").length > 0);
    const isAllSolved = isSolved && !series.onwardFrom(data);
    parts.score.textContent = isWon ? [...this.#feats(), ...this.#standing()].join(" · ") : "";
    parts.buttons.share.hidden = !isWon;
    if (isWon) parts.buttons.share.textContent = say("play.share");
    parts.buttons.onward.hidden = !isSolved || (isAllSolved && !this.options.onward);
    const isOff = {
      undo: !game.changes("past").length,
      redo: !game.changes("future").length,
      restart: !game.isBegun,
      check: isSolved,
      hint: isSolved,
      previous: !series.beside(data, -1),
      next: !series.beside(data, 1),
    };
    // Unlike `disabled`, this lets a button keep the focus.
    for (const [name, off] of Object.entries(isOff))
      set(parts.buttons[name], { "aria-disabled": off });
  }

  #feats() {
    const [{ hints }, { streak }] = [this.game.score, this.series];
    return [
      say(hints ? "play.hints_used" : "play.no_hints", { total: hints }),
      ...(streak ? [say("play.streak", { total: streak })] : []),
    ];
  }

  /** How far the player has got with all the puzzles. */
  #standing() {
    const { game, options, series } = this;
    const hasOthers = series.released.length > 1;
    if (options.shelf) return [tallyText(options.shelf, options.fetch && series.all)];
    return hasOthers && !series.onwardFrom(game.puzzle.data) ? [say("play.all_solved")] : [];
  }

  async #share() {
    const { data, game, parts } = this;
    const { day, level, number } = game.puzzle.data;
    const name = day ? dayText(day) : data.puzzles.length > 1 && `#${number}`;
    const link = this.options.link?.(addressOf(game.puzzle.data));
    const lines = [
      [data.title, name, level?.name].filter(Boolean).join(" · "),
      say("play.solved_in", { time: clockText(game.score.seconds) }),
      this.#feats().join(" · "),
      ...(link ? [link] : []),
    ];
    if (await copyText(parts, lines.join("\n")))
      parts.buttons.share.textContent = say("play.shared");
  }

  async #copyPosition() {
    const isCopied = await copyText(this.parts, this.game.position.toText());
    if (isCopied) this.screen.show("good", say("play.copied"));
  }

  /** @param {boolean} hidesClock */
  #hideClock(hidesClock) {
    this.parts.time.hidden = hidesClock;
    set(this.parts.buttons.clock, { "aria-pressed": !hidesClock });
    save(this.data.id, { hidesClock });
  }

  /** @returns {Record<string, () => unknown>} By the names of their buttons. */
  #actions() {
    const { parts, series } = this;
    const current = () => this.game.puzzle.data;
    return {
      ...Object.fromEntries(MODES.map((mode) => [`${mode}_tool`, () => this.screen.useMode(mode)])),
      previous: () => this.open(series.beside(current(), -1)),
      next: () => this.open(series.beside(current(), 1)),
      onward: () => this.#goOnward(),
      choose: () => openPicker(parts, series, current(), (puzzle) => this.#goTo(puzzle)),
      undo: () => this.screen.move(() => this.game.travel("past"), true),
      redo: () => this.screen.move(() => this.game.travel("future"), true),
      restart: () => askToRestart(parts, () => this.screen.move(() => this.game.restart())),
      check: () => this.screen.adviser.check(),
      hint: () => this.screen.adviser.hint(),
      share: () => this.#share(),
      copy: () => this.#copyPosition(),
      help: () => openManual(this.screen),
      clock: () => this.#hideClock(!parts.time.hidden),
      zoom_in: () => this.screen.viewport.zoomBy(ZOOM),
      zoom_out: () => this.screen.viewport.zoomBy(1 / ZOOM),
    };
  }
}
