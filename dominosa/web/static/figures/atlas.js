// The atlas as pictures. The address holds its filters.

import { ask, attempt, byId, html, Refusal, say } from "../app.js";

/** @typedef {{name: string, solutions: number, picture: {src: string}}} Listed */

const form = /** @type {HTMLFormElement} */ (byId("filters"));
const FILTERS = ["symmetry", "holes", "rows", "columns", "least", "most"];
const ANY_SIDE = 99;

/** @type {string | undefined} */
let shown;

/** What has been loaded stays, if the filters are the same. */
export function showAtlas() {
  if (shown === location.search) return;
  shown = location.search;
  const query = new URLSearchParams(shown);
  for (const name of FILTERS) form[name].value = query.get(name) ?? "";
  if (FILTERS.slice(2).some((name) => query.has(name))) byId("rare").setAttribute("open", "");
  load(0);
}

/** In the terms of the server. */
function filters() {
  const faulty = FILTERS.find((name) => !form[name].validity.valid);
  if (faulty) {
    const { min: least, max: most } = form[faulty];
    throw new Refusal(say("editor.out_of_range", { least, most }), faulty);
  }
  const [symmetry, holes, ...rest] = FILTERS.map((name) => form[name].value);
  const [rows, columns, least, most] = rest.map((text) => text && `${Number(text)}`);
  if (most && Number(least) > Number(most)) throw new Refusal(say("figures.backwards"), "most");
  const within = rows || columns ? `${rows || ANY_SIDE}x${columns || ANY_SIDE}` : "";
  return { symmetry, holes, within, solutions: least || most ? `${least}..${most}` : "" };
}

/** @param {number} start */
async function load(start) {
  const task = async (/** @type {import("../app.js").Asking} */ asking) => {
    const query = new URLSearchParams({ ...filters(), start: `${start}` });
    return (await ask(`/_/figures/atlas?${query}`, asking)).json();
  };
  /** @type {{total: number, figures: Listed[]} | undefined} */
  const found = await attempt(byId("atlas-status"), task, form);
  if (!found) return;
  const [list, cards] = [byId("cards"), found.figures.map(card)];
  if (!start) list.replaceChildren();
  list.append(...cards);
  if (start) cards[0]?.querySelector("a")?.focus({ preventScroll: true });
  byId("total").textContent = say(found.total ? "figures.total" : "figures.none", {
    count: found.total,
  });
  byId("more").hidden = list.children.length >= found.total;
}

/** @param {Listed} figure */
function card({ name, solutions, picture }) {
  const parts = [
    html("img", { src: picture.src, alt: "", class: "drawn" }),
    html("b", {}, name),
    html("span", { class: "soft" }, say("figures.solved_by", { count: solutions })),
  ];
  return html("li", {}, html("a", { class: "card", href: `?figure=${name}` }, ...parts));
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = () => {
  const given = FILTERS.filter((name) => form[name].value).map((name) => [name, form[name].value]);
  history.replaceState(
    null,
    "",
    given.length ? `?${new URLSearchParams(given)}` : location.pathname,
  );
  shown = location.search;
  load(0);
};
byId("more").onclick = () => load(byId("cards").children.length);
