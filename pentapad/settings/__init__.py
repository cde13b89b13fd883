"""The one settings file: reading it, saying where a mistake is, and saving to it."""

from .file import Settings, default_path, load_settings, player_name
from .table import Table, folded, folded_id

__all__ = ["Settings", "Table", "default_path", "folded", "folded_id", "load_settings", "player_name"]
