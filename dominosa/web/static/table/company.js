// A phone each: the seats' links, and word of any that was replaced.

import { button, byId, html, say } from "../app.js";
import { dayAndTime, remember, visitTo } from "./recent.js";
import { capitalised } from "./scene.js";

/** @import { Scene } from "./scene.js" */

const LOOPBACK = ["localhost", "127.0.0.1"];

/** For a browser that cannot store it. */
let toldUpTo = 0;

/** @param {Scene} scene @param {string} link @param {(seat: number) => void} onRenew */
export function showCompany(scene, link, onRenew) {
  showInvitations(scene);
  showRenewals(scene, link);
  byId("company").hidden = !scene.company.length;
  byId("renew-how").hidden = !scene.isHost;
  const focusedKey = document.activeElement?.getAttribute("data-seat");
  byId("links").replaceChildren(...scene.company.map((one) => drawLink(scene, one, onRenew)));
  const again = byId("links").querySelector(`[data-seat="${focusedKey}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** They are drawn only when they change, as someone may be copying a link. @param {Scene} scene */
function showInvitations({ invitations, names }) {
  const panel = byId("invitations");
  const shown = [...panel.querySelectorAll("input")].map((input) => input.value);
  if (`${shown}` === `${invitations.map(({ link }) => link)}`) return;
  const cards = invitations.map(({ seat, link, code }) => {
    const title = say("table.invite", { name: names[seat] });
    const address = html("input", { readonly: "", value: link, "aria-label": title });
    address.onfocus = () => address.select();
    const isLocal = LOOPBACK.includes(new URL(link).hostname);
    const advice = [say(isLocal ? "table.local_only" : "table.invite_how")];
    if (invitations.filter((other) => other.seat === seat).length > 1) {
      advice.push(say("table.other_network"));
    }
    const words = [html("h2", {}, title), html("p", {}, advice.join(" "))];
    return html(
      "div",
      { class: "card" },
      html("img", { src: code, alt: title }),
      html("div", { class: "field" }, ...words, address),
    );
  });
  panel.replaceChildren(...cards);
  const fresh = cards.find((_, index) => !shown.includes(invitations[index].link));
  fresh?.scrollIntoView({ block: "nearest" });
}

/** Each stays until this seat has closed it, even over a reload. @param {Scene} scene @param {string} link */
function showRenewals(scene, link) {
  const since = Math.max(toldUpTo, visitTo(link)?.toldUpTo ?? 0);
  const news = scene.company.filter(({ renewed }) => (renewed ?? 0) > since);
  const lines = news.map(({ seat }) => say("table.renewed", { name: scene.names[seat] }));
  if (byId("renewed").textContent !== lines.join(" ")) {
    byId("renewed").textContent = lines.join(" ");
  }
  byId("renewals").hidden = !news.length;
  byId("close-renewals").onclick = () => {
    toldUpTo = Math.max(...news.map(({ renewed }) => renewed ?? 0));
    remember(link, { toldUpTo });
    byId("renewals").hidden = true;
    byId("prompt").focus();
  };
}

/**
 * @param {Scene} scene @param {Scene["company"][number]} one
 * @param {(seat: number) => void} onRenew
 */
function drawLink({ names, isHost }, { seat, hasJoined, renewed }, onRenew) {
  const name = names[seat];
  const facts = [say(hasJoined ? "table.joined" : "table.not_joined")];
  if (renewed) facts.push(say("table.renewed_at", { time: dayAndTime(renewed) }));
  const about = html(
    "p",
    {},
    html("b", {}, capitalised(name)),
    html("small", { class: "soft" }, facts.join(" · ")),
  );
  if (!isHost) return html("li", {}, about);
  const label = say("table.renew_for", { name });
  const attributes = { class: "button outlined", "aria-label": label, "data-seat": seat };
  return html(
    "li",
    {},
    about,
    button(attributes, () => onRenew(seat), say("table.renew")),
  );
}
