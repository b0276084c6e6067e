// The matches that this browser has sat at. It keeps their links, and the server says the rest.

import { ask, html, LANG, say } from "../app.js";
import { capitalised } from "./scene.js";

const KEY = "dominosa-matches";
const LINKS_PER_REQUEST = 100;
const MS_PER_DAY = 24 * 3600 * 1000;

/**
 * @typedef {object} Visit
 * @property {string} link
 * @property {number} time
 * @property {number} [toldUpTo] The time of the last new link that this seat was told of.
 */

/**
 * @typedef {object} Summary
 * @property {string} link
 * @property {string} title
 * @property {string} terms
 * @property {{name: string, score: number, isYours: boolean}[]} players
 * @property {number} deal
 * @property {string} state Whose turn it is, or who won.
 * @property {boolean} isYourTurn
 * @property {boolean} isOver
 * @property {number} changed In seconds.
 */

/** @returns {Visit[]} */
function visits() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY) ?? "[]")].filter((visit) => visit?.link);
  } catch {
    return [];
  }
}

/** @param {Visit[]} all */
function store(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    // Without storage, the address still leads back to the match.
  }
}

/** @param {string} link */
export function visitTo(link) {
  return visits().find((visit) => visit.link === link);
}

/** @param {string} link @param {Partial<Visit>} facts */
export function remember(link, facts = {}) {
  const visit = { ...visitTo(link), ...facts, link, time: Date.now() };
  store([visit, ...visits().filter((other) => other.link !== link)]);
}

/**
 * Unfinished matches first, and then the latest first.
 * @param {number} daysKept @param {AbortSignal} signal
 */
export async function recentMatches(daysKept, signal) {
  const asked = visits().map(({ link }) => link);
  /** @type {Summary[]} */
  const found = [];
  for (let start = 0; start < asked.length; start += LINKS_PER_REQUEST) {
    const json = { links: asked.slice(start, start + LINKS_PER_REQUEST) };
    const answer = await ask("/_/table/summaries", { json, signal });
    found.push(...(await answer.json()));
  }
  // A link that is missing before its time may come back, with the store that holds it.
  const oldest = Date.now() - daysKept * MS_PER_DAY;
  const alive = new Set(found.map(({ link }) => link));
  store(visits().filter(({ link, time }) => alive.has(link) || time > oldest));
  found.sort((one, other) => +one.isOver - +other.isOver || other.changed - one.changed);
  return found.map(drawSummary);
}

/** @param {number} seconds */
export function dayAndTime(seconds) {
  return new Date(seconds * 1000).toLocaleString(LANG, {
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {Summary} summary */
function drawSummary({ link, title, terms, players, deal, state, isYourTurn, changed }) {
  const scores = players.map(({ name, score, isYours }) => {
    const who = capitalised(name) + (isYours ? ` (${say("table.yours")})` : "");
    return html("span", {}, `${who} `, html("b", {}, String(score)));
  });
  const facts = [say("table.deal", { number: deal }), terms, dayAndTime(changed)];
  return html(
    "li",
    {},
    html("a", { href: `/table/${link}` }, title),
    html("p", { class: "scores" }, ...scores),
    html("p", {}, isYourTurn ? html("b", {}, say("table.your_turn")) : capitalised(state)),
    html("p", { class: "soft" }, facts.join(" · ")),
  );
}
