// What the server sends (web/scenes.py). No script here knows a rule: each draws a scene.

/** @typedef {[number, number]} Tile Its halves: the lower first, unless it lies in a line. */

/**
 * @typedef {object} Move
 * @property {string} text What to send back.
 * @property {string} said In the player's language.
 * @property {string} action
 * @property {Tile[]} tiles
 * @property {number | null} end The number that the tile is laid against.
 */

/**
 * @typedef {object} Scene
 * @property {number} step An order must quote it.
 * @property {number} revision The later of two scenes has the higher.
 * @property {string} game
 * @property {string} layout The name of a drawing in layouts.js.
 * @property {string} terms
 * @property {[string, string[]][]} rules The rules under the game's title, then the rulings.
 * @property {string[]} names
 * @property {(string | null)[]} levels Null for a person.
 * @property {number} deal
 * @property {number | null} seat Whose hand and moves these are.
 * @property {number | null} turn Null once the deal is over.
 * @property {boolean} isAutomatic Whether the next move needs no choice by a person.
 * @property {boolean} isShared Whether several people use this screen.
 * @property {Tile[]} hand
 * @property {number[]} handSizes
 * @property {Tile[][] | null} openHands
 * @property {number} stock
 * @property {number | null} target
 * @property {Tile[]} laid In the order of play.
 * @property {Tile[]} lastLaid
 * @property {{caption: string, tiles: Tile[], touching: number | null}[]} spreads
 * @property {Move[]} moves
 * @property {string[]} story
 * @property {[string, number[]][]} standing Under each heading, a figure for each seat.
 * @property {string[]} result Of the deal; its last line names the winner.
 * @property {string[]} pastDeals Who won each deal before this one.
 * @property {number[]} winners
 * @property {string | null} verdict Of the match.
 * @property {boolean} hasRecord
 * @property {boolean} isHost Whether this seat set the match up.
 * @property {{seat: number, hasJoined: boolean, isReady: boolean, renewed: number | null}[]} company
 *   The people who play on a phone each. `renewed` is the time of a seat's last new link.
 * @property {{seat: number, link: string, code: string}[]} invitations
 * @property {number} [lastPosition] Only when stepping through a record.
 * @property {string} [note]
 * @property {string | null} [hint] The text of a move.
 */

/** The same whichever way it lies. @param {Tile} tile */
export function nameOf(tile) {
  return `${Math.min(...tile)}-${Math.max(...tile)}`;
}

/** @param {Tile[]} tiles @param {Tile} tile */
export function includes(tiles, tile) {
  return tiles.map(nameOf).includes(nameOf(tile));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
