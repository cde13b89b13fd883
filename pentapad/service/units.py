"""The text of systemd units. Nothing here touches the system."""

import re
from collections.abc import Mapping, Sequence

HEADER = "# Written by `pentapad service`."
_KIOSK_CONSOLE = 7


def command_unit(name: str, command: Sequence[str], user: str, environment: Mapping[str, str]) -> str:
    """Runs `command` from power-on. It does not wait for a network, since a cabinet may have none."""
    return _unit(
        name,
        unit=["After=network.target"],
        service=[
            *_run(command, user, environment),
            "Restart=on-failure",
            # lgpio makes a pipe in the working directory, and a service's usual one is /.
            f"RuntimeDirectory={name}",
            f"WorkingDirectory=%t/{name}",
        ],
    )


def kiosk_unit(name: str, command: Sequence[str], user: str, environment: Mapping[str, str]) -> str:
    """Gives `command` the screen and the sound, in place of any desktop and with no login."""
    screen_users = f"display-manager.service getty@tty{_KIOSK_CONSOLE}.service"
    return _unit(
        name,
        unit=[
            "Wants=dbus.socket systemd-logind.service",
            "After=dbus.socket systemd-logind.service systemd-user-sessions.service plymouth-quit-wait.service",
            f"After={screen_users}",
            f"Conflicts={screen_users}",
        ],
        service=[
            *_run(command, user, {**environment, "XDG_SESSION_TYPE": "wayland"}),
            "Restart=always",
            # A login session on a console is what grants the graphics card and starts the user's sound server.
            "PAMName=login",
            f"TTYPath=/dev/tty{_KIOSK_CONSOLE}",
            f"ExecStartPost=-+/usr/bin/chvt {_KIOSK_CONSOLE}",
            "TTYReset=yes",
            "TTYVHangup=yes",
            "TTYVTDisallocate=yes",
            "StandardInput=tty-fail",
            "StandardOutput=journal",
            "StandardError=journal",
            f"SyslogIdentifier={name}",  # the session takes its lines out of `journalctl -u`
        ],
    )


def _run(command: Sequence[str], user: str, environment: Mapping[str, str]) -> list[str]:
    # systemd refuses a program whose path has a quote or a backslash, and reads a $ there in two ways.
    starter = ["/usr/bin/env"] if re.search(r"""['"\\$\x00-\x1f]""", command[0]) else []
    return [
        f"User={user}",
        "ExecStart=" + " ".join(quote(word.replace("$", "$$")) for word in [*starter, *command]),
        *(f"Environment={quote(f'{name}={value}')}" for name, value in environment.items()),
        "SuccessExitStatus=130",  # how every command ends when it is asked to
        "RestartSec=2",
    ]


def _unit(name: str, unit: list[str], service: list[str]) -> str:
    never_give_up = "StartLimitIntervalSec=0"
    sections = [
        [HEADER, "[Unit]", f"Description={name}", *unit, never_give_up],
        ["[Service]", *service],
        ["[Install]", "WantedBy=multi-user.target"],
    ]
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


def quote(word: str) -> str:
    """`word` as a unit must spell it, by systemd.syntax(7)."""
    if re.fullmatch(r"[\w/.,:=@+-]+", word, re.ASCII):
        return word
    return '"' + "".join(map(_escape, word)) + '"'


def _escape(character: str) -> str:
    if character in '"\\':
        return "\\" + character
    if character == "%":
        return "%%"
    if character.isprintable():
        return character
    return "".join(f"\\x{byte:02x}" for byte in character.encode(errors="surrogateescape"))
