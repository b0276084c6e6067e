// Choosing a puzzle by its number, or its day in a calendar.

/** @import { Listed } from "../data.js" */
/** @import { Series } from "../model/series.js" */
/** @import { Parts } from "./layout.js" */
import { button, html, set } from "../dom.js";
import { addressOf, isHere, standingOf } from "../model/series.js";
import { dayText, say, today } from "../words.js";
import { openDialog } from "./dialogs.js";
import { icon } from "./layout.js";

const A_MONDAY = "2024-01-01";

/**
 * @param {Parts} parts @param {Series} series @param {Listed} current
 * @param {(puzzle: Listed) => void} choose
 */
export function openPicker(parts, series, current, choose) {
  const { released } = series;

  /** @param {Listed} puzzle @param {string} text */
  function choice(puzzle, text) {
    const standing = standingOf(puzzle);
    const facts = isHere(puzzle) ? [puzzle.title, puzzle.level?.name ?? ""] : [];
    const name = puzzle.day ? dayText(puzzle.day) : text;
    const state = standing === "new" ? "" : say(`play.is_${standing}`);
    const attributes = {
      class: `button choice ${standing}`,
      "data-address": addressOf(puzzle),
      "aria-current": puzzle === current,
      "aria-label": [name, ...facts, state].filter(Boolean).join(", "),
    };
    const chosen = () => {
      parts.dialog.close();
      choose(puzzle);
    };
    const made = button(attributes, chosen, html("b", {}, text));
    if (!puzzle.day) made.append(...facts.filter(Boolean).map((fact) => html("small", {}, fact)));
    return made;
  }

  const solved = released.filter((puzzle) => standingOf(puzzle) === "solved").length;
  const summary = [
    say("play.solved_of", { solved, total: released.length }),
    ...(series.streak ? [say("play.streak", { total: series.streak })] : []),
  ];
  const choices = current.day
    ? calendar(released, current.day.slice(0, 7), choice)
    : html("div", { class: "picks" }, ...released.map((one) => choice(one, `${one.number}`)));
  const content = [html("p", { class: "summary" }, summary.join(" · ")), choices];
  openDialog(parts, say("play.choose"), content);
  /** @type {HTMLElement | null} */ (choices.querySelector("[aria-current=true]"))?.focus();
}

/**
 * @param {Listed[]} puzzles @param {string} month As 2027-01.
 * @param {(puzzle: Listed, text: string) => HTMLElement} choice
 */
function calendar(puzzles, month, choice) {
  const months = [...new Set(puzzles.map(({ day }) => day.slice(0, 7)))];
  const name = html("h3", { "aria-live": "polite" });
  const days = html("div", { class: "days" });
  const [earlier, later] = [-1, 1].map((way) => {
    const [title, sign] = way < 0 ? ["play.earlier", "previous"] : ["play.later", "next"];
    const turn = () => show(months[months.indexOf(month) + way] ?? month);
    return button({ class: "button", title: say(title) }, turn, icon(sign));
  });

  /** @param {string} shown */
  function show(shown) {
    month = shown;
    const first = `${month}-01`;
    name.textContent = dayText(first, { month: "long", year: "numeric" });
    set(earlier, { "aria-disabled": month === months[0] });
    set(later, { "aria-disabled": month === months.at(-1) });
    const weekdays = daysFrom(A_MONDAY, 7).map((day) =>
      html("small", { "aria-hidden": true }, dayText(day, { weekday: "narrow" })),
    );
    const cells = daysFrom(first, 31)
      .filter((day) => day.startsWith(month))
      .map((day, at) => {
        const puzzle = puzzles.find((one) => one.day === day);
        const cell = puzzle ? choice(puzzle, `${at + 1}`) : html("span", {}, `${at + 1}`);
        cell.classList.toggle("today", day === today());
        return set(cell, { "--weekday": new Date(day).getUTCDay() || 7 });
      });
    days.replaceChildren(...weekdays, ...cells);
  }

  show(month);
  return html("div", { class: "calendar" }, html("div", {}, earlier, name, later), days);
}

/** @param {string} first @param {number} length */
function daysFrom(first, length) {
  const later = (/** @type {number} */ days) => new Date(Date.parse(first) + days * 86_400_000);
  return Array.from({ length }, (_, at) => later(at).toISOString().slice(0, 10));
}
