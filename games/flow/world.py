"""Who is in which nation, and what they have scored."""

from dataclasses import dataclass

from pentapad.server.games.game import PlayerId, Refused, Setup

from .board import Board, Nation
from .grid import Grid
from .looks import free_look
from .maps import MOST_NATIONS, draw

FULL_GAME = "There is no free base to start from. Wait for the next board."


@dataclass(eq=False)
class Citizen:
    nation: Nation | None = None  # None while they watch
    worth_on_joining: int = 0

    def score(self, worth: int) -> int:
        return max(0, worth - self.worth_on_joining)


class World:
    """One board, drawn for that many nations. A party's waits for a press, and until then follows their number."""

    def __init__(self, grid: Grid, setup: Setup, nations: int) -> None:
        self._setup = setup
        self.board = Board(grid, draw(grid, nations, setup.rng))
        self.is_over = False
        self.citizens: dict[PlayerId, Citizen] = {}
        self._away: dict[PlayerId, Citizen] = {}  # those whose nation flows on without them
        self._fallen: set[PlayerId] = set()  # to leave and come back is no way to a new nation
        self._left_by_bots: set[Nation] = set()

    def members(self, nation: Nation) -> list[PlayerId]:
        return [player for player, citizen in self.citizens.items() if citizen.nation is nation]

    def absentees(self, nation: Nation) -> list[PlayerId]:
        return [player for player, citizen in self._away.items() if citizen.nation is nation]

    def places_left(self) -> int:
        """For new nations."""
        return 0 if self.is_over else min(len(self.board.free_starts()), MOST_NATIONS - len(self.board.living()))

    def score(self, player: PlayerId) -> int:
        citizen = self.citizens[player]
        return citizen.score(self.board.worth(citizen.nation.id)) if citizen.nation else 0

    def restore(self, player: PlayerId) -> bool:
        """Gives back the nation and the score that they left, if it can."""
        citizen = self._away.pop(player, None)
        if not (citizen and citizen.nation) or (not self._setup.party and self.members(citizen.nation)):
            return False
        self.citizens[player] = citizen
        return True

    def place(self, player: PlayerId) -> None:
        """Under classic rules it may raise Refused."""
        if self._setup.party:
            self._place_at_party(player)
        else:
            self._place_in_classic(player)

    def found_or_watch(self, player: PlayerId) -> None:
        if self.places_left():
            self._found(player)
        else:
            self._join(player, None)

    def leave(self, player: PlayerId) -> None:
        citizen = self.citizens.pop(player)
        if not (nation := citizen.nation):
            return
        if self._awaits_first_press():
            if not self.members(nation):
                self._draw_again([other for other in self.board.living() if other is not nation])
            return
        self._away[player] = citizen
        if player in self._setup.bots:
            self._left_by_bots.add(nation)

    def fall(self, nation: Nation) -> None:
        """Its players watch, and so will those who are away."""
        for player in self.members(nation):
            self._fallen.add(player)
            self._join(player, None)
        for player in self.absentees(nation):
            self._fallen.add(player)
            del self._away[player]

    def _place_at_party(self, player: PlayerId) -> None:
        def rank(nation: Nation) -> tuple[int, int, int]:
            return len(self.members(nation)), self.board.worth(nation.id), nation.id

        smallest = min(self.board.living(), key=rank, default=None)
        if self.places_left() and player not in self._fallen and (not smallest or self.members(smallest)):
            self._found(player)
        else:
            self._join(player, smallest)

    def _place_in_classic(self, player: PlayerId) -> None:
        spare = [each for each in self.board.living() if each in self._left_by_bots and not self.members(each)]
        if player in self._fallen or (self.is_over and len(self.citizens) < MOST_NATIONS):
            self._join(player, None)
        elif spare and (player in self._setup.bots or not self.places_left()):
            self._left_by_bots.discard(spare[0])
            self._join(player, spare[0])
        elif self.places_left():
            self._found(player)
        else:
            raise Refused("no_spawn", FULL_GAME)

    def _join(self, player: PlayerId, nation: Nation | None) -> None:
        self.citizens[player] = Citizen(nation, self.board.worth(nation.id) if nation and self.board.turn else 0)

    def _found(self, player: PlayerId) -> None:
        board, living = self.board, self.board.living()
        numbers = [number for number in range(1, MOST_NATIONS + 1) if number not in {each.id for each in living}]
        look = free_look(self._setup.looks.get(player, 0), [each.look for each in living])
        nation = Nation(min(numbers, key=lambda number: number in board.nations), look)
        if self._awaits_first_press():
            self._draw_again([*living, nation])
        else:
            board.found(nation)
        self.citizens[player] = Citizen(nation)

    def _awaits_first_press(self) -> bool:
        return self._setup.party and self.board.turn == 0

    def _draw_again(self, nations: list[Nation]) -> None:
        self.board = Board(self.board.grid, draw(self.board.grid, len(nations), self._setup.rng))
        for nation in nations:
            nation.arrows.clear()
            self.board.found(nation)
