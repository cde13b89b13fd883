import re

import pytest

from pentapad.firmware.build import BOARDS, EXAMPLES, FIRMWARE, SHIPPED_BOARDS, SHIPPED_SKETCHES
from tests.rigs.uno import image

SKETCHES = sorted(folder.name for folder in EXAMPLES.iterdir() if folder.name != "wifi")  # an AVR has no Wi-Fi


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("sketch", SKETCHES)
def test_it_compiles_without_warnings_to_the_shipped_image(sketch, board):
    built = image(sketch, board)
    warnings = [line for line in (built.parent / "compiler.txt").read_text().splitlines() if "warning:" in line]
    assert [line for line in warnings if not line.startswith("/usr/share/arduino/")] == []  # the core has its own
    shipped = FIRMWARE / "images" / f"{sketch}-{board if board in SHIPPED_BOARDS else 'uno'}.hex"
    assert shipped.read_text() == built.read_text(), "run on Debian 12: python firmware/build.py"


def test_no_image_is_left_over():
    assert sorted(SHIPPED_SKETCHES) == SKETCHES
    expected = {f"{sketch}-{board}.hex" for sketch in SKETCHES for board in SHIPPED_BOARDS}
    assert {path.name for path in FIRMWARE.glob("images/*.hex")} == expected


def test_the_library_neither_allocates_nor_delays():
    for source in (FIRMWARE / "Pentapad" / "src").iterdir():
        code = re.sub(r"//.*", "", source.read_text())
        assert not re.search(r"\b(new|malloc|String|delay|flush|while)\b", code), source
