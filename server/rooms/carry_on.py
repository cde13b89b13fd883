"""What outlasts a restart, and for how long."""

import dataclasses
from collections.abc import Collection
from functools import cache
from pathlib import Path

from pentapad.buttons import Buttons

from .clock import Clock
from .event import Particulars
from .feature import Feature
from .room import Room
from .seats import Seat
from .settings import Settings, attribute_for, is_allowed
from .store import SqliteStore, Stored
from .store_file import StoredEvent

EVENT_LASTS_SECONDS = 12 * 3600
QUICK_RESTART_SECONDS = 600  # a lock outlasts only this, so that a cabinet never wakes up shut
SAVE_EVERY_SECONDS = 60
FORGET_EVERY_SECONDS = 3600


def main_event(stored: Stored, name: str, now: float) -> StoredEvent | None:
    """The event that the main room carries on with. Only its name reopens a finished one, for as many rounds again."""
    if not name:
        latest = next((event for event in stored.recent if not event.particulars.code), None)
        return latest if latest and latest.particulars.stage != "finished" else None
    if stored.named:
        about, played = stored.named.particulars, len(stored.named.results)
        # If it has only just stopped at its last podium, its champion is still to be shown.
        is_as_good_as_finished = 0 < about.rounds <= played - about.rounds_before and _is_old(about, now)
        if about.stage == "finished" or is_as_good_as_finished:
            about.stage, about.rounds_before, about.is_closed = "scoring", played, False
    return stored.named


def resume(stored: StoredEvent, start: Settings, command: str, flags: Collection[str], now: float) -> Settings:
    """The settings that a stored event's room has now. `stored` is brought up to date with the restart."""
    about = stored.particulars
    # A Raspberry Pi's clock stands still while it is off, so a whole night can look like a minute.
    is_quick = about.boot in ("", this_boot()) and 0 <= now - about.saved_at <= QUICK_RESTART_SECONDS
    dropped = {*flags, "paused", "hold_podium", *(() if is_quick else ("locked",))}
    same_command = about.command == command
    kept = {key: value for key, value in about.choices.items() if attribute_for(key) not in dropped}
    about.choices = kept if same_command else {}
    about.next_round = {
        key: value for key, value in about.next_round.items() if same_command and is_quick and key not in dropped
    }
    about.command, about.boot = command, this_boot()
    is_old = _is_old(about, now)  # by now its addresses may be other people's
    about.kept_out = [] if is_old else about.kept_out
    for guest in stored.guests:
        guest.addresses = [] if is_old else guest.addresses
        if guest.away_since is None:  # they were here until the server stopped
            guest.away_since = min(now, about.saved_at + SAVE_EVERY_SECONDS)
    settings = _with_choices(start, about)
    if "game" not in flags:
        settings.move_to_chosen_game()
    settings.move_to_chosen_map()
    return settings


def _is_old(about: Particulars, now: float) -> bool:
    return now - about.played_at > EVENT_LASTS_SECONDS


@cache
def this_boot() -> str:
    """Linux has a new id each time that the computer starts. Elsewhere it is empty."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text("ascii").strip()
    except OSError:
        return ""


def _with_choices(start: Settings, about: Particulars) -> Settings:
    """A choice that is no longer on offer, such as a game that has been removed, is passed over."""
    settings = dataclasses.replace(start)
    for choices in ({"game": about.first_game}, about.choices, about.next_round):
        for key, value in choices.items():
            offered = settings.choices().get(key, ())
            still_there = [item for item in value if item in offered] if isinstance(value, list) else value
            if (offered and is_allowed(key, offered, still_there)) or (key == "map" and isinstance(value, str)):
                settings.set(key, still_there)
    return settings


def keep_forgetting_addresses(store: SqliteStore, clock: Clock) -> None:
    """Only an event that can carry on has a use for them. This repeats, since a cabinet's server may never restart."""
    store.forget_addresses(clock.epoch_seconds() - EVENT_LASTS_SECONDS)
    clock.after(FORGET_EVERY_SECONDS * 1000, lambda: keep_forgetting_addresses(store, clock))


def note_liveness(room: Room) -> None:
    """Store the fact that the room still has people, or is still locked."""
    if room.settings.locked or any(seat.pad for seat in room.seats):
        room.event.save()


class Liveness(Feature):
    """Notes it once a minute, since a kill gives no chance to."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self._due = room.clock.now() + SAVE_EVERY_SECONDS * 1000

    def acted(self, seat: Seat, before: Buttons) -> None:
        self.room.event.note_press(seat.guest)

    def beat(self, now: float) -> None:
        if now >= self._due:
            self._due = now + SAVE_EVERY_SECONDS * 1000
            note_liveness(self.room)

    def closed(self) -> None:
        self.room.event.close()
