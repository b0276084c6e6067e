// Pictures of pages that follow a form.

import { attempt, button, byId, html, Refusal, say } from "./app.js";

const MS_TO_FINISH_TYPING = 200;

let timer = 0;
let latest = 0;

/**
 * Asks once the typing pauses. The old pages stay meanwhile, and fade if the answer is a refusal.
 * @param {(asking: import("./app.js").Asking) => Promise<Response>} request
 * @param {(preview: any) => void} show
 * @param {string} [changed] The control that a refusal stands beside, if it names none.
 */
export function follow(request, show, changed) {
  const desk = byId("desk");
  const turn = ++latest;
  desk.ariaBusy = "true";
  clearTimeout(timer);
  const refresh = async () => {
    const task = async (/** @type {any} */ asking) => {
      try {
        return await (await request(asking)).json();
      } catch (error) {
        if (error instanceof Refusal) error.field ??= changed ?? null;
        throw error;
      }
    };
    const preview = await attempt(byId("status"), task, byId("studio"));
    if (turn !== latest) return;
    desk.ariaBusy = "false";
    desk.classList.toggle("stale", !preview);
    if (!preview) return;
    byId("notes").replaceChildren(
      ...preview.notes.map((/** @type {string} */ note) => html("p", {}, note)),
    );
    show(preview);
  };
  timer = setTimeout(refresh, turn === 1 ? 0 : MS_TO_FINISH_TYPING);
}

/** Forgets the pages of the last draft, which a refusal would leave standing. */
export function clearPages() {
  for (const holder of byId("desk").querySelectorAll(".pages")) holder.replaceChildren();
}

/**
 * Pictures are reused, so that nothing flickers. A press shows one large.
 * @param {HTMLElement} holder @param {string[]} sources @param {(index: number) => string} nameOf
 */
export function showPages(holder, sources, nameOf) {
  while (holder.children.length > sources.length) holder.lastElementChild?.remove();
  while (holder.children.length < sources.length) {
    const picture = html("img");
    holder.append(button({ class: "leaf" }, () => enlarge(picture), picture));
  }
  for (const [index, picture] of [...holder.querySelectorAll("img")].entries()) {
    Object.assign(picture, { src: sources[index], alt: nameOf(index) });
  }
}

/** @param {HTMLImageElement} picture */
function enlarge({ src, alt }) {
  const close = button({ class: "button primary" }, () => dialog.close(), say("app.close"));
  const dialog = html(
    "dialog",
    { class: "dialog enlarged", "aria-label": alt },
    close,
    html("img", { src, alt }),
  );
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
