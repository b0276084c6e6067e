// A page of its own, or a site's index: the board takes the whole window.

import { Visit } from "./site/visit.js";

const pageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
new Visit(/** @type {HTMLElement} */ (document.querySelector("main")), pageData).begin();
