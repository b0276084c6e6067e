// The controls for a grid's size and its tiles.

/** @import { Transcript } from "./transcript.js" */
import { byId, clearErrors, Refusal, say, showError } from "../app.js";
import { dueOf, HIGHEST, nameOf, rangeOf } from "./tiles.js";
import { resized } from "./transcript.js";

const form = /** @type {HTMLFormElement} */ (byId("settings"));
const usual = /** @type {HTMLSelectElement} */ (byId("usual"));
const titleField = /** @type {HTMLInputElement} */ (byId("title"));
const TILE = /^(\d\d?)[-:|](\d\d?)$/;

/** @param {Transcript} transcript */
export function showSettings({ grid, tiles, title }) {
  const [rows, columns, range] = [grid.length, grid[0].length, rangeOf(tiles)];
  const numbers = [...dueOf(tiles).keys()];
  const [lowest, highest] = [numbers[0], numbers.at(-1) ?? 0];
  const listed = range ? "" : tiles.replace(" partial", "");
  const values = { rows, columns, lowest, highest, copies: range?.copies ?? 1, listed };
  for (const [name, value] of Object.entries(values)) form[name].value = value;
  titleField.value = title;
  form.doubles.checked = range?.doubles ?? true;
  form.partial.checked = tiles.endsWith("partial");
  for (const name of ["lowest", "highest", "copies", "doubles"]) form[name].disabled = !range;
  clearErrors(form);

  const own = usual.options[0];
  usual.value = `${rows} ${columns} ${tiles}`;
  own.hidden = usual.selectedIndex > 0;
  own.text = say("solve.own_size", { rows, columns, lowest, highest });
  if (!own.hidden) usual.selectedIndex = 0;
}

/** @param {() => Transcript} current @param {(transcript: Transcript) => void} onChange */
export function listenToSettings(current, onChange) {
  usual.onchange = () => {
    const [rows, columns, tiles] = usual.value.split(" ");
    if (tiles) return onChange({ ...resized(current(), Number(rows), Number(columns)), tiles });
    showSettings(current());
    form.closest("details")?.setAttribute("open", "");
    form.rows.focus();
  };
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => clearErrors(form);
  form.onchange = ({ target }) => {
    clearErrors(form);
    try {
      const transcript = current();
      if (target === titleField) onChange({ ...transcript, title: titleField.value.trim() });
      else if (target !== form.rows && target !== form.columns)
        onChange({ ...transcript, tiles: chosenSet() });
      else onChange(resized(transcript, whole("rows"), whole("columns")));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showError(error, form);
    }
  };
}

function chosenSet() {
  const [doubles, partial] = [form.doubles.checked, form.partial.checked];
  /** @type {string[]} */
  const listed = form.listed.value.split(/[\s,;]+/).filter(Boolean);
  const stray = listed.find((word) => !TILE.test(word));
  if (stray) throw new Refusal(say("solve.no_tile", { word: stray }), "listed");
  const numbers = [...dueOf(listed.join(" ")).keys()];
  if (numbers.some((number) => number > HIGHEST)) {
    throw new Refusal(say("editor.too_large", { most: HIGHEST }), "listed");
  }
  if (listed.length) return [...listed, ...(partial ? ["partial"] : [])].join(" ");
  const lowest = whole("lowest");
  const highest = whole("highest", lowest + 1);
  return nameOf({ lowest, highest, copies: whole("copies"), doubles, partial });
}

/** @param {string} name */
function whole(name, least = Number(form[name].min)) {
  const { valueAsNumber: value, max: most } = form[name];
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Refusal(say("editor.out_of_range", { least, most }), name);
}
