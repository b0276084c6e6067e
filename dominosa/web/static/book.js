// A recipe as a form. The draft stays in this browser.

/** @import { Values } from "./forms.js" */
import { ask, attempt, byId, dataOf, LANG, saveFile, say } from "./app.js";
import {
  filesNamedIn,
  fill,
  keepFiles,
  listen,
  replaceFiles,
  restoreFiles,
  reveal,
  valuesOf,
} from "./forms.js";
import { follow, showPages } from "./preview.js";

/** @typedef {{recipe: Values, sections: Values[]}} Draft */

const DRAFT = "dominosa:book";
const VERSION = 1;
const MM_PER_INCH = 25.4;

const form = byId("form");
const tops = [byId("front"), byId("rest")];
const start = /** @type {HTMLInputElement} */ (byId("start"));
const opened = /** @type {HTMLInputElement} */ (byId("opened"));

function sections() {
  return /** @type {HTMLElement[]} */ ([...byId("sections").children]);
}

/** @returns {Draft} */
function drafted(withHidden = false) {
  return {
    recipe: Object.assign({}, ...tops.map((top) => valuesOf(top))),
    sections: sections().map((section) => valuesOf(section, { withHidden })),
  };
}

/** @returns {Draft} */
function usual() {
  return { recipe: { lang: LANG }, sections: dataOf("usual") };
}

/** @returns {Draft} */
function stored() {
  try {
    const draft = JSON.parse(localStorage.getItem(DRAFT) ?? "{}");
    return draft.version === VERSION ? draft : usual();
  } catch {
    return usual();
  }
}

/** @param {Draft} draft */
function store(draft) {
  keepFiles("book", filesNamedIn(draft.recipe, ...draft.sections));
  try {
    localStorage.setItem(DRAFT, JSON.stringify({ ...draft, version: VERSION }));
  } catch {
    // The form works without.
  }
}

/** @param {Draft} draft */
function load(draft) {
  for (const top of tops) fill(top, draft.recipe);
  layOut(draft.sections);
}

/** @param {Values[]} tables */
function layOut(tables) {
  byId("sections").replaceChildren(...tables.map(sectionFor));
  update();
}

/** @param {Values} values @param {number} index @param {Values[]} all */
function sectionFor(values, index, all) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("section"));
  const section = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
  for (const name of ["id", "for", "name", "aria-describedby"]) {
    for (const each of section.querySelectorAll(`[${name}]`)) {
      each.setAttribute(name, `${each.getAttribute(name)}@${index + 1}`);
    }
  }
  section.querySelector("h3")?.append(say("binding.section", { number: index + 1 }));
  /** @type {Record<string, boolean>} */
  const isOff = { up: index === 0, down: index === all.length - 1, remove: all.length === 1 };
  for (const each of section.querySelectorAll("button")) {
    const { does } = each.dataset;
    if (does) Object.assign(each, { disabled: isOff[does], onclick: () => rearrange(does, index) });
  }
  fill(section, values);
  return section;
}

/** @param {string} how @param {number} index */
function rearrange(how, index) {
  if (how === "renew") {
    const ofSaved = sections()[index].querySelectorAll("input[type=hidden]");
    for (const input of ofSaved) input.remove();
  }
  const tables = drafted(true).sections;
  const [table] = tables.splice(index, 1);
  const place = index + Number(how === "down") - Number(how === "up");
  if (how !== "remove") tables.splice(place, 0, table);
  layOut(tables);
  focusOn(Math.min(place, tables.length - 1));
}

/** @param {number} index */
function focusOn(index) {
  sections()[index].querySelector("h3")?.focus();
}

/** @param {string} path @param {import("./app.js").Asking} asking */
function send(path, asking) {
  const draft = drafted();
  const body = new FormData();
  body.append("draft", JSON.stringify(draft));
  for (const file of filesNamedIn(draft.recipe, ...draft.sections)) body.append("files", file);
  return ask(`/_/book/${path}`, { ...asking, body });
}

/** @param {string} [changed] */
function update(changed) {
  for (const part of [...tops, ...sections()]) reveal(part);
  store(drafted(true));
  follow((asking) => send(`preview?start=${firstShown()}`, asking), show, changed);
}

function firstShown() {
  return Math.max(0, Math.floor(Number(start.value)));
}

/** @param {{cover: string, pages: string[], length: number, spine: number}} preview */
function show({ cover, pages, length, spine }) {
  const nameOf = (/** @type {number} */ index) =>
    firstShown()
      ? say("app.page", { number: firstShown() + index })
      : say("binding.part", { number: index + 1 });
  showPages(byId("cover"), firstShown() ? [] : [cover], () => say("binding.cover"));
  showPages(byId("pages"), pages, nameOf);
  start.max = `${length}`;
  byId("facts").textContent = say("binding.facts", {
    count: length,
    mm: (spine * MM_PER_INCH).toLocaleString(LANG, { maximumFractionDigits: 1 }),
    inches: spine.toLocaleString(LANG, { maximumFractionDigits: 3 }),
  });
}

/** @param {import("./app.js").Asking} asking */
async function openChosen(asking) {
  const body = new FormData();
  for (const file of opened.files ?? []) body.append("files", file);
  opened.value = "";
  const { files, ...draft } = await (await ask("/_/book/open", { ...asking, body })).json();
  const bytesOf = (/** @type {string} */ text) =>
    Uint8Array.from(atob(text), (one) => one.charCodeAt(0));
  replaceFiles(Object.entries(files).map(([name, text]) => new File([bytesOf(text)], name)));
  load(draft);
}

listen(form, update);
start.oninput = () => update();
opened.onchange = () => attempt(byId("opening"), openChosen);
byId("open").onclick = () => opened.click();
byId("afresh").onclick = () => confirm(say("binding.sure")) && load(usual());
byId("add").onclick = () => {
  layOut([...drafted(true).sections, {}]);
  focusOn(sections().length - 1);
};
byId("download").onclick = () =>
  attempt(byId("saving"), async (asking) => saveFile(await send("download", asking)), form);

await restoreFiles("book");
load(stored());
