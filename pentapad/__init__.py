"""Five buttons make a player."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .async_controller import AsyncController
    from .buttons import Buttons
    from .controller import Controller
    from .errors import Problem
    from .screen import Screen

__all__ = ["AsyncController", "Buttons", "Controller", "Problem", "Screen"]

# Imported at first use, so that `pentapad --help` loads no network library.
_MODULES = {
    "AsyncController": ".async_controller",
    "Buttons": ".buttons",
    "Controller": ".controller",
    "Problem": ".errors",
    "Screen": ".screen",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'pentapad' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
