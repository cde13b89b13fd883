"""One tick: troops grow, flow and fight, and nations with no base fall."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from .board import BASE_COST, FULL, NEUTRAL, Board, Drop
from .grid import CELLS, Cell
from .maps import BASE, BUILT, HILL, PLAIN

TICK_MS = 150
BASES_GROW_EVERY, LAND_GROWS_EVERY = 4, 40
BASE_RESERVE, LAND_RESERVE = 15, 1
TICKS_TO_DRAIN = 4  # an arrow carries at most a quarter of what is spare
DROP_LANDS = 10
DEFENCE = {BASE: 4, BUILT: 4, HILL: 3, PLAIN: 2}
ATTACK = 2

Attacks = dict[Cell, Counter[int]]  # the troops of each nation that come against a cell


@dataclass
class Report:
    """What a tick did."""

    streams: dict[Cell, int] = field(default_factory=dict)  # the mask of the arrows that carried troops
    fights: dict[Cell, int] = field(default_factory=dict)  # the strongest attacker
    drops: list[Drop] = field(default_factory=list)
    losses: list[tuple[Cell, int, int]] = field(default_factory=list)  # a cell, who lost it, and to whom
    fallen: list[int] = field(default_factory=list)


def tick(board: Board) -> Report:
    report = Report()
    board.turn += 1
    grow(board)
    for cell, forces in flow(board, report).items():
        fight(board, cell, forces, report)
    eliminate(board, report)
    return report


def grow(board: Board) -> None:
    if board.turn % BASES_GROW_EVERY == 0:
        for cell in CELLS if board.turn % LAND_GROWS_EVERY == 0 else board.layout.bases:
            if board.owners[cell] != NEUTRAL and board.troops[cell] < FULL:
                board.troops[cell] += 1


def reserve(board: Board, cell: Cell) -> int:
    if site := board.sites.get(cell):
        return BASE_COST - site.paid
    return BASE_RESERVE if board.is_base(cell) else LAND_RESERVE


def flow(board: Board, report: Report) -> Attacks:
    """Every move is worked out before any is made, so the order of the cells changes nothing."""
    owners, troops, shields = board.owners, board.troops, board.shields()
    moves: list[tuple[int, Cell | None, Cell, int]] = []  # a nation, from where, to where, and how many
    for nation in board.living():
        for cell, mask in nation.arrows.items():
            if owners[cell] != nation.id or troops[cell] <= LAND_RESERVE:
                continue
            spare = troops[cell] - reserve(board, cell)
            open_ways = [
                to
                for to in board.grid.targets(cell, mask)
                if (troops[to] < FULL if owners[to] == nation.id else to not in shields)
            ]
            if open_ways and (each := min(-(-spare // TICKS_TO_DRAIN), spare // len(open_ways))) > 0:
                moves += [(nation.id, cell, to, each) for to in open_ways]
                report.streams[cell] = sum(1 << board.grid.direction(cell, to) for to in open_ways)
    for drop in board.drops:  # its target may have become a moat or a home since
        if board.land[drop.target] in DEFENCE and shields.get(drop.target, drop.nation) == drop.nation:
            moves.append((drop.nation, None, drop.target, DROP_LANDS))
            report.drops.append(drop)
    board.drops = []

    attacks: Attacks = defaultdict(Counter)
    for mover, source, target, count in moves:
        if source is not None:
            troops[source] -= count
        if owners[target] == mover:
            troops[target] += count
        else:
            attacks[target][mover] += count
    return attacks


def fight(board: Board, cell: Cell, forces: Counter[int], report: Report) -> None:
    (attacker, most), (_, second) = [*forces.most_common(2), (NEUTRAL, 0)][:2]
    defence, defenders, owner = DEFENCE[board.land[cell]], board.troops[cell], board.owners[cell]
    power = ATTACK * (most - second) + board.wear[cell]
    if defenders or owner != NEUTRAL or second:
        report.fights[cell] = attacker
    if most > second and power >= defence * defenders + ATTACK:
        board.hand_over(cell, attacker, (power - defence * defenders) // ATTACK)
        report.losses.append((cell, owner, attacker))
    else:
        board.troops[cell] -= min(defenders, power // defence)
        board.wear[cell] = power % defence if board.troops[cell] else 0


def eliminate(board: Board, report: Report) -> None:
    for loser in sorted({loser for cell, loser, _ in report.losses if loser != NEUTRAL and board.is_base(cell)}):
        if not board.bases_of(loser):
            board.nations[loser].is_alive = False
            board.nations[loser].arrows.clear()
            report.fallen.append(loser)
            for cell in CELLS:
                if board.owners[cell] == loser:
                    board.hand_over(cell, NEUTRAL, 0)
