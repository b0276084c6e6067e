// All the puzzles of a page or a site. A site fetches them a pack at a time, when they are wanted.

/** @import { Listed, Pack, PageData, PuzzleData } from "../data.js" */
import { isHere } from "../model/series.js";
import { shelfName } from "../model/tally.js";

export class Library {
  /** @type {Map<Listed, {file: string, members: Listed[]}>} */ #packs = new Map();

  /** @param {PageData} data */
  constructor({ puzzles, site }) {
    /** The daily or numbered ones. */
    this.series = site ? this.#listed(site.packs) : puzzles;
    this.shelves = (site?.shelves ?? []).map(({ size, level, packs }) => ({
      name: shelfName(size, level),
      size,
      level,
      puzzles: this.#listed(packs),
    }));
    if (site) fillIn([...this.#packs.keys()], puzzles);
  }

  /** @param {string} name */
  shelf(name) {
    return this.shelves.find((shelf) => shelf.name === name);
  }

  /** Afterwards the puzzle is here, unless its pack could not be had. @param {Listed} puzzle */
  async fetch(puzzle) {
    const pack = this.#packs.get(puzzle);
    if (pack && !isHere(puzzle)) fillIn(pack.members, await puzzlesIn(pack.file));
  }

  /** @param {Pack[]} packs @returns {Listed[]} */
  #listed(packs) {
    return packs.flatMap(({ file, puzzles }) => {
      const members = puzzles.map(([id, number, day]) => ({ id, number, day }));
      for (const member of members) this.#packs.set(member, { file, members });
      return members;
    });
  }
}

/** @param {Listed[]} listed @param {Listed[]} whole */
function fillIn(listed, whole) {
  for (const puzzle of whole) {
    const { id, number, day } = puzzle;
    const same = listed.find((one) => one.id === id && one.number === number && one.day === day);
    if (same) Object.assign(same, puzzle);
  }
}

/** A pack is a script, which also loads from disk. @param {string} file @returns {Promise<PuzzleData[]>} */
function puzzlesIn(file) {
  const script = Object.assign(document.createElement("script"), { src: file, puzzles: [] });
  return new Promise((resolve) => {
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script.puzzles);
    };
    document.head.append(script);
  });
}
