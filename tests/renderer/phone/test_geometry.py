"""Where the phone's camera looks, and where names go."""

from tests.renderer.test_scripts import run_module


def test_the_camera_keeps_the_player_in_sight_and_the_screen_full():
    faults, followed = run_module("""
      import {cornerFor, followed, zoomsFor} from "./renderer/pad/camera.js";
      let seed = 1, count = 0;
      const upTo = (most) => ((seed = (seed * 16807) % 2147483647) / 2147483647) * most, faults = [];
      for (let trial = 0; trial < 500; trial++) {
        const arena = {width: 5 + upTo(150), height: 5 + upTo(150)};
        const screen = {width: 200 + upTo(900), height: 150 + upTo(700)};
        let middle = null;
        for (let frame = 0; frame < 20; frame++) {
          const place = {x: upTo(arena.width), y: upTo(arena.height), size: 1};
          const {whole, close} = zoomsFor(arena, screen, place);
          const seen = {width: screen.width / close, height: screen.height / close};
          middle = followed(middle, place, seen, upTo(50), trial % 2 === 0);
          const corner = cornerFor(middle, arena, seen);
          count += close > whole;
          if (close < 15) faults.push("too small");
          for (const [at, size] of [["x", "width"], ["y", "height"]]) {
            if (place[at] < corner[at] || place[at] > corner[at] + seen[size]) faults.push("out of sight");
            const beyond = corner[at] < 0 || corner[at] + seen[size] > arena[size] + 1e-9;
            if (beyond && seen[size] < arena[size]) faults.push("past the edge");
          }
        }
      }
      console.log(JSON.stringify([faults, count]));
    """)
    assert faults == []
    assert 0 < followed < 500 * 20


def test_places_are_named_as_in_english():
    places = run_module("""
      import {ordinal} from "./renderer/shared/words.js";
      console.log(JSON.stringify([1, 2, 3, 4, 10, 11, 12, 13, 21, 22, 101, 111, 113].map(ordinal).join(" ")));
    """)
    assert places == "1st 2nd 3rd 4th 10th 11th 12th 13th 21st 22nd 101st 111th 113th"


# Draws the names of a bunch of players twice, as two frames, and gives the second frame's letters as boxes.
BUNCH = """async ([count, y]) => {
  const {beginLabels, drawLabel} = await import("/static/tv/labels.js");
  const frame = {width: 600, height: 400, textSize: 20, viewer: `p${count - 1}`};
  const players = Array.from({length: count}, (_, look) => ({playerId: `p${look}`, name: `Player ${look}`, look}));
  let boxes;
  const ctx = {drawImage: ({width, height}, x, y) => boxes.push([x + 4, y + 4, x + width - 4, y + height - 4])};
  for (const _ of [1, 2]) {
    boxes = [];
    beginLabels(ctx);
    players.forEach((player, at) => drawLabel(ctx, frame, player, 300 + 7 * (at % 9), y + 3 * (at % 4)));
  }
  return boxes;
}"""


def test_names_in_a_bunch_never_overlap_and_the_viewers_stays_put(server, open_page):
    page = open_page(f"{server.url}/pad")
    for count, y, least_drawn in ((2, 200, 2), (5, 200, 5), (4, 0, 4), (4, 400, 4), (41, 200, 5)):
        boxes = page.evaluate(BUNCH, [count, y])
        assert len(boxes) >= least_drawn
        assert boxes[-1][1] - 4 == max(0, y + 3 * ((count - 1) % 4) - 28)
        for at, (left, top, right, bottom) in enumerate(boxes):
            assert top >= 0
            assert not any(left < r and lt < right and top < b and t < bottom for lt, t, r, b in boxes[:at])
