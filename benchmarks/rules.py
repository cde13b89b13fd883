"""What each game's rules cost, with no server: `python benchmarks/rules.py`.

Bots play under party rules. Each game keeps one map for 8, 32 and 128 players, and then gets one of ten times the area.
Times are this thread's CPU time, so other programs disturb them little.
"""

import argparse
import math
import time
from collections import defaultdict
from random import Random
from statistics import mean

import orjson

from pentapad.buttons import RELEASED
from pentapad.games.maze.maze import DEFAULT_CELLS
from pentapad.games.tanks.maps import METROPOLIS
from pentapad.server.games.discover import installed_games
from pentapad.server.games.game import Setup

STEP_MS = 16
WARM_UP_MS = 6000  # past Last Standing's countdown
CASES = [(8, 1), (32, 1), (128, 1), (32, 10), (128, 10)]  # players, and the map's area
ROW = "{:<9}{:>8}{:>6}{:>9}{:>13}{:>10}{:>9}{:>9}{:>8}{:>14}"


def repeated(tank_map, stretch):
    """The map's inside, laid side by side until it is `stretch` times as wide and as high."""
    inside = [row[1:-1] for row in tank_map["tiles"][1:-1]]
    wall = tank_map["tiles"][0][0]
    width, height = round(tank_map["width"] * stretch), round(tank_map["height"] * stretch)
    rows = [[wall, *(inside[y % len(inside)] * math.ceil(stretch + 1))[: width - 2], wall] for y in range(height - 2)]
    return {"width": width, "height": height, "tiles": [[wall] * width, *rows, [wall] * width]}


def setup_for(game, area):
    stretch = math.sqrt(area)
    cells = round(DEFAULT_CELLS * stretch)
    options = {
        "maze_cols": cells,
        "maze_rows": cells,
        "arena_for": 136 * area - 8,
    }  # 128, or as many as get that much floor
    return Setup(Random(1), party=True, map=repeated(METROPOLIS, stretch) if game == "tanks" else None, options=options)


def measure(kind, players, area, seconds):
    """Microseconds for each step, press, view and decision, and the bytes of each view."""
    game = kind.new_game(setup_for(kind.name, area))
    bots = {f"bot{number:03}": kind.new_bot(f"bot{number:03}", "normal", Random(number)) for number in range(players)}
    held = dict.fromkeys(bots, RELEASED)
    samples = defaultdict(list)

    def timed(name, call, *args):
        started = time.thread_time_ns()
        result = call(*args)
        samples[name].append((time.thread_time_ns() - started) / 1000)
        return result

    def press(player, buttons):
        if buttons != held[player]:
            held[player] = buttons
            timed("press", game.press, player, buttons)

    for player in bots:
        game.join(player, None)
    for now in range(0, WARM_UP_MS + seconds * 1000, 2 * STEP_MS):
        if now < WARM_UP_MS:
            samples["step"], samples["view"], samples["bytes"] = [], [], []
        terrain, view = game.terrain(), timed("view", game.view, None)
        samples["bytes"].append(len(orjson.dumps(view)))
        for player, bot in bots.items():
            press(player, timed("bot", bot.decide, terrain, game.view(player) if kind.views_differ else view, now))
        for _ in range(2):
            timed("step", game.advance, STEP_MS)
            game.take_events()
    return samples


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10, help="of game time in each case (10)")
    seconds = parser.parse_args().seconds
    print(
        ROW.format(
            "game",
            "players",
            "area",
            "step us",
            "us a player",
            "press us",
            "view us",
            "view kB",
            "bot us",
            "worst bot us",
        )
    )
    for kind in installed_games().values():
        for players, area in CASES:
            samples = measure(kind, players, area, seconds)
            step, press, view, size, bot = (mean(samples[name]) for name in ("step", "press", "view", "bytes", "bot"))
            figures = f"{step:.1f} {step / players:.2f} {press:.1f} {view:.1f} {size / 1000:.1f} {bot:.1f}"
            print(ROW.format(kind.name, players, f"x{area}", *figures.split(), round(max(samples["bot"]))), flush=True)


if __name__ == "__main__":
    main()
