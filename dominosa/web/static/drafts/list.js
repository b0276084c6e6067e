// The dialog that lists a screen's drafts.

import { button, byId, html, LANG, say, set } from "../app.js";

/**
 * What a draft is recognised by.
 * @typedef {object} Card
 * @property {string} name
 * @property {string} [detail]
 * @property {string} [picture] The address of an image.
 *
 * @typedef {object} Row
 * @property {Card} card
 * @property {string} href
 * @property {number} time
 * @property {boolean} isOpen
 * @property {() => Promise<void>} remove
 */

const WHEN = new Intl.DateTimeFormat(LANG, { dateStyle: "medium", timeStyle: "short" });

/** @param {Row[]} rows @param {string} afresh The address of an empty draft. */
export function showList(rows, afresh) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("drafts-dialog"));
  byId("drafts-list").replaceChildren(...rows.map(itemFor));
  set(byId("drafts-afresh"), { href: afresh });
  dialog.onclick = ({ target }) => {
    if (/** @type {Element} */ (target).closest("a, #drafts-close")) dialog.close();
  };
  dialog.showModal();
}

/** @param {Row} row */
function itemFor({ card, href, time, isOpen, remove }) {
  const { name, detail = "", picture } = card;
  const image = picture ? html("img", { src: picture, alt: "" }) : html("i");
  const lines = [
    html("b", {}, name),
    html("span", {}, detail),
    html("time", {}, WHEN.format(time)),
  ];
  const link = html("a", { href, "aria-current": isOpen }, image, html("div", {}, ...lines));
  const removeIfSure = async () => {
    if (!confirm(say("drafts.sure", { name }))) return;
    await remove();
    item.remove();
    byId("drafts-close").focus();
  };
  const label = say("app.remove_file", { name });
  const cross = button({ class: "button", "aria-label": label, title: label }, removeIfSure, "×");
  const item = html("li", {}, link, cross);
  return item;
}
