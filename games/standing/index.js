// Last Standing's drawing.

import { lookOf } from "../shared/looks.js";
import { drawLabel } from "../tv/labels.js";
import { Chains } from "./chains.js";
import { Effects } from "./effects.js";
import { paintFloor } from "./floor.js";
import { drawLobby } from "./lobby.js";
import { BUBBLE_RADIUS, SHIELD_RADIUS, drawAim, drawBubble, drawBullet, drawShip, strokeLine } from "./ships.js";
import { BULLET_SPEED, PLAYER_MARGIN, PLAYER_SPEED, ahead } from "./wire.js";
import { bannerOf, rowsOf } from "./words.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Frame, Scene, Stage } from "../tv/scene.js" */
/** @import { Link } from "./chains.js" */
/** @import { Fighter, Point, Terrain, View } from "./wire.js" */

const MOST_CARRY_MS = 80; // when views stop coming, things stop too
const MOST_NAMED_BUBBLES = 12;
const TAIL = 54;
const NOBODYS_COLOUR = "#b4bdd4";

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createScene(stage) {
  const effects = new Effects(stage);
  const chains = new Chains();
  /** @type {Terrain} */
  let terrain;
  /** @type {View} */
  let view;
  let viewAt = 0;
  /** @type {Map<number | undefined, string>} */
  let seats = new Map();
  /** @type {{key: string, image: HTMLCanvasElement} | undefined} */
  let floor;

  /** @param {number | undefined} slot */
  function seated(slot) {
    const playerId = seats.get(slot);
    return playerId === undefined ? undefined : stage.player(playerId);
  }

  /** @param {number | undefined} slot */
  function colourOf(slot) {
    const player = seated(slot);
    return player ? lookOf(player).colour : NOBODYS_COLOUR;
  }

  /**
   * @param {Fighter} fighter
   * @param {number} ms since it was last moved
   * @returns {Point}
   */
  function carried(fighter, ms) {
    if (fighter.moving === undefined) return fighter;
    const { x, y } = ahead(fighter, fighter.moving, PLAYER_SPEED * ms);
    return {
      x: Math.max(PLAYER_MARGIN, Math.min(terrain.width - PLAYER_MARGIN, x)),
      y: Math.max(PLAYER_MARGIN, Math.min(terrain.height - PLAYER_MARGIN, y)),
    };
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {Map<number, Point>} ships
   * @returns {() => void} draws the bubbles' names, which give way to the ships'
   */
  function drawChains(ctx, frame, ships) {
    const links = chains.follow(ships, terrain, frame.now);
    ctx.globalAlpha = 0.55;
    for (const { at, tiedTo, holder } of links) {
      if (tiedTo) strokeLine(ctx, frame.scale, at, tiedTo, colourOf(holder), 3);
    }
    ctx.globalAlpha = 0.85;
    for (const { at, slot } of links) {
      const player = seated(slot);
      if (player) drawBubble(ctx, frame, player, at);
    }
    ctx.globalAlpha = 1;
    return () => nameBubbles(ctx, frame, links);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   * @param {Link[]} links
   */
  function nameBubbles(ctx, frame, links) {
    const small = Object.assign({}, frame, { textSize: Math.round(frame.textSize * 0.7) });
    ctx.globalAlpha = 0.85;
    for (const { at, tiedTo, slot, index } of links) {
      const player = seated(slot);
      if (!player || (view.players.length > MOST_NAMED_BUBBLES && player.playerId !== frame.viewer)) continue;
      // Names go below and above by turns, so that a level chain stays readable.
      const isAbove = index % 2 && tiedTo && Math.abs(tiedTo.y - at.y) < BUBBLE_RADIUS * 1.5;
      const bottom = isAbove ? -BUBBLE_RADIUS * frame.scale : BUBBLE_RADIUS * frame.scale + small.textSize * 1.4;
      drawLabel(ctx, small, player, at.x * frame.scale, at.y * frame.scale + bottom);
    }
    ctx.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Frame} frame
   */
  function drawFight(ctx, frame) {
    const ms = frame.still ? 0 : Math.min(MOST_CARRY_MS, Math.max(0, frame.now - viewAt) + (view.stepAge || 0));
    /** @type {{fighter: Fighter, player: Player, at: Point}[]} */
    const ships = [];
    for (const fighter of view.players) {
      const player = seated(fighter.slot);
      if (player && fighter.hp) ships.push({ fighter, player, at: carried(fighter, ms) });
    }
    const drawBubblesNames = drawChains(ctx, frame, new Map(ships.map(({ fighter, at }) => [fighter.slot, at])));
    for (const { fighter, player, at } of ships) {
      if (view.phase === "playing") drawAim(ctx, frame, lookOf(player).colour, at, fighter);
      drawShip(ctx, frame, player, at, fighter);
    }
    for (const bullet of view.bullets) {
      const at = ahead(bullet, bullet.facing, BULLET_SPEED * ms);
      drawBullet(ctx, frame, colourOf(bullet.slot), at, bullet.facing, TAIL);
    }
    effects.particles.draw(ctx, frame);
    for (const { player, at } of ships) {
      const above = (at.y - SHIELD_RADIUS) * frame.scale;
      const below = (at.y + SHIELD_RADIUS) * frame.scale + frame.textSize * 1.4;
      drawLabel(ctx, frame, player, at.x * frame.scale, above < frame.textSize ? below : above);
    }
    drawBubblesNames();
  }

  return {
    /** @param {Terrain} next */
    setTerrain(next) {
      terrain = next;
      seats = new Map(next.seats.map(({ slot, playerId }) => [slot, playerId]));
    },
    /** @param {View} next */
    setView(next, now) {
      if (view) effects.onView(view, next, colourOf, now);
      chains.update(next.players);
      view = next;
      viewAt = now;
    },
    onEvent: (name, data, now) => effects.onEvent(name, data, now),
    size: () => ({ width: terrain.width, height: terrain.height }),
    draw(ctx, frame) {
      const key = `${frame.width} ${frame.height} ${frame.scale}`;
      if (!floor || floor.key !== key) floor = { key, image: paintFloor(frame) };
      ctx.drawImage(floor.image, 0, 0);
      ctx.lineCap = "round";
      if (view.phase === "playing" || (view.phase === "ended" && view.players.length)) drawFight(ctx, frame);
      else drawLobby(ctx, frame, terrain, view, seated);
    },
    whereIs(playerId) {
      const own = view.players.find(({ slot }) => seats.get(slot) === playerId);
      if (!own || view.phase === "ended") return null;
      // Someone who is out trails behind whoever they are waiting for.
      const ship = own.hp ? own : view.players.find(({ slot, hp }) => hp && slot === own.outBy);
      const at = view.phase === "playing" ? ship : terrain.starts[view.players.indexOf(own)];
      return at ? { x: at.x, y: at.y, size: 2 * SHIELD_RADIUS } : null;
    },
    rows: () => rowsOf(terrain, view, seated),
    banner: () => bannerOf(terrain, view, seated),
  };
}
