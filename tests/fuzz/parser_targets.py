"""Fuzz targets for serial lines, maps and settings. Bad input must give a Problem that is safe to print."""

import contextlib
import tempfile
from pathlib import Path
from random import Random

import click

from pentapad.address import parse_address
from pentapad.bridges.gamepad.mappings import Mappings
from pentapad.bridges.raspi_gpio.boxes import choose_boxes
from pentapad.bridges.serial_arduino.conversation import Conversation
from pentapad.buttons import Buttons
from pentapad.errors import Problem
from pentapad.games.tanks.mapfile import parse_map
from pentapad.line import Hello, LineDecoder, Unreadable
from pentapad.server import play_table
from pentapad.server.games.discover import installed_games
from pentapad.server.games.game import Setup
from pentapad.server.play import play
from pentapad.settings import load_settings


def serial_lines(data):
    size = 1 + sum(data[:1]) % 16
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    decoder, messages = LineDecoder(), LineDecoder().feed(data)
    assert [message for piece in pieces for message in decoder.feed(piece)] == messages, "the size of reads mattered"
    for message in messages:
        match message:
            case Hello(_, name):
                check_printable(name)
            case Unreadable(text, reason):
                check_printable(text + reason)

    conversation = Conversation(0, 115200, tries_other_speeds=True)
    for number, piece in enumerate(pieces):
        conversation.hear(piece, number * size / 50)
        assert conversation.is_pad or not conversation.take_reply(), "it wrote to something that is not a pad"


def maps(data):
    with _or_a_problem():
        game = installed_games()["tanks"].new_game(
            Setup(Random(0), bool(len(data) % 2), parse_map(data), {}, {}, set())
        )
        game.join("only", None)  # a map that was accepted must be playable
        for buttons in (Buttons(up=True, fire=True), Buttons(right=True), Buttons(down=True, fire=True)):
            game.press("only", buttons)
            game.advance(200)
        game.view(None)


def settings(data):
    with tempfile.TemporaryDirectory() as folder, _or_a_problem():
        path = Path(folder, "settings.toml")
        path.write_bytes(data)
        loaded = load_settings(path)
        for read in (Mappings, choose_boxes, lambda loaded: parse_address(loaded.server or "here", loaded.room)):
            with _or_a_problem():
                read(loaded)
        with _or_a_problem():
            play_table.defaults_from(loaded.play, click.Context(play), play.params)
        try:
            loaded.save(("gpio", "box", 0), {"name": "Saved", "up": 4})
        except Problem:
            assert path.read_bytes() == data, "a refused save changed the file"
            raise
        text = path.read_bytes()
        assert load_settings(path).gpio.tables("box")[0].text("name") == "Saved"
        assert all(line.strip() in text for line in data.split(b"\n") if line.startswith(b"# ")), "a comment was lost"


@contextlib.contextmanager
def _or_a_problem():
    try:
        yield
    except Problem as problem:
        check_printable(str(problem).replace("\n", ""))


def check_printable(text):
    text.encode()
    assert not any(character < " " or "\x7f" <= character <= "\x9f" for character in text), ascii(text)
