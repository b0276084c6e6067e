// Keeping up with a match: orders go out one at a time, and scenes come in as they happen.

import { ask, Refusal } from "../app.js";

/** @import { Scene } from "./scene.js" */

// Long enough to follow a computer's moves one by one.
const MS_BEFORE_AUTOMATIC_MOVE = 900;
const MS_BEFORE_RETRY = 2000;

export class Connection {
  /** The latest. @type {Scene | undefined} */
  scene;
  isPaused = false;
  #address;
  #listeners;
  #queue = Promise.resolve();
  #timer = 0;
  /** @type {EventSource | undefined} */
  #stream;

  /**
   * @param {string} link
   * @param {{onScene: (scene: Scene) => void, onRefusal: (message: string) => void,
   *   onOnline: (isOnline: boolean) => void}} listeners
   */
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
    const { step, seat } = /** @type {Scene} */ (this.scene);
    return this.#inTurn(async () => {
      if (step !== this.scene?.step) return; // a double tap
      try {
        await this.#fetch(seat, { step, action, move });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // Every screen at a table asks for the automatic moves, and only one can be first.
        if (action === "advance") this.resume(MS_BEFORE_RETRY);
        else this.#listeners.onRefusal(error.message);
      }
    });
  }

  /** At a shared screen, show the hand of the person to move. */
  reveal() {
    return this.#inTurn(() =>
      this.#fetch(this.scene?.turn ?? null).catch(({ message }) =>
        this.#listeners.onRefusal(message),
      ),
    );
  }

  /** Ask for the next move in a moment, if no person has to choose it. */
  resume(delay = MS_BEFORE_AUTOMATIC_MOVE) {
    clearTimeout(this.#timer);
    if (!this.scene?.isAutomatic || document.hidden) return;
    this.#timer = setTimeout(() => this.isPaused || this.order("advance"), delay);
  }

  /** @param {number | null} seat @param {object} [json] */
  async #fetch(seat, json) {
    const answer = await ask(`${this.#address}${seat === null ? "" : `?seat=${seat}`}`, { json });
    this.#accept(await answer.json());
  }

  /** @param {() => Promise<void> | void} task */
  #inTurn(task) {
    this.#queue = this.#queue.then(task).catch(reportError);
    return this.#queue;
  }

  #listen() {
    this.#stream?.close();
    if (document.hidden) return;
    const stream = new EventSource(`${this.#address}/events`);
    this.#stream = stream;
    stream.onopen = () => {
      this.#listeners.onOnline(true);
      this.resume();
    };
    stream.onerror = () => {
      this.#listeners.onOnline(false);
      // It tries again by itself, unless it was refused. Then a plain request brings the reason.
      if (stream.readyState !== EventSource.CLOSED) return;
      ask(this.#address).catch(({ message }) => this.#listeners.onRefusal(message));
      setTimeout(() => this.#listen(), MS_BEFORE_RETRY);
    };
    stream.onmessage = ({ data }) =>
      this.#inTurn(() => {
        const [scene, known] = [/** @type {Scene} */ (JSON.parse(data)), this.scene];
        const hasGuest = known && scene.invitations.length < known.invitations.length;
        if (!known || scene.step > known.step || (scene.step === known.step && hasGuest)) {
          this.#accept(scene);
        }
      });
  }

  /** @param {Scene} scene */
  #accept(scene) {
    this.scene = scene;
    this.#listeners.onScene(scene);
    this.resume();
  }
}
