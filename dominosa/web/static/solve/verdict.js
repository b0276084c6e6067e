// What the engine makes of a puzzle, and what can be done with it then.

/** @import { Correction } from "./corrections.js" */
/** @import { Change, Suspects } from "./grid.js" */
import { ask, attempt, button, byId, html, LANG, say, set } from "../app.js";
import { Corrections } from "./corrections.js";

/**
 * @typedef {object} Judgement
 * @property {"unique" | "multiple" | "none" | "unknown"} verdict
 * @property {{src: string, alt: string}} [answer]
 * @property {string} [level]
 * @property {string} [count]
 * @property {boolean} [isExact]
 * @property {string[]} [problems]
 * @property {Correction[]} [corrections]
 * @property {boolean} [hasAllCorrections] False if the time ran out.
 */

const TONES = { unique: "good", multiple: "hint", none: "bad", unknown: "plain" };

export class Verdict {
  /** @type {string | null} */ #asked = null;

  /**
   * @param {(suspects: Suspects) => void} onSuspect To mark the cells that may be wrong.
   * @param {(changes: Change[]) => void} onAccept
   */
  constructor(onSuspect, onAccept) {
    this.corrections = new Corrections(onSuspect, onAccept);
    byId("reveal").onclick = () => this.#reveal(Boolean(byId("answer").hidden));
  }

  /** There is no puzzle yet. @param {string} tone @param {string} sentence */
  wait(tone, sentence) {
    this.#reset(null);
    attempt(byId("judge-status"), async () => {});
    this.#tell(tone, html("p", {}, sentence));
  }

  /** Whether it is news. @param {string} body The puzzle, as text or JSON. */
  async judge(body) {
    if (body === this.#asked) return false;
    this.#reset(body);
    this.#tell("plain", html("p", {}, say("solve.checking")));
    /** @type {Judgement | undefined} */
    const found = await attempt(byId("judge-status"), async (asking) =>
      (await ask("/_/solve/judge", { ...asking, body })).json(),
    );
    if (body !== this.#asked) return false;
    if (found) this.#show(found);
    else this.#tell("plain", this.#retry(body));
    return true;
  }

  /** @param {string} body */
  #retry(body) {
    const again = () => {
      this.#asked = null;
      this.judge(body);
    };
    return button({ class: "button outlined" }, again, say("solve.check_again"));
  }

  /** @param {string | null} body */
  #reset(body) {
    this.#asked = body;
    this.corrections.show([]);
    this.#reveal(false);
    byId("actions").hidden = true;
    // Play stays while a change is checked, or the pad above it would jump at every tap.
    if (!body) byId("play").hidden = true;
  }

  /** @param {Judgement} found */
  #show({ verdict, answer, level, count, isExact, problems = [], corrections, hasAllCorrections }) {
    const key = count ? (isExact ? "solve.counted" : "solve.at_least") : `solve.${verdict}`;
    const heading = say(key, { number: BigInt(count ?? 0).toLocaleString(LANG) });
    const lines = [
      ...(level ? [say("solve.level", { level: say(`level.${level}`) })] : []),
      ...problems,
      ...(corrections?.length === 0 ? [say("solve.no_correction")] : []),
      ...(corrections?.length && !hasAllCorrections ? [say("solve.more_corrections")] : []),
    ];
    this.#tell(
      TONES[verdict],
      html("h2", {}, heading),
      ...lines.map((line) => html("p", {}, line)),
    );
    byId("play").hidden = verdict === "none";
    byId("actions").hidden = verdict === "none";
    byId("reveal").hidden = !answer;
    if (answer) set(byId("answer"), { ...answer, alt: `${say("solve.answer")}: ${answer.alt}` });
    this.corrections.show(corrections ?? []);
  }

  /** @param {string} tone @param {Element[]} parts */
  #tell(tone, ...parts) {
    set(byId("verdict"), { "data-tone": tone }).replaceChildren(...parts);
  }

  /** @param {boolean} isShown */
  #reveal(isShown) {
    byId("answer").hidden = !isShown;
    byId("reveal").ariaExpanded = `${isShown}`;
    if (isShown) byId("answer").scrollIntoView({ block: "nearest" });
  }
}
