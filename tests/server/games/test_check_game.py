"""check_game passes sound games, and catches what is planted in others."""

import subprocess
import sys

import pytest

from pentapad import Problem
from pentapad.server.games.discover import installed_games
from pentapad.testing import check_game
from tests.rigs.own_games import place_of, write_game


@pytest.mark.parametrize("kind", installed_games().values(), ids=installed_games())
def test_our_games_pass(kind):
    check_game(kind, seconds=15, seeds=1 if kind.maps else 3)


def test_a_sound_game_with_every_part_passes(folder):
    methods = """
        def join(self, player, saved):
            if len(self.taps) == 3:
                raise Refused("no_spawn", "Three is enough.")
            super().join(player, saved)
        def command(self, player, message):
            if message.get("type") != "add" or type(message.get("count")) is not int:
                raise Refused("bad_order", "Add a count.")
            self.taps[player] += message["count"] % 3
    """
    write_game(folder, methods, bot="", kind="maps={'a': {}, 'b': {}}, has_teams=True, views_differ=True")
    assert check_game(str(folder), commands=[{"type": "add", "count": 1}]) is None


def failure_of(folder, **options):
    with pytest.raises(AssertionError) as raised:
        check_game(folder, **options)
    return str(raised.value)


def on_press(line):
    return f"def press(self, player, buttons):\n    {line}  # here"


def viewing(value):
    return f"def view(self, viewer): return {value}  # here"


ONLY_SOMETIMES = {
    "in a crowd": {"methods": on_press("assert len(self.taps) < 5")},
    "with two buttons": {"methods": on_press("assert not (buttons.left and buttons.right)")},
    "with nobody there": {"methods": viewing("{'best': max(self.taps.values())}")},
    "on a return": {
        "methods": "def join(self, player, saved):\n    self.taps[player] = saved[0] if saved else 0  # here"
    },
    "under classic rules": {"methods": on_press("assert self.setup.party")},
    "under party rules": {"methods": on_press("assert not self.setup.party")},
    "on the last map": {"methods": on_press("self.setup.map['x']"), "kind": "maps={'a': {'x': 1}, 'b': {}}"},
    "with teams": {"methods": on_press("assert self.setup.teams.get(player) != 1"), "kind": "has_teams=True"},
    "in a private view": {"methods": viewing("{'own': viewer and {1}}"), "kind": "views_differ=True"},
    "in a hard bot": {"bot": "def __init__(self, _, skill, rng):\n    self.rng = rng; assert skill != 'hard'  # here"},
    "a bot decides None": {"bot": "def decide(self, terrain, view, now_ms): pass  # here"},
    "a bot changes the view": {
        "bot": "def decide(self, terrain, view, now_ms): return view.clear() or RELEASED  # here"
    },
    "a bad status": {"methods": "def status(self, player): return 1  # here"},
    "a bad terrain": {"methods": "def terrain(self): return {'walls': {1}}  # here"},
    "a bad event": {"methods": on_press("self.events.append(Event('ROUND', {}))")},
    "NaN in a view": {"methods": viewing("{'x': [float('nan')]}")},
    "what only orjson sends": {"methods": viewing("{'x': __import__('uuid').UUID(int=1)}")},
    "a key that the room sets": {"methods": viewing("{'tick': 1}")},
    "a score lost in a drop": {"methods": "def join(self, player, saved): self.taps[player] = 0  # here"},
    "a command lacks a key": {"methods": "def command(self, player, message):\n    message['type']  # here"},
    "a command is trusted": {
        "methods": "def command(self, player, message):\n"
        "    if message.get('order') == 'dig': [0, 0][message.get('depth', 0)]  # here"
    },
}


@pytest.mark.parametrize("parts", ONLY_SOMETIMES.values(), ids=ONLY_SOMETIMES)
def test_a_planted_mistake_is_named_by_file_and_line(folder, parts):
    assert failure_of(write_game(folder, **parts)).startswith(place_of(folder))


def test_a_failure_shows_the_line_the_last_moves_and_the_case(folder):
    write_game(folder, on_press("assert not buttons.fire"), kind="options=[Option('fog', False, '')]")
    *_, source, last_moves, case = failure_of(folder, options={"fog": True}).replace("\n    ", "|").split("\n")
    assert source.endswith("|assert not buttons.fire  # here")
    assert "fire=True" in last_moves.rpartition("|press(")[2]
    assert case == "This was under party rules, seed 1, fog=True."


def test_the_authors_commands_are_sent_whole_and_spoilt(folder):
    write_game(folder, "def command(self, player, message):\n    dig(message)", more="def dig(m): 1 / m.get('n', 1)")
    check_game(folder)
    assert place_of(folder, "def dig") in failure_of(folder, commands=[{"n": 1}])


SHOWS_X = "x = 0\ndef view(self, viewer): return {'ball': {'x': self.x}}\n"
DIFFERENCES = {
    "counts calls": (f"{SHOWS_X}def advance(self, ms): self.x += 1", "time is sliced"),
    "drops the rest of a step": (f"{SHOWS_X}def advance(self, ms): self.x += ms // 100", "time is sliced"),
    "uses random": (f"{SHOWS_X}def press(self, *_): self.x = __import__('random').random()", "setup.rng"),
    "uses the clock": (f"{SHOWS_X}def press(self, *_): self.x = __import__('time').time_ns()", "setup.rng"),
    "shares its state": (f"{SHOWS_X}def press(self, *_): Game.x += 1", "setup.rng"),
    "moves in view": ("x = 0\ndef view(self, viewer):\n    self.x += 1\n    return {'ball': {'x': self.x}}", "Looking"),
    "rolls in view": ("def view(self, viewer): return {'ball': {'x': self.setup.rng.random()}}", "Looking"),
}


@pytest.mark.parametrize(("methods", "cause"), DIFFERENCES.values(), ids=DIFFERENCES)
def test_a_game_that_comes_out_differently_is_told_why_and_where(folder, methods, cause):
    why, difference, *_ = failure_of(write_game(folder, methods)).splitlines()
    assert cause in why
    assert difference.startswith("First difference: view(None)['ball']['x'] was ")


def test_events_count_as_a_difference(folder):
    ticks = "def advance(self, ms):\n    self.events.append(Event('TICK', {}))"
    assert "First difference: take_events()" in failure_of(write_game(folder, ticks))


def test_a_game_that_refuses_everyone_has_not_been_checked(folder):
    write_game(folder, "def join(self, player, saved): raise Refused('no_spawn', 'Shut.')")
    assert "join() refused everyone" in failure_of(folder)


def test_a_folder_that_does_not_load_says_why(folder):
    with pytest.raises(Problem, match="NameError"):
        check_game(write_game(folder, more="oops"))


def test_importing_it_loads_no_game_and_no_room():
    script = "import sys, pentapad.testing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", script], text=True).split()
    assert "pentapad.server.games.check" in loaded
    assert [name for name in loaded if name.startswith(("pentapad.games", "pentapad.server.rooms", "pytest"))] == []
