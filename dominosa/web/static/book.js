// A recipe as a form.

/** @import { Asking } from "./app.js" */
/** @import { Values } from "./forms.js" */
/** @import { Upload } from "./uploads.js" */
import { ask, attempt, byId, dataOf, LANG, saveFile, say } from "./app.js";
import { Drafts } from "./drafts.js";
import {
  checkFiles,
  filesNamedIn,
  fill,
  followLanguage,
  listen,
  newSeed,
  reveal,
  useFiles,
  valuesOf,
} from "./forms.js";
import { clearPages, follow, showPages } from "./preview.js";
import { showShapes } from "./theme/shapes.js";
import { attach, uploadOf } from "./uploads.js";

/**
 * @typedef {{recipe: Values, sections: Values[]}} Form
 * @typedef {{form: Form, files: Upload[], picture?: string}} Parts The picture is of the cover.
 */

const MM_PER_INCH = 25.4;

const form = byId("form");
const tops = [byId("front"), byId("rest")];
const start = /** @type {HTMLInputElement} */ (byId("start"));
const opened = /** @type {HTMLInputElement} */ (byId("opened"));

const seed = /** @type {HTMLInputElement} */ (form.querySelector("[name=seed]"));
/** The number of the volume whose puzzles the saved sections keep. */
let savedVolume = 1;

const drafts = new Drafts("book", {
  fresh,
  describe,
  onFollow: (changed) => changed.includes("form") && showDraft(),
});

/** @returns {Parts} */
function fresh() {
  return {
    form: { recipe: { lang: LANG, seed: newSeed() }, sections: dataOf("usual") },
    files: [],
  };
}

/** @param {Parts} parts */
function describe({ form: { recipe, sections }, picture }) {
  const volume = recipe.volume && `${say("label.volume")} ${recipe.volume}`;
  const counts = `${say("binding.sections")}: ${sections.map(({ count }) => count ?? "…").join(" + ")}`;
  return {
    name: recipe.title?.trim() || say("drafts.untitled"),
    detail: [recipe.subtitle?.trim(), volume, counts].filter(Boolean).join(" · "),
    picture,
  };
}

function sections() {
  return /** @type {HTMLElement[]} */ ([...byId("sections").children]);
}

/** @returns {Form} */
function drafted(withHidden = false) {
  return {
    recipe: Object.assign({}, ...tops.map((top) => valuesOf(top))),
    sections: sections().map((section) => {
      const shown = valuesOf(section);
      // A saved section does not show how it was made, but its book must remember.
      return withHidden || shown.saved ? valuesOf(section, { withHidden: true }) : shown;
    }),
  };
}

async function open() {
  if (!(await drafts.open())) return;
  clearPages();
  start.value = "";
  showDraft();
}

function showDraft() {
  const { recipe, sections } = drafts.parts.form;
  byId("studio").hidden = false;
  useFiles(drafts.parts.files);
  for (const top of tops) fill(top, recipe);
  layOut(sections);
  savedVolume = Number(recipe.volume || 1);
  if (!seed.value) {
    seed.value = newSeed(); // or each download would have other puzzles
    drafts.note({ form: drafted(true) });
  }
  preview();
}

/** @param {Values[]} tables */
function layOut(tables) {
  byId("sections").replaceChildren(...tables.map(sectionFor));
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
  const tables = drafted(true).sections;
  if (how === "renew") {
    tables[index] = renewed(tables[index]);
    seed.value = newSeed();
  }
  const [table] = tables.splice(index, 1);
  const place = index + Number(how === "down") - Number(how === "up");
  if (how !== "remove") tables.splice(place, 0, table);
  layOut(tables);
  update();
  focusOn(Math.min(place, tables.length - 1));
}

/** A section with only the keys that made it. @param {Values} table @returns {Values} */
function renewed({ saved, numbers, checksum, ...others }) {
  return others;
}

/** Whether another volume's number has been typed over a book that keeps its puzzles. */
function isNextVolume() {
  const { recipe, sections } = drafted();
  const isOther = Number(recipe.volume) > 0 && Number(recipe.volume) !== savedVolume;
  return isOther && sections.some(({ saved }) => saved);
}

/** In a draft of its own, with this volume's puzzles kept out. */
function startNextVolume() {
  const { recipe, sections } = drafted(true);
  const saved = sections.flatMap((table) => table.saved ?? []);
  const exclude = [...new Set([...(recipe.exclude ?? []), ...saved])];
  // The ISBN is the one thing that no two books may share.
  const next = { ...recipe, exclude, seed: newSeed(), isbn: undefined };
  const { files } = drafts.parts;
  drafts.start({ form: { recipe: next, sections: sections.map(renewed) }, files });
  showDraft();
}

/** @param {number} index */
function focusOn(index) {
  sections()[index].querySelector("h3")?.focus();
}

/** @param {string} path @param {Asking} asking */
function send(path, asking) {
  checkFiles(form);
  const draft = drafted();
  const body = new FormData();
  body.append("draft", JSON.stringify(draft));
  attach(body, "files", filesNamedIn(draft.recipe, ...draft.sections));
  return ask(`/_/book/${path}`, { ...asking, body });
}

/** After a change by the visitor. @param {string} [changed] The name of its control. */
function update(changed) {
  for (const part of [...tops, ...sections()]) reveal(part);
  const whole = drafted(true);
  const files = filesNamedIn(whole.recipe, ...whole.sections);
  useFiles(files);
  drafts.save({ form: whole, files });
  preview(changed);
}

/** @param {string} [changed] */
function preview(changed) {
  showShapes();
  follow((asking) => send(`preview?start=${firstShown()}`, asking), show, changed);
}

function firstShown() {
  return Math.max(0, Math.floor(Number(start.value)));
}

/** @param {{cover: string, pages: string[], length: number, spine: number}} preview */
function show({ cover, pages, length, spine }) {
  const nameOf = (/** @type {number} */ index) =>
    firstShown()
      ? say("app.page", { number: Math.min(firstShown(), length) + index })
      : say("binding.part", { number: index + 1 });
  showPages(byId("cover"), firstShown() ? [] : [cover], () => say("binding.cover"));
  showPages(byId("pages"), pages, nameOf);
  drafts.note({ picture: cover });
  start.max = `${length}`;
  byId("facts").textContent = say("binding.facts", {
    count: length,
    mm: (spine * MM_PER_INCH).toLocaleString(LANG, { maximumFractionDigits: 1 }),
    inches: spine.toLocaleString(LANG, { maximumFractionDigits: 3 }),
  });
}

/** @param {Asking} asking */
async function openChosen(asking) {
  const chosen = [...(opened.files ?? [])];
  opened.value = "";
  const body = new FormData();
  attach(body, "files", await Promise.all(chosen.map((file) => uploadOf(file))));
  const answer = await ask("/_/book/open", { ...asking, body });
  const { recipe, sections, files } = await answer.json();
  const uploads = Object.entries(files).map(([name, base64]) => {
    const { buffer } = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return { name, bytes: buffer };
  });
  drafts.start({ form: { recipe, sections }, files: uploads });
  clearPages();
  start.value = "";
  showDraft();
}

/** @param {Asking} asking */
async function download(asking) {
  drafts.save({}); // a book that was made is worth keeping, also with nothing changed
  await saveFile(await send("download", asking));
}

listen(form, (name) => (name === "volume" && isNextVolume() ? startNextVolume() : update(name)));
start.oninput = () => preview();
opened.onchange = () => attempt(byId("opening"), openChosen);
byId("open").onclick = () => opened.click();
byId("add").onclick = () => {
  layOut([...drafted(true).sections, {}]);
  update();
  focusOn(sections().length - 1);
};
byId("download").onclick = () => attempt(byId("saving"), download, byId("studio"));

addEventListener("popstate", open);
await open();
followLanguage(form, "book");
