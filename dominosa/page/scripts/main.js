// A page of its own: the board takes the whole window, and the address names the puzzle.

/** @import { Listed, PageData } from "./data.js" */
import { mount } from "./mount.js";

/** @param {string} address */
function linkTo(address) {
  return `${location.href.split("#")[0]}#${address}`;
}

/** @type {PageData} */
const pageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
if ("dominosaContents" in window) {
  // This is one page of a site. A cached list may still lack its puzzle.
  const all = [.../** @type {Listed[]} */ (window.dominosaContents), ...pageData.puzzles];
  pageData.puzzles = [...new Map(all.map((puzzle) => [puzzle.number, puzzle])).values()];
}
const mounted = mount(/** @type {HTMLElement} */ (document.querySelector("main")), pageData, {
  hasHeading: true,
  keys: document,
  address: location.hash.slice(1),
  // Until another puzzle is chosen the address stays bare, so a bookmark leads to each day's.
  onOpen: (address) => history.replaceState(null, "", linkTo(address)),
  link: (address) => (location.protocol.startsWith("http") ? linkTo(address) : undefined),
});
addEventListener("hashchange", () => mounted.open(location.hash.slice(1)));
