"""A bridge whose devices are lines on stdin: `found a`, `idle a`, `named a Ann`, `hold a up fire`, `lost a`, `ask`."""

import os
import sys

import click

from pentapad.bridges.command import bridge_options, run_bridge
from pentapad.bridges.device import Changed, Found, Lost, Notice
from pentapad.bridges.terminal import terminal_to_myself
from pentapad.buttons import Buttons
from pentapad.cli import Commands, main
from pentapad.errors import Problem


class Scripted:
    name = os.environ.get("KIND", "serial")

    def run(self, post):
        for line in sys.stdin:
            verb, *words = line.split()
            device = words.pop(0) if words else None
            if verb in ("found", "idle", "named"):
                post(Found(device, f"pad {device}", " ".join(words) or "Pad", verb == "named", verb == "idle"))
            elif verb == "hold":
                post(Changed(device, Buttons(**dict.fromkeys(words, True))))
            elif verb == "lost":
                post(Lost(device))
            elif verb == "note":
                post(Notice(device, " ".join(words)))
            elif verb == "ask":
                with terminal_to_myself():
                    post(Notice("news", "Something happened meanwhile."))
                    post(Notice("answer", f"The answer was {input('Is it a pad? ')}."))
            else:
                raise Problem("No point in going on.", "Give up.")

    def feedback(self, device, feedback):
        os.write(sys.stderr.fileno(), f"feedback {device} {feedback}\n".encode())


@click.command()
@bridge_options
def scripted(options):
    run_bridge(Scripted(), options)


Commands.get_command = lambda self, context, name: scripted
main(["scripted", *sys.argv[1:]])
