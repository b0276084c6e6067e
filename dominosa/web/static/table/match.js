// A match on the screen: it draws each scene, and turns what the player does into orders.

import { ask, button, byId, classes, html, say, set } from "../app.js";
import { Connection } from "./connection.js";
import { drawHand } from "./hand.js";
import { drawTable } from "./layouts.js";
import { drawInvitations, drawRules, drawSeats } from "./panels.js";
import { remember, visits } from "./recent.js";
import { capitalised, includes, nameOf } from "./scene.js";
import { drawTile } from "./tiles.js";

/** @import { Move, Scene, Tile } from "./scene.js" */

/** @type {Connection} */
let connection;
/** What is drawn. It stays behind the latest while a result or a record is read. @type {Scene} */
let scene;
/** The tile that waits for an end. @type {Tile | null} */
let chosen = null;

const isReview = () => scene?.lastPosition !== undefined;
/** @param {Move} move */
const play = (move) => connection.order("move", move.text);

/** @param {string} link */
export function openMatch(link) {
  const rules = /** @type {HTMLDialogElement} */ (byId("rules"));
  const showRules = () => {
    byId("rules-title").textContent = scene.rules[0][0];
    byId("rule-book").replaceChildren(...drawRules(scene));
    rules.showModal();
    connection.isPaused = true;
  };
  rules.onclose = () => {
    connection.isPaused = false;
    connection.resume();
    showHand();
  };
  connection = new Connection(link, {
    onScene(next) {
      const isFirst = !scene;
      // Someone else may deal again while this player still reads the result.
      const isReading = scene?.turn === null && next.turn !== null && !next.note;
      if (!isReview() && !isReading) show(next);
      if (!isFirst) return;
      if (!next.verdict && !visits().some((visit) => visit.link === link)) showRules();
      else showHand();
      remember({ link, title: next.rules[0][0], names: next.names, time: Date.now() });
    },
    onRefusal: (message) => showNote(message, "bad"),
    onOnline(isOnline) {
      if (isOnline && !byId("offline").hidden) showNote("", "plain");
      byId("offline").hidden = isOnline;
    },
  });
  byId("show-rules").onclick = showRules;
  byId("hint").onclick = () => hasChoice() && connection.order("hint");
  byId("undo").onclick = () => connection.order("undo");
  byId("play").onkeydown = ({ key }) => {
    if (key !== "Escape" || !chosen) return;
    const name = nameOf(chosen);
    choose(null);
    focus(`[data-key="${name}"]`);
  };
  new ResizeObserver(() => scene && drawCloth()).observe(byId("cloth"));
  offerReview(link);
}

/** @param {string} link */
function offerReview(link) {
  const slider = /** @type {HTMLInputElement} */ (byId("position"));
  /** @param {number} position */
  const goTo = async (position) => {
    slider.valueAsNumber = position;
    const wanted = slider.value;
    try {
      const past = await (await ask(`/_/table/${link}/record/${wanted}`)).json();
      slider.max = past.lastPosition;
      if (slider.value === wanted) show({ ...past, invitations: [] });
    } catch (error) {
      showNote(/** @type {Error} */ (error).message, "bad");
    }
  };
  byId("review").onclick = () => goTo(0).then(() => focus("#later"));
  byId("earlier").onclick = () => goTo(slider.valueAsNumber - 1);
  byId("later").onclick = () => goTo(slider.valueAsNumber + 1);
  slider.oninput = () => goTo(slider.valueAsNumber);
  byId("leave-review").onclick = catchUp;
}

/** On a small screen, the masthead makes way. */
function showHand() {
  if (!scene.invitations.length) byId("play").scrollIntoView({ block: "nearest" });
}

function catchUp() {
  show(/** @type {Scene} */ (connection.scene));
}

function hasChoice() {
  return scene.moves.length > 0 && !scene.isAutomatic;
}

/** @param {Scene} next */
function show(next) {
  const before = scene;
  const focused = byId("play").contains(document.activeElement) ? document.activeElement : null;
  scene = next;
  const title = scene.rules[0][0];
  document.title = `${hasChoice() ? `${say("table.your_turn")} ` : ""}${title} · Dominosa`;
  byId("match").hidden = false;
  byId("title").textContent = title;
  const deal = scene.deal > 1 ? `${say("table.deal", { number: scene.deal })} · ` : "";
  byId("terms").textContent = deal + capitalised(scene.terms);
  byId("invitations").replaceChildren(...drawInvitations(scene));
  byId("seats").replaceChildren(...drawSeats(scene));
  const story = scene.story.map(capitalised);
  byId("latest").textContent = story.at(-1) ?? "";
  byId("story").replaceChildren(...story.map((line) => html("li", {}, line)).reverse());
  const stock = say("match.stock", { tiles: scene.stock });
  byId("stock").replaceChildren(...(scene.stock ? [html("i"), stock] : []));
  byId("tools").hidden = isReview() || Boolean(scene.verdict) || scene.seat === null;
  set(byId("hint"), { "aria-disabled": !hasChoice() });
  byId("undo").hidden = scene.levels.filter((level) => !level).length > 1;
  byId("stepper").hidden = !isReview();
  byId("finished").hidden = !scene.hasRecord;

  const advised = scene.moves.find(({ text }) => text === scene.hint);
  choose(advised && advised.end !== null ? advised.tiles[0] : null);
  byId("cloth").classList.toggle("fresh", scene.laid.length > before?.laid.length);
  const suggestion = advised ? `${say("match.suggestion", { move: advised.said })} ` : "";
  showNote(suggestion + (scene.note ?? ""), "hint");
  announce(before);
  // A control that has gone hands the focus on, so that a keyboard never starts from the top.
  const isLost = focused && (!focused.isConnected || focused.closest("[hidden]"));
  if (isLost || focused === byId("prompt")) focus("#prompt button", ".playable", "#prompt");
}

/** Tell a screen reader what has happened, and what is to do. @param {Scene | undefined} before */
function announce(before) {
  if (before?.step === scene.step && before?.seat === scene.seat && !isReview()) return;
  const news = scene.story.slice(before?.deal === scene.deal ? before.story.length : 0);
  const asked = scene.isAutomatic ? [] : [...byId("prompt").querySelectorAll("p")];
  const lines = [...news, ...asked.map((line) => line.textContent)];
  byId("voice").replaceChildren(...lines.map((line) => html("p", {}, line)));
}

/** Focus the first of these that there is. @param {string[]} selectors */
function focus(...selectors) {
  const found = selectors.map((selector) => byId("play").querySelector(selector)).find(Boolean);
  if (found instanceof HTMLElement) found.focus();
}

/** @param {string} text @param {string} tone */
function showNote(text, tone) {
  set(byId("note"), { "data-tone": tone }).textContent = text;
  if (text) byId("note").scrollIntoView({ block: "nearest" });
}

/** @param {Tile | null} tile */
function choose(tile) {
  chosen = tile;
  const hand = scene.turn === null ? [] : drawHand(scene, chosen, HANDLERS);
  set(byId("hand"), { "--count": hand.length }).replaceChildren(...hand);
  byId("prompt").replaceChildren(...prompt());
  drawCloth();
}

/** @type {import("./hand.js").Handlers} */
const HANDLERS = {
  onTap(tile, moves) {
    if (moves.length === 1) play(moves[0]);
    else if (moves.length) {
      choose(tile);
      focus(".end", "#prompt button");
    } else showNote(say("table.unplayable", { tile: nameOf(tile) }), "plain");
  },
  onLift(tile) {
    chosen = tile;
    drawCloth();
  },
  onDrop(tile, moves, x, y) {
    /** @param {Element} end */
    const distance = (end) => {
      const { left, top, width, height } = end.getBoundingClientRect();
      return Math.hypot(left + width / 2 - x, top + height / 2 - y);
    };
    const ends = [...byId("cloth").querySelectorAll("button")];
    if (ends.length) ends.sort((one, other) => distance(one) - distance(other))[0].click();
    else HANDLERS.onTap(tile, moves);
  },
};

/** The legal moves, or those of the chosen tile. */
function openMoves() {
  return scene.moves.filter(({ tiles }) => !chosen || includes(tiles, chosen));
}

function drawCloth() {
  /** @param {number} end */
  const marker = (end) => {
    const move = openMoves().find((each) => each.end === end);
    if (!move) return null;
    if (!chosen) return html("span", { class: "end", "aria-hidden": true }, String(end));
    const kind = classes({ end: true, advised: move.text === scene.hint });
    return button({ class: kind, "aria-label": move.said }, () => play(move), String(end));
  };
  const cloth = byId("cloth");
  cloth.classList.remove("fresh");
  cloth.replaceChildren(...drawTable(scene, byId("felt").getBoundingClientRect(), marker));
}

/** What the player is asked to do or to read, with any buttons for it. */
function prompt() {
  const { turn, names, seat } = scene;
  if (turn === null) return [result()];
  const name = names[turn];
  if (scene.isShared && seat === null && !scene.isAutomatic) {
    const reveal = button(
      { class: "button primary" },
      () => connection.reveal(),
      say("table.reveal"),
    );
    return [html("p", { class: "urgent" }, say("table.hand_over", { name })), reveal];
  }
  if (!hasChoice()) return [html("p", { class: "soft" }, say("match.to_move", { name }))];
  const moves = openMoves();
  const isGroup = moves[0].tiles.length > 1;
  const task = isGroup ? "group" : chosen && moves.length > 1 ? "end" : moves[0].action;
  const words = say(`table.do_${task}`, { tile: chosen ? nameOf(chosen) : "" });
  const groups = (isGroup ? moves : []).map((move) =>
    button(
      { class: classes({ "button outlined group": true, advised: move.text === scene.hint }) },
      () => play(move),
      ...move.tiles.map((tile) => drawTile(tile, { upright: true })),
    ),
  );
  return [html("p", {}, html("b", {}, say("table.your_turn")), ` ${words}`), ...groups];
}

function result() {
  const lines = [...scene.result, ...(scene.verdict ? [scene.verdict] : [])].map(capitalised);
  const onward = async () => {
    if (connection.scene?.turn === null) await connection.order(scene.verdict ? "rematch" : "deal");
    if (connection.scene !== scene) catchUp();
  };
  const label = say(scene.verdict ? "table.rematch" : "table.next_deal");
  const lobby = html("a", { class: "button outlined", href: "/table" }, say("table.other_game"));
  const buttons = [
    button({ class: "button primary" }, onward, label),
    ...(scene.verdict ? [lobby] : []),
  ];
  return html(
    "div",
    { class: "result", "data-tone": "good" },
    ...lines.map((line) => html("p", {}, line)),
    ...(isReview() ? [] : [html("div", { class: "row" }, ...buttons)]),
  );
}
