"""The board as one viewer may see it. Everything that fog hides is left out here, and nowhere else."""

from collections.abc import Container, Iterable, Mapping
from itertools import chain

from pentapad.server.games.game import Json

from .board import BASE_COST, Board
from .grid import CELLS, Cell
from .tick import Report

HIDDEN = "?"


def whole(board: Board, report: Report, base_presses: int) -> Json:
    progress = {
        cell: round(min(site.paid / BASE_COST, site.presses / base_presses), 3) for cell, site in board.sites.items()
    }
    return {
        "land": "".join(board.land),
        "owners": "".join(map(str, board.owners)),
        "troops": list(board.troops),
        "arrows": {str(nation.id): _flat(nation.arrows) for nation in board.living()},
        "streams": _flat(report.streams),
        "fights": _flat(report.fights),
        "drops": [cell for drop in report.drops for cell in (drop.source, drop.target)],
        "sites": _flat(progress),
        "shields": list(board.shields()),
        "turn": board.turn,
    }


def fogged(board: Board, everything: Json, nation: int) -> Json:
    """Hidden cells show the starting map, which everyone knows."""
    sight, owners = board.sight_of(nation), everything["owners"]

    def arrows(of: str) -> list[object]:
        is_shown = CELLS if of == str(nation) else {cell for cell in sight if owners[cell] == of}
        return _only(everything["arrows"][of], is_shown)

    drops = [(source if source in sight else to, to) for source, to in pairs(everything["drops"]) if to in sight]
    return everything | {
        "land": "".join(board.land[cell] if cell in sight else board.layout.land[cell] for cell in CELLS),
        "owners": "".join(owners[cell] if cell in sight else HIDDEN for cell in CELLS),
        "troops": [board.troops[cell] if cell in sight else 0 for cell in CELLS],
        "arrows": {of: arrows(of) for of in everything["arrows"]},
        "drops": list(chain.from_iterable(drops)),
        "shields": [cell for cell in everything["shields"] if cell in sight],
        **{key: _only(everything[key], sight) for key in ("streams", "fights", "sites")},
    }


def starting_map(board: Board) -> Json:
    return whole(Board(board.grid, board.layout), Report(), 1)


def pairs(flat: list[int]) -> Iterable[tuple[Cell, int]]:
    return zip(flat[::2], flat[1::2], strict=True)


def _flat(by_cell: Mapping[Cell, float]) -> list[float]:
    return list(chain.from_iterable(by_cell.items()))


def _only(flat: list[int], cells: Container[Cell]) -> list[object]:
    return [each for pair in pairs(flat) if pair[0] in cells for each in pair]
