"""What a nation can order at a cell. Each returns whether it was done."""

from typing import NamedTuple

from .board import BASE_COST, Board, Drop, Nation, Site
from .grid import Cell
from .maps import BUILT, HILL, PLAIN, WATER, is_joined

HILL_COST, DROP_COST = 12, 15
TICKS_BETWEEN_DROPS = 20


class Orders(NamedTuple):
    board: Board
    nation: Nation
    base_presses: int = 2
    fog: bool = False

    def arrow(self, cell: Cell, direction: int, is_on: bool) -> bool:
        return self.board.set_arrow(self.nation, cell, direction, is_on)

    def stroke(self, cell: Cell, neighbour: Cell) -> bool:
        """The cell gets that arrow alone."""
        direction = self.board.grid.direction(cell, neighbour)
        if is_painted := self.arrow(cell, direction, True):
            self.nation.arrows[cell] = 1 << direction
        return is_painted

    def clear(self, cell: Cell) -> bool:
        return self.nation.arrows.pop(cell, None) is not None

    def hill(self, cell: Cell) -> bool:
        board = self.board
        if not self._is_full(cell) or board.land[cell] != PLAIN or cell in board.sites:
            return False
        board.land[cell] = HILL
        board.troops[cell] -= HILL_COST
        return True

    def base(self, cell: Cell) -> bool:
        """Each press pays its share, and what earlier ones left unpaid."""
        board = self.board
        if self._is_full(cell) and board.land[cell] in (PLAIN, HILL):
            board.sites.setdefault(cell, Site())
        if board.owners[cell] != self.nation.id or not (site := board.sites.get(cell)):
            return False
        site.presses = min(site.presses + 1, self.base_presses)
        share, larger_shares = divmod(BASE_COST, self.base_presses)
        payment = min(board.troops[cell], share * site.presses + min(site.presses, larger_shares) - site.paid)
        board.troops[cell] -= payment
        site.paid += payment
        if (site.paid, site.presses) == (BASE_COST, self.base_presses):
            board.land[cell] = BUILT
            del board.sites[cell]
        return True

    def moat(self, cell: Cell) -> bool:
        board = self.board
        if not self._is_full(cell) or board.is_base(cell) or not is_joined(board.land, without=cell):
            return False
        for nation in board.nations.values():
            nation.arrows.pop(cell, None)
            for neighbour in board.grid.neighbours[cell]:
                if neighbour is not None:
                    board.set_arrow(nation, neighbour, board.grid.direction(neighbour, cell), False)
        board.land[cell] = WATER
        board.hand_over(cell, 0, 0)
        return True

    def paradrop(self, cell: Cell) -> bool:
        board, nation = self.board, self.nation
        if board.turn < nation.next_drop_at or board.land[cell] == WATER or self._is_full(cell):
            return False
        if board.shields().get(cell, nation.id) != nation.id or (self.fog and cell not in board.sight_of(nation.id)):
            return False
        payers = [base for base in board.bases_of(nation.id) if base != cell and board.troops[base] >= DROP_COST]
        if not payers:
            return False
        payer = max(payers, key=board.troops.__getitem__)  # of equals the first, which has the lowest y and then x
        board.troops[payer] -= DROP_COST
        board.drops.append(Drop(nation.id, payer, cell))
        nation.next_drop_at = board.turn + TICKS_BETWEEN_DROPS
        return True

    def _is_full(self, cell: Cell) -> bool:
        return self.board.is_full_for(self.nation.id, cell)
