// The size of the board. The style sheet fits it to the window; a large one gets a least size.

import { byId } from "./dom.js";

// Widths of a cell, in pixels.
const TOO_SMALL = 23;
const HANDY = 32;
const LARGEST = 72;

let least = 0;

function cellWidth() {
  const board = byId("board");
  return board.getBoundingClientRect().width / Number(board.style.getPropertyValue("--across"));
}

/** @param {number} width */
function setLeast(width) {
  least = width;
  byId("frame").style.setProperty("--least", `${least}px`);
  noteOverflow();
}

export function noteOverflow() {
  const frame = byId("frame");
  const scrolls = frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight;
  frame.classList.toggle("scrolls", scrolls);
  byId("zoom").hidden = !least && cellWidth() >= HANDY;
}

export function resetZoom() {
  setLeast(0);
  if (cellWidth() < TOO_SMALL) setLeast(HANDY);
}

/** What is in the middle stays there. @param {number} factor */
export function zoomBy(factor) {
  const frame = byId("frame");
  const before = cellWidth();
  const x = frame.scrollLeft + frame.clientWidth / 2;
  const y = frame.scrollTop + frame.clientHeight / 2;
  setLeast(Math.min(LARGEST, before * factor));
  const growth = cellWidth() / before;
  frame.scrollTo(x * growth - frame.clientWidth / 2, y * growth - frame.clientHeight / 2);
}
