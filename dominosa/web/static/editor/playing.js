// The board takes the editor's place while the address ends in #play, so that Back leaves it.

/** @import { Mounted } from "../../../page/scripts/mount.js" */
import { mount } from "../../../page/scripts/mount.js";
import { ask, attempt, byId } from "../app.js";
import { hints } from "../hints.js";

/** @param {() => string | null} subject What there is to play, as text or JSON. */
export function offerPlay(subject) {
  /** @type {Mounted | undefined} */
  let board;

  async function follow() {
    if (location.hash === "#main") return; // the link that skips the masthead
    const body = location.hash === "#play" ? subject() : null;
    const wasPlaying = !byId("playing").hidden;
    board?.unmount();
    board = undefined;
    byId("playing").hidden = !body;
    byId("editing").hidden = Boolean(body);
    if (wasPlaying && !body) byId("play").focus();
    const data = await attempt(byId("play-status"), async (asking) => {
      return body && (await ask("/_/solve/play", { ...asking, body })).json();
    });
    if (!data) return;
    board = mount(byId("board"), data, { hints, keys: document });
    byId("playing").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  addEventListener("popstate", follow);
  follow();
}
