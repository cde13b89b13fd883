"""Games in folders, as an author would write them, mistakes and all."""

from textwrap import dedent, indent

import click

from pentapad.server.cli import ServerCommand, server_options
from tests.server.rooms.stage import Stage

TAPS = """\
from pentapad.buttons import RELEASED, Buttons
from pentapad.errors import Problem
from pentapad.server.games.dialect import Answer, Dialect, Observer, Route, Session, as_text
from pentapad.server.games.game import ROUND_OVER, Event, GameKind, Option, Refused, Status


class Taps:
    def __init__(self, setup):
        self.setup, self.taps, self.events, self.now = setup, {}, [], 0

    def join(self, player, saved):
        self.taps[player] = saved or 0

    def leave(self, player):
        return self.taps.pop(player)

    def press(self, player, buttons):
        self.taps[player] += buttons.fire

    def advance(self, ms):
        self.now += ms

    def terrain(self):
        return {"width": 4, "height": 3, "map": self.setup.map}

    def view(self, viewer):
        return {"taps": dict(self.taps)}

    def status(self, player):
        return Status(self.taps[player])

    def take_events(self):
        events, self.events = self.events, []
        return events


class Tapper:
    def __init__(self, player, skill, rng):
        self.rng = rng

    def decide(self, terrain, view, now_ms):
        return Buttons(fire=self.rng.random() < 0.5)

"""


def write_game(folder, methods="", *, bot=None, more="", kind=""):
    """A game in which FIRE scores, named after its folder.

    `methods` and `bot` override the game's and the bot's, `more` stands before KIND, and `kind` adds to KIND's fields.
    """
    folder.mkdir(parents=True, exist_ok=True)
    classes = [("Game(Taps)", methods), ("Bot(Tapper)", bot or "")]
    source = "".join(f"class {name}:\n{indent(dedent(body), '    ')}\n    pass\n" for name, body in classes)
    usual = f"name={folder.name!r}, title={folder.name.title()!r}, hint='Tap.', new_game=Game"
    fields = f"dict({usual}, new_bot={None if bot is None else 'Bot'}) | dict({kind})"
    (folder / "game.py").write_text(f"{TAPS}{source}{dedent(more)}\nKIND = GameKind(**{fields})\n", "utf-8")
    (folder / "index.js").write_text("export function createScene() {}\n")
    return folder


def line_of(folder, text="# here", file="game.py"):
    """The one line that holds the text."""
    lines = (folder / file).read_text("utf-8").splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if text in line]
    return number


def place_of(folder, text="# here", file="game.py"):
    return f"{folder / file}, line {line_of(folder, text, file)}"


@click.command(cls=ServerCommand)
@server_options(rules="classic", bots=0, voting=False)
def _keep_config(config):
    click.get_current_context().obj.append(config)


def config_for(*arguments):
    """What `pentapad serve` makes of these."""
    configs = []
    _keep_config.main(["--host", "127.0.0.1", *map(str, arguments)], standalone_mode=False, obj=configs)
    return configs[0]


def stage_for(*arguments, **settings):
    """A room on a supplied clock, as these arguments would start it."""
    return Stage(**vars(config_for("--seed", 1, *arguments).settings) | settings)
