// The board, for any document. Serve the folders `scripts` and `styles` as they are: they need no
// inline script or style, and make no request.
//
//     <link rel="stylesheet" href="styles/dominosa.css">
//
//     import { mount } from "./scripts/mount.js";
//     const board = mount(element, data, {
//       hints: async ({ text, signal }) =>
//         (await fetch("/hint", { method: "POST", body: text, signal })).json(),
//     });
//     board.position.text;                 // the text format, with the moves
//     board.setPosition(["r1c1-r1c2"]);    // data.js explains marks
//     board.unmount();
//
// `data` is the JSON of Python's `dominosa.page.page_data(entries, sheet, with_help=False)`. With
// its help left in, `hints` can be left out. The source answers with `hint_data(hint, lang)`, or
// with `[{text, gives: []}]` to say why there is no hint.
//
// The board fills the element's width. Its height is the window's, less the `--above` that the
// document sets for its own heading. All its rules stay within `.dominosa`; styles/theme.css has
// the colours and controls that a document may share.

/** @import { Hint, Listed, PageData } from "./data.js" */
import { isHere, Series } from "./model/series.js";
import { layOut } from "./panel/layout.js";
import { Player } from "./player.js";
import { dayText, say, speak } from "./words.js";

/**
 * @typedef {object} Question
 * @property {string} text The puzzle and its position in the text format, which has no crosses.
 * @property {string[]} marks
 * @property {boolean} onlyMistakes Check sets it. Any other hints in the answer are then ignored.
 * @property {AbortSignal} signal Fires when the player has moved on.
 *
 * @typedef {(question: Question) => Promise<Hint[]>} HintSource The first that is news is shown.
 *
 * @typedef {{marks: string[], text: string, isSolved: boolean}} Snapshot
 *
 * @typedef {object} Options
 * @property {HintSource} [hints] In place of the help that the data carries.
 * @property {(position: Snapshot) => void} [onChange]
 * @property {EventTarget} [keys] Where keys are heard: the element, or else `document`.
 * @property {boolean} [hasHeading] Whether the data's title is shown.
 * @property {string} [address] The puzzle to open, as "17" or "2027-01-04".
 * @property {() => void} [onOpen] Called when another is opened.
 * @property {(puzzle: Listed) => Promise<void>} [fetch] Fills in a puzzle that is only listed.
 * @property {string} [shelf] Where a solve is counted: see model/tally.js.
 * @property {HTMLElement} [menu] It stands in the heading.
 * @property {() => void} [onward] What "Next puzzle" does once all those of the data are solved.
 * @property {(address: string) => string | undefined} [link] To go with a shared result.
 *
 * @typedef {object} Mounted
 * @property {Snapshot} position
 * @property {Listed} puzzle The one that is open.
 * @property {(marks: string[]) => void} setPosition It is a move, and can be undone.
 * @property {(address: string) => void} open
 * @property {(text: string) => void} tell Shows what has gone wrong, on the card.
 * @property {() => void} unmount
 */

/**
 * @param {HTMLElement} element What it holds is replaced.
 * @param {PageData} data @param {Options} options @returns {Mounted}
 */
export function mount(element, data, options = {}) {
  speak(data.words);
  const series = new Series(data.puzzles);
  const first = series.opening(options.address ?? "", data.id);
  if (!first || !isHere(first)) throw new Error("there is no puzzle to open");
  const parts = layOut(options.hasHeading ? data.title : "", options.menu);
  element.replaceChildren(parts.root);

  const player = new Player(parts, data, first, options);
  const stop = listenFor(player, options.keys ?? parts.root);
  tellIfHeldBack(player, options.address ?? "");
  return {
    get position() {
      return player.position;
    },
    get puzzle() {
      return player.game.puzzle.data;
    },
    setPosition(marks) {
      const { game, screen } = player;
      screen.move(() => game.play(game.bare.with(game.puzzle.known(marks))));
      screen.refresh();
    },
    open(address) {
      const puzzle = series.opening(address, data.id);
      if (puzzle && puzzle !== player.game.puzzle.data) player.open(puzzle);
      tellIfHeldBack(player, address);
    },
    tell(text) {
      player.screen.show("bad", text);
    },
    unmount() {
      stop();
      player.screen.close();
      parts.root.remove();
    },
  };
}

/** @param {Player} player @param {string} address */
function tellIfHeldBack({ screen, series }, address) {
  const puzzle = series.at(address);
  if (!puzzle || series.released.includes(puzzle)) return;
  screen.show("plain", say("play.held_back", { date: dayText(puzzle.day) }));
}

/** @param {Player} player @param {EventTarget} keys @returns {() => void} To stop. */
function listenFor(player, keys) {
  const { root, card } = player.parts;
  const listening = new AbortController();
  /** @param {EventTarget} target @param {string[]} types @param {(event: Event) => void} act */
  const on = (target, types, act) => {
    for (const type of types) target.addEventListener(type, act, { signal: listening.signal });
  };
  const wake = () => {
    player.follow();
    if (!document.hidden) player.game.takeClock();
  };
  on(window, ["storage"], () => player.follow());
  on(window, ["focus", "pageshow", "visibilitychange"], wake);
  on(window, ["beforeprint"], () => player.screen.dismiss());
  on(root, ["pointerdown"], () => player.game.takeClock());
  on(keys, ["keydown"], (event) => {
    player.game.takeClock();
    player.screen.keys.handle(/** @type {KeyboardEvent} */ (event));
  });
  on(card, ["pointerover", "mouseleave"], ({ target }) =>
    player.screen.pointAt((target instanceof HTMLElement && target.dataset.place) || ""),
  );
  const clock = setInterval(() => player.tick(), 1000);
  return () => {
    clearInterval(clock);
    listening.abort();
  };
}
