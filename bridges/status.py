"""What a bridge has to say, as entries for a table or a log. Nothing is said twice in a row."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from pentapad.address import Address
from pentapad.buttons import Buttons
from pentapad.errors import Problem
from pentapad.names import printable

from .device import DeviceId

SLOW_ROUND_TRIP_MS = 60


class Entry(NamedTuple):
    """The latest on one subject. A table shows `pieces` in place of the earlier ones; a log prints `line`, if any."""

    subject: str
    line: str | None
    pieces: tuple[tuple[str, str], ...]  # text and style; none withdraws the entry
    label: str | None = None  # only a device has one


class Status:
    def __init__(self, show: Callable[[Entry], None]) -> None:
        self._show = show
        self._latest: dict[str, tuple[object, ...]] = {}
        self._lines: dict[str, str] = {}
        self._complaints: defaultdict[str, set[str]] = defaultdict(set)

    def introduce(self, kind: str, address: Address | None) -> None:
        if address:
            room = f" in room {address.room}" if address.room else ""
            self.notice("", f"Watching for {kind} devices, to play at {address.url}{room}. Ctrl-C stops.")
        else:
            self.notice(
                "", f"Watching for {kind} devices. Press and release each button when it is asked for. Ctrl-C stops."
            )

    def device(self, device: DeviceId, label: str, doing: str, round_trip_ms: float | None = None) -> None:
        label, doing = printable(label), printable(doing)
        trip = "" if round_trip_ms is None else f" (round trip {max(1, round(round_trip_ms))} ms)"
        style = "green" if doing.startswith("playing") else "yellow"
        # The round trip alone is no reason for a new line.
        line = f"{label}: {doing}{trip}" if self._is_new(device, f"{label}: {doing}") else None
        self._put(Entry(device, line, ((doing, style), (trip, "dim")), label))

    def buttons(
        self, device: DeviceId, label: str, buttons: Buttons, working: Collection[str], asked: str | None
    ) -> None:
        """`asked` is the button to press next, or None once all five have come when asked for."""
        label = printable(label)
        held = [name for name, down in buttons._asdict().items() if down]
        seen = f"{len(working)} of 5 seen to work; now press {asked}" if asked else "all five work"
        line = f"{label}: {' + '.join(held) or 'released'} ({seen})"
        pieces = [_button_piece(name, down, name in working) for name, down in buttons._asdict().items()]
        pieces.append((f" now press {asked}", "bold") if asked else (f" {seen}", "bold green"))
        self._put(Entry(device, line if self._is_new(device, line) else None, tuple(pieces), label))

    def notice(self, subject: str, message: Problem | str | None) -> None:
        """A complaint is logged once until it is withdrawn, even if others come in between."""
        key = notice_key(subject)
        if message is None:
            self._complaints.pop(key, None)
            self._lines.pop(key, None)
            self._put(Entry(key, None, ()))
        elif isinstance(message, str):
            text = _plain(message)
            self._put(Entry(key, text if self._is_new(key, text) else None, ((text, ""),)))
        else:
            self._complain(key, message)

    def server(self, address: Address, problem: Problem | None, round_trip_ms: float | None, settled: bool) -> None:
        """One notice for all the devices. It is withdrawn once they are `settled`: playing, or awaiting a press."""
        if problem or settled:
            self.notice("the server", problem)
        if not address.is_this_computer and round_trip_ms is not None and round_trip_ms > SLOW_ROUND_TRIP_MS:
            slow = Problem(
                "The round trip to the server is slow enough to feel.",
                "Use a cable or move nearer the router. On a Raspberry Pi try: sudo iw dev wlan0 set power_save off",
            )
            self._complain("round trip", slow)
        else:
            self._put(Entry("round trip", None, ()))

    def _complain(self, key: str, problem: Problem) -> None:
        cause, advice = _plain(problem.cause), _plain(problem.advice)
        line = None if cause in self._complaints[key] else f"{cause} {advice}"
        self._complaints[key].add(cause)
        if line:
            self._lines[key] = line
        self._put(Entry(key, line, ((cause, "bold yellow"), (f"\n{advice}", ""))))

    def _is_new(self, subject: str, line: str) -> bool:
        earlier, self._lines[subject] = self._lines.get(subject), line
        return line != earlier

    def _put(self, entry: Entry) -> None:
        picture = (entry.pieces, entry.label)
        if entry.line or picture != self._latest.get(entry.subject, ((), None)):
            self._latest[entry.subject] = picture
            self._show(entry)


def notice_key(subject: str) -> str:
    return f"notice on {subject}"


def _button_piece(name: str, is_down: bool, works: bool) -> tuple[str, str]:
    mark, style = ("✓", "green") if works else ("·", "")
    return f" {mark} {name} ", "reverse bold" if is_down else style


def _plain(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
