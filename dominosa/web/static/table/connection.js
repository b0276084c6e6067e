// Keeping up with a match: orders go out one at a time, and scenes come in as they happen.

import { ask, Refusal, say } from "../app.js";
import { remember } from "./recent.js";

/** @import { Scene } from "./scene.js" */

// Long enough to follow a computer's moves one by one.
const MS_BEFORE_AUTOMATIC_MOVE = 900;
const MS_BEFORE_RETRY = 2000;
const MS_BEFORE_SAYING_SLOW = 1500;
// The server sends a pulse every 4 seconds.
const MS_OF_SILENCE = 10_000;
const MS_FOR_ANSWER = 8000;
// These wait their turn for a worker.
const THOUGHTFUL = ["advance", "hint"];
const MS_FOR_THOUGHT = 40_000;

/**
 * @typedef {object} Listeners
 * @property {(scene: Scene) => void} onScene
 * @property {(message: string) => void} onRefusal
 * @property {() => void} onOnline When `isOnline` changes.
 * @property {() => void} onSlow When `isSlow` changes.
 */

export class Connection {
  /** The latest. @type {Scene | undefined} */
  scene;
  isPaused = false;
  isOnline = true;
  /** Whether an answer is overdue. */
  isSlow = false;
  #address;
  #listeners;
  #queue = Promise.resolve();
  #isUndoing = false;
  #advanceTimer = 0;
  #listenTimer = 0;
  /** @type {EventSource | undefined} */
  #stream;
  /** Of the request that is under way. @type {AbortController | undefined} */
  #stopper;

  /** @param {string} link @param {Listeners} listeners */
  constructor(link, listeners) {
    this.#address = `/_/table/${link}`;
    this.#listeners = listeners;
    // A phone that wakes may hold a dead stream, and a browser allows a site only a few.
    document.addEventListener("visibilitychange", () => this.#listen());
    addEventListener("online", () => this.#listen());
    this.#listen();
  }

  /** Give an order in the latest scene. @param {string} action */
  order(action, move = "") {
    const given = this.scene;
    // If the match has moved on before its turn comes, it was half of a double tap.
    return this.#inTurn(() => given?.step === this.scene?.step && this.#send(action, move));
  }

  /** It holds whatever the computers do in the meantime, since it takes that back too. */
  async undo() {
    if (this.#isUndoing) return;
    this.#isUndoing = true;
    await this.#inTurn(() => this.#send("undo"));
    this.#isUndoing = false;
  }

  /** At a shared screen, show the hand of the person to move. */
  reveal() {
    return this.#inTurn(() => this.#fetchScene(this.scene?.turn ?? null));
  }

  /** Give a seat a new link. If it is this screen's, go there. @param {number} seat */
  renew(seat) {
    return this.#inTurn(async () => {
      const link = await this.#ask(`${this.#address}/seats/${seat}`, {});
      if (seat !== this.scene?.seat) return;
      this.#hangUp();
      remember(link);
      location.replace(`/table/${link}`);
    });
  }

  /** Ask for the next move in a moment, if no person has to choose it. */
  resume(delay = MS_BEFORE_AUTOMATIC_MOVE) {
    clearTimeout(this.#advanceTimer);
    if (!this.scene?.isAutomatic || document.hidden) return;
    const advance = () => this.isPaused || this.#isUndoing || this.order("advance");
    this.#advanceTimer = setTimeout(advance, delay);
  }

  /** @param {() => unknown} task */
  #inTurn(task) {
    this.#queue = this.#queue.then(async () => {
      try {
        await task();
      } catch (error) {
        if (error instanceof Refusal) this.#listeners.onRefusal(error.message);
        else reportError(error);
        this.resume(MS_BEFORE_RETRY);
      }
    });
    return this.#queue;
  }

  /** @param {string} action */
  #send(action, move = "") {
    const { step, seat } = /** @type {Scene} */ (this.scene);
    const patience = THOUGHTFUL.includes(action) ? MS_FOR_THOUGHT : MS_FOR_ANSWER;
    return this.#fetchScene(seat, { step, action, move }, patience);
  }

  /** @param {number | null} seat @param {object} [json] @param {number} [patience] */
  async #fetchScene(seat, json, patience) {
    const query = seat === null ? "" : `?seat=${seat}`;
    this.#accept(await this.#ask(this.#address + query, json, patience));
  }

  /** The answer's JSON, or a `Refusal`. @param {string} address @param {object} [json] */
  async #ask(address, json, patience = MS_FOR_ANSWER) {
    const stopper = new AbortController();
    this.#stopper = stopper;
    const timers = [
      setTimeout(() => this.#setSlow(true), MS_BEFORE_SAYING_SLOW),
      setTimeout(() => stopper.abort(), patience),
    ];
    try {
      const answer = await ask(address, { json, signal: stopper.signal });
      return await answer.json();
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal(say("app.offline"));
    } finally {
      timers.forEach(clearTimeout);
      this.#setSlow(false);
    }
  }

  /** @param {boolean} isSlow */
  #setSlow(isSlow) {
    if (isSlow === this.isSlow) return;
    this.isSlow = isSlow;
    this.#listeners.onSlow();
  }

  /** @param {boolean} isOnline */
  #setOnline(isOnline) {
    if (isOnline === this.isOnline) return;
    this.isOnline = isOnline;
    this.#listeners.onOnline();
  }

  #hangUp() {
    this.#stream?.close();
    clearTimeout(this.#listenTimer);
  }

  #listen() {
    this.#hangUp();
    if (document.hidden) return;
    const stream = new EventSource(`${this.#address}/events`);
    this.#stream = stream;
    this.#expectPulse();
    stream.addEventListener("pulse", () => this.#expectPulse());
    stream.onerror = () => {
      this.#setOnline(false);
      // It tries again by itself, unless it was refused.
      if (stream.readyState === EventSource.CLOSED) this.#learnWhyRefused();
    };
    stream.onmessage = ({ data }) => {
      this.#expectPulse();
      this.#setOnline(true);
      const scene = /** @type {Scene} */ (JSON.parse(data));
      this.#inTurn(() => {
        if (!this.scene || scene.revision > this.scene.revision) this.#accept(scene);
        else this.resume();
      });
    };
  }

  /** A server that hangs leaves the stream open, and only its silence tells. */
  #expectPulse() {
    clearTimeout(this.#listenTimer);
    this.#listenTimer = setTimeout(() => {
      this.#setOnline(false);
      this.#stopper?.abort();
      this.#listen();
    }, MS_OF_SILENCE);
  }

  /** If the link or the app's key has ended, the page itself says so, in place of the tiles. */
  async #learnWhyRefused() {
    clearTimeout(this.#listenTimer);
    this.#listenTimer = setTimeout(() => this.#listen(), MS_BEFORE_RETRY);
    try {
      const answer = await fetch(this.#address);
      if ([403, 404].includes(answer.status)) location.reload();
      else if (!answer.ok) this.#listeners.onRefusal((await answer.json()).error);
    } catch {
      // It is already said that the connection is lost.
    }
  }

  /** @param {Scene} scene */
  #accept(scene) {
    this.scene = scene;
    this.#listeners.onScene(scene);
    this.resume();
  }
}
