// The address holds the choices, and is also the query of every request.

/** @import { Asking } from "./app.js" */
/** @import { Values } from "./forms.js" */
/** @import { Upload } from "./uploads.js" */
import { mount } from "../../page/scripts/mount.js";
import { today } from "../../page/scripts/words.js";
import { ask, attempt, byId, html, LANG, saveFile, say } from "./app.js";
import { Drafts } from "./drafts.js";
import {
  checkFiles,
  filesNamedIn,
  fill,
  followLanguage,
  listen,
  newSeed,
  reveal,
  SEEDS,
  useFiles,
  valuesOf,
} from "./forms.js";
import { follow, showPages } from "./preview.js";
import { showShapes } from "./theme/shapes.js";
import { attach } from "./uploads.js";

/**
 * @typedef {object} Parts
 * @property {string} query The choices.
 * @property {Upload[]} files Every font that it has had, since a bookmark may name any of them.
 * @property {string} [picture] Its first page.
 */

const WEEK = "mon,tue,wed,thu,fri,sat,sun";
const CLASS = { name_date: "1" };
const SLOT = { what: "series", width_mm: "80", answers: "previous", start_date: today() };
/** @type {Record<string, Values>} */
const PRESETS = {
  young: {
    ...CLASS,
    order: "3",
    level: "easy",
    count: "2",
    per_page: "1",
    pips: "1",
    simple_rules: "1",
    example: "1",
    no_level: "1",
  },
  junior: { ...CLASS, order: "4", level: "easy", count: "4", example: "1" },
  mixed: {
    ...CLASS,
    order: "5",
    level: "easy,medium,hard",
    count: "3",
    per_page: "1",
    no_level: "1",
    answers: "separate",
  },
  large: { level: "easy", count: "2", per_page: "1", large_print: "1" },
  newspaper: { ...SLOT, height_mm: "120", count: "6", days: "mon,tue,wed,thu,fri,sat" },
};
/** What no preset changes. */
const PERSONAL = ["title", "lang", "paper", "seed", "font"];
const MS_PER_DAY = 86_400_000;
/** So many days count as one number, so that a change of both does not cancel out. */
const DAYS_APART = 100_003;
const LETTER_REGIONS = /-(US|CA|MX|PH)$/;

const form = byId("form");
const seed = /** @type {HTMLInputElement} */ (form.querySelector("[name=seed]"));
const presets = [...byId("presets").querySelectorAll("button")];
/** @type {ReturnType<typeof mount> | undefined} */
let board;

/** @type {Drafts<Parts>} */
const drafts = new Drafts("make", {
  fresh: (query, origin) => ({ query, files: origin?.files ?? [] }),
  describe,
  onFollow: (changed) => changed.includes("query") && showDraft(),
});

/** @param {Parts} parts */
function describe({ query, picture }) {
  const { title, what = "sheet", count = 1, seed } = valuesIn(query);
  const product = say(`choice.what_${what}`);
  const facts = [`${say("label.count")}: ${count}`, `${say("label.seed")}: ${seed}`];
  const detail = what === "kit" ? "" : facts.join(" · ");
  return { name: title ? `${title} (${product})` : product, detail, picture };
}

/**
 * A bare address, or a link with no seed, starts from a sheet that suits the visitor.
 * @param {string} query @returns {Values}
 */
function valuesIn(query) {
  /** @type {Values} */
  const values = {};
  for (const [flag, value] of new URLSearchParams(query)) {
    const name = flag.replaceAll("-", "_");
    const isUndone = name.startsWith("no_") && !form.querySelector(`[name="${CSS.escape(name)}"]`);
    values[isUndone ? name.slice(3) : name] = isUndone ? "0" : value;
  }
  values.days &&= values.days.toLowerCase().replace(/(\w{3})\w*-(\w{3})\w*/g, daysFrom);
  const paper = LETTER_REGIONS.test(navigator.language) ? "letter" : "a4";
  const isWhole = values.seed || values.what === "kit";
  return {
    ...(isWhole ? {} : { count: "4", lang: LANG, paper }),
    ...values,
    seed: values.seed || newSeed(),
    kind: values.figure ? "figures" : "grids",
  };
}

/** A span such as mon-sat, as a list. @param {string} _ @param {string} first @param {string} last */
function daysFrom(_, first, last) {
  return `${WEEK},${WEEK}`.match(`${first}.*?${last}`)?.[0] ?? "";
}

/** @param {Values} chosen */
function queryOf({ kind, ...values }) {
  if (values.what !== "kit") values.seed ??= "0";
  if (kind === "figures") values.figure ??= "classic";
  const flags = Object.entries(values).map(([name, value]) => [name.replaceAll("_", "-"), value]);
  return `${new URLSearchParams(flags)}`.replaceAll("%2C", ",");
}

/** @param {string} path @param {Asking} asking */
function send(path, asking) {
  checkFiles(form);
  const { font, ...values } = valuesOf(form);
  const body = new FormData();
  attach(body, "font", filesNamedIn({ font }));
  return ask(`/_/make/${path}?${queryOf(values)}`, { ...asking, body: font ? body : "" });
}

async function open() {
  if (await drafts.open()) showDraft();
}

function showDraft() {
  byId("studio").hidden = false;
  useFiles(drafts.parts.files);
  fill(form, valuesIn(drafts.parts.query));
  drafts.note({ query: queryOf(valuesOf(form)) });
  preview();
}

/** After a change by the visitor. Back undoes a large step. */
function update({ isLargeStep = false, preset = "", changed = "" } = {}) {
  reveal(form);
  moveSeed(placeOf(valuesOf(form)) - placeOf(valuesIn(drafts.parts.query)));
  if (isLargeStep) history.pushState(null, "", location.search);
  const files = [...new Set([...drafts.parts.files, ...filesNamedIn(valuesOf(form))])];
  drafts.save({ query: queryOf(valuesOf(form)), files });
  preview(preset, changed);
}

function preview(preset = "", changed = "") {
  showShapes();
  byId("other").hidden = valuesOf(form).what === "kit";
  for (const each of presets) each.ariaPressed = `${each.value === preset}`;
  follow((asking) => send("preview", asking), show, changed);
}

/** @param {{pages: string[], board?: any, command: string}} preview */
function show(preview) {
  const sources = preview.pages.map((svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`);
  showPages(byId("pages"), sources, (index) => say("app.page", { number: index + 1 }));
  drafts.note({ picture: sources[0] });
  byId("pages").classList.toggle("cropped", valuesOf(form).what === "series");
  const words = preview.command.split(" ").flatMap((word) => [" ", html("span", {}, word)]);
  byId("command").replaceChildren(...words.slice(1)); // so that no line ends within a flag
  byId("board").hidden = !preview.board;
  board?.unmount();
  board = preview.board && mount(byId("board"), preview.board);
}

for (const each of presets) {
  each.onclick = () => {
    const now = valuesOf(form, { withHidden: true });
    fill(form, {
      ...Object.fromEntries(PERSONAL.map((name) => [name, now[name]])),
      ...PRESETS[each.value],
    });
    update({ isLargeStep: true, preset: each.value });
  };
}

// A series comes with a slot and a first day, and takes its dates away with it.
listen(form, (name) => {
  const wasSeries = valuesIn(drafts.parts.query).what === "series";
  const all = valuesOf(form, { withHidden: true });
  if (name === "what" && all.what === "series") fill(form, { ...SLOT, ...all });
  else if (name === "what" && wasSeries) fill(form, { ...all, start_date: "", answers: undefined });
  update({ changed: name });
});

/** Where in its series a batch begins, as one number. @param {Values} values */
function placeOf({ start_date, first_number }) {
  const day = Date.parse(start_date) / MS_PER_DAY || 0;
  const number = Number.parseInt(first_number, 10) || 0;
  return Math.round(day) + (number % SEEDS) * DAYS_APART;
}

/** Another week gets other puzzles, and going back to this one gives these again. @param {number} by */
function moveSeed(by) {
  if (!by) return;
  const moved = (Number(seed.value) + by) % SEEDS;
  if (Number.isInteger(moved)) seed.value = `${(moved + SEEDS) % SEEDS}`;
}

byId("other").onclick = () => {
  seed.value = newSeed();
  const preset = presets.find((each) => each.ariaPressed === "true")?.value;
  update({ isLargeStep: true, preset });
};

/** @param {Asking} asking */
async function download(asking) {
  drafts.save({}); // a sheet that was printed is worth keeping, also with nothing changed
  await saveFile(await send("download", asking));
}

byId("download").onclick = () => attempt(byId("saving"), download, byId("studio"));

addEventListener("popstate", open);
await open();
followLanguage(form, "make");
