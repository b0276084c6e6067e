// The player's tiles, and choosing a move with them by tap, drag or keyboard.

import { button, byId, classes, set } from "../app.js";
import { includes, nameOf } from "./scene.js";
import { drawTile } from "./tiles.js";

/** @import { Move, Scene, Tile } from "./scene.js" */

const PIXELS_TO_DRAG = 8;

/**
 * @typedef {object} Handlers
 * @property {(tile: Tile, moves: Move[]) => void} onTap
 * @property {(tile: Tile) => void} onLift
 * @property {(tile: Tile, moves: Move[], x: number, y: number) => void} onDrop On the table.
 */

/** @param {Scene} scene @param {Tile | null} chosen @param {Handlers} handlers */
export function drawHand({ hand, moves, hint }, chosen, handlers) {
  const advised = moves.find(({ text }) => text === hint)?.tiles ?? [];
  const hasChoice = moves.some(({ tiles }) => tiles.length);
  return hand.map((tile) => {
    const own = moves.filter(({ tiles }) => includes(tiles, tile));
    const element = button(
      {
        class: classes({
          playable: own.length,
          idle: hasChoice && !own.length,
          advised: includes(advised, tile),
          chosen: chosen && nameOf(chosen) === nameOf(tile),
        }),
        "aria-disabled": !own.length,
        "aria-label": nameOf(tile),
        "data-key": nameOf(tile),
      },
      () => handlers.onTap(tile, own),
      drawTile(tile, { upright: true }),
    );
    element.onkeydown = ({ key }) => {
      const next = { ArrowLeft: element.previousSibling, ArrowRight: element.nextSibling }[key];
      if (next instanceof HTMLElement) next.focus();
    };
    if (own.length) element.onpointerdown = (down) => drag(element, down, tile, own, handlers);
    return element;
  });
}

/**
 * @param {HTMLElement} element @param {PointerEvent} down
 * @param {Tile} tile @param {Move[]} moves @param {Handlers} handlers
 */
function drag(element, down, tile, moves, { onLift, onDrop }) {
  if (down.button) return;
  element.setPointerCapture(down.pointerId);
  element.onpointermove = ({ x, y }) => {
    if (!element.classList.contains("dragged")) {
      if (Math.hypot(x - down.x, y - down.y) < PIXELS_TO_DRAG) return;
      element.classList.add("dragged");
      onLift(tile);
    }
    set(element, { "--dx": `${x - down.x}px`, "--dy": `${y - down.y}px` });
  };
  element.onpointerup = element.onpointercancel = ({ type, x, y }) => {
    element.onpointermove = element.onpointerup = element.onpointercancel = null;
    if (!element.classList.contains("dragged")) return;
    element.classList.remove("dragged");
    const { onclick } = element; // the click that ends a drag is no tap
    element.onclick = null;
    setTimeout(() => Object.assign(element, { onclick }));
    const { left, right, top, bottom } = byId("felt").getBoundingClientRect();
    const isOnTable = x > left && x < right && y > top && y < bottom;
    if (type === "pointerup" && isOnTable) onDrop(tile, moves, x, y);
  };
}
