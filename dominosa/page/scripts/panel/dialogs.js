// The help, a question, and text to copy by hand.

/** @import { Screen } from "../screen.js" */
/** @import { Parts } from "./layout.js" */
import { button, html, set } from "../dom.js";
import { say } from "../words.js";

/**
 * @param {{dialog: HTMLDialogElement}} parts @param {string} title @param {Node[]} content
 * @param {HTMLElement[]} [choices] In place of the button that closes it.
 */
export function openDialog({ dialog }, title, content, choices) {
  const close = button({ class: "button primary" }, () => dialog.close(), say("play.close"));
  set(dialog, { "aria-label": title }).replaceChildren(
    html("h2", { tabindex: -1 }, title), // it takes the focus, so a long text opens at its top
    ...content,
    html("div", { class: "choices" }, ...(choices ?? [close])),
  );
  dialog.showModal();
}

/** @param {Parts} parts @param {() => void} restart */
export function askToRestart(parts, restart) {
  const close = () => parts.dialog.close();
  const agree = () => {
    close();
    restart();
  };
  const choices = [
    button({ class: "button outlined", name: "cancel" }, close, say("play.cancel")),
    button({ class: "button primary", name: "agree" }, agree, say("play.restart")),
  ];
  openDialog(parts, say("play.restart"), [html("p", {}, say("play.restart_warning"))], choices);
}

/**
 * A frame may be denied the clipboard, and then the text is shown to copy by hand.
 * @param {Parts} parts @param {string} text @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyText(parts, text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = html("textarea", { rows: 10, readonly: "", "aria-label": say("play.copy") }, text);
    openDialog(parts, say("play.copy"), [area]);
    area.select();
    return false;
  }
}

/** It tells of nothing that this puzzle lacks. @param {Screen} screen */
export function openManual(screen) {
  const { parts } = screen;
  const { data, isFigure } = screen.game.puzzle;
  const has = (/** @type {HTMLElement} */ part) => !part.closest("[hidden]");
  const { buttons } = parts;
  const paragraphs = [
    [data.rules],
    isFigure
      ? [screen.instructions("number"), say("play.how_modes")]
      : [screen.instructions("domino")],
    [say("play.how_walls")],
    [
      say(isFigure ? "play.how_crosses" : "play.how_highlights"),
      has(parts.checklist) ? say("play.how_lists") : "",
    ],
  ];
  /** @type {[boolean, string, ...string[]][]} Whether they are here, the keys, and what they do. */
  const keys = [
    [true, "← ↑ → ↓", "key_move"],
    [true, "Enter → / ⇧ →", "domino_tool"],
    [true, "W →", "wall_tool"],
    [true, "M", "key_mode"],
    [true, "0 … 9", isFigure ? "write" : "key_number"],
    [true, "⌫", "key_erase"],
    [true, "U R", "undo", "redo"],
    [has(buttons.hint), "C H", "check", "hint"],
    [has(buttons.next), "P N", "previous", "next"],
    [has(parts.zoom), "+ -", "zoom_in", "zoom_out"],
  ];
  const rows = keys
    .filter(([isHere]) => isHere)
    .flatMap(([, names, ...deeds]) => [
      html("dt", {}, ...names.split(" ").map(keycap)),
      html("dd", {}, deeds.map((deed) => say(`play.${deed}`)).join(", ")),
    ]);
  const list = html("details", {}, html("summary", {}, say("play.keys")), html("dl", {}, ...rows));
  list.open = matchMedia("(pointer: fine)").matches;
  const text = paragraphs.map((sentences) => html("p", {}, sentences.join(" ")));
  openDialog(parts, say("book.how_to_play"), [...text, list]);
}

/** @param {string} name */
function keycap(name) {
  return "/…".includes(name) ? name : html("kbd", {}, name);
}
