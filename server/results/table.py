"""The table itself, and its two plain forms: CSV and text."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len

from pentapad.names import printable

from ..games.game import PlayerId
from ..rooms.event import EventRecord, Result

ROUNDS_IN_TEXT = 12  # more would not fit a terminal
# A cell starts at the beginning or, for a spreadsheet that is set to split at semicolons, after one of those.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")


class Row(NamedTuple):
    place: int
    name: str
    points: int
    player: PlayerId
    look: int | None


class Table:
    """A snapshot, so it stays whole while it is being sent."""

    def __init__(self, event: EventRecord) -> None:
        about, guests = event.particulars, event.guests.by_id
        self.heading = about.title or about.label
        self.rounds: list[Result] = list(event.results)
        self.rows = [
            Row(place, guests[player].name, points, player, guests[player].look)
            for player, (place, points) in event.standings().items()
        ]

    def csv_lines(self) -> Iterator[bytes]:
        """The byte-order mark is what tells Excel that it is UTF-8."""
        rounds = [f"round {each.number} {each.game}" for each in self.rounds]
        yield _csv_line(["place", "name", "points", *rounds]).encode("utf-8-sig")
        for row in self.rows:
            by_round = (each.points.get(row.player, "") for each in self.rounds)
            yield _csv_line([row.place, _FORMULA.sub(r"\1'", row.name), row.points, *by_round]).encode()

    def text(self) -> str:
        """Round by round, if there are few enough."""
        rounds = self.rounds if len(self.rounds) <= ROUNDS_IN_TEXT else []
        width = max((cell_len(row.name) for row in self.rows), default=0)

        def line(place: object, name: str, points: object, by_round: list[object]) -> str:
            padding = " " * (max(width, len("Name")) - cell_len(name))
            return f"{place:>5}  {printable(name)}{padding}  {points:>6}  " + "".join(f"{each:>4}" for each in by_round)

        count = f"{len(self.rounds)} {'round' if len(self.rounds) == 1 else 'rounds'}"
        lines = [f"{printable(self.heading)}: {count}"]
        lines.append(line("Place", "Name", "Points", [f"R{each.number}" for each in rounds]))
        for row in self.rows:
            lines.append(line(row.place, row.name, row.points, [each.points.get(row.player, "-") for each in rounds]))
        return "\n".join(each.rstrip() for each in lines)


def allow_any_name_in_output() -> None:
    """Windows gives redirected output an old code page. A letter that this lacks then prints as a question mark."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _csv_line(cells: list[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
