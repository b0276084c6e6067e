// Today's puzzle, or the one that the address names.

import { mount } from "../../page/scripts/mount.js";
import { ask, attempt, byId, dataOf, say } from "./app.js";
import { fill, newSeed } from "./forms.js";

const form = /** @type {HTMLFormElement} */ (byId("form"));
/** @type {ReturnType<typeof mount> | undefined} */
let board;

async function show() {
  const query = new URLSearchParams(location.search);
  const isChosen = query.has("seed");
  fill(form, Object.fromEntries(query));
  const puzzle = await attempt(
    byId("status"),
    async (asking) =>
      isChosen ? (await ask(`/_/home/puzzle?${query}`, asking)).json() : dataOf("puzzle"),
    form,
  );
  if (!puzzle) return;
  byId("heading").textContent = say(isChosen ? "home.yours" : "home.today");
  board?.unmount();
  board = mount(byId("board"), puzzle);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const query = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  history.pushState(null, "", `?${query}&seed=${newSeed()}`);
  show();
};
addEventListener("popstate", show);
show();
