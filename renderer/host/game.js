// What is played: the game, its map, teams and bots, and which games and maps may come up.

import { byId, fieldById, fill, make, setText } from "../shared/dom.js";
import { beforeLosingRound } from "./event.js";
import { onChange, showMenu, showNumbers, upTo } from "./fields.js";
import { complain, latest, order, watch } from "./server.js";
import { orderIfSure } from "./sheets.js";

/** @import { GameOnOffer, Overview } from "./overview.js" */

const MOST_BOTS = 32;

/** @type {{game: GameOnOffer, box: HTMLInputElement, mapBoxes: HTMLInputElement[]}[]} */
let lineUp = [];

export function setUpGame() {
  for (const id of ["game", "map", "teams", "rules"]) {
    onChange(id, ({ value }) => {
      // Someone who is only trying the games, with no end set and no points yet, is asked nothing.
      const { lastRound, played } = latest().event;
      orderIfSure(lastRound || played ? beforeLosingRound(`Change the ${id}?`, "Change") : null, { [id]: value });
    });
  }
  onChange("voting", ({ checked }) => order({ voting: checked }));
  onChange("bots", ({ value }) => order({ bots: Number(value) }));
  onChange("skill", ({ value }) => order({ skill: value }));
  watch(show);
}

/** @param {Overview} overview */
function show(overview) {
  const { games, maps, hasTeams, teams } = overview;
  showMenu("game", overview.game, { choices: games.map(({ name, title }) => [name, title]) });
  showMenu("map", overview.map || "", {
    choices: maps.length ? maps.map((name) => [name, name]) : [["", "None to choose"]],
    disabled: !maps.length,
  });
  showMenu("teams", hasTeams ? teams : "off", { disabled: !hasTeams });
  showMenu("rules", overview.rules);
  showMenu("skill", overview.skill);
  showNumbers("bots", overview.bots, upTo(MOST_BOTS), (count) => String(count || "No bots"));
  setText(byId("bots-label"), hasTeams && teams === "bots" ? "Their side" : "Fill up to");
  fieldById("voting").checked = overview.voting;
  showLineUp(overview);
}

/** @param {Overview} overview */
function showLineUp({ games, gamesIn, mapsIn }) {
  if (JSON.stringify(games) !== JSON.stringify(lineUp.map(({ game }) => game))) buildLineUp(games);
  for (const { game, box, mapBoxes } of lineUp) {
    box.checked = !gamesIn.length || gamesIn.includes(game.name);
    const hasAllMaps = !game.maps.some((name) => mapsIn.includes(name));
    for (const mapBox of mapBoxes) {
      mapBox.checked = hasAllMaps || mapsIn.includes(mapBox.value);
      mapBox.disabled = !box.checked;
    }
  }
}

/** @param {GameOnOffer[]} games */
function buildLineUp(games) {
  /** @type {HTMLElement[]} */
  const labels = [];
  /** @type {(kind: string, name: string, text: string) => HTMLInputElement} */
  const tickBox = (kind, name, text) => {
    const box = Object.assign(make("input", ""), { type: "checkbox", value: name });
    labels.push(make("label", kind, text, box));
    return box;
  };
  lineUp = games.map((game) => ({
    game,
    box: tickBox("game", game.name, game.title),
    mapBoxes: game.maps.map((name) => tickBox("map", name, name)),
  }));
  fill(byId("line-up"), labels);

  const gameBoxes = lineUp.map(({ box }) => box);
  const everyMapBox = Array.from(byId("line-up").querySelectorAll("input")).filter((box) => !gameBoxes.includes(box));
  for (const { game, box, mapBoxes } of lineUp) {
    onTick(box, gameBoxes, "At least one game must stay in.", () => order({ gamesIn: ticked(gameBoxes) }));
    for (const mapBox of mapBoxes) {
      onTick(mapBox, mapBoxes, `${game.title} needs at least one map.`, () => order({ mapsIn: ticked(everyMapBox) }));
    }
  }
}

/**
 * @param {HTMLInputElement} box
 * @param {HTMLInputElement[]} group one of these must stay ticked
 * @param {string} refusal
 * @param {() => void} act
 */
function onTick(box, group, refusal, act) {
  box.addEventListener("change", () => {
    if (group.some(({ checked }) => checked)) return act();
    box.checked = true;
    complain(refusal);
  });
}

/**
 * Empty if all are ticked, so that a game or map that is added later is in too.
 * @param {HTMLInputElement[]} boxes
 */
function ticked(boxes) {
  const names = boxes.filter(({ checked }) => checked).map(({ value }) => value);
  return names.length === boxes.length ? [] : [...new Set(names)];
}
