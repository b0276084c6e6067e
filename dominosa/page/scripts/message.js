// The card that speaks to the player, and the voice that only a screen reader hears.

/** @import { Step } from "./data.js" */
import { say } from "./data.js";
import { byId, html } from "./dom.js";

const NAMES = /(r\d+c\d+(?:-r\d+c\d+)?|\b\d+-\d+\b)/;

/** @param {string} text */
export function cellsNamedIn(text) {
  return text.match(/r\d+c\d+/g) ?? [];
}

/** @param {string} text */
export function tileNamedIn(text) {
  return text.match(/\b\d+-\d+\b/)?.[0] ?? null;
}

/** @param {"rest" | "hint" | "good" | "bad"} tone @param {string} text @param {Step[]} steps */
export function showMessage(tone, text, steps = []) {
  const [card, line] = [byId("card"), byId("message")];
  card.dataset.tone = tone;
  line.setAttribute("aria-live", tone === "rest" ? "off" : "polite");
  if (line.textContent !== text) line.replaceChildren(...withNames(text));
  byId("trial").replaceChildren(...(steps.length ? [unfolding(say("play.steps"), steps)] : []));
}

/** @param {string} text */
export function announce(text) {
  byId("voice").replaceChildren(html("p", {}, text));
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
 * @param {string} title @param {Step[]} steps
 */
function unfolding(title, steps) {
  const list = html("ol");
  const details = html("details", {}, html("summary", {}, title), list);
  const itemOf = (/** @type {Step} */ step) =>
    html(
      "li",
      {},
      ...withNames(step.text),
      ...(step.steps.length ? [unfolding(title, step.steps)] : []),
    );
  details.addEventListener("toggle", () => list.replaceChildren(...steps.map(itemOf)), {
    once: true,
  });
  return details;
}
