// The games: a lobby at /table, and a match at a seat's link.

import { openLobby } from "./table/lobby.js";
import { openMatch } from "./table/match.js";

const link = document.getElementById("match")?.dataset.link;
if (link) openMatch(link);
else openLobby();
