// Photos, files and pasted text, on their way to the reader.

/** @import { Asking } from "../app.js" */
/** @import { Upload } from "../uploads.js" */
/** @import { Found } from "./transcript.js" */
import { ask, attempt, byId, clearErrors, html, Refusal, say } from "../app.js";
import { uploadOf } from "../uploads.js";
import { drafts } from "./draft.js";

const form = /** @type {HTMLFormElement} */ (byId("source"));
const STATED = ["tiles", "size", "encoding"];
const FIELDS = ["text", ...STATED];

/** As the draft has it. */
export function showSource() {
  const { source, files } = drafts.parts;
  const values = new Map(source?.values);
  for (const name of FIELDS) form[name].value = values.get(name) ?? "";
  unfold(Boolean(source?.isOpen));
  offerAgain(files[0]);
  clearErrors(form);
  byId("read-status").querySelector("p")?.remove();
}

/** @param {string} text */
export function showText(text) {
  form.text.value = text;
  unfold(true);
  keep([]);
}

/** @param {Upload} [upload] */
function offerAgain(upload) {
  byId("again").hidden = !upload;
  byId("again").textContent = say("solve.again", { name: upload?.name ?? "" });
}

/** @param {boolean} isOpen */
function unfold(isOpen) {
  byId("pasting").hidden = !isOpen;
  byId("paste").ariaExpanded = `${isOpen}`;
}

function sourceShown() {
  /** @type {[string, string][]} */
  const values = FIELDS.map((name) => [name, form[name].value]);
  return { values, isOpen: !byId("pasting").hidden };
}

/** What is not read yet is part of the open draft. @param {Upload[]} files */
function keep(files = drafts.parts.files) {
  drafts.save({ source: sourceShown(), files });
  offerAgain(files[0]);
}

/**
 * @param {File | Upload | string} given @param {Asking} asking
 * @returns {Promise<{found: Found[], isCut: boolean, origin?: string}>}
 */
async function send(given, asking) {
  const source = given instanceof File ? await uploadOf(given, given.name) : given;
  const isText = typeof source === "string";
  keep(isText ? [] : [source]);
  const query = new URLSearchParams(STATED.map((name) => [name, form[name].value.trim()]));
  const body = isText ? source : source.bytes;
  try {
    const answer = await ask(`/_/solve/read?${query}`, { ...asking, body });
    /** @type {{drafts: Found[], isCut: boolean}} */
    const { drafts: found, isCut } = await answer.json();
    const [{ error, field }] = found;
    if (error && found.every((each) => each.error)) throw new Refusal(error, field);
    return { found, isCut, origin: isText ? undefined : source.name };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (isText) error.field ??= "text";
    if (error.field) unfold(true);
    drafts.note({ source: sourceShown() });
    throw error;
  }
}

/** @param {(found: Found[], origin?: string) => void} onRead With the name of the file. */
export function listenToSources(onRead) {
  /** @param {File | Upload | string} given */
  async function read(given) {
    const result = await attempt(byId("read-status"), (asking) => send(given, asking), form);
    if (!result) return;
    const { found, isCut, origin } = result;
    // Text that was read goes with its puzzles, and other text stays in its draft.
    // What else was said must not overrule the next file.
    const unread = form.text.value === given ? "" : form.text.value;
    drafts.note({ source: { values: [["text", unread]], isOpen: false }, files: [] });
    onRead(found, origin);
    if (typeof given === "string") form.text.value = given;
    drafts.note({ source: sourceShown() });
    if (isCut) {
      const note = html("p", { "data-tone": "plain" }, say("solve.cut", { count: found.length }));
      byId("read-status").append(note);
      note.scrollIntoView({ block: "nearest" });
    }
  }

  for (const name of ["camera", "file"]) {
    byId(`take-${name}`).onclick = () => form[name].click();
    form[name].onchange = () => {
      if (form[name].files.length) read(form[name].files[0]);
      form[name].value = ""; // or the same file could not be chosen twice
    };
  }
  byId("paste").onclick = () => {
    unfold(Boolean(byId("pasting").hidden));
    drafts.note({ source: sourceShown() });
    form.text.focus();
  };
  byId("again").onclick = () => read(drafts.parts.files[0]);
  for (const name of FIELDS) {
    form[name].oninput = () => {
      clearErrors(form);
      keep(name === "text" ? [] : undefined);
    };
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    read(drafts.parts.files[0] ?? form.text.value);
  };
  listenToPastesAndDrops(read);
}

/** @param {(given: File | string) => void} read */
function listenToPastesAndDrops(read) {
  /** @param {Event} event @param {DataTransfer | null} given */
  function take(event, given) {
    const file = given?.files[0];
    const text = given?.getData("text/plain") ?? "";
    const isInField = event.target instanceof Element && event.target.matches("input, textarea");
    // A spreadsheet's cells come both as text and as a picture, and the text is the surer.
    const isText = /\d\s+\d/.test(text) || (text && !file);
    if (byId("editing").hidden || (isText ? isInField : !file)) return;
    event.preventDefault();
    if (isText) showText(text);
    read(isText || !file ? text : file);
  }
  const hover = (/** @type {boolean} */ isOn) => document.body.classList.toggle("dropping", isOn);
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
  document.addEventListener("dragover", (event) => {
    if (hover(!byId("editing").hidden)) event.preventDefault();
  });
  document.addEventListener("dragleave", () => hover(false));
  document.addEventListener("drop", (event) => {
    hover(false);
    take(event, event.dataTransfer);
  });
}
