// A recipe as a form.

/** @import { Asking } from "./app.js" */
/** @import { Values } from "./forms.js" */
/** @import { Upload } from "./uploads.js" */
import { ask, attempt, byId, dataOf, LANG, Refusal, saveFile, say } from "./app.js";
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
import { attach, freeName, uploadOf } from "./uploads.js";

/**
 * @typedef {{recipe: Values, sections: Values[]}} Form
 * @typedef {object} Parts
 * @property {Form} form
 * @property {Upload[]} files
 * @property {string} [picture] Its cover.
 * @property {Printed} [printed] What it was when it was last opened or downloaded.
 */

/**
 * @typedef {object} Printed
 * @property {string} [volume] Its number.
 * @property {Upload[]} puzzles The files that hold them.
 */

const MM_PER_INCH = 25.4;

const form = byId("form");
const tops = [byId("front"), byId("rest")];
const start = /** @type {HTMLInputElement} */ (byId("start"));
const opened = /** @type {HTMLInputElement} */ (byId("opened"));

const seed = /** @type {HTMLInputElement} */ (form.querySelector("[name=seed]"));
/** The number of the volume before, as long as only its own number has been typed into the next. */
let volumeBefore = 0;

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
  volumeBefore = 0;
  byId("studio").hidden = false;
  useFiles(drafts.parts.files);
  for (const top of tops) fill(top, recipe);
  layOut(sections);
  if (!drafts.parts.printed) drafts.note({ printed: printedOf(drafts.parts) });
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

/** Nothing, if no section keeps its puzzles. @param {Parts} book @returns {Printed | undefined} */
function printedOf({ form: { recipe, sections }, files }) {
  const puzzles = files.filter(({ name }) => sections.some(({ saved }) => saved === name));
  return puzzles.length ? { volume: recipe.volume, puzzles } : undefined;
}

/** Another number over a book that has been printed means its next volume. Its own undoes that. */
function changeVolume() {
  const { printed } = drafts.parts;
  const typed = Number(drafted().recipe.volume);
  if (!(typed > 0)) update("volume");
  else if (printed && typed !== numberOf(printed)) startNextVolume(printed);
  else if (!printed && typed === volumeBefore) history.back();
  else update("volume");
}

/** @param {Printed} printed */
function numberOf({ volume }) {
  return Number(volume ?? 1);
}

/** In a draft of its own, with the printed puzzles kept out. @param {Printed} printed */
function startNextVolume(printed) {
  const { volume, puzzles } = printed;
  const whole = drafted(true);
  // The old number may have been rubbed out to make room for the new.
  drafts.save({ form: { ...whole, recipe: { ...whole.recipe, volume } } });

  const sections = whole.sections.map(renewed);
  const files = filesNamedIn(whole.recipe, ...sections);
  const exclude = [...(whole.recipe.exclude ?? [])];
  for (const upload of puzzles) {
    const name = freeName(upload.name, files);
    files.push({ ...upload, name });
    exclude.push(name);
  }
  // The ISBN is the one thing that no two books may share.
  const recipe = { ...whole.recipe, exclude, seed: newSeed(), isbn: undefined };
  drafts.start({ form: { recipe, sections }, files });
  showDraft();
  volumeBefore = numberOf(printed);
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
  if (changed !== "volume") volumeBefore = 0;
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

/** The book in a ZIP or loose files. @param {Upload[]} sent @param {Asking} asking @returns {Promise<Parts>} */
async function bookIn(sent, asking) {
  const body = new FormData();
  attach(body, "files", sent);
  const answer = await ask("/_/book/open", { ...asking, body });
  const { recipe, sections, files } = await answer.json();
  const uploads = Object.entries(files).map(([name, base64]) => {
    const { buffer } = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return { name, bytes: buffer };
  });
  return { form: { recipe, sections }, files: uploads };
}

/** @param {Asking} asking */
async function openChosen(asking) {
  const chosen = [...(opened.files ?? [])];
  opened.value = "";
  const uploads = await Promise.all(chosen.map((file) => uploadOf(file)));
  drafts.start(await bookIn(uploads, asking));
  clearPages();
  start.value = "";
  showDraft();
}

/** @param {Asking} asking */
async function download(asking) {
  drafts.save({}); // a book that was made is worth keeping, also with nothing changed
  const { id } = drafts;
  const answer = await send("download", asking);
  const zip = { name: "book.zip", bytes: await answer.clone().arrayBuffer() };
  try {
    const printed = printedOf(await bookIn([zip], asking));
    if (drafts.id === id) drafts.note({ printed });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error; // a book too large to send back is still saved
  }
  await saveFile(answer);
}

listen(form, (name) => (name === "volume" ? changeVolume() : update(name)));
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
if (!drafts.parts.printed) followLanguage(form, "book"); // a book that exists keeps its own
