"""Finding a way for a tank, round steel and water and through bricks."""

import heapq
from collections.abc import Iterator

from pentapad.server.games.steering import STEPS

from .arena import BRICK, STEEL, WATER, Cell

BRICK_COST = 2  # shooting one takes about as long as driving two tiles
WORK_PER_TURN = 30  # places looked at before the search lets people's presses through


def search(tiles: list[list[int]], start: Cell, goal: Cell) -> Iterator[list[Cell] | None]:
    """A*, a little at a time: yields None while it works, then the places to go through, the next one last.

    If the goal is out of reach, the way leads as near to it as it can.
    """

    def distance(place: Cell) -> int:
        return abs(place[0] - goal[0]) + abs(place[1] - goal[1])

    came_from: dict[Cell, Cell] = {}
    # Of equally good places the nearest to the goal comes first, so open ground is crossed without a search.
    frontier = [(distance(start), distance(start), start, start)]
    while frontier and goal not in came_from:
        estimate, to_go, place, previous = heapq.heappop(frontier)
        if place in came_from:
            continue
        came_from[place] = previous
        for dx, dy in STEPS.values():
            beside = (place[0] + dx, place[1] + dy)
            if beside not in came_from and STEEL not in (under := footprint(tiles, beside)) and WATER not in under:
                cost = estimate - to_go + 1 + BRICK_COST * under.count(BRICK)
                heapq.heappush(frontier, (cost + distance(beside), distance(beside), beside, place))
        if len(came_from) % WORK_PER_TURN == 0:
            yield None

    way = [goal if goal in came_from else min(came_from, key=distance)]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    yield way


def footprint(tiles: list[list[int]], place: Cell) -> list[int]:
    """The tiles under a tank at this place."""
    x, y = place
    if 0 <= y < len(tiles) - 1 and 0 <= x < len(tiles[0]) - 1:
        return tiles[y][x : x + 2] + tiles[y + 1][x : x + 2]
    return [STEEL]
