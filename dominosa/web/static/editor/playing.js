// The board takes the editor's place while the address ends in #play, so that Back leaves it.

/** @import { Mounted } from "../../../page/scripts/mount.js" */
/** @import { Keeping } from "../drafts/board.js" */
import { ask, attempt, byId } from "../app.js";
import { mountInDraft } from "../drafts/board.js";
import { hints } from "../hints.js";

/** @type {Mounted | undefined} */
let board;

/**
 * Shows the editor or the board, as the address says.
 * @param {(Keeping & {body: string}) | null} game What there is to play, as text or JSON.
 */
export async function showPlayOrEditor(game) {
  if (location.hash === "#main" && board) return; // the link that skips the masthead
  const playing = location.hash === "#play" ? game : null;
  const wasPlaying = !byId("playing").hidden;
  board?.unmount();
  board = undefined;
  byId("playing").hidden = !playing;
  byId("editing").hidden = Boolean(playing);
  if (wasPlaying && !playing) byId("play").focus();
  const data = await attempt(byId("play-status"), async (asking) => {
    return playing && (await ask("/_/solve/play", { ...asking, body: playing.body })).json();
  });
  if (!playing || !data) return;
  board = mountInDraft(byId("board"), data, playing, { hints, keys: document });
  byId("playing").focus({ preventScroll: true });
  scrollTo(0, 0);
}
