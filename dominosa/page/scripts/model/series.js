// The puzzles of a page: which are out, how far each has got, and their addresses.

/** @import { Listed, PuzzleData } from "../data.js" */
import { today } from "../words.js";
import { inherit, load } from "./storage.js";

export class Series {
  /** @param {Listed[]} puzzles */
  constructor(puzzles) {
    this.all = puzzles;
    this.isDated = Boolean(puzzles[0]?.day);
    puzzles.forEach(inherit);
  }

  /** Those whose day has come. */
  get released() {
    const now = today();
    return this.all.filter(({ day }) => !day || day <= now);
  }

  /** @param {string} address A puzzle's number, or a day, which stands for that day's newest. */
  at(address) {
    const isDay = /^\d{4}-\d\d-\d\d$/.test(address);
    const matches = this.all.filter(({ day, number }) =>
      isDay ? day && day <= address : `${number}` === address,
    );
    return matches.at(-1);
  }

  /**
   * The puzzle at an address if it is out, or else the newest day, or the one that was open last.
   * @param {string} address @param {string} pageId @returns {Listed | undefined}
   */
  opening(address, pageId) {
    const { released } = this;
    const named = this.at(address);
    if (named && released.includes(named)) return named;
    return this.isDated ? released.at(-1) : (released[Number(load(pageId).open)] ?? released[0]);
  }

  /** @param {Listed} puzzle @param {number} distance */
  beside(puzzle, distance) {
    return this.released[this.all.indexOf(puzzle) + distance];
  }

  /** The next that is unsolved; of days, the latest. @param {Listed} puzzle */
  onwardFrom(puzzle) {
    const unsolved = this.released.filter((other) => standingOf(other) !== "solved");
    if (this.isDated) return unsolved.at(-1);
    return unsolved.find(({ number }) => number > puzzle.number) ?? unsolved.at(0);
  }

  /** How many in a row were solved while they were the newest. The newest may still be open. */
  get streak() {
    const inTime = this.released.map(({ id }, at) => {
      const { solvedOn, wasNewest } = load(id);
      if (typeof wasNewest === "boolean") return wasNewest;
      // Version 1.1 stored only the day of the solve.
      const next = this.all[at + 1]?.day;
      return typeof solvedOn === "string" && (!next || solvedOn < next);
    });
    if (!inTime.at(-1)) inTime.pop();
    return this.isDated ? inTime.length - 1 - inTime.lastIndexOf(false) : 0;
  }
}

/** @param {Listed} puzzle @returns {puzzle is PuzzleData} */
export function isHere(puzzle) {
  return "cells" in puzzle;
}

/** @param {Listed} puzzle */
export function addressOf({ day, number }) {
  return day || `${number}`;
}

/** @param {Listed} puzzle @returns {"solved" | "begun" | "new"} */
export function standingOf({ id }) {
  const { isSolved, isBegun, marks } = load(id);
  if (isSolved === true) return "solved";
  return (isBegun ?? (Array.isArray(marks) && marks.length)) ? "begun" : "new";
}
