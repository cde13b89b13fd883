// Maze Race's drawing.

import { lookOf } from "../shared/looks.js";
import { Effects } from "./effects.js";
import { drawFlag, pointToFlag } from "./flag.js";
import { Fog } from "./fog.js";
import { Runners } from "./runners.js";
import { Walls } from "./walls.js";
import { FLOOR } from "./wire.js";

/** @import { Frame, Scene, Stage } from "../tv/scene.js" */
/** @import { Maze, Runner, View } from "./wire.js" */

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createScene(stage) {
  const effects = new Effects(stage.sound);
  /** @type {Maze} */
  let maze;
  /** @type {{walls: Walls, fog: Fog, runners: Runners}} */
  let layers;
  /** @type {View} */
  let view = { round: 0, runners: [] };

  /** @param {string} playerId */
  const colourOf = (playerId) => lookOf(stage.player(playerId)).colour;

  /**
   * @param {View} next
   * @param {number} now
   */
  function damageWalls(next, now) {
    for (const change of next.mapDiff || []) {
      maze.wallHp[change.y][change.x] = change.hp;
      layers.walls.changed(change);
      if (change.hp === FLOOR) {
        layers.fog.wallOpened();
        effects.crumble(change, now);
      }
    }
  }

  /**
   * @param {View} next
   * @param {number} now
   */
  function noticeRunners(next, now) {
    const before = new Map(next.round === view.round ? view.runners.map((runner) => [runner.playerId, runner]) : []);
    for (const runner of next.runners) {
      const was = before.get(runner.playerId);
      if (!was) {
        effects.arrival(runner, colourOf(runner.playerId), now);
        continue;
      }
      if (runner.x !== was.x || runner.y !== was.y) effects.play("step");
      if (runner.capacity < was.capacity) {
        effects.overheat(runner, now);
        stage.feed(stage.player(runner.playerId), runner.capacity ? "overheated" : "has no shots left");
      }
      if (isLocked(was) && !isLocked(runner) && runner.capacity) effects.play("cooled");
    }
    effects.steam(next.runners.filter(isLocked), now);
  }

  /**
   * @param {View} next
   * @param {number} now
   */
  function noticeShotsAndWin(next, now) {
    const shotAt = new Map((view.shots || []).map((shot) => [shot.playerId, shot.at]));
    for (const shot of next.shots || []) {
      if (shotAt.get(shot.playerId) !== shot.at) effects.shot(shot, colourOf(shot.playerId), now);
    }
    if (next.winnerId && !view.winnerId) {
      effects.win(maze.goal, colourOf(next.winnerId), now);
      stage.feed(stage.player(next.winnerId), `won maze ${next.round}`);
    }
  }

  return {
    /** @param {Maze} terrain */
    setTerrain(terrain) {
      // The same maze comes again after the TV has fallen behind, and keeps its footprints.
      const runners = maze && maze.round === terrain.round ? layers.runners : new Runners(stage, terrain);
      maze = terrain;
      layers = { walls: new Walls(maze), fog: new Fog(maze), runners };
    },

    /** @param {View} next */
    setView(next, now) {
      damageWalls(next, now);
      noticeRunners(next, now);
      noticeShotsAndWin(next, now);
      layers.runners.track(next.runners);
      view = next;
    },

    size: () => ({ width: maze.width, height: maze.height }),

    /** @param {Frame} frame */
    draw(ctx, frame) {
      layers.walls.draw(ctx, frame);
      layers.fog.draw(ctx, frame, view.winnerId ? null : view.runners);
      layers.runners.drawFootprints(ctx, frame);
      drawFlag(ctx, frame, maze.goal);
      effects.drawBeams(ctx, frame);
      layers.runners.draw(ctx, frame, view.runners);
      effects.drawParticles(ctx, frame);
      pointToFlag(ctx, frame, maze.goal);
    },

    whereIs(playerId) {
      const runner = view.runners.find((runner) => runner.playerId === playerId);
      return runner && !view.winnerId ? { x: runner.x + 0.5, y: runner.y + 0.5, size: 1 } : null;
    },

    rows: () =>
      view.runners
        .map((runner) => ({ playerId: runner.playerId, score: runner.wins, note: noteFor(runner) }))
        .sort((a, b) => b.score - a.score),

    banner() {
      if (!view.winnerId) return null;
      const title = `${stage.player(view.winnerId).name} wins!`;
      return { title, detail: winDetail(view), colour: colourOf(view.winnerId) };
    },
  };
}

/** @param {Runner} runner */
function isLocked(runner) {
  return runner.lockedMs !== undefined;
}

/** @param {Runner} runner */
function noteFor({ capacity, lockedMs }) {
  if (!capacity) return "empty";
  return lockedMs === undefined ? "" : `hot ${Math.ceil(lockedMs / 1000)} s`;
}

/** @param {View} view */
function winDetail({ runners, winnerId, winsNeeded, nextInMs = 0 }) {
  const next = `New maze in ${Math.max(1, Math.ceil(nextInMs / 1000))}`;
  const winner = runners.find((runner) => runner.playerId === winnerId);
  if (!winner) return next;
  if (!winsNeeded) return `${winner.wins} ${winner.wins === 1 ? "win" : "wins"} so far · ${next}`;
  return winner.wins < winsNeeded ? `${winner.wins} of ${winsNeeded} wins · ${next}` : `First to ${winsNeeded} wins`;
}
