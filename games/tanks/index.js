// The tanks' drawing.

import { lookOf } from "../shared/looks.js";
import { drawActors } from "./actors.js";
import { Changes, centreOf } from "./changes.js";
import { Effects } from "./effects.js";
import { Lead } from "./motion.js";
import { Sprites } from "./sprites.js";
import { BRICK, TANK_SIZE } from "./state.js";
import { Terrain } from "./terrain.js";
import { Treads } from "./treads.js";

/** @import { Place, Scene, Stage } from "../tv/scene.js" */
/** @import { State } from "./state.js" */

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createScene({ player, feed, sound }) {
  const effects = new Effects(sound);
  const changes = new Changes(effects);
  const lead = new Lead();
  const treads = new Treads();
  let sprites = new Sprites(0);
  /** @type {Terrain} */
  let terrain;
  /** @type {State} */
  let state;
  /** @type {Map<string, Place>} so that a phone stays with the wreck until its player is back */
  const lastPlaces = new Map();

  return {
    setTerrain(map) {
      if (terrain && terrain.map.width === map.width && terrain.map.height === map.height) terrain.match(map);
      else terrain = new Terrain(map);
    },

    setView(view, now) {
      state = view;
      lead.note(state, now);
      changes.note(state, now);
      treads.note(state.tanks, terrain.map, now);
      for (const { x, y, tile } of state.mapDiff) {
        if (tile === BRICK) effects.puff(centreOf({ x, y }, 1), now);
        else effects.crumble(centreOf({ x, y }, 1), now);
        terrain.change(x, y, tile);
      }
    },

    onEvent(name, data, now) {
      if (name === "PICKED_UP") effects.pickUp(centreOf(data.position, TANK_SIZE), data.kind, now);
      if (name !== "PLAYER_HIT" && name !== "PLAYER_KILLED") return;
      const victim = player(data.victimPlayerId);
      const at = centreOf(data.position, TANK_SIZE);
      if (name === "PLAYER_HIT") return effects.hit(at, lookOf(victim).colour, now);
      effects.explosion(at, lookOf(victim).colour, now);
      feed(player(data.shooterPlayerId), "got", victim);
    },

    size: () => terrain.map,

    draw(ctx, frame) {
      if (sprites.scale !== frame.scale) sprites = new Sprites(frame.scale);
      const seconds = frame.still ? 0 : lead.seconds(frame.now);
      terrain.draw(ctx, frame);
      treads.draw(ctx, frame);
      const drawNames = drawActors({ ctx, frame, sprites, player }, state, seconds, terrain, changes.lives);
      effects.particles.draw(ctx, frame);
      drawNames();
    },

    whereIs(playerId) {
      const tank = state.tanks.find((tank) => tank.playerId === playerId);
      if (tank) lastPlaces.set(playerId, Object.assign({ size: TANK_SIZE }, centreOf(tank, TANK_SIZE)));
      return lastPlaces.get(playerId) || null;
    },

    rows: () =>
      state.scoreboard.map(({ playerId, kills, state: life, respawnInMs = 0 }) => ({
        playerId,
        score: kills,
        out: life === "dead",
        note: life === "dead" ? `${Math.max(1, Math.ceil(respawnInMs / 1000))} s` : "",
      })),
  };
}
