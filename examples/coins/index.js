// The drawing for Coins. Its imports that start with ../ are pentapad's, wherever this folder is.

import { lookOf } from "../shared/looks.js";
import { fillCircle, fillMarking } from "../tv/canvas.js";
import { drawLabel } from "../tv/labels.js";
import { tune } from "../tv/sound.js";

const CHIME = tune([988, 1319], 70);

export function createScene(stage) {
  let terrain, view;
  return {
    setTerrain: (next) => (terrain = next),
    setView: (next) => (view = next),
    size: () => terrain,
    rows: () => view.runners.slice().sort((a, b) => b.score - a.score),
    onEvent(name, data) {
      if (name !== "COIN_TAKEN") return;
      stage.sound.play(CHIME);
      stage.feed(stage.player(data.playerId), "took a coin");
    },
    draw(ctx, frame) {
      const middleOf = (tile) => (tile + 0.5) * frame.scale;
      ctx.fillStyle = "#1c2338";
      ctx.fillRect(0, 0, frame.width, frame.height);
      fillCircle(ctx, "#ffb400", middleOf(view.coin[0]), middleOf(view.coin[1]), frame.scale * 0.25);
      for (const { playerId, x, y } of view.runners) {
        const player = stage.player(playerId);
        const { colour, marking } = lookOf(player);
        fillCircle(ctx, colour, middleOf(x), middleOf(y), frame.scale * 0.42);
        fillMarking(ctx, marking, middleOf(x), middleOf(y), frame.scale * 0.28);
        drawLabel(ctx, frame, player, middleOf(x), y * frame.scale);
      }
    },
  };
}
