// No control acts in the moment after it appears or moves. So the second half of a double tap, or a
// tap that was aimed at something else, cannot press what has just arrived under the finger.
//
// Every screen loads this, and need do nothing more. A control is known by its words and its place,
// so one that is drawn again as it was stays ready.

const MS_TO_SETTLE = 400;
const PIXELS_OF_DRIFT = 10;
const CONTROLS = `a[href], button, select, summary, label, [role="button"], [role="grid"],
  input:is([type="checkbox"], [type="radio"], [type="range"], [type="file"], [type="color"])`;
const PRESSING_KEYS = ["Enter", " "];

/**
 * @typedef {object} Sighting
 * @property {Element} control
 * @property {DOMRect} box Where it came to rest.
 * @property {Animation} held
 */

/** The controls on show at the last look, by their names. @type {Map<string, Sighting[]>} */
let seen = new Map();
/** What the visitor did last. @type {"pointing" | "pressing a key" | "steering"} */
let lastInput = "steering";
/** What a finger or the mouse is down on. It may be dragged. @type {Node | null} */
let touched = null;

/** An animation ends by itself, and changes nothing in the document. @param {Element} control */
function hold(control) {
  return control.animate({ pointerEvents: ["none", "none"] }, MS_TO_SETTLE);
}

/** @param {Element} control */
function isHeld(control) {
  return getComputedStyle(control).pointerEvents === "none";
}

/** @param {DOMRect} one @param {DOMRect} other */
function isNear(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y) <= PIXELS_OF_DRIFT;
}

/** @param {Element} control */
function nameOf(control) {
  return `${control.tagName} ${control.getAttribute("aria-label") ?? control.textContent}`;
}

/** Holds each control that was not at its place before, unless the visitor scrolled it there. */
function look({ isOwnScroll = false } = {}) {
  const before = seen;
  seen = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    if (!box.width || control.checkVisibility?.({ visibilityProperty: true }) === false) continue;
    const name = nameOf(control);
    const isCarried = isOwnScroll || control.contains(touched);
    const sighting = sighted(control, box, before.get(name) ?? [], isCarried);
    seen.set(name, [...(seen.get(name) ?? []), sighting]);
  }
}

/**
 * @param {Element} control @param {DOMRect} box @param {Sighting[]} namesakes At the last look.
 * @param {boolean} isCarried Whether the visitor is the one who moves it. @returns {Sighting}
 */
function sighted(control, box, namesakes, isCarried) {
  const itself = namesakes.find((earlier) => earlier.control === control);
  if (itself && isCarried) return { ...itself, box };
  if (itself && isNear(itself.box, box)) return itself;
  const replaced = namesakes.find((earlier) => isNear(earlier.box, box));
  if (itself || !replaced) return { control, box, held: hold(control) };
  /** @type {KeyframeEffect} */ (replaced.held.effect).target = control;
  return { ...replaced, control };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isPressing = PRESSING_KEYS.includes(event.key);
  lastInput = isPressing ? "pressing a key" : "steering";
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (isPressing && control && (event.repeat || isHeld(control))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** For a keyboard, a control arrives when the page hands it the focus. @param {FocusEvent} event */
function onFocus({ target }) {
  const isControl = target instanceof Element && target.matches(CONTROLS);
  if (isControl && lastInput === "pressing a key") hold(target);
}

/** @param {string[]} types @param {(event: Event) => void} listener */
function on(types, listener) {
  for (const type of types) addEventListener(type, listener, { capture: true, passive: true });
}

addEventListener("keydown", onKey, { capture: true });
addEventListener("focusin", onFocus, { capture: true });
on(["pointerdown"], ({ target }) => {
  lastInput = "pointing";
  touched = target instanceof Node ? target : null;
});
on(["pointerup", "pointercancel"], () => {
  touched = null;
});
on(["wheel", "touchmove"], () => {
  lastInput = "steering";
});
on(["scroll"], () => look({ isOwnScroll: lastInput === "steering" }));
on(["animationend"], () => look());
new ResizeObserver(() => look()).observe(document.body);
new MutationObserver(() => look()).observe(document.body, {
  attributes: true,
  characterData: true,
  childList: true,
  subtree: true,
});
look();
