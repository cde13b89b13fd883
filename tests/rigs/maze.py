"""Finding the way through a maze that a Screen is watching."""

from pentapad.server.games.steering import STEPS


def runner(screen, player_id):
    return next((row for row in screen.state.get("runners", []) if row["playerId"] == player_id), None)


def way_to_goal(maze, x, y):
    """The first step of the walk from here."""
    goal = maze["goal"]["x"], maze["goal"]["y"]
    ways, reached = {goal: None}, [goal]
    for nearer_x, nearer_y in reached:
        for way, (dx, dy) in STEPS.items():
            tile = nearer_x - dx, nearer_y - dy
            if maze["wallHp"][tile[1]][tile[0]] == 0 and tile not in ways:
                ways[tile] = way
                reached.append(tile)
    return ways[x, y]


def walk_to_goal(screen, player_id, press, release):
    """Win with five buttons. It looks again after each step, so it copes with a button held too long."""

    def place():
        row = runner(screen, player_id)
        return row["x"], row["y"]

    wins = runner(screen, player_id)["wins"]
    while runner(screen, player_id)["wins"] == wins:
        here = place()
        if way := way_to_goal(screen.events("TERRAIN")[-1], *here):
            press(way)
            screen.wait_for(lambda here=here: place() != here or runner(screen, player_id)["wins"] > wins)
            release(way)
