// A page of its own. The address names the puzzle, and a bare address stands for the newest.

/** @import { Listed, PageData } from "../data.js" */
/** @import { Mounted } from "../mount.js" */
/** @import { News } from "./host.js" */
import { button, html, set } from "../dom.js";
import { addressOf, isHere, Series } from "../model/series.js";
import { load, save } from "../model/storage.js";
import { nextToPractise } from "../model/tally.js";
import { mount } from "../mount.js";
import { openChooser } from "../panel/chooser.js";
import { dayText, say, speak, today } from "../words.js";
import { isHosted, keepOffline, loadEdition, newsOf, takeAskedEdition } from "./host.js";
import { Library } from "./library.js";

const MINUTE_MS = 60_000;
/** After so long without a move, nobody minds if the board changes. */
const IDLE_MS = 30 * MINUTE_MS;
const CHECK_MS = 5 * MINUTE_MS;

export class Visit {
  /** @type {Mounted | undefined} */ #mounted;
  /** @type {Listed[] | undefined} Those that are mounted. */ #puzzles;
  /** @type {Listed | undefined} */ #open;
  /** @type {News | undefined} */ #news;
  #lastInput = Number.NEGATIVE_INFINITY;
  #requests = 0;

  /** @param {HTMLElement} element @param {PageData} data */
  constructor(element, data) {
    speak(data.words);
    this.element = element;
    this.data = data;
    this.library = new Library(data);
    this.series = new Series(this.library.series);
    this.toSeries = button({ class: "button", name: "newest" }, () => this.#goToSeries());
    this.toPractice = button(
      { class: "button", name: "practice", "aria-haspopup": "dialog" },
      () => this.#choosePractice(),
      say("play.practice"),
    );
    this.menu = html("nav", { class: "menu" }, this.toSeries, this.toPractice);
  }

  async begin() {
    const asked = takeAskedEdition();
    const address = addressInBar();
    this.#listen();
    await this.#show(address);
    await this.#askHost();
    // A cache that gives the old page for the new edition's address must not keep us reloading.
    if (this.#news && this.#news.edition !== asked && this.#isIdle) {
      loadEdition(this.#news.edition, address);
    }
  }

  #listen() {
    const noteInput = () => {
      this.#lastInput = Date.now();
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteInput);
    for (const type of ["visibilitychange", "focus", "online"]) {
      addEventListener(type, () => this.#catchUp());
    }
    addEventListener("pageshow", ({ persisted }) => persisted && this.#catchUp());
    addEventListener("hashchange", () => this.#show(addressInBar()));
    setInterval(() => this.#catchUp(), CHECK_MS);
  }

  get #isIdle() {
    return Date.now() - this.#lastInput > IDLE_MS;
  }

  get #newest() {
    return this.series.isDated ? this.series.released.at(-1) : undefined;
  }

  /** Whether the host has a day that is due, and that this page lacks. */
  get #isDayBehind() {
    const day = this.#news?.day ?? "";
    return day > (this.series.all.at(-1)?.day ?? "") && (this.#newest?.day ?? "") < today();
  }

  async #askHost() {
    const { site } = this.data;
    if (!site || !isHosted) return;
    keepOffline(site);
    this.#news = (await newsOf(site)) ?? this.#news;
    this.#drawMenu();
  }

  /** Leads on to a new day or version. Whoever is in the middle of a puzzle gets only a button. */
  async #catchUp() {
    if (document.hidden) return;
    await this.#askHost();
    this.#drawMenu();
    if (!this.#isIdle) return;
    if (this.#news) loadEdition(this.#news.edition, addressInBar());
    else if (!addressInBar() && this.#newest && this.#newest !== this.#open) this.#show("");
  }

  #goToSeries() {
    if (this.#news && navigator.onLine) return loadEdition(this.#news.edition, "");
    return this.#show("");
  }

  /** @param {string} address As "17", "2027-01-04" or "7x8-hard-3", or empty. */
  async #show(address) {
    const { library, data } = this;
    const request = ++this.#requests;
    const { shelf, place } = this.#resolve(address);
    const puzzles = shelf?.puzzles ?? library.series;
    const puzzle = new Series(puzzles).opening(place, data.id);
    if (!puzzle) {
      const day = puzzles[0]?.day ?? data.site?.firstDay;
      return this.#notice(say("play.first_day", { date: dayText(day) }));
    }
    if (!isHere(puzzle)) await library.fetch(puzzle);
    if (request !== this.#requests) return;
    if (!isHere(puzzle)) return this.#tellOfLoss(address);
    if (puzzles === this.#puzzles) this.#mounted?.open(place);
    else this.#mount(puzzles, place, shelf?.name);
    this.#open = this.#mounted?.puzzle;
    // The address of a day still to come stays, to work once it has come.
    const isHeldBack = place && !shelf && this.series.at(place) !== this.#open;
    if (!address) history.replaceState(null, "", linkTo(""));
    else if (!isHeldBack) this.#noteOpen(shelf?.name);
    this.#drawMenu();
  }

  /** A site with only practice puzzles goes on where the visitor was. @param {string} address */
  #resolve(address) {
    const { library } = this;
    const [, name, number] = address.match(/^(.+)-(\d+)$/) ?? [];
    const named = library.shelf(name);
    if (named) return { shelf: named, place: number };
    const hasOnlyPractice = library.shelves.length > 0 && !this.series.released.length;
    if (!hasOnlyPractice) return { shelf: undefined, place: address };
    const shelf = this.#usualShelf;
    return { shelf, place: addressOf(nextToPractise(shelf.name, shelf.puzzles)) };
  }

  /** The one that was open last. */
  get #usualShelf() {
    const { library, data } = this;
    const name = load(data.id).shelf ?? data.site?.firstShelf;
    return library.shelf(`${name}`) ?? library.shelves[0];
  }

  /** @param {Listed[]} puzzles @param {string} address @param {string | undefined} shelf */
  #mount(puzzles, address, shelf) {
    const hasPractice = this.library.shelves.length > 0;
    const former = this.#mounted;
    former?.unmount();
    this.#puzzles = puzzles;
    this.#mounted = mount(
      this.element,
      { ...this.data, puzzles },
      {
        hasHeading: true,
        menu: this.menu,
        keys: document,
        address,
        shelf,
        fetch: (puzzle) => this.#fetch(puzzle, shelf),
        onOpen: () => {
          this.#open = this.#mounted?.puzzle;
          this.#noteOpen(shelf);
          this.#drawMenu();
        },
        onward: hasPractice ? () => this.#choosePractice() : undefined,
        link: (place) => (isHosted ? linkTo(onShelf(shelf, place)) : undefined),
      },
    );
    if (!former) return;
    scrollTo(0, 0);
    /** @type {SVGElement} */ (this.element.querySelector(".board")).focus({ preventScroll: true });
  }

  /** @param {Listed} puzzle @param {string | undefined} shelf */
  async #fetch(puzzle, shelf) {
    await this.library.fetch(puzzle);
    if (!isHere(puzzle)) await this.#reloadIfOutdated(onShelf(shelf, addressOf(puzzle)));
  }

  /** The pack may be gone because a new edition has taken its place. @param {string} address */
  async #reloadIfOutdated(address) {
    await this.#askHost();
    if (this.#news && navigator.onLine) loadEdition(this.#news.edition, address);
  }

  /** @param {string} address */
  async #tellOfLoss(address) {
    if (this.#open) this.#mounted?.tell(say("play.not_loaded"));
    else this.#notice(say("play.not_loaded"));
    await this.#reloadIfOutdated(address);
  }

  /** In place of a board. @param {string} text */
  #notice(text) {
    const heading = html("div", { class: "heading" }, html("h1", {}, this.data.title), this.menu);
    const notice = html("p", { class: "waiting" }, text);
    this.element.replaceChildren(html("div", { class: "dominosa" }, heading, notice));
    this.#drawMenu();
  }

  /** @param {string | undefined} shelf */
  #noteOpen(shelf) {
    const open = /** @type {Listed} */ (this.#open);
    // The newest day has no address, so that a bookmark leads to each day's.
    const address = open === this.#newest ? "" : onShelf(shelf, addressOf(open));
    history.replaceState(null, "", linkTo(address));
    if (shelf) save(this.data.id, { shelf });
  }

  #choosePractice() {
    openChooser(this.library.shelves, this.#usualShelf.name, ({ name, puzzles }) =>
      this.#show(onShelf(name, addressOf(nextToPractise(name, puzzles)))),
    );
  }

  #drawMenu() {
    const { toSeries, toPractice, series } = this;
    const hasPractice = this.library.shelves.length > 0;
    const isInSeries = this.#puzzles === this.library.series;
    const hasNewer = this.#isDayBehind || (this.#newest && this.#newest !== this.#open);
    const hasSeries = series.released.length > 0;
    let label = "play.puzzles";
    if (series.isDated) label = hasPractice ? "play.newest_puzzle" : "play.newest";
    toSeries.textContent = say(label);
    toSeries.hidden = !(hasPractice ? hasSeries : hasNewer);
    toSeries.classList.toggle("primary", Boolean(isInSeries && hasNewer));
    toPractice.hidden = !hasPractice;
    set(toSeries, { "aria-current": isInSeries && !hasNewer });
    set(toPractice, { "aria-current": !isInSeries });
    this.menu.hidden = toSeries.hidden && toPractice.hidden;
    this.menu.classList.toggle("tabs", hasPractice && hasSeries);
  }
}

function addressInBar() {
  return location.hash.slice(1);
}

/** @param {string | undefined} shelf @param {string} place */
function onShelf(shelf, place) {
  return shelf ? `${shelf}-${place}` : place;
}

/** @param {string} address */
function linkTo(address) {
  const [page] = location.href.split("#");
  return address ? `${page}#${address}` : page;
}
