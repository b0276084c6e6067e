// Photos, files and pasted text, on their way to the reader.

/** @import { Found } from "./draft.js" */
import { ask, attempt, byId, html, Refusal, say } from "../app.js";
import { keep, kept } from "../editor/keep.js";

const form = /** @type {HTMLFormElement} */ (byId("source"));
const STATED = ["tiles", "size", "encoding"];
const MOST_MEGABYTES = Number(form.dataset.megabytes);

/** @type {File | undefined} The last one that could not be read, to be tried with more said. */
let upload;

/** @param {File | undefined} file */
function hold(file) {
  upload = file;
  keep("solve:upload", file);
  byId("again").hidden = !file;
  byId("again").textContent = say("solve.again", { name: file?.name ?? "" });
}

function keepFields() {
  const values = ["text", ...STATED].map((name) => [name, form[name].value]);
  keep("solve:fields", { values, isOpen: !byId("pasting").hidden });
}

/** @param {string} text */
export function showText(text) {
  form.text.value = text;
  unfold(true);
}

/** @param {boolean} isOpen */
function unfold(isOpen) {
  byId("pasting").hidden = !isOpen;
  byId("paste").ariaExpanded = `${isOpen}`;
  keepFields();
}

/** @param {(found: Found[]) => void} onRead */
export async function listenToSources(onRead) {
  /** @param {File | string} body */
  const read = (body) => attempt(byId("read-status"), (asking) => send(body, asking), form);

  /** @param {File | string} body @param {import("../app.js").Asking} asking */
  async function send(body, asking) {
    const isFile = body instanceof File;
    if (isFile && body.size > MOST_MEGABYTES * 1e6) {
      throw new Refusal(say("app.too_large", { most: MOST_MEGABYTES }));
    }
    hold(isFile ? body : undefined);
    const query = new URLSearchParams(STATED.map((name) => [name, form[name].value.trim()]));
    try {
      /** @type {{drafts: Found[], isCut: boolean}} */
      const { drafts, isCut } = await (
        await ask(`/_/solve/read?${query}`, { ...asking, body })
      ).json();
      const [{ error, field }] = drafts;
      if (error && drafts.every((draft) => draft.error)) throw new Refusal(error, field);
      if (isCut) {
        const note = say("solve.cut", { count: drafts.length });
        byId("read-status").append(html("p", { "data-tone": "plain" }, note));
      }
      onRead(drafts);
    } catch (error) {
      if (error instanceof Refusal) error.field ??= isFile ? null : "text";
      if (error instanceof Refusal && error.field) unfold(true);
      throw error;
    }
    // What was said of this file must not overrule the next.
    for (const name of STATED) form[name].value = "";
    hold(undefined);
    unfold(false);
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
    form.text.focus();
  };
  byId("again").onclick = () => upload && read(upload);
  form.oninput = keepFields;
  form.text.oninput = () => hold(undefined);
  form.onsubmit = (event) => {
    event.preventDefault();
    read(upload ?? form.text.value);
  };

  /** @param {Event} event @param {DataTransfer | null} given */
  function take(event, given) {
    const [file, text] = [given?.files[0], given?.getData("text/plain") ?? ""];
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

  const [fields, file] = await Promise.all([kept("solve:fields"), kept("solve:upload")]);
  for (const [name, value] of fields?.values ?? []) form[`${name}`].value = value;
  unfold(Boolean(fields?.isOpen));
  hold(file);
}
