"""Runs under MicroPython's unix port: a board's raw prompt, and main.py after a restart. It cannot be interrupted.

    micropython supplied_prompt.py PLATFORM MACHINE

It has Wi-Fi if the variable PASSWORD gives its network's.
"""

import os
import sys

import supplied_board

CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E = (bytes([number]) for number in range(1, 6))
BANNER = "raw REPL; CTRL-B to exit\r\n>"
read, write = sys.stdin.buffer.read, sys.stdout.write


class Sys:
    platform = sys.argv[1]
    implementation = type("implementation", (), {"_machine": sys.argv[2]})
    stdin, exit = sys.stdin, sys.exit


def run(source, names):
    write("OK")
    try:
        exec(source, names)
        write("\x04\x04>")
    except Exception as error:
        write("\x04")
        sys.print_exception(error, sys.stdout)
        write("\x04>")


def serve_prompt():
    source, names = b"", {}
    while (byte := read(1)) != CTRL_B:
        if byte == CTRL_E:  # the quicker way to paste is declined
            read(2)
            write("R\x00")
        elif byte == CTRL_D and source.strip():
            run(source, names)
        elif byte in (CTRL_A, CTRL_D):
            write(BANNER if byte == CTRL_A else "soft reboot\r\n" + BANNER)
        source = b"" if byte in (CTRL_A, CTRL_C, CTRL_D, CTRL_E) else source + byte


sys.modules["sys"] = Sys
if not supplied_board.PASSWORD:
    del sys.modules["network"]
while True:
    serve_prompt()
    if read(1) == CTRL_D and "main.py" in os.listdir():  # noqa: PTH208 (no pathlib here)
        with open("main.py") as main:  # noqa: PTH123
            exec(main.read(), {})
