// A match on the screen: it draws each scene, and turns what the player does into orders.

import { ask, button, byId, classes, html, LANG, say, set } from "../app.js";
import { showCompany } from "./company.js";
import { Connection } from "./connection.js";
import { drawHand } from "./hand.js";
import { drawTable } from "./layouts.js";
import { drawRules, drawSeats } from "./panels.js";
import { remember, visitTo } from "./recent.js";
import { capitalised, includes, nameOf } from "./scene.js";
import { drawTile } from "./tiles.js";

/** @import { Move, Scene, Tile } from "./scene.js" */

/** @type {Connection} */
let connection;
/** What is drawn. It is not the latest while a record is read. @type {Scene} */
let scene;
/** The tile that waits for an end. @type {Tile | null} */
let chosen = null;
/** The room that the line winds in. It is kept, so that a note moves no tile. @type {DOMRect} */
let room;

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
      const hasGuestCome = next.invitations.length < byId("invitations").childElementCount;
      if (!isReview()) show(next);
      showCompany(next, link, (seat) => connection.renew(seat));
      if (isFirst && !next.verdict && !visitTo(link)) showRules();
      else if (isFirst || hasGuestCome) showHand();
      if (isFirst) remember(link);
    },
    onRefusal(message) {
      if (scene) showNote(message, "bad");
      else byId("loading").textContent = message;
    },
    onOnline() {
      byId("offline").hidden = connection.isOnline;
      if (!scene) byId("loading").textContent = say("table.reconnecting");
      else showPrompt();
      if (connection.isOnline) showNote("", "plain");
    },
    onSlow: showPrompt,
  });
  byId("show-rules").onclick = showRules;
  byId("hint").onclick = () => hasChoice() && connection.order("hint");
  byId("undo").onclick = () => connection.undo();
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
      if (slider.value === wanted) show(past);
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
  if (!connection.scene?.invitations.length) byId("play").scrollIntoView({ block: "nearest" });
}

function catchUp() {
  show(/** @type {Scene} */ (connection.scene));
}

function hasChoice() {
  return scene.moves.length > 0 && !scene.isAutomatic;
}

function isWaiting() {
  return !isReview() && (connection.isSlow || !connection.isOnline);
}

/** @param {Scene} next */
function show(next) {
  const before = scene;
  const focused = byId("play").contains(document.activeElement) ? document.activeElement : null;
  scene = next;
  const title = scene.rules[0][0];
  byId("match").hidden = false;
  byId("loading").hidden = true;
  byId("title").textContent = title;
  const deal = scene.deal > 1 ? `${say("table.deal", { number: scene.deal })} · ` : "";
  byId("terms").textContent = deal + capitalised(scene.terms);
  byId("seats").replaceChildren(...drawSeats(scene));
  const story = scene.story.map(capitalised);
  byId("latest").textContent = story.at(-1) ?? "";
  const pastDeals = scene.pastDeals.map((line, index) => {
    const heading = html("b", {}, say("table.deal", { number: index + 1 }));
    return html("li", {}, heading, " ", capitalised(line));
  });
  byId("past-deals").replaceChildren(...pastDeals.reverse());
  byId("past").hidden = !pastDeals.length;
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
  if (before?.revision === scene.revision && before?.seat === scene.seat && !isReview()) return;
  const news = scene.story.slice(before?.deal === scene.deal ? before.story.length : 0);
  const asked = scene.isAutomatic ? [] : [...byId("prompt").querySelectorAll("p, .readiness")];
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
  showPrompt();
  drawCloth();
}

function showPrompt() {
  const hadFocus = byId("prompt").querySelector(":focus");
  byId("prompt").replaceChildren(...prompt());
  if (hadFocus) focus("#prompt button", "#prompt");
  const call = hasChoice() && !isWaiting() ? `${say("table.your_turn")} ` : "";
  document.title = `${call}${scene.rules[0][0]} · Dominosa`;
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
    if (!chosen) return html("span", { class: "open-end", "aria-hidden": true }, String(end));
    const kind = classes({ end: true, advised: move.text === scene.hint });
    return button({ class: kind, "aria-label": move.said }, () => play(move), String(end));
  };
  const cloth = byId("cloth");
  cloth.classList.remove("fresh");
  const felt = byId("felt").getBoundingClientRect();
  if (felt.width !== room?.width || scene.laid.length <= 1) room = felt;
  cloth.replaceChildren(...drawTable(scene, room, marker));
}

/** What the player is asked to do or to read, with any buttons for it. */
function prompt() {
  const { turn, names, seat } = scene;
  if (turn === null) return [result()];
  if (isWaiting()) return [html("p", { class: "soft" }, say("table.waiting"))];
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
  const paragraphs = lines.map((line) => html("p", {}, line));
  const onward = isReview() ? [] : waysOn();
  return html("div", { class: "result", "data-tone": "good" }, ...paragraphs, ...onward);
}

/** With a phone each, the next deal or a rematch waits until everyone has asked for it. */
function waysOn() {
  const action = scene.verdict ? "rematch" : "deal";
  const ready = scene.company.filter(({ isReady }) => isReady);
  const awaited = scene.company.filter(({ isReady }) => !isReady);
  const isReady = ready.some(({ seat }) => seat === scene.seat);
  /** @param {{seat: number}[]} seats */
  const namesOf = (seats) =>
    new Intl.ListFormat(LANG).format(seats.map(({ seat }) => scene.names[seat]));

  let news = "";
  if (isWaiting()) news = say("table.waiting");
  else if (isReady) news = say("table.waiting_for", { names: namesOf(awaited) });
  else if (ready.length) news = say(`table.ready_${action}`, { names: namesOf(ready) });

  const label = say(scene.verdict ? "table.rematch" : "table.next_deal");
  const attributes = { class: "button primary", "aria-disabled": isReady };
  const buttons = [button(attributes, () => connection.order(action), label)];
  const lobby = html("a", { class: "button outlined", href: "/table" }, say("table.other_game"));
  const row = html("div", { class: "row" }, ...buttons, ...(scene.verdict ? [lobby] : []));
  return [html("div", { class: "readiness" }, news), row];
}
