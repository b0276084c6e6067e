// Reading and filling the controls of templates/fields.html, and the files chosen in them.
//
// An element's `data-when` lists what must hold for it to show: `name` has a value, `!name` has
// none, and `name=a|b` has one of those. A name's ending such as @2 tells sections apart.

/** @import { Upload } from "./uploads.js" */
import { attempt, button, LANG, Refusal, say, set } from "./app.js";
import { freeName, plainName, uploadOf } from "./uploads.js";

/**
 * @typedef {Record<string, any>} Values Text, but for lists of files and what a recipe brought.
 * @typedef {HTMLInputElement & Pick<HTMLSelectElement, "options" | "selectedOptions" | "selectedIndex" | "add">} Control
 */

/** @type {Upload[]} A file control's value is the name of one of these. */
let uploads = [];

export const SEEDS = 1e9;

export function newSeed() {
  return `${Math.floor(Math.random() * SEEDS)}`;
}

/**
 * What is printed follows the app into another language, unless it had one of its own.
 * @param {HTMLElement} form @param {string} screen
 */
export function followLanguage(form, screen) {
  const key = `dominosa:${screen}-lang`;
  let before = LANG;
  try {
    before = localStorage.getItem(key) ?? LANG;
    localStorage.setItem(key, LANG);
  } catch {
    // The form works without.
  }
  const list = /** @type {HTMLSelectElement} */ (form.querySelector("[name=lang]"));
  if (before === LANG || list.value !== before) return;
  list.value = LANG;
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLElement} root @returns {[string, Control][]} */
function controlsIn(root) {
  const controls = /** @type {NodeListOf<Control>} */ (root.querySelectorAll("[name]"));
  return [...controls].map((control) => [control.name.split("@")[0], control]);
}

/** @param {HTMLInputElement} control */
function isSwitch(control) {
  return control.type === "checkbox" && !control.hasAttribute("value");
}

/** @param {HTMLInputElement} control @returns {any} */
function valueIn(control) {
  const { type, checked, value } = control;
  if (isSwitch(control)) return checked === control.defaultChecked ? "" : `${Number(checked)}`;
  if (type === "checkbox" || type === "radio") return checked ? value : "";
  if (type === "file") return control.multiple ? namesIn(control) : namesIn(control)[0];
  if (type === "hidden") return value && JSON.parse(value);
  return "blank" in control.dataset ? value : value.trim() && value;
}

/**
 * What is chosen, less what is as usual, unless `withUsual`, and what does not show.
 * @param {HTMLElement} root @returns {Values}
 */
export function valuesOf(root, { withUsual = false, withHidden = false } = {}) {
  /** @type {Values} */
  const values = {};
  for (const [name, control] of controlsIn(root)) {
    const value = valueIn(control);
    const isUsual =
      control.selectedOptions?.[0]?.defaultSelected ||
      (control.type === "radio" && control.defaultChecked);
    if (!value?.length || (isUsual && !withUsual)) continue;
    if (!withHidden && control.closest("[hidden]")) continue;
    const isOneMore = control.type === "checkbox" && name in values;
    values[name] = isOneMore ? `${values[name]},${value}` : value;
  }
  return values;
}

/** A control whose name is not among the values is as usual. @param {HTMLElement} root @param {Values} values */
export function fill(root, values) {
  for (const [name, control] of controlsIn(root)) {
    const value = values[name];
    const isGiven = value !== undefined;
    if (control.type === "file") showFiles(control, [value ?? []].flat());
    else if (control.type === "hidden") control.value = isGiven ? JSON.stringify(value) : "";
    else if (control.options) choose(control, typeof value === "boolean" ? Number(value) : value);
    else if (!["checkbox", "radio"].includes(control.type)) control.value = textFor(control, value);
    else if (!isGiven) control.checked = control.defaultChecked;
    else if (isSwitch(control)) control.checked = !["0", "false"].includes(`${value}`);
    else control.checked = value.split(",").includes(control.value);
  }
  reveal(root);
  // An address or a recipe may hold a choice that is not on offer. Only the list on show gets it.
  for (const [name, control] of controlsIn(root)) {
    if (!control.options || control.value || !values[name]) continue;
    if (!control.closest("[hidden]"))
      control.add(new Option(values[name], values[name], false, true));
  }
  for (const [, control] of controlsIn(root)) if (control.selectedIndex < 0) choose(control);
}

/**
 * Where no text would mean the usual one, a space means none.
 * @param {Control} control @param {unknown} value
 */
function textFor(control, value) {
  if (value === "" && "blank" in control.dataset) return " ";
  return control.type === "text" ? `${value ?? ""}`.replaceAll("\n", " ") : `${value ?? ""}`;
}

/** @param {Control} list @param {unknown} [value] */
function choose(list, value) {
  const usual = [...list.options].find((option) => option.defaultSelected) ?? list.options[0];
  list.value = `${value ?? usual.value}`;
}

/** Shows what applies. @param {HTMLElement} root */
export function reveal(root) {
  const parts = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-when]"));
  // The second round sees what the first has hidden.
  for (const withHidden of [true, false]) {
    const values = valuesOf(root, { withUsual: true, withHidden });
    const holds = (/** @type {string} */ term) => {
      const [name, wanted] = term.replace("!", "").split("=");
      return wanted
        ? wanted.split("|").includes(values[name])
        : name in values !== (term[0] === "!");
    };
    for (const part of parts) part.hidden = !(part.dataset.when?.match(/\S+/g) ?? []).every(holds);
  }
  for (const each of root.querySelectorAll(".field > .suggestions button")) {
    const { value, dataset } = /** @type {HTMLButtonElement} */ (each);
    const input = inputBeside(each);
    const isChosen = value === (input.value || input.placeholder);
    set(/** @type {HTMLElement} */ (each), {
      "aria-pressed": isChosen,
      "--colour": dataset.colour ?? "",
    });
  }
}

/** @param {Element} element */
function inputBeside(element) {
  return /** @type {HTMLInputElement} */ (element.closest(".field")?.querySelector("input[name]"));
}

/** @param {HTMLInputElement} control @returns {string[]} */
function namesIn(control) {
  return JSON.parse(control.dataset.names ?? "[]");
}

/** @param {HTMLInputElement} control @param {string[]} names */
function showFiles(control, names) {
  control.dataset.names = JSON.stringify(names);
  const remover = (/** @type {string} */ name) =>
    button(
      { class: "button outlined", "aria-label": say("app.remove_file", { name }) },
      () => {
        showFiles(
          control,
          names.filter((other) => other !== name),
        );
        control.focus();
        control.dispatchEvent(new Event("input", { bubbles: true }));
      },
      `${name}  ×`,
    );
  control.nextElementSibling?.replaceChildren(...names.map(remover));
}

/** Calls back after any change by the visitor. @param {HTMLElement} form @param {(name: string) => void} onChange */
export function listen(form, onChange) {
  form.onsubmit = (event) => event.preventDefault();
  form.addEventListener("input", async ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.files?.length) {
      const field = /** @type {HTMLElement} */ (control.closest(".field"));
      const status = /** @type {HTMLElement} */ (field.querySelector(".status"));
      if (!(await attempt(status, () => takeFiles(control)))) return;
    }
    if (control.type === "color") inputBeside(control).value = control.value;
    onChange(control.name);
  });
  form.addEventListener("click", ({ target }) => {
    const suggestion = /** @type {Element} */ (target).closest(".field > .suggestions button");
    if (!suggestion) return;
    const { ariaPressed, value } = /** @type {HTMLButtonElement} */ (suggestion);
    inputBeside(suggestion).value = ariaPressed === "true" ? "" : value;
    onChange(inputBeside(suggestion).name);
  });
}

/** @param {HTMLInputElement} control @returns {Promise<string[]>} The names that it now has. */
async function takeFiles(control) {
  const chosen = [...(control.files ?? [])];
  control.value = ""; // or the same file could not be chosen twice
  const names = control.multiple ? namesIn(control) : [];
  for (const file of chosen) {
    const upload = await uploadOf(file, freeName(plainName(file.name), uploads));
    uploads = [...uploads, upload];
    if (!names.includes(upload.name)) names.push(upload.name);
  }
  showFiles(control, names);
  return names;
}

/** Those of the draft that is shown. @param {Upload[]} files */
export function useFiles(files) {
  uploads = files;
}

/** The files that any of the values name. @param {Values[]} tables */
export function filesNamedIn(...tables) {
  const names = new Set(tables.flatMap((values) => Object.values(values).flat()));
  return uploads.filter((upload) => names.has(upload.name));
}

/** An address can name a file that only another browser has. @param {HTMLElement} form */
export function checkFiles(form) {
  for (const [, control] of controlsIn(form)) {
    if (control.type !== "file" || control.closest("[hidden]")) continue;
    const name = namesIn(control).find((each) => !uploads.some((upload) => upload.name === each));
    if (name) throw new Refusal(say("drafts.missing_file", { name }), control.name);
  }
}
