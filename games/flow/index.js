// Flow's drawing.

import { drawFrames, drawTags } from "./cursors.js";
import { Grid } from "./grid.js";
import { Picture } from "./picture.js";
import { colourName } from "./themes.js";
import { PAINTING, RING_OPEN } from "./wire.js";

/** @import { Player } from "../shared/wire.js" */
/** @import { Scene, Stage } from "../tv/scene.js" */
/** @import { Terrain, View } from "./wire.js" */

/** A phone makes this 22 pixels, and so a cell about 37. */
const READABLE = 0.6;

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createScene({ player, feed, sound }) {
  /** @type {Picture} */
  let picture;
  /** @type {View} */
  let view;
  /** @type {Grid | null} a new board's, which waits for its first view */
  let nextGrid = null;

  /**
   * A nation of one goes by that player's name, and any other by its colour.
   * @param {View} when
   * @param {number} id
   * @returns {Player}
   */
  function asPlayer(when, id) {
    const members = when.scores.filter(([, , nation]) => nation === id);
    if (members.length === 1) return player(members[0][0]);
    const { look } = when.nations.find((nation) => nation.id === id) || { look: 0 };
    return { playerId: "", name: colourName(picture.kit.looks[id]), look };
  }

  /** @param {View} next */
  function noticeNations(next) {
    for (const { id, alive } of next.nations) {
      if (alive || !view.nations.some((was) => was.id === id && was.alive)) continue;
      picture.effects.play("fall");
      feed(asPlayer(view, id), "has fallen");
    }
    if (next.over && !view.over) picture.effects.play("win");
  }

  /** @param {View} next */
  function noticeCursors(next) {
    const before = new Map(view.cursors.map((cursor) => [cursor[0], cursor]));
    for (const [playerId, cell, , flags] of next.cursors) {
      const was = before.get(playerId);
      if (!was || player(playerId).bot) continue;
      if (flags & PAINTING && cell !== was[1]) picture.effects.play("paint");
      if (flags & ~was[3] & RING_OPEN) picture.effects.play("ring");
    }
  }

  return {
    /** @param {Terrain} terrain */
    setTerrain(terrain) {
      nextGrid = new Grid(terrain);
    },

    /** @param {View} next */
    setView(next, now) {
      if (nextGrid) [picture, view, nextGrid] = [new Picture(nextGrid, sound), next, null];
      for (const { kind, owner, was } of picture.show(next.board, next.nations, now)) {
        if (kind === "conquest" && was) feed(asPlayer(next, owner), "took a base from", asPlayer(view, was));
        if (kind === "conquest" && !was) feed(asPlayer(next, owner), "took a base");
        if (kind === "base") feed(asPlayer(next, owner), "built a base");
      }
      noticeNations(next);
      noticeCursors(next);
      view = next;
    },

    size: () => picture.kit.grid.size,

    draw(ctx, frame) {
      const cursors = view.over ? [] : view.cursors;
      picture.draw(ctx, frame, () => drawFrames(ctx, frame, picture.kit, cursors, player));
      drawTags(ctx, frame, picture.kit, view.board, cursors, player);
    },

    whereIs(playerId) {
      const cursor = view.cursors.find(([id]) => id === playerId);
      return cursor && !view.over ? Object.assign({ size: READABLE }, picture.kit.grid.middles[cursor[1]]) : null;
    },

    rows: () =>
      view.scores
        .map(([playerId, score, id]) => {
          const nation = view.nations.find((each) => each.id === id && each.alive);
          if (!nation) return { playerId, score, note: "out", out: true };
          // Whoever has joined another's nation needs to be told which.
          const note = nation.look === player(playerId).look ? "" : colourName(picture.kit.looks[id]).toLowerCase();
          return { playerId, score, note };
        })
        .sort((a, b) => b.score - a.score),

    banner() {
      if (view.over) {
        const { winner, nextInMs } = view;
        const detail = nextInMs === undefined ? "" : `New board in ${Math.max(1, Math.ceil(nextInMs / 1000))}`;
        if (!winner) return { title: "Nobody wins", detail };
        return { title: `${asPlayer(view, winner).name} wins!`, detail, colour: picture.kit.looks[winner].colour };
      }
      if (!view.blind) return null;
      return { title: "Fog of war", detail: "Your phone shows the game. Press Show game on it.", low: true };
    },
  };
}
