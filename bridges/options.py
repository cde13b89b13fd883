"""What a bridge was started with."""

from dataclasses import dataclass

from pentapad.address import Address
from pentapad.settings import Settings


@dataclass(frozen=True)
class BridgeOptions:
    address: Address
    name: str | None  # from --name alone
    test: bool
    settings: Settings
    switches: int | None = None
