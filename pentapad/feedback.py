"""What the game tells a player."""

from typing import Literal, NamedTuple

FEEDBACK: dict[str, Literal["HIT", "DIED", "SPAWNED"]] = {
    "YOU_HIT": "HIT",
    "YOU_DIED": "DIED",
    "YOU_SPAWNED": "SPAWNED",
}
"""Each event, as the word that a board or a gamepad gets."""


class Hit(NamedTuple):
    shot_by: str
    hp_remaining: int


class Death(NamedTuple):
    killed_by: str
    respawn_in_ms: int


class Spawn(NamedTuple):
    x: float
    y: float
