// What the engine makes of a puzzle, and what can be done with it then.

/** @import { Change } from "./grid.js" */
import { ask, attempt, button, byId, html, LANG, say, set } from "../app.js";

/**
 * @typedef {object} Judgement
 * @property {"unique" | "multiple" | "none" | "unknown"} verdict
 * @property {{src: string, alt: string}} [answer]
 * @property {string} [level]
 * @property {string} [count]
 * @property {boolean} [isExact]
 * @property {string[]} [problems]
 * @property {{text: string, changes: Change[]}[]} [corrections]
 */

const TONES = { unique: "good", multiple: "hint", none: "bad", unknown: "plain" };

export class Verdict {
  /** @type {string | null} */ #asked = null;

  /**
   * @param {(changes: Change[]) => void} onSuspect To mark the cells that may be wrong.
   * @param {(changes: Change[]) => void} onAccept
   */
  constructor(onSuspect, onAccept) {
    this.onSuspect = onSuspect;
    this.onAccept = onAccept;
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
    this.onSuspect([]);
    this.#reveal(false);
    byId("actions").hidden = true;
    byId("corrections").replaceChildren();
  }

  /** @param {Judgement} found */
  #show({ verdict, answer, level, count, isExact, problems = [], corrections }) {
    const key = count ? (isExact ? "solve.counted" : "solve.at_least") : `solve.${verdict}`;
    const heading = say(key, { number: BigInt(count ?? 0).toLocaleString(LANG) });
    const lines = [
      ...(level ? [say("solve.level", { level: say(`level.${level}`) })] : []),
      ...problems,
      ...(corrections?.length === 0 ? [say("solve.no_correction")] : []),
    ];
    this.#tell(
      TONES[verdict],
      html("h2", {}, heading),
      ...lines.map((line) => html("p", {}, line)),
    );
    byId("actions").hidden = verdict === "none";
    byId("reveal").hidden = !answer;
    if (answer) set(byId("answer"), { ...answer, alt: `${say("solve.answer")}: ${answer.alt}` });

    const all = corrections?.flatMap(({ changes }) => changes) ?? [];
    this.onSuspect(all);
    for (const [index, { text, changes }] of (corrections ?? []).entries()) {
      const id = `correction-${index}`;
      const attributes = {
        class: `button ${index ? "outlined" : "primary"}`,
        "aria-describedby": id,
      };
      const accept = button(attributes, () => this.onAccept(changes), say("solve.accept"));
      const item = html("li", {}, html("span", { id }, text), accept);
      item.onmouseenter = accept.onfocus = () => this.onSuspect(changes);
      item.onmouseleave = accept.onblur = () => item.isConnected && this.onSuspect(all);
      byId("corrections").append(item);
    }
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
