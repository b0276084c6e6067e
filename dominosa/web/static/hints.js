// Hints that the engine finds from the position on the board.

/** @import { HintSource } from "../../page/scripts/mount.js" */
import { ask } from "./app.js";

/** @type {HintSource} */
export async function hints({ text, signal }) {
  return (await ask("/_/solve/hint", { body: text, signal })).json();
}
