// A page of its own. The address names the puzzle, and a bare address stands for the newest.

/** @import { Listed, PageData } from "../data.js" */
/** @import { Mounted } from "../mount.js" */
import { html } from "../dom.js";
import { addressOf, isHere, Series } from "../model/series.js";
import { load, save } from "../model/storage.js";
import { nextToPractise } from "../model/tally.js";
import { mount } from "../mount.js";
import { openChooser } from "../panel/chooser.js";
import { dayText, say, speak, today } from "../words.js";
import { CHECK_MS, Host, isHosted } from "./host.js";
import { Library } from "./library.js";
import { Menu } from "./menu.js";

/** After so long without a move, nobody minds if the board changes. */
const IDLE_MS = 30 * 60_000;

export class Visit {
  /** @type {Mounted | undefined} */ #mounted;
  /** @type {Listed[] | undefined} Those that are mounted. */ #puzzles;
  /** @type {Listed | undefined} */ #open;
  #lastInput = Number.NEGATIVE_INFINITY;
  #requests = 0;

  /** @param {HTMLElement} element @param {PageData} data */
  constructor(element, data) {
    speak(data.words);
    this.element = element;
    this.data = data;
    this.library = new Library(data);
    this.series = new Series(this.library.series);
    this.host = new Host(data.site);
    this.choosePractice = this.library.shelves.length ? () => this.#openChooser() : undefined;
    this.menu = new Menu(this.series.isDated, () => this.#goToSeries(), this.choosePractice);
  }

  async begin() {
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => {
        this.#lastInput = Date.now();
      });
    }
    addEventListener("hashchange", () => this.#show(addressInBar()));
    // The address may name a day that only a newer edition has.
    const address = addressInBar();
    await this.#show(address);
    await this.#catchUp(address);

    const wake = () => document.hidden || this.#catchUp();
    for (const type of ["visibilitychange", "focus", "online"]) addEventListener(type, wake);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
    setInterval(wake, CHECK_MS);
  }

  get #isIdle() {
    return Date.now() - this.#lastInput > IDLE_MS;
  }

  get #newest() {
    return this.series.isDated ? this.series.released.at(-1) : undefined;
  }

  /** Whether the host has a day that is due, and that this page lacks. */
  get #isDayBehind() {
    const day = this.host.news?.day ?? "";
    return day > (this.series.all.at(-1)?.day ?? "") && (this.#newest?.day ?? "") < today();
  }

  /**
   * Leads on to a new day or version. Whoever is in the middle of a puzzle gets only a button.
   * @param {string} [address] In place of the one in the address bar.
   */
  async #catchUp(address) {
    await this.host.ask();
    this.#drawMenu();
    if (!this.#isIdle || this.host.loadNewEdition(address || addressInBar())) return;
    if (!addressInBar() && this.#newest && this.#newest !== this.#open) await this.#show("");
  }

  #goToSeries() {
    if (!this.host.loadNewEdition("")) this.#show("");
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
    const former = this.#mounted;
    former?.unmount();
    this.#puzzles = puzzles;
    this.#mounted = mount(
      this.element,
      { ...this.data, puzzles },
      {
        hasHeading: true,
        menu: this.menu.element,
        keys: document,
        address,
        shelf,
        fetch: (puzzle) => this.#fetch(puzzle, shelf),
        onOpen: () => {
          this.#open = this.#mounted?.puzzle;
          this.#noteOpen(shelf);
          this.#drawMenu();
        },
        onward: this.choosePractice,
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
    await this.host.ask();
    this.host.loadNewEdition(address);
  }

  /** @param {string} address */
  async #tellOfLoss(address) {
    if (this.#open) this.#mounted?.tell(say("play.not_loaded"));
    else this.#notice(say("play.not_loaded"));
    await this.#reloadIfOutdated(address);
  }

  /** In place of a board. @param {string} text */
  #notice(text) {
    const heading = html(
      "div",
      { class: "heading" },
      html("h1", {}, this.data.title),
      this.menu.element,
    );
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

  #openChooser() {
    openChooser(this.library.shelves, this.#usualShelf.name, ({ name, puzzles }) =>
      this.#show(onShelf(name, addressOf(nextToPractise(name, puzzles)))),
    );
  }

  #drawMenu() {
    const isOnNewest = !this.#newest || this.#newest === this.#open;
    this.menu.draw({
      hasSeries: this.series.released.length > 0,
      isInSeries: this.#puzzles === this.library.series,
      hasNewer: this.#isDayBehind || !isOnNewest,
    });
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
