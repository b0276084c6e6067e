// Making elements. Text always goes in as text.

/** @typedef {Record<string, string | number | boolean>} Attributes */

let lastId = 0;

/** No other element of the document has it, however many boards there are. */
export function newId() {
  return `dominosa-${++lastId}`;
}

/**
 * A name such as --row is a property of the style: a security policy may forbid that attribute.
 * @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/** @param {Attributes} attributes @param {() => void} onclick @param {(Node | string)[]} children */
export function button(attributes, onclick, ...children) {
  return Object.assign(html("button", { type: "button", ...attributes }, ...children), { onclick });
}

/** The names whose values hold, as a class attribute. @param {Record<string, unknown>} names */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}
