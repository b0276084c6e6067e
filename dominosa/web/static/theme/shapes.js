// The shapes as pictures to choose from, and a drawing of one's own. See `shapes` in fields.html.

/** @import { Marks } from "./outline.js" */
import { button, dataOf, html, say, svg } from "../app.js";
import { Canvas } from "./canvas.js";
import { CELL, HOLE, isOutline, marksOf, rectangle, textOf } from "./outline.js";

const USUAL_ORDER = 6;

/** @type {Record<string, Record<string, string>>} The outline of each name, by order. */
const NAMED = dataOf("shapes");

/** @type {WeakMap<Element, Picker>} */
const pickers = new WeakMap();
/** @type {Picker | undefined} The one canvas is with it. */
let drawing;
const canvas = new Canvas((marks) => drawing?.takeDrawing(marks));

/** Brings every picker in line with its form. Call it after any change. */
export function showShapes() {
  for (const field of document.querySelectorAll(".shapes")) {
    if (!pickers.has(field)) pickers.set(field, new Picker(/** @type {HTMLElement} */ (field)));
    pickers.get(field)?.show();
  }
}

class Picker {
  #field;
  #control;
  #order;
  /** @type {Map<string, HTMLElement>} By name, with "" for the rectangle. */ #buttons = new Map();
  #own = this.#button(say("theme.own"), () => this.#toggleCanvas());
  /** The shape that the canvas shows, which a change there replaces. */
  #drawn = "";
  /** The last outline of one's own, which a tap on another shape must not lose. */
  #lastOwn = "";

  /** @param {HTMLElement} field */
  constructor(field) {
    this.#field = field;
    this.#control = /** @type {HTMLTextAreaElement} */ (field.querySelector("textarea"));
    this.#order = /** @type {HTMLSelectElement} */ (
      field.closest("section, form")?.querySelector("select[name^=order]")
    );
    for (const name of ["", ...Object.keys(NAMED)]) {
      const label = say(name ? `shape_name.${name}` : "theme.rectangle");
      const choose = () => this.#choose(name);
      this.#buttons.set(name, this.#button(label, choose));
    }
    field.querySelector(".pictures")?.append(...this.#buttons.values(), this.#own);
  }

  show() {
    const chosen = this.#chosen;
    for (const [name, each] of this.#buttons) {
      each.ariaPressed = `${name ? chosen.includes(name) : !chosen.length}`;
      each.firstElementChild?.replaceWith(pictureOf(this.#marksOf(name)));
    }
    const own = chosen.find(isOutline);
    this.#lastOwn = own ?? this.#lastOwn;
    const picture = this.#lastOwn ? pictureOf(marksOf(this.#lastOwn)) : pencil();
    this.#own.firstElementChild?.replaceWith(picture);
    this.#own.classList.toggle("chosen", Boolean(own));
    this.#own.ariaExpanded = `${drawing === this}`;
    if (drawing === this) this.#showCanvas(own ?? (chosen.length === 1 ? chosen[0] : ""));
  }

  /** @param {Marks} marks */
  takeDrawing(marks) {
    const text = textOf(marks);
    const others = this.#chosen.filter((shape) => shape !== this.#drawn);
    this.#drawn = text;
    canvas.marks = marks;
    this.#set([...others, text]);
  }

  /** @param {string} shape */
  #showCanvas(shape) {
    // The canvas keeps its empty rows, so that nothing jumps under the finger.
    const isShown = shape === this.#drawn && isOutline(shape);
    this.#drawn = shape;
    canvas.show(isShown ? canvas.marks : this.#marksOf(shape), this.#statedOrder);
  }

  get #chosen() {
    return this.#control.value.split(",").filter((shape) => shape.trim());
  }

  /** The usual one is not sent, and then an outline's size decides. */
  get #statedOrder() {
    const [option] = this.#order.selectedOptions;
    return option?.value && !option.defaultSelected ? Number(option.value) : undefined;
  }

  /** @param {string} name */
  #nearestOrder(name) {
    const wanted = this.#statedOrder ?? USUAL_ORDER;
    const distance = (/** @type {string} */ order) => Math.abs(Number(order) - wanted);
    return Object.keys(NAMED[name]).sort((one, other) => distance(one) - distance(other))[0];
  }

  /** @param {string} shape */
  #marksOf(shape) {
    if (Object.hasOwn(NAMED, shape)) return marksOf(NAMED[shape][this.#nearestOrder(shape)]);
    return isOutline(shape) ? marksOf(shape) : rectangle(this.#statedOrder ?? USUAL_ORDER);
  }

  /** @param {string} name Or an outline. */
  #choose(name) {
    if (this.#statedOrder && Object.hasOwn(NAMED, name))
      this.#order.value = this.#nearestOrder(name);
    const chosen = this.#chosen;
    if (!name) this.#set([]);
    else if (!("several" in this.#field.dataset)) this.#set([name]);
    else if (chosen.includes(name)) this.#set(chosen.filter((other) => other !== name));
    else this.#set([...chosen, name]);
  }

  /** @param {string[]} shapes */
  #set(shapes) {
    this.#control.value = shapes.join(",");
    this.#control.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #toggleCanvas() {
    const isSetAside = this.#lastOwn && !this.#chosen.includes(this.#lastOwn);
    drawing = drawing === this && !isSetAside ? undefined : this;
    this.#drawn = "";
    if (drawing) this.#control.before(canvas.element);
    else canvas.element.remove();
    if (isSetAside) this.#choose(this.#lastOwn);
    showShapes();
  }

  /** @param {string} label @param {() => void} onPress */
  #button(label, onPress) {
    return button({ class: "button outlined" }, onPress, svg("svg"), html("span", {}, label));
  }
}

/** @param {Marks} marks */
function pictureOf(marks) {
  const squares = (/** @type {(mark: string) => boolean} */ isWanted) =>
    marks
      .flatMap((row, y) => row.map((mark, x) => (isWanted(mark) ? `M${x} ${y}h1v1h-1z` : "")))
      .join("");
  return svg(
    "svg",
    { viewBox: `0 0 ${marks[0].length} ${marks.length}`, "aria-hidden": true },
    svg("path", { d: squares((mark) => mark !== HOLE) }),
    svg("path", { class: "fixed", d: squares((mark) => mark !== HOLE && mark !== CELL) }),
  );
}

function pencil() {
  const path = svg("path", { d: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5" });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
