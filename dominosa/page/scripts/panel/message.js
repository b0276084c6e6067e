// The card that speaks to the player, and the voice that only a screen reader hears.

import { html } from "../dom.js";
/** @import { Hint } from "../data.js" */
/** @import { Parts } from "./layout.js" */
import { say } from "../words.js";

const NAMES = /(r\d+c\d+(?:-r\d+c\d+)?|\b\d+-\d+\b)/;

/** @typedef {"rest" | "plain" | "hint" | "good" | "bad"} Tone */

/** @param {Parts} parts @param {Tone} tone @param {string} text @param {Hint[]} steps */
export function showMessage({ card, message, trial }, tone, text, steps = []) {
  card.dataset.tone = tone;
  message.setAttribute("aria-live", tone === "rest" ? "off" : "polite");
  if (message.textContent !== text) message.replaceChildren(...withNames(text));
  trial.replaceChildren(...(steps.length ? [unfolding(say("play.steps"), steps)] : []));
}

/** @param {Parts} parts @param {string} text */
export function announce({ voice }, text) {
  voice.replaceChildren(html("p", {}, text));
}

/** @param {string} text */
function withNames(text) {
  return text.split(NAMES).map((part, at) => {
    if (at % 2 === 0) return part;
    return html(
      "span",
      part.startsWith("r") ? { class: "place", "data-place": part } : { class: "named-tile" },
      part,
    );
  });
}

/**
 * Trials nest, and can be long, so each is written only when it is opened.
 * @param {string} title @param {Hint[]} steps
 */
function unfolding(title, steps) {
  const list = html("ol");
  const details = html("details", {}, html("summary", {}, title), list);
  const itemOf = (/** @type {Hint} */ step) =>
    html(
      "li",
      {},
      ...withNames(step.text),
      ...(step.steps?.length ? [unfolding(title, step.steps)] : []),
    );
  details.addEventListener("toggle", () => list.replaceChildren(...steps.map(itemOf)), {
    once: true,
  });
  return details;
}
