"""Maze Race in Chromium, played by real pads and by a browser's own WebSocket."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pentapad import Controller
from pentapad.testing import Screen, Server
from tests.rigs.maze import walk_to_goal
from tests.rigs.waiting import wait_for

SLOW = {"timeout": 60_000}
HOT = [0xFF, 0x4D, 0x4D]

# The pixels within `reach` tiles of a tile's middle: their mean colour, and how many tiles' worth are of `colour`.
LOOK = """([tiles, x, y, reach, colour]) => {
  const canvas = document.querySelector("canvas#arena"), scale = canvas.width / tiles, side = 2 * reach * scale;
  const [left, top] = [x, y].map((tile) => (tile + 0.5 - reach) * scale);
  const { data } = canvas.getContext("2d").getImageData(left, top, side, side);
  const mean = [0, 0, 0];
  let matches = 0;
  for (let at = 0; at < data.length; at += 4) {
    mean.forEach((_, channel) => (mean[channel] += (4 * data[at + channel]) / data.length));
    matches += colour.every((value, channel) => Math.abs(data[at + channel] - value) < 12);
  }
  return { mean, area: matches / scale ** 2 };
}"""


def look(tv, maze, x, y, reach=0.4, colour=HOT):
    return tv.evaluate(LOOK, [maze["width"], x, y, reach, colour])


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def start(stack, cells, names):
    server = stack.enter_context(Server("--game", "maze", env={"MAZE_COLS": str(cells), "MAZE_ROWS": str(cells)}))
    screen = stack.enter_context(Screen(server.url))
    pads = [stack.enter_context(Controller(name, server.url)) for name in names]
    screen.wait_for(lambda: len(screen.state["runners"]) == len(names))
    return server, screen, screen.events("TERRAIN")[-1], pads


def test_fog_a_crowd_on_one_tile_and_heat(open_page, stack):
    server, _, maze, (ann, *others) = start(stack, 10, ["Ann", "Bob", "Cy", "Dee", "Ed"])
    tv = open_page(server.url)
    expect(tv.locator("#scores li")).to_have_count(5, **SLOW)
    x, y = maze["start"].values()
    colours = tv.evaluate("""async () => {
      const { lookOf } = await import("/static/shared/looks.js");
      return [0, 1, 2, 3, 4].map((look) => lookOf({ look }).colour.slice(1));
    }""")
    wait_for(lambda: all(look(tv, maze, x, y, 1.3, list(bytes.fromhex(each)))["area"] > 0.08 for each in colours))

    posts = [(px, py) for px in range(2, 20, 2) for py in range(2, 20, 2)]  # walls in every maze
    away_from_flag = [
        post for post in posts if max(abs(post[0] - maze["goal"]["x"]), abs(post[1] - maze["goal"]["y"])) > 2
    ]
    far = max(away_from_flag, key=lambda post: (post[0] - x) ** 2 + (post[1] - y) ** 2)
    wait_for(lambda: look(tv, maze, *far)["mean"][2] < 55)
    for pad in others:
        pad.close()
    expect(tv.locator("#scores li")).to_have_count(1, **SLOW)
    near = min(posts, key=lambda post: (post[0] - x) ** 2 + (post[1] - y) ** 2 - post[1] / 100)
    wait_for(lambda: look(tv, maze, *near)["mean"][2] > 90)

    ann.press("fire")
    expect(tv.locator("#scores li")).to_contain_text("hot", **SLOW)
    ann.release("fire")
    expect(tv.locator("#feed")).to_contain_text("overheated", **SLOW)
    wait_for(lambda: look(tv, maze, x, y, 1)["area"] > 0.1)


def test_a_wall_turns_brown_as_it_cracks_and_the_fog_follows_lines_of_sight(open_page, server):
    page = open_page(f"{server.url}/static/maze@1/wire.js")
    tops, lights = page.evaluate("""async () => {
      const [{ Walls }, { lightAt }] = await Promise.all([import("./walls.js"), import("./fog.js")]);
      const row = (hp) => [-1, ...Array(8).fill(hp), -1], ring = Array(10).fill(-1);
      const wallHp = [ring, ...[0, 5, 0, 0, 0, 0, 0].map(row), ring];
      const maze = { width: 10, height: 9, start: { x: 1, y: 1 }, wallHp };
      const ctx = document.createElement("canvas").getContext("2d"), walls = new Walls(maze);
      const lights = [[2, 1], [6, 1], [8, 1], [1, 4], [1, 6]].map(([x, y]) => lightAt(maze, maze.start, x, y));
      const tops = [5, 4, 3.5, 0].map((hp) => {
        wallHp[2][2] = hp;
        walls.changed({ x: 2, y: 2 });
        walls.draw(ctx, { scale: 30, width: 300, height: 270 });
        const [red, , blue] = ctx.getImageData(83, 70, 1, 1).data;
        return red > blue ? "brown" : blue > 150 ? "stone" : "floor";
      });
      return [tops, lights];
    }""")
    assert tops == ["stone", "stone", "brown", "floor"]
    assert lights == [1, 0.5, 0, 0.5, 0], "half lit at 5 tiles along the corridor, and at 3 through the wall"


def test_the_winner_the_tally_and_the_next_maze(open_page, stack):
    server, screen, _, (_, bob) = start(stack, 2, ["Ann", "<b>Bob</b>"])
    tv = open_page(server.url)
    expect(tv.locator("#scores li")).to_have_count(2, **SLOW)
    walk_to_goal(screen, bob.player_id, bob.press, bob.release)
    expect(tv.locator("#banner")).to_contain_text("<b>Bob</b> wins!", **SLOW)
    expect(tv.locator("#scores li.leader")).to_contain_text("<b>Bob</b>", **SLOW)
    expect(tv.locator("#scores li.leader .score")).to_have_text("1")
    screen.wait_for(lambda: screen.state["round"] == 2)
    expect(tv.locator("#banner")).to_be_hidden(**SLOW)


def test_a_tv_shows_a_room_made_on_the_websocket_until_its_last_player_goes(open_page):
    with Server(env={"WS_PATH": "/race", "MAZE_COLS": "3", "MAZE_ROWS": "2"}) as server:
        client = open_page(f"{server.url}/healthz")
        init = client.evaluate("""() => new Promise((resolve) => {
          window.ws = new WebSocket(`ws://${location.host}/race`);
          ws.onopen = () => ws.send(JSON.stringify({ type: "createSession", name: "Ann Lee" }));
          ws.onmessage = (frame) => JSON.parse(frame.data).type === "init" && resolve(JSON.parse(frame.data));
        })""")
        assert (init["maze"]["width"], init["maze"]["height"]) == (7, 5)
        tv = open_page(f"{server.url}/?code={init['roomCode']}")
        expect(tv.locator("#scores li")).to_contain_text("AnnLee", **SLOW)
        client.evaluate("ws.close()")
        expect(tv.locator("#room-problem")).to_contain_text(f"no room {init['roomCode']}", **SLOW)
