// What the screens share: phrases, asking the server, and showing progress and errors.

import { button, html } from "../../page/scripts/dom.js";
import { filled } from "../../page/scripts/words.js";

export { button, classes, html, set, svg } from "../../page/scripts/dom.js";

const MS_BETWEEN_LOOKS = 500;
const YEAR_SECONDS = 365 * 24 * 3600;

export const LANG = document.documentElement.lang;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** What a template has written into a script element of JSON. @param {string} id */
export function dataOf(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/** @type {Record<string, string>} */
const WORDS = dataOf("words");

/**
 * The value `count` chooses a plural form, as in Python.
 * @param {string} key @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  const { count } = values;
  if (typeof count !== "number") return filled(WORDS[key], values);
  const phrase = WORDS[`${key}_${new Intl.PluralRules(LANG).select(count)}`] ?? WORDS[key];
  return filled(phrase, { ...values, count: count.toLocaleString(LANG) });
}

/** Its message is a sentence for the visitor. */
export class Refusal extends Error {
  /** @param {string} message @param {string | null} field The name of the control at fault. */
  constructor(message, field = null) {
    super(message);
    this.field = field;
  }
}

/**
 * @typedef {object} Asking
 * @property {BodyInit} [body] With this or `json`, the request is a POST.
 * @property {unknown} [json]
 * @property {AbortSignal} [signal] Aborting stops the work on the server too.
 * @property {(facts: any) => void} [onProgress] Gets what the worker passes to `tell`.
 */

/** The server's answer, or else a `Refusal`. @param {string} address @param {Asking} asking */
export async function ask(address, { body, json, signal, onProgress } = {}) {
  const job = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "X-Job": job, ...(json ? { "Content-Type": "application/json" } : {}) };
  const sent = json ? JSON.stringify(json) : body;
  let isWaiting = true;
  const look = async () => {
    const facts = await fetch(`/_/progress/${job}`).then(
      (answer) => (answer.ok ? answer.json() : null),
      () => null,
    );
    if (facts && isWaiting) onProgress?.(facts);
  };
  const timer = onProgress && setInterval(look, MS_BETWEEN_LOOKS);
  try {
    const answer = await fetch(address, {
      method: sent === undefined ? "GET" : "POST",
      body: sent,
      headers,
      signal,
    });
    if (answer.ok) return answer;
    const usual = { error: say(answer.status === 403 ? "app.no_key" : "app.failed") };
    const { error, field } = await answer.json().catch(() => usual);
    throw new Refusal(error, field);
  } catch (error) {
    throw error instanceof TypeError ? new Refusal(say("app.offline")) : error;
  } finally {
    isWaiting = false;
    clearInterval(timer);
  }
}

/** @type {WeakMap<HTMLElement, AbortController>} */
const running = new WeakMap();

/**
 * Runs a task in place of the one that was last run at `status`. That element shows a bar and a
 * Stop button if it takes long, and then any refusal that belongs to no control within `form`.
 * @template T
 * @param {HTMLElement} status
 * @param {(asking: Required<Pick<Asking, "signal" | "onProgress">>) => Promise<T>} task
 * @param {HTMLElement} form
 * @returns {Promise<T | undefined>} Nothing, if it was stopped or refused.
 */
export async function attempt(status, task, form = status) {
  running.get(status)?.abort();
  const stopper = new AbortController();
  running.set(status, stopper);
  const bar = html("progress", { "aria-label": say("app.working") });
  const stop = html("button", { type: "button", class: "button outlined" }, say("app.stop"));
  stop.onclick = () => stopper.abort();
  const row = html("div", { class: "working" }, bar, stop);
  status.replaceChildren(row);
  clearErrors(form);
  /** @param {{done?: number, total?: number}} facts */
  const onProgress = ({ done, total }) => total && Object.assign(bar, { max: total, value: done });
  try {
    return await task({ signal: stopper.signal, onProgress });
  } catch (error) {
    if (stopper.signal.aborted) return undefined;
    if (!(error instanceof Refusal)) throw error;
    showError(error, status, form);
    return undefined;
  } finally {
    row.remove();
  }
}

/** The field that the visitor is typing, choosing or drawing in, if any. */
function fieldInUse() {
  const { activeElement } = document;
  return activeElement?.matches("input, select, textarea, .shapes *") ? activeElement : null;
}

/** The field in use stays where it is, whatever comes or goes above it. @param {() => void} change */
function keepingPlace(change) {
  const field = fieldInUse();
  const before = field?.getBoundingClientRect().top ?? 0;
  change();
  const after = field?.getBoundingClientRect().top ?? 0;
  if (after !== before) scrollBy(0, after - before);
}

/** @param {HTMLElement} form */
export function clearErrors(form) {
  keepingPlace(() => {
    for (const note of form.querySelectorAll(".error")) note.remove();
  });
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

/**
 * At the end of the `.field` that holds the control of that name, unfolded; or else in `status`.
 * @param {Refusal} refusal @param {HTMLElement} status @param {HTMLElement} form
 */
export function showError({ message, field }, status, form = status) {
  const id = `${status.id}-error`;
  const note = html("p", { id, class: "error", role: "alert", "data-tone": "bad" }, message);
  const control = field ? controlFor(field, form) : undefined;
  keepingPlace(() => {
    (control?.closest(".field") ?? status).append(note);
    control?.closest("details")?.setAttribute("open", "");
  });
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-errormessage", id);

  const goThere = () => note.scrollIntoView({ block: "nearest" });
  const { top, bottom } = note.getBoundingClientRect();
  const isInView = top >= 0 && bottom <= innerHeight;
  if (!fieldInUse()) goThere();
  else if (!isInView) {
    const signpost = button({ class: "error signpost", "data-tone": "bad" }, goThere, message);
    form.querySelector("[data-stays-in-view]")?.append(signpost);
  }
}

/**
 * A section's control, such as per_page@2, gives way to the book's own while that alone is set.
 * @param {string} field @param {HTMLElement} form
 */
function controlFor(field, form) {
  const shown = (/** @type {string} */ name) => {
    const controls = form.querySelectorAll(`[name="${CSS.escape(name)}"]`);
    const control = [...controls].find((each) => !each.closest("[hidden]"));
    return /** @type {HTMLInputElement | undefined} */ (control);
  };
  const own = shown(field);
  const general = shown(field.split("@")[0]);
  return own?.value || !general?.value ? (own ?? general) : general;
}

/** Hands a download to the browser. @param {Response} answer */
export async function saveFile(answer) {
  const name = answer.headers.get("Content-Disposition")?.split("''")[1] ?? "";
  const href = URL.createObjectURL(await answer.blob());
  html("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const languages = /** @type {HTMLSelectElement} */ (byId("language"));
languages.onchange = () => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS
  document.cookie = `dominosa-lang=${languages.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
};

// The key is in a cookie by now, and a bookmark should not carry it.
const here = new URL(location.href);
if (here.searchParams.has("key")) {
  here.searchParams.delete("key");
  history.replaceState(history.state, "", here);
}
