// A screen's drafts. Each has an id, which is in the address, and none ever replaces another.
//
//     const drafts = new Drafts("book", { fresh, describe, onFollow: show });
//     if (await drafts.open()) show();  // at the start, and after Back or Forward
//     drafts.parts.form;                // what the open one holds
//     drafts.save({ form });            // after the visitor has changed it
//     drafts.start({ form, files });    // for a file that was opened
//
// A draft is stored from its first change on, so looking at a screen leaves none behind.

/** @import { Card } from "./drafts/list.js" */
/** @import { Head, Parts } from "./drafts/store.js" */
import { byId, say } from "./app.js";
import { showList } from "./drafts/list.js";
import { erase, readHeads, readParts, write } from "./drafts/store.js";
import { takeOverVersion1 } from "./drafts/version-1.js";

/**
 * A part named `query` is also written in the address, so that a bookmark or a link works without
 * the draft. One named `files` is for uploads, and `describe` does not get it. `boardId` names the
 * record that a board keeps of its own, if that name does not hold the draft's id.
 *
 * @template P
 * @typedef {object} Screen
 * @property {(query: string, origin?: P) => P} fresh A new draft for what an address says.
 *   `origin` is the draft whose address that was, if it has changed since.
 * @property {(parts: P) => Card} describe For the list.
 * @property {(changed: string[]) => void} [onFollow] Another tab has changed these parts.
 */

/** In place of an id, it asks for an empty draft. */
const NEW = "new";

/** @template {Parts} P */
export class Drafts {
  id = newId();
  /** Change it only through `save` or `note`. */
  parts = /** @type {P} */ ({});
  /** @type {Screen<P>["onFollow"]} */ onFollow;
  /** @type {Head | null} Null until it is stored. */ #head = null;
  /** @type {string | null} The part of the address that this draft answers to. */ #search = null;
  #name;
  #screen;
  #otherTabs = new BroadcastChannel("dominosa-drafts");
  #takingOver;

  /** @param {string} name @param {Screen<P>} screen */
  constructor(name, screen) {
    this.#name = name;
    this.#screen = screen;
    this.onFollow = screen.onFollow;
    this.#takingOver = takeOverVersion1(name, newId()).catch(warnOfLoss);
    this.#otherTabs.onmessage = ({ data }) => data.id === this.id && this.#catchUp(data.changed);
    // A page that slept, in the background or behind Back, has heard nothing.
    document.addEventListener("visibilitychange", () => document.hidden || this.#catchUp());
    // Nor is anything heard from a window that was closed just as it saved.
    addEventListener("focus", () => this.#catchUp());
    byId("drafts").onclick = () => this.#list();
  }

  get isStored() {
    return this.#head !== null;
  }

  /** The latest first. */
  async heads() {
    await this.#takingOver;
    return readHeads(this.#name);
  }

  /** All but its uploads. @param {string} id */
  async read(id) {
    return /** @type {P} */ (await readParts(id, (name) => name !== "files"));
  }

  /**
   * Opens the draft that the address names, or with a bare address the latest.
   * @param {string} [instead] A query to take for the address's own.
   * @returns {Promise<boolean>} False if it is open already, or the visitor has moved on.
   */
  async open(instead) {
    await this.#takingOver;
    const { search } = location;
    if (search === this.#search) return false;
    const asked = new URLSearchParams(instead ?? search);
    const id = asked.get("draft");
    asked.delete("draft");
    const query = `${asked}`;

    const heads = await this.heads();
    const named = heads.find((head) => head.id === id);
    // A bookmark gives what it says, also when its draft has changed since.
    const fits = (/** @type {Head} */ head) => !query || sorted(head.query) === sorted(query);
    const candidates = id === NEW || (id && !query) ? [named] : [named, ...heads];
    const head = candidates.find((each) => each && fits(each));
    const source = head ?? named;
    const stored = source && /** @type {P} */ (await readParts(source.id));
    if (search !== location.search) return false;

    this.id = head?.id ?? newId();
    this.#head = head ?? null;
    this.parts = head && stored ? stored : this.#screen.fresh(query, stored);
    this.#search = search;
    if (head) this.#showAddress();
    const isMissing = id && id !== NEW && !head && !query;
    tell(isMissing ? say("drafts.missing") : "");
    return true;
  }

  /** The screen shows no draft now, so the next `open` is news. */
  close() {
    this.id = newId();
    this.#head = null;
    this.#search = null;
  }

  /**
   * Opens a new one. Back leads to the last.
   * @param {P} parts @param {{isWork?: boolean}} options If not, it waits for its first change.
   */
  start(parts, { isWork = true } = {}) {
    if (this.isStored || this.parts.query) {
      this.#showAddress();
      history.pushState(null, "", location.search);
    }
    this.close();
    this.parts = parts;
    history.replaceState(null, "", searchOf(parts.query, NEW));
    this.#search = location.search;
    if (isWork) this.save({});
  }

  /** Keeps the visitor's work. @param {Partial<P>} parts */
  save(parts) {
    const changed = this.#take(parts);
    if (!this.isStored) this.#write(this.parts, Date.now());
    else if (Object.keys(changed).length) this.#write(changed, Date.now());
  }

  /** Keeps what is not worth a draft of its own, such as a preview. @param {Partial<P>} parts */
  note(parts) {
    const changed = this.#take(parts);
    if (this.#head && Object.keys(changed).length) this.#write(changed, this.#head.time);
    else if ("query" in changed) this.#showAddress();
  }

  /** @param {Parts} parts @returns {Parts} Those that are news. */
  #take(parts) {
    const news = Object.entries(parts).filter(([name, value]) => !isEqual(value, this.parts[name]));
    const changed = Object.fromEntries(news);
    this.parts = { ...this.parts, ...changed };
    return changed;
  }

  /** @param {Parts} parts @param {number} time */
  #write(parts, time) {
    const head = { id: this.id, screen: this.#name, query: this.parts.query ?? "", time };
    const isWhole = !this.isStored;
    this.#head = head;
    const written = () => {
      tell("");
      this.#otherTabs.postMessage({ id: head.id, changed: Object.keys(parts) });
    };
    const failed = () => {
      warnOfLoss();
      if (head.id === this.id) this.#head = null; // so that the next change writes all of it
    };
    write(head, parts, isWhole).then(written, failed);
    this.#showAddress();
  }

  #showAddress() {
    const id = this.isStored ? this.id : new URLSearchParams(location.search).get("draft");
    const search = searchOf(this.parts.query, id);
    if (search !== location.search) history.replaceState(null, "", search + location.hash);
    this.#search = location.search;
  }

  /** @param {string[]} [names] Of the parts that have changed, if that is known. */
  async #catchUp(names) {
    if (!this.isStored) return;
    const { id, parts: before } = this;
    const head = (await this.heads()).find((each) => each.id === id);
    if (id !== this.id) return;
    // If it was removed, what is on the screen stays, and a change makes a new draft of it.
    if (!head) return this.close();
    if (!names && head.time === this.#head?.time) return;
    const stored = await readParts(id, (name) => names?.includes(name) ?? true);
    if (id !== this.id) return;

    // What was changed here in the meantime is newer.
    const untouched = Object.entries(stored).filter(([name]) => this.parts[name] === before[name]);
    const changed = Object.keys(this.#take(Object.fromEntries(untouched)));
    this.#head = head;
    this.#showAddress();
    if (changed.length) this.onFollow?.(changed);
  }

  async #list() {
    const rows = [];
    for (const { id, query, time } of await this.heads()) {
      rows.push({
        card: this.#screen.describe(await this.read(id)),
        href: searchOf(query, id),
        time,
        isOpen: id === this.id,
        remove: () => this.#remove(id),
      });
    }
    showList(rows, searchOf("", NEW));
  }

  /** @param {string} id */
  async #remove(id) {
    const { boardId = id } = await this.read(id);
    await erase(id);
    for (const key of Object.keys(localStorage)) {
      if (key.includes(boardId)) localStorage.removeItem(key);
    }
    this.#otherTabs.postMessage({ id });
    if (id !== this.id) return;
    this.close();
    location.replace(searchOf("", NEW));
  }
}

function newId() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return `${high.toString(36)}${low.toString(36)}`;
}

/** @param {string | undefined} query @param {string | null} id */
function searchOf(query, id) {
  const terms = [query, id && `draft=${encodeURIComponent(id)}`];
  return `?${terms.filter(Boolean).join("&")}`;
}

/** @param {string} query */
function sorted(query) {
  const terms = new URLSearchParams(query);
  terms.sort();
  return `${terms}`;
}

/** Plain data by its content. Bytes are not compared. @param {any} one @param {any} other @returns {boolean} */
function isEqual(one, other) {
  if (one === other) return true;
  const isNested = [one, other].every((each) => [Object, Array].includes(each?.constructor));
  if (!isNested) return false;
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]);
  return [...keys].every((key) => isEqual(one[key], other[key]));
}

/** @param {string} sentence */
function tell(sentence) {
  byId("drafts-notice").textContent = sentence;
}

function warnOfLoss() {
  tell(say("drafts.not_kept"));
}
