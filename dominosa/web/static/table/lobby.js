// Choosing a game and its players, or a match to go on with.

import { ask, attempt, byId, clearErrors, html, say } from "../app.js";
import { recentMatches } from "./recent.js";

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
    const { fewest, most, firstSeat, ...usual } = games.find((game) => game.checked)?.dataset ?? {};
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
    byId("first-seat").textContent = firstSeat ?? "";
    byId("first-seat").hidden = !firstSeat;
    byId("screens").hidden = people().length < 2;
  };
  form.onchange = ({ target }) => {
    if (games.some((game) => game === target)) input("target").value = input("deals").value = "";
    fit();
  };
  form.oninput = () => clearErrors(form);
  fit();

  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const unnamed = people().length > 1 ? say("table.player") : "you";
    const json = {
      game: data.get("game"),
      players: taken().map(({ who, name }) =>
        who.value === PERSON ? asPerson(name.value) || unnamed : who.value,
      ),
      target: data.get("target"),
      deals: data.get("deals"),
      apart: data.get("screens") === "apart",
    };
    sitDown(byId("status"), "/_/table/new", { json });
  };

  byId("open").onclick = () => input("record").click();
  input("record").onchange = async () => {
    const file = input("record").files?.[0];
    // A byte past the limit is enough for the server to refuse it, and a film is not uploaded.
    const body = file?.slice(0, Number(input("record").dataset.mostBytes) + 1);
    if (body) await sitDown(byId("opening"), "/_/table/open", { body });
    input("record").value = "";
  };
  // Back may bring the page from memory, with the scores of before.
  addEventListener("pageshow", ({ persisted }) => persisted && showRecent());
  showRecent();
}

async function showRecent() {
  const days = Number(byId("recent").dataset.days);
  const rows = await attempt(byId("listing"), ({ signal }) => recentMatches(days, signal));
  if (rows) byId("recent").replaceChildren(...rows);
}

/** @param {number} seat */
function chair(seat) {
  const number = seat + 1;
  const nobody = html("option", { value: "" }, say("table.nobody"));
  const who = html(
    "select",
    { name: "players", "aria-label": say("table.seat", { number }) },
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
  const mark = html("b", { "aria-hidden": true }, String(number));
  return { row: html("div", {}, mark, who, name), who, nobody, name };
}

/** In a record, the name of a level stands for a computer. @param {string} typed */
function asPerson(typed) {
  const name = typed.replace(/[\p{C}\s]+/gu, " ").trim();
  return LEVELS.includes(name) ? name.toUpperCase() : name;
}

/** @param {HTMLElement} status @param {string} address @param {import("../app.js").Asking} asking */
async function sitDown(status, address, asking) {
  const form = byId("lobby");
  const answer = await attempt(status, ({ signal }) => ask(address, { ...asking, signal }), form);
  if (answer) location.assign(`/table/${await answer.json()}`);
}
