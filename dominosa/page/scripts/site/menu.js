// The buttons that lead to the newest puzzle, and to practice.

import { button, html, set } from "../dom.js";
import { say } from "../words.js";

export class Menu {
  /**
   * @param {boolean} isDated @param {() => void} goToSeries
   * @param {(() => void) | undefined} choosePractice If there are practice puzzles.
   */
  constructor(isDated, goToSeries, choosePractice) {
    const newest = choosePractice ? "play.newest_puzzle" : "play.newest";
    const label = say(isDated ? newest : "play.puzzles");
    const attributes = { class: "button", name: "practice", "aria-haspopup": "dialog" };
    this.toSeries = button({ class: "button", name: "newest" }, goToSeries, label);
    this.toPractice = choosePractice && button(attributes, choosePractice, say("play.practice"));
    this.element = html("nav", { class: "menu" }, this.toSeries, this.toPractice ?? "");
  }

  /**
   * Beside practice, the way to the series is always there. Alone, it shows only when it is of use.
   * @param {{hasSeries: boolean, isInSeries: boolean, hasNewer: boolean}} state
   */
  draw({ hasSeries, isInSeries, hasNewer }) {
    const { element, toSeries, toPractice } = this;
    toSeries.hidden = !(toPractice ? hasSeries : hasNewer);
    toSeries.classList.toggle("primary", isInSeries && hasNewer);
    set(toSeries, { "aria-current": isInSeries && !hasNewer });
    if (toPractice) set(toPractice, { "aria-current": !isInSeries });
    element.hidden = toSeries.hidden && !toPractice;
    element.classList.toggle("tabs", Boolean(toPractice) && hasSeries);
  }
}
