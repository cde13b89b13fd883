"""Who is in which nation, and what they have scored."""

from dataclasses import dataclass

from pentapad.server.games.game import PlayerId, Setup

from .board import Board, Nation
from .grid import Grid
from .looks import free_look
from .maps import MOST_NATIONS, draw


@dataclass(eq=False)
class Citizen:
    nation: Nation | None = None  # None while they watch
    worth_on_joining: int = 0

    def score(self, worth: int) -> int:
        return max(0, worth - self.worth_on_joining)


class World:
    """One board, drawn for that many nations. A party's waits for a press, and until then follows their number."""

    def __init__(self, grid: Grid, setup: Setup, nations: int) -> None:
        self._rng, self._looks, self._party = setup.rng, setup.looks, setup.party
        self.board = Board(grid, draw(grid, nations, setup.rng))
        self.citizens: dict[PlayerId, Citizen] = {}
        self.left_by_bots: set[Nation] = set()

    def members(self, nation: Nation) -> list[PlayerId]:
        return [player for player, citizen in self.citizens.items() if citizen.nation is nation]

    def has(self, nation: Nation | None) -> bool:
        return nation is not None and nation.is_alive and self.board.nations.get(nation.id) is nation

    def places_left(self) -> int:
        """For new nations."""
        return min(len(self.board.free_starts()), MOST_NATIONS - len(self.board.living()))

    def score(self, player: PlayerId) -> int:
        citizen = self.citizens[player]
        return citizen.score(self.board.worth(citizen.nation.id)) if citizen.nation else 0

    def smallest(self) -> Nation | None:
        def rank(nation: Nation) -> tuple[int, int, int]:
            return len(self.members(nation)), self.board.worth(nation.id), nation.id

        return min(self.board.living(), key=rank, default=None)

    def join(self, player: PlayerId, nation: Nation | None) -> None:
        self.citizens[player] = Citizen(nation, self.board.worth(nation.id) if nation and self.board.turn else 0)

    def found(self, player: PlayerId) -> None:
        board, living = self.board, self.board.living()
        numbers = [number for number in range(1, MOST_NATIONS + 1) if number not in {each.id for each in living}]
        look = free_look(self._looks.get(player, 0), [each.look for each in living])
        nation = Nation(min(numbers, key=lambda number: number in board.nations), look)
        if self._party and board.turn == 0:
            self._draw_again([*living, nation])
        else:
            board.found(nation)
        self.citizens[player] = Citizen(nation)

    def leave(self, player: PlayerId) -> Citizen:
        citizen = self.citizens.pop(player)
        if self._party and self.board.turn == 0 and citizen.nation and not self.members(citizen.nation):
            self._draw_again([nation for nation in self.board.living() if nation is not citizen.nation])
        return citizen

    def _draw_again(self, nations: list[Nation]) -> None:
        self.board = Board(self.board.grid, draw(self.board.grid, len(nations), self._rng))
        for nation in nations:
            nation.arrows.clear()
            self.board.found(nation)
