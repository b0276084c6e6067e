// The address holds the choices, and is also the query of every request.

/** @import { Values } from "./forms.js" */
import { mount } from "../../page/scripts/mount.js";
import { today } from "../../page/scripts/words.js";
import { ask, attempt, byId, html, LANG, saveFile, say } from "./app.js";
import {
  filesNamedIn,
  fill,
  keepFiles,
  listen,
  newSeed,
  restoreFiles,
  reveal,
  valuesOf,
} from "./forms.js";
import { follow, showPages } from "./preview.js";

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
const LETTER_REGIONS = /-(US|CA|MX|PH)$/;

const form = byId("form");
const seed = /** @type {HTMLInputElement} */ (form.querySelector("[name=seed]"));
const presets = [...byId("presets").querySelectorAll("button")];
/** @type {ReturnType<typeof mount> | undefined} */
let board;

/** A bare address, or a link with no seed, starts from a sheet that suits the visitor. */
function addressed() {
  /** @type {Values} */
  const values = {};
  for (const [flag, value] of new URLSearchParams(location.search)) {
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
    font: history.state?.font,
  };
}

/** A span such as mon-sat, as a list. @param {string} _ @param {string} first @param {string} last */
function daysFrom(_, first, last) {
  return `${WEEK},${WEEK}`.match(`${first}.*?${last}`)?.[0] ?? "";
}

function query() {
  const { kind, font, ...values } = valuesOf(form);
  if (values.what !== "kit") values.seed ??= "0";
  if (kind === "figures") values.figure ??= "classic";
  const flags = Object.entries(values).map(([name, value]) => [name.replaceAll("_", "-"), value]);
  return `${new URLSearchParams(flags)}`.replaceAll("%2C", ",");
}

/** @param {string} path @param {import("./app.js").Asking} asking */
function send(path, asking) {
  const [font] = filesNamedIn({ font: valuesOf(form).font });
  const body = new FormData();
  if (font) body.append("font", font);
  return ask(`/_/make/${path}?${query()}`, { ...asking, body: font ? body : "" });
}

/** @param {"pushState" | "replaceState"} step Back undoes the large steps. */
function update(step = "replaceState", { preset = "", changed = "" } = {}) {
  reveal(form);
  const { font } = valuesOf(form, { withHidden: true });
  history[step]({ font }, "", `?${query()}`);
  keepFiles("make", filesNamedIn({ font }));
  byId("other").hidden = valuesOf(form).what === "kit";
  for (const each of presets) each.ariaPressed = `${each.value === preset}`;
  follow((asking) => send("preview", asking), show, changed);
}

/** @param {{pages: string[], board?: any, command: string}} preview */
function show(preview) {
  const sources = preview.pages.map((svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`);
  showPages(byId("pages"), sources, (index) => say("app.page", { number: index + 1 }));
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
    update("pushState", { preset: each.value });
  };
}

// A series comes with a slot and a first day, and takes its dates away with it.
listen(form, (name) => {
  const wasSeries = new URLSearchParams(location.search).get("what") === "series";
  const all = valuesOf(form, { withHidden: true });
  if (name === "what" && all.what === "series") fill(form, { ...SLOT, ...all });
  else if (name === "what" && wasSeries) fill(form, { ...all, start_date: "", answers: undefined });
  update("replaceState", { changed: name });
});

byId("other").onclick = () => {
  seed.value = newSeed();
  update("pushState", { preset: presets.find((each) => each.ariaPressed === "true")?.value });
};

byId("download").onclick = () =>
  attempt(byId("saving"), async (asking) => saveFile(await send("download", asking)), form);

function open() {
  fill(form, addressed());
  update();
}

addEventListener("popstate", open);
await restoreFiles("make");
open();
