"""This computer's best results in each game. Only the main room sets them, since only there is its host in charge."""

from collections.abc import Callable, Iterable

from ..games.game import RECORD_ATTEMPT, Event, Json, PlayerId
from .event import Best, Result, Store
from .feature import Feature, Message
from .guests import Guest
from .room import Room

MAX_TITLES = 50  # for each game
MAX_TITLE_LENGTH = 60


class Bests(Feature):
    """Beaten records are kept too, so that one comes back if the host removes whoever beat it."""

    def __init__(self, room: Room, store: Store | None, stored: Iterable[Best]) -> None:
        self.room, self._store, self.all = room, store, list(stored)
        self._attempts: list[Json] = []

    def happened(self, event: Event) -> None:
        if event.name == RECORD_ATTEMPT:
            self._attempts.append(event.data | {"game": self.room.game.kind.name, "round": self.room.event.next_number})

    def beat(self, now: float) -> None:
        """Not at once, since a press may have made the attempt, and no press waits for the store."""
        while self._attempts:
            match self._attempts.pop(0):
                case {"player": str(player), "title": str(title), "value": int(value), "isTime": bool(is_time)} as made:
                    self._consider(made["game"], made["round"], player, title, value, is_time)

    def round_counted(self, result: Result, seconds: int) -> None:
        top = max((line for line in result.ledger if not line.is_bot), key=lambda line: line.score, default=None)
        if top and self.room.settings.kind.keeps_top_score:
            title = "Top score in {}:{:02}".format(*divmod(seconds, 60))
            self._consider(result.game, result.number, top.player, title, top.score, is_time=False)

    def round_started(self) -> None:
        self._announce()

    def greeting(self) -> list[Message]:
        return [self._message()]

    def edited_by_host(self, guest: Guest) -> None:
        if guest.is_removed:
            self.forget(lambda best: self._is_of_this_event(best) and best.player == guest.id)
        else:
            self._credit(guest.id, guest)

    def merged(self, gone: Guest, heir: Guest) -> None:
        self._credit(gone.id, heir)

    def results_changed(self) -> None:
        struck = self.room.event.next_number
        self.forget(lambda best: self._is_of_this_event(best) and best.round == struck)
        for best in self.all:
            if self._is_of_this_event(best) and best.round > struck:  # the round in progress takes over that number
                best.round = struck
                self._save(best)

    def forget(self, is_unwanted: Callable[[Best], bool] = lambda best: True) -> None:
        if unwanted := [best for best in self.all if is_unwanted(best)]:
            for best in unwanted:
                self.all.remove(best)
                if self._store:
                    self._store.delete_best(best)
            self._announce()

    def standing(self, game: str) -> dict[str, Best]:
        """The game's unbeaten records, by title."""
        in_order = sorted((best for best in reversed(self.all) if best.game == game), key=_merit)
        return {best.title: best for best in in_order}

    def _consider(self, game: str, number: int, player: PlayerId, title: str, value: float, is_time: bool) -> None:
        event, standing, title = self.room.event, self.standing(game), title[:MAX_TITLE_LENGTH]
        guest, before = event.guests.by_id.get(player), standing.get(title)  # a bot is no guest
        if not guest or guest.is_removed or value <= 0 or event.particulars.stage != "scoring":
            return
        best = Best(game, title, value, is_time, guest.name, player, event.particulars.id, number)
        if _merit(best) > _merit(before) if before else len(standing) < MAX_TITLES:
            self.all.append(best)
            self._save(best)
            earlier = {"before": {"result": _in_words(before), "name": before.name}} if before else {}
            self._announce({"beaten": _described(best) | {"playerId": player} | earlier})

    def _credit(self, player: PlayerId, guest: Guest) -> None:
        if theirs := [best for best in self.all if self._is_of_this_event(best) and best.player == player]:
            for best in theirs:
                best.player, best.name = guest.id, guest.name
                self._save(best)
            self._announce()

    def _is_of_this_event(self, best: Best) -> bool:
        return best.event == self.room.event.particulars.id

    def _save(self, best: Best) -> None:
        if self._store:
            self._store.save_best(best)

    def _message(self) -> Message:
        latest_first = sorted(self.standing(self.room.settings.game).values(), key=self.all.index, reverse=True)
        return "RECORDS", {"best": [_described(best) for best in latest_first]}

    def _announce(self, news: Json | None = None) -> None:
        name, data = self._message()
        self.room.publisher.tell((name, data | (news or {})))


def _merit(best: Best) -> float:
    return -best.value if best.is_time else best.value


def _in_words(best: Best) -> str:
    return f"{best.value / 1000:.2f} s" if best.is_time else str(best.value)


def _described(best: Best) -> Json:
    return {"title": best.title, "result": _in_words(best), "name": best.name}
