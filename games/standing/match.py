"""The fight itself: moving, shooting, going out and coming back."""

from collections.abc import Callable, Mapping
from random import Random

from pentapad.buttons import Buttons
from pentapad.server.games.game import Event, PlayerId, you_died, you_hit, you_spawned

from .arena import Arena, Point
from .bullets import RANGE, Bullet, find_hits
from .fighter import RELOAD_MS, REVIVAL_HEALTH, Fighter

NO_SET_TIME = 0  # YOU_DIED's respawnInMs: here a player returns when their eliminator falls


def spawned(fighter: Fighter) -> Event:
    return you_spawned(fighter.player, fighter.player, {"x": round(fighter.x), "y": round(fighter.y)})


class Match:
    def __init__(self, arena: Arena, rng: Random, emit: Callable[[Event], None]) -> None:
        self.arena = arena
        self.fighters: dict[PlayerId, Fighter] = {}  # in the order of joining
        self.bullets: list[Bullet] = []  # oldest first
        self.shots = 0
        self._rng = rng
        self._emit = emit

    def living(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.health]

    def seat(self, fighter: Fighter) -> None:
        """Give the fighter the lowest free slot."""
        taken = {other.slot for other in self.fighters.values()}
        fighter.slot = next(slot for slot in range(len(taken) + 1) if slot not in taken)
        self.fighters[fighter.player] = fighter

    def unseat(self, player: PlayerId) -> Fighter:
        fighter = self.fighters.pop(player)
        self._revive_victims_of({player})
        return fighter

    def spawn(self, fighter: Fighter, health: int, at: Point | None = None) -> None:
        fighter.enter(self.arena, at or self.arena.revival_point(self._rng), health)
        self._emit(spawned(fighter))

    def press(self, fighter: Fighter, buttons: Buttons, now: int) -> None:
        if fighter.health:
            fighter.steer(buttons, now)
            self._shoot_if_ready(fighter, now)

    def step(self, held: Mapping[PlayerId, Buttons], now: int) -> None:
        living = self.living()
        for fighter in living:
            # A pad reports only changes, so what it held through the start or a revival is picked up here.
            if fighter.buttons != held[fighter.player]:
                fighter.steer(held[fighter.player], now)
            self._shoot_if_ready(fighter, now)
            fighter.move(self.arena, now)
        for bullet in self.bullets:
            bullet.move()
        self.bullets = [b for b in self.bullets if b.flown <= RANGE and self.arena.holds(b.x, b.y)]
        if hits := list(find_hits(self.bullets, living)):
            self._apply(hits)

    def _shoot_if_ready(self, fighter: Fighter, now: int) -> None:
        if fighter.shoots(now):
            self.bullets.append(Bullet.fired_by(fighter, self.shots))
            self.shots += 1
            fighter.loaded_at = now + RELOAD_MS

    def _apply(self, hits: list[tuple[Bullet, Fighter]]) -> None:
        fallen = set()
        for bullet, target in hits:
            if not target.health:
                continue
            target.health -= 1
            shooter = bullet.owner.player
            news = {"playerId": target.player, "by": shooter, "x": round(target.x), "y": round(target.y)}
            if target.health:
                self._emit(you_hit(target.player, target.health, shooter))
                self._emit(Event("PLAYER_HIT", news))
            else:
                target.out_by = shooter
                bullet.owner.knockouts += 1
                fallen.add(target.player)
                self._emit(you_died(target.player, NO_SET_TIME, shooter))
                self._emit(Event("PLAYER_OUT", news))
        spent = {bullet for bullet, _ in hits}
        self.bullets = [bullet for bullet in self.bullets if bullet not in spent]
        self._revive_victims_of(fallen)

    def _revive_victims_of(self, fallen: set[PlayerId]) -> None:
        for fighter in self.fighters.values():
            if (eliminator := fighter.out_by) in fallen:
                self.spawn(fighter, REVIVAL_HEALTH)
                news = {"playerId": fighter.player, "by": eliminator, "x": round(fighter.x), "y": round(fighter.y)}
                self._emit(Event("PLAYER_BACK", news))
