"""What a wireless pad must be told: the network, its password, and where the game is."""

import re
import sys

import click

from pentapad.address import Address, choose_address
from pentapad.errors import Problem
from pentapad.keys import saved_key
from pentapad.names import printable
from pentapad.network import lan_addresses
from pentapad.settings import load_settings

from .pad_script import Wifi

MAX_SSID_BYTES = 32
_PASSWORD = re.compile(rb"|.{8,63}|[0-9a-fA-F]{64}")  # as WPA has them


def ask_about_wifi(ssid: str, server: str | None, room: str | None) -> Wifi:
    if not 0 < len(ssid.encode(errors="replace")) <= MAX_SSID_BYTES:
        raise Problem(
            f'"{printable(ssid)[:40]}" cannot be the name of a Wi-Fi network.',
            f"Give it as your phone shows it, in quotes if it has spaces. It has at most {MAX_SSID_BYTES} bytes.",
        )
    address = as_a_board_reaches(choose_address(server, room, load_settings()))
    return Wifi(ssid, _ask_password(ssid), address)


def as_a_board_reaches(address: Address) -> Address:
    if address.is_this_computer and (ours := lan_addresses()):
        return address._replace(host=ours[0], invite=address.invite or saved_key(address.port, "invite"))
    if address.is_this_computer or ":" in address.host:
        raise Problem(
            f"A board on the Wi-Fi cannot reach {address.url}.",
            "Put this computer on that network, or give --server the address on the TV, such as 192.168.1.20:3000.",
        )
    return address


def _ask_password(ssid: str) -> str:
    if sys.stdin.isatty():
        question = f"The password of {printable(ssid)} (it is not shown; just Enter if there is none)"
        password: str = click.prompt(question, default="", show_default=False, hide_input=True)
    elif line := sys.stdin.readline():
        password = line.rstrip("\r\n")
    else:
        raise Problem("There is no terminal to ask for the Wi-Fi password on.", "Pipe it in, as the first line.")
    if not _PASSWORD.fullmatch(password.encode(errors="replace")):
        raise Problem("That cannot be a Wi-Fi password.", "One has 8 to 63 characters. Run this again.")
    return password
