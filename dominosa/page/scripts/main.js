// The page round the board: choosing a puzzle, the clock and the buttons.

import { PAGE, say } from "./data.js";
import { byId, classes, html, set } from "./dom.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keys.js";
import { cellsNamedIn, showMessage } from "./message.js";
import { listenToPointer } from "./pointer.js";
import { clockText, Screen } from "./screen.js";
import { load, save } from "./storage.js";
import { noteOverflow, resetZoom, zoomBy } from "./zoom.js";

const LEVELS = 5;

/** @type {Game[]} Each is made when it is first opened. */
const games = [];
const chooser = /** @type {HTMLSelectElement} */ (byId("chooser"));
const solved = PAGE.puzzles.map(({ id }) => load(id).isSolved === true);
/** @type {Screen} */
let shown;

/** @param {number} index */
function openPuzzle(index) {
  const data = PAGE.puzzles[index];
  const rank = data.level?.rank ?? -1;
  const dots = Array.from({ length: LEVELS }, (_, at) =>
    html("i", { class: at <= rank ? "on" : "" }),
  );
  chooser.selectedIndex = index;
  save(PAGE.id, { open: index });
  games[index] ??= new Game(data);
  for (const name of /** @type {const} */ (["number", "title", "caption", "rules"]))
    byId(name).textContent = `${data[name]}`;
  byId("level").replaceChildren(...(data.level ? [data.level.name, ...dots] : []));
  for (const id of ["check", "hint"]) byId(id).hidden = !data.help;
  shown = new Screen(games[index], drawSurround);
  byId("how").textContent = say(shown.game.puzzle.isFigure ? "play.how_figure" : "play.how");
  listenToPointer(shown);
  listenToKeys(shown);
  resetZoom();
}

function drawSurround() {
  const index = chooser.selectedIndex;
  const { past, future, position, puzzle, seconds } = games[index];
  solved[index] = position.isSolved;
  document.body.className = classes({
    solved: solved[index],
    figure: puzzle.isFigure,
    large: puzzle.numbers.some((number) => number > 9),
    single: solved.length === 1,
  });
  labelOption(index);
  byId("time").textContent = clockText(seconds);
  byId("onward").hidden = !solved[index] || !solved.includes(false);
  const isOff = {
    undo: !past.length,
    redo: !future.length,
    restart: !position.moves.length,
    check: solved[index] || !puzzle.data.help,
    hint: solved[index] || !puzzle.data.help,
    previous: index === 0,
    next: index === solved.length - 1,
  };
  // Unlike `disabled`, this lets a button keep the focus.
  for (const [id, off] of Object.entries(isOff)) set(byId(id), { "aria-disabled": off });
}

/** @param {number} index */
function labelOption(index) {
  const { number, title, level } = PAGE.puzzles[index];
  const text = [number, title, level?.name, solved[index] && "✓"]
    .filter((part) => part || part === 0)
    .join("  ·  ");
  if (chooser.options[index].label !== text) chooser.options[index].label = text;
}

/** @param {boolean} hidesClock */
function setClock(hidesClock) {
  byId("time").hidden = hidesClock;
  set(byId("clock"), { "aria-pressed": !hidesClock });
  save(PAGE.id, { hidesClock });
}

/** A frame may be denied the clipboard, and then the text is shown to copy by hand. */
async function copyPosition() {
  const text = shown.game.position.toText();
  try {
    await navigator.clipboard.writeText(text);
    shown.refresh();
    showMessage("good", say("play.copied"));
  } catch {
    const area = /** @type {HTMLTextAreaElement} */ (byId("text"));
    area.value = text;
    openDialog("copying");
    area.select();
  }
}

/** @param {string} id */
function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  // A form could close it without a script, but not in a sandboxed frame.
  dialog.onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) dialog.close();
  };
  dialog.showModal();
}

/** Pointing at a name in a sentence shows the place. @param {Event} event */
function showPlace({ target }) {
  const cells = cellsNamedIn((target instanceof HTMLElement && target.dataset.place) || "");
  shown.board.point(cells.length ? { ...shown.pointers, cells, named: cells } : shown.pointers);
  shown.board.reveal(cells[0]);
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  previous: () => openPuzzle(chooser.selectedIndex - 1),
  next: () => openPuzzle(chooser.selectedIndex + 1),
  onward: () => {
    const later = solved.indexOf(false, chooser.selectedIndex);
    openPuzzle(later < 0 ? solved.indexOf(false) : later);
    byId("board").focus();
  },
  domino: () => shown.useTool("domino"),
  wall: () => shown.useTool("wall"),
  undo: () => shown.move(() => shown.game.undo()),
  redo: () => shown.move(() => shown.game.redo()),
  restart: () => shown.move(() => shown.game.restart()),
  check: () => shown.check(),
  hint: () => shown.hint(),
  copy: copyPosition,
  help: () => openDialog("manual"),
  clock: () => setClock(!byId("time").hidden),
  "zoom-in": () => zoomBy(1.4),
  "zoom-out": () => zoomBy(1 / 1.4),
};

for (const [id, act] of Object.entries(ACTIONS)) {
  byId(id).onclick = () => byId(id).getAttribute("aria-disabled") === "true" || act();
}
for (const index of PAGE.puzzles.keys()) {
  chooser.append(html("option"));
  labelOption(index);
}
byId("total").textContent = `/ ${PAGE.puzzles.at(-1)?.number}`;
chooser.onchange = () => openPuzzle(chooser.selectedIndex);
for (const type of ["pointerover", "mouseleave"]) byId("card").addEventListener(type, showPlace);
addEventListener("resize", noteOverflow);
setInterval(() => {
  if (!document.hidden) shown.game.tick();
  byId("time").textContent = clockText(shown.game.seconds);
}, 1000);

const lastVisit = load(PAGE.id);
setClock(lastVisit.hidesClock === true);
openPuzzle(Number(lastVisit.open) in PAGE.puzzles ? Number(lastVisit.open) : 0);
