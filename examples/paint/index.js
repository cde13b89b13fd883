// The drawing, which runs on the TV. Its imports that start with ../ are pentapad's, wherever this folder is.

import { INK, lookOf, shade } from "../shared/looks.js";
import { fillBox, fillCircle, fillMarking } from "../tv/canvas.js";
import { drawLabel } from "../tv/labels.js";
import { tune } from "../tv/sound.js";

const FLOOR = "#1c2338";
const SPLASH = tune([392, 523, 784], 50); // pitches, and the milliseconds for each

export function createScene(stage) {
  let terrain, view; // what terrain() and view() in game.py returned
  return {
    setTerrain: (next) => (terrain = next),
    setView: (next) => (view = next),
    size: () => terrain,

    // The scoreboard, best first.
    rows: () =>
      view.brushes.map(({ playerId, tiles }) => ({ playerId, score: tiles.length })).sort((a, b) => b.score - a.score),

    onEvent(name, data) {
      if (name !== "SPLASH") return;
      stage.sound.play(SPLASH);
      stage.feed(stage.player(data.playerId), "made a splash");
    },

    draw(ctx, frame) {
      const tile = frame.scale; // in pixels
      ctx.fillStyle = FLOOR;
      ctx.fillRect(0, 0, frame.width, frame.height);

      for (const { playerId, tiles } of view.brushes) {
        const paint = shade(lookOf(stage.player(playerId)).colour, -0.25);
        for (const [x, y] of tiles) fillBox(ctx, paint, x * tile + 1, y * tile + 1, tile - 2, tile - 2, tile * 0.2);
      }

      for (const brush of view.brushes) {
        const player = stage.player(brush.playerId);
        const { colour, marking } = lookOf(player);
        const [x, y] = [(brush.x + 0.5) * tile, (brush.y + 0.5) * tile];
        const ring = brush.refill === 0 ? "white" : INK; // white while a splash is ready
        fillCircle(ctx, ring, x + brush.dx * tile * 0.45, y + brush.dy * tile * 0.45, tile * 0.18);
        fillCircle(ctx, ring, x, y, tile * 0.48);
        fillCircle(ctx, colour, x, y, tile * 0.38);
        fillMarking(ctx, marking, x, y, tile * 0.26);
        drawLabel(ctx, frame, player, x, y - tile * 0.5);
      }
    },
  };
}
