// Choosing a game and its players, or a match to go on with.

import { ask, attempt, byId, html, LANG, say } from "../app.js";
import { visits } from "./recent.js";

const LEVELS = ["random", "greedy", "montecarlo"];
const PERSON = "person";
const LONGEST_NAME = 30;

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

export function openLobby() {
  const form = /** @type {HTMLFormElement} */ (byId("lobby"));
  const games = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=game]")]);
  const most = Math.max(...games.map((game) => Number(game.dataset.most)));
  const chairs = Array.from({ length: most }, (_, seat) => chair(seat));
  byId("chairs").append(...chairs.map(({ row }) => row));
  const taken = () => chairs.filter(({ row, who }) => !row.hidden && who.value);
  const people = () => taken().filter(({ who }) => who.value === PERSON);

  const fit = () => {
    const { fewest, most, ...usual } = games.find((game) => game.checked)?.dataset ?? {};
    chairs.forEach(({ row, who, nobody, name }, seat) => {
      nobody.disabled = seat < Number(fewest);
      if (nobody.disabled && !who.value) who.value = "greedy";
      // One empty chair is enough to add a player.
      row.hidden = seat >= Number(most) || (!who.value && !chairs[seat - 1].who.value);
      name.hidden = who.value !== PERSON;
    });
    for (const key of ["target", "deals"]) {
      input(key).placeholder = usual[key] ?? "";
      input(key).disabled = !usual[key];
      input(key).parentElement?.toggleAttribute("hidden", !usual[key]);
    }
    byId("screens").hidden = people().length < 2;
  };
  form.onchange = ({ target }) => {
    if (games.some((game) => game === target)) input("target").value = input("deals").value = "";
    fit();
  };
  fit();

  form.addEventListener(
    "invalid",
    () => form.querySelector("details")?.setAttribute("open", ""),
    true,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const unnamed = people().length > 1 ? say("table.player") : "you";
    const json = {
      game: data.get("game"),
      players: taken().map(({ who, name }) =>
        who.value === PERSON ? asPerson(name.value.trim() || unnamed) : who.value,
      ),
      target: Number(data.get("target")) || null,
      deals: Number(data.get("deals")) || null,
      apart: data.get("screens") === "apart",
    };
    sitDown(byId("status"), "/_/table/new", { json });
  };

  byId("open").onclick = () => input("record").click();
  input("record").onchange = async () => {
    const body = input("record").files?.[0];
    if (body) await sitDown(byId("opening"), "/_/table/open", { body });
    input("record").value = "";
  };
  byId("recent").append(...visits().map(recentMatch));
}

/** @param {number} seat */
function chair(seat) {
  const number = seat + 1;
  const nobody = html("option", { value: "" }, say("table.nobody"));
  const who = html(
    "select",
    { "aria-label": say("table.seat", { number }) },
    nobody,
    html("option", { value: PERSON }, say("table.person")),
    ...LEVELS.map((value) =>
      html("option", { value }, say("table.computer_at", { level: say(`table.${value}`) })),
    ),
  );
  who.value = seat ? "" : PERSON;
  const name = html("input", {
    "aria-label": say("table.name_at", { number }),
    placeholder: say("table.name"),
    maxlength: LONGEST_NAME,
  });
  return { row: html("div", {}, who, name), who, nobody, name };
}

/** In a record, the name of a level stands for a computer. @param {string} name */
function asPerson(name) {
  return LEVELS.includes(name) ? name.toUpperCase() : name.replace(/[\p{C}\s]+/gu, " ");
}

/** @param {HTMLElement} status @param {string} address @param {import("../app.js").Asking} asking */
async function sitDown(status, address, asking) {
  const answer = await attempt(status, ({ signal }) => ask(address, { ...asking, signal }));
  if (answer) location.assign(`/table/${await answer.json()}`);
}

/** @param {import("./recent.js").Visit} visit */
function recentMatch({ link, title, names, time }) {
  const day = new Date(time).toLocaleDateString(LANG, { day: "numeric", month: "long" });
  const details = html("span", { class: "soft" }, `${names.join(", ")} · ${day}`);
  return html("li", {}, html("a", { href: `/table/${link}` }, title), details);
}
