"""The boards that `pentapad flash` knows: their USB ids, and how each takes a program. No I/O here."""

from pentapad.errors import Problem
from pentapad.names import printable

from .avrdude import Bootloader
from .ports import Port

OPTIBOOT = Bootloader("uno", "atmega328p", "arduino", 115200)
OLD_NANO = Bootloader("uno", "atmega328p", "arduino", 57600)
MEGA = Bootloader("mega", "atmega2560", "wiring", 115200)
LEONARDO = Bootloader("leonardo", "atmega32u4", "avr109", 57600)
OLDEST = Bootloader("uno", "atmega328p", "arduino", 19200)  # an ATmega168 answers here, and can then be named

BOOTLOADERS = {
    "uno": [OPTIBOOT, OLD_NANO],
    "nano": [OPTIBOOT, OLD_NANO],
    "mega": [MEGA],
    "leonardo": [LEONARDO],
    "micro": [LEONARDO],
    "promicro": [LEONARDO],
}
ANY_BOOTLOADER = [OPTIBOOT, OLD_NANO, MEGA, OLDEST]  # those that may be behind a plain serial chip

SIGNATURES = {"1e950f", "1e9801", "1e9587"}  # of the chips above
ATMEGA328PB = "1e9516"  # on many Nano clones. It runs the Uno's image
OTHER_CHIPS = {
    "1e9307": "ATmega8",
    "1e9406": "ATmega168",
    "1e940b": "ATmega168P",
    "1e9415": "ATmega168PB",
    "1e9514": "ATmega328",
    "1e9703": "ATmega1280",
}


def _arduino(*products: str) -> list[str]:
    return [f"{vendor}:{product}" for vendor in ("2341", "2a03") for product in products]


# A Leonardo, a Micro and a Pro Micro have these ids while their bootloader runs.
BOOTLOADER_IDS = {*_arduino("0036", "0037", "0237"), "1b4f:9205"}
_BOARDS_BY_ID = {
    **dict.fromkeys(_arduino("0001", "0043", "006a", "0243"), "uno"),
    **dict.fromkeys(_arduino("0010", "0042", "0210", "0242", "003f", "0044"), "mega"),  # the last two are the ADK
    **dict.fromkeys(_arduino("0036", "8036"), "leonardo"),
    **dict.fromkeys(_arduino("0037", "8037", "0237", "8237"), "micro"),
    **dict.fromkeys(("1b4f:9205", "1b4f:9206"), "promicro"),
}
_BOARDS_BY_VENDOR = {"2e8a": "pico", "0d28": "microbit", "303a": "esp32"}
_SLOW_PRO_MICRO = ("1b4f:9203", "1b4f:9204")

BOARD_OPTION = (
    "If it is one of these, say so with --board: uno, nano, mega, leonardo, micro, promicro, pico, microbit or esp32."
)


def board_at(port: Port, given: str | None) -> str | None:
    """None if only asking it can tell. Raises Problem for a board that we have nothing for."""
    if port.usb_id in _SLOW_PRO_MICRO:
        raise Problem(
            f"The Pro Micro on {port.path} runs at 8 MHz, and the images are for 16 MHz, so it is as it was.",
            "Upload the library's joypad example from the Arduino IDE. --board promicro is for the 5 V model.",
        )
    board = given or _BOARDS_BY_ID.get(port.usb_id) or _BOARDS_BY_VENDOR.get(port.usb_id[:4])
    if board is None and port.maker:
        raise no_image(port.path, port.product or port.maker)
    return board


def no_image(path: str, what: str) -> Problem:
    return Problem(
        f"There is no ready-made image for the {printable(what)} on {path}, so it is as it was.",
        f"Upload the library's joypad example from the Arduino IDE. {BOARD_OPTION}",
    )
