"""A bridge's status as a table that is redrawn in place."""

from rich.console import Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from .status import Entry, notice_key


class LiveTable:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}
        self._live: Live | None = None

    def update(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._entries[entry.subject] = entry
        if self._live:
            self._live.update(self._picture(), refresh=True)
        else:
            self._live = Live(self._picture(), auto_refresh=False, transient=True)
            self._live.start(refresh=True)

    def hide(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def close(self) -> None:
        """The last picture stays on the screen, with any advice in it."""
        if self._live:
            self._live.transient = False
        self.hide()

    def _picture(self) -> Group:
        texts = {subject: Text.assemble(*entry.pieces) for subject, entry in self._entries.items() if entry.pieces}
        heading = texts.pop(notice_key(""), Text())
        devices = Table.grid(padding=(0, 2))
        for subject, entry in self._entries.items():
            if entry.label is not None:
                devices.add_row(Text(entry.label, "bold"), texts.pop(subject))
                if detail := texts.pop(notice_key(subject), None):
                    devices.add_row("", detail)
        return Group(heading, "", devices if devices.row_count else Text("No pad yet.", "dim"), "", *texts.values())
