import pytest
from click.testing import CliRunner

from pentapad.bridges.raspi_gpio.board import pi_model
from pentapad.bridges.raspi_gpio.cli import gpio

pytestmark = pytest.mark.skipif(pi_model() is not None, reason="needs a computer that is not a Raspberry Pi")


@pytest.mark.parametrize("flag", ["--test", "--learn"])
def test_another_computer_is_told_so(flag):
    assert CliRunner().invoke(gpio, [flag]).exception.cause.startswith("This computer is not a Raspberry Pi")
