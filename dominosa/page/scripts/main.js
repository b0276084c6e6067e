// A page of its own: the board takes the whole window, and the address names the puzzle.

import { mount } from "./mount.js";

/** @param {string} address */
function linkTo(address) {
  return `${location.href.split("#")[0]}#${address}`;
}

const pageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const mounted = mount(/** @type {HTMLElement} */ (document.querySelector("main")), pageData, {
  hasHeading: true,
  keys: document,
  address: location.hash.slice(1),
  // Until another puzzle is chosen the address stays bare, so a bookmark leads to each day's.
  onOpen: (address) => history.replaceState(null, "", linkTo(address)),
  link: (address) => (location.protocol.startsWith("http") ? linkTo(address) : undefined),
});
addEventListener("hashchange", () => mounted.open(location.hash.slice(1)));
