"""Five buttons make a player."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .buttons import Buttons
    from .client.async_controller import AsyncController
    from .client.controller import Controller
    from .client.screen import Screen
    from .errors import Problem

__all__ = ["AsyncController", "Buttons", "Controller", "Problem", "Screen"]

# Imported at first use, so that `pentapad --help` loads no network library.
_MODULES = {
    "AsyncController": ".client.async_controller",
    "Buttons": ".buttons",
    "Controller": ".client.controller",
    "Problem": ".errors",
    "Screen": ".client.screen",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'pentapad' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
