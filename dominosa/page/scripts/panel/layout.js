// The elements round the board. They stay while the puzzle changes.

import { html, svg } from "../dom.js";
import { say } from "../words.js";

const LENS = "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0m11.5 5 5 5M8 10.5h5";
/** @type {Record<string, string>} */
const ICONS = {
  clock: "M4.5 13.5a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M12 9.5v4l2.5 1.5M9.5 2.5h5",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0m6.5-2.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1.2-1.5 2m0 3.3v.1",
  previous: "m14.5 6-6 6 6 6",
  next: "m9.5 6 6 6-6 6",
  zoom_out: LENS,
  zoom_in: `${LENS}M10.5 8v5`,
  number_tool: "M6.5 4h11Q20 4 20 6.5v11q0 2.5-2.5 2.5h-11Q4 20 4 17.5v-11Q4 4 6.5 4m3.5 6 2.5-2v8",
  domino_tool:
    "M4.5 7h15Q22 7 22 9.5v5q0 2.5-2.5 2.5h-15Q2 17 2 14.5v-5Q2 7 4.5 7M12 9.5v5M7 12h.1M17 12h.1",
  wall_tool: "M11.5 4.5v15h1v-15zM6 12h.1M18 12h.1",
  undo: "M8.5 5 4 9.5 8.5 14M4.5 9.5H15a5 5 0 0 1 0 10h-4",
  redo: "M15.5 5 20 9.5 15.5 14M19.5 9.5H9a5 5 0 0 0 0 10h4",
  check: "m4.5 12.5 5 5 10-11",
  hint: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 20.5h4",
  calendar: "M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4",
};

/** @param {string} name */
export function icon(name) {
  const path = svg("path", { d: ICONS[name] });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/** @typedef {ReturnType<typeof layOut>} Parts */

/** @param {string} heading If there is to be one. @param {HTMLElement} [menu] */
export function layOut(heading, menu) {
  /** @type {Record<string, HTMLButtonElement>} By name, which is also that of its phrase. */
  const buttons = {};
  /** @param {string} name @param {Record<string, string>} attributes @param {(Node | string)[]} children */
  const control = (name, attributes, ...children) => {
    const all = { type: "button", name, class: "button", ...attributes };
    buttons[name] = html("button", all, ...children);
    return buttons[name];
  };
  /** @param {string} name @param {Node[]} more */
  const sign = (name, ...more) =>
    control(name, { title: say(`play.${name}`) }, icon(name), ...more);
  /** @param {string} name */
  const tool = (name) => control(name, {}, icon(name), html("span", {}, say(`play.${name}`)));
  /** @param {string} name @param {(Node | string)[]} children */
  const div = (name, ...children) => html("div", { class: name }, ...children);

  const parts = {
    buttons,
    time: html("span", { class: "time" }),
    title: html("h2", { class: "title" }),
    level: html("span", { class: "level" }),
    zoom: html("span", { class: "zoom", hidden: "" }, sign("zoom_out"), sign("zoom_in")),
    goal: html("p", { class: "goal" }),
    rules: html("p", { class: "rules" }),
    caption: html("p", { class: "caption" }),
    stage: div("stage"),
    numbersTitle: html("h3", { "aria-hidden": true }),
    numbers: html("div", { class: "numbers", role: "group" }),
    // The keys and a screen reader reach every number without these.
    moreNumbers: ["previous", "next"].map((way) =>
      html("span", { class: `more ${way}`, hidden: "" }, icon(way)),
    ),
    card: div("card"),
    message: html("p", { class: "message", role: "status" }),
    trial: div("trial"),
    score: html("p", { class: "score" }),
    tally: html("span", { class: "tally" }),
    tiles: div("tiles"),
    checklist: html("section", { class: "checklist" }),
    voice: html("div", { class: "voice", "aria-live": "polite" }),
    dialog: html("dialog", { class: "dialog" }),
  };
  const aids = div(
    "aids",
    sign("clock", parts.time),
    control("help", { title: say("book.how_to_play") }, icon("help")),
  );
  const choose = control("choose", { title: say("play.choose"), "aria-haspopup": "dialog" });
  const steps = div("steps", sign("previous"), choose, sign("next"));
  const bar = div("bar", steps, parts.title, parts.level, parts.zoom, ...(heading ? [] : [aids]));
  const ending = div(
    "ending",
    control("share", { class: "button outlined" }, say("play.share")),
    control("onward", { class: "button primary" }, say("play.next")),
  );
  parts.card.append(parts.message, parts.trial, parts.score, ending);
  parts.checklist.append(
    html("h3", { "aria-level": 2 }, say("play.tiles"), parts.tally),
    parts.tiles,
  );
  const modes = div("modes", ...["number_tool", "domino_tool", "wall_tool"].map(tool));
  const side = div(
    "side",
    div("keypad", parts.numbersTitle, parts.numbers, ...parts.moreNumbers),
    div("tools", modes, ...["undo", "redo", "check", "hint"].map(tool)),
    parts.card,
    parts.checklist,
    div("foot", ...["restart", "copy"].map((name) => control(name, {}, say(`play.${name}`)))),
  );
  const root = div(
    "dominosa",
    ...(heading ? [div("heading", html("h1", {}, heading), menu ?? "", aids)] : []),
    div("columns", div("table", bar, parts.goal, parts.rules, parts.caption, parts.stage), side),
    parts.voice,
    parts.dialog,
  );
  return { ...parts, root };
}
