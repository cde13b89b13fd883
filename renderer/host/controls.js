// The host's controls: shows the room's settings, and reports what the host asks for.

import { badge, byId, fieldById, fill, make, nameOf, setText } from "../shared/dom.js";

/** @import { Player } from "../shared/wire.js" */

/**
 * @typedef {object} Settings
 * @property {string} game
 * @property {string} [map]
 * @property {string} rules
 * @property {string} teams
 * @property {number} bots
 * @property {string} skill
 * @property {boolean} locked
 * @property {boolean} paused
 * @property {boolean} voting
 * @property {{name: string, title: string}[]} games
 * @property {string[]} maps
 * @property {boolean} hasTeams
 * @property {Player[]} players
 */

const MOST_BOTS = 32;
const MENUS = /** @type {const} */ (["game", "map", "rules", "teams", "bots", "skill"]);

/**
 * @param {(change: object) => void} request
 * @returns {(settings: Settings) => void} shows the settings
 */
export function setUpControls(request) {
  for (const id of MENUS) {
    const menu = fieldById(id);
    menu.addEventListener("change", () => request({ [id]: id === "bots" ? Number(menu.value) : menu.value }));
  }
  for (const id of ["paused", "locked"]) {
    byId(id).addEventListener("click", () => request({ [id]: byId(id).getAttribute("aria-pressed") !== "true" }));
  }
  byId("voting").addEventListener("change", () => request({ voting: fieldById("voting").checked }));
  byId("restart").addEventListener("click", () => request({ restart: true }));
  for (let count = 0; count <= MOST_BOTS; count++) byId("bots").append(new Option(`${count || "No bots"}`, `${count}`));

  /** @type {Record<string, string>} */
  const listed = {};
  /**
   * A list is rebuilt only when it changes, or an open menu would close under the host's finger.
   * @template Item
   * @param {string} id
   * @param {Item[]} items
   * @param {(item: Item) => Node} nodeOf
   */
  const list = (id, items, nodeOf) => {
    if (listed[id] !== JSON.stringify(items)) fill(byId(id), items.map(nodeOf));
    listed[id] = JSON.stringify(items);
  };

  return (settings) => {
    list("game", settings.games, ({ name, title }) => new Option(title, name));
    list("map", settings.maps, (name) => new Option(name, name));
    list("players", settings.players, (player) => playerItem(player, request));
    for (const id of MENUS) {
      if (fieldById(id).value !== String(settings[id])) fieldById(id).value = String(settings[id]);
    }
    showMenu("map", settings.maps.length > 0);
    showMenu("teams", settings.hasTeams);
    showSwitch("paused", settings.paused, settings.paused ? "Resume" : "Pause");
    showSwitch("locked", settings.locked, settings.locked ? "Allow new joins" : "Stop new joins");
    fieldById("voting").checked = settings.voting;
    setText(byId("bots-label"), settings.hasTeams && settings.teams === "bots" ? "On their side" : "Fill up to");
    setText(byId("count"), `${settings.players.length} ${settings.players.length === 1 ? "player" : "players"}`);
  };
}

/**
 * @param {string} id
 * @param {boolean} shown
 */
function showMenu(id, shown) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !shown;
}

/**
 * @param {string} id
 * @param {boolean} on
 * @param {string} text
 */
function showSwitch(id, on, text) {
  byId(id).setAttribute("aria-pressed", String(on));
  setText(byId(id), text);
}

/**
 * @param {Player} player
 * @param {(change: object) => void} request
 */
function playerItem(player, request) {
  const item = make("li", "", badge(player), nameOf(player));
  const tag = /** @type {const} */ (["bot", "away", "resting"]).find((flag) => player[flag]);
  if (tag) item.append(make("span", `tag ${tag}`, tag));
  if (player.bot) return item;

  const [rename, remove] = [make("button", "", "Rename"), make("button", "remove", "Remove")];
  rename.addEventListener("click", () => {
    const name = prompt(`A new name for ${player.name}`, player.name);
    if (name !== null && name !== player.name) request({ rename: player.playerId, name });
  });
  remove.addEventListener("click", () => {
    if (confirm(`Remove ${player.name} from the game?`)) request({ remove: player.playerId });
  });
  item.append(make("span", "buttons", rename, remove));
  return item;
}
