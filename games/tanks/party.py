"""What party rules add to the tanks: quick respawns, healing, power-ups, forest and ice."""

from typing import NamedTuple

from pentapad.server.games.game import Event, Json, PlayerId, Setup, Status

from .arena import FOREST, ICE
from .classic import Tanks
from .driving import drive
from .pieces import FULL_HP, STEP_MS, TANK_SIZE, TANK_STRIDE, TILE, Player, Tank

PROTECTION_MS = 2500
HEAL_MS = 10_000
RELOAD_MS = 200  # or a tank at point-blank range would empty three hit points before its victim could blink
RAPID_BULLETS = 3
POWER_MS = 8000
PICKUP_EVERY_MS = 6000
PICKUP_LASTS_MS = 30_000
PICKUP_KINDS = ("shield", "speed", "rapid", "repair")
SEEN_AFTER_FIRING_MS = 1000
LONGEST_SLIDE = 3 * TILE // 2


class Pickup(NamedTuple):
    id: str
    kind: str
    x: int
    y: int
    gone_at: int


class PartyTanks(Tanks):
    RESPAWN_MS = 3000

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.pickups: list[Pickup] = []

    def view(self, viewer: PlayerId | None) -> Json:
        pickups = [{"id": it.id, "kind": it.kind, "x": it.x // TILE, "y": it.y // TILE} for it in self.pickups]
        return super().view(viewer) | {"pickups": pickups}

    def status(self, player: PlayerId) -> Status:
        tank = self.players[player].tank
        notes = {"shield": "Shield", "speed": "Speed", "rapid": "Rapid fire"}
        return super().status(player)._replace(note=notes[tank.power] if tank.power and tank.hp else "")

    def step(self) -> None:
        super().step()
        for player in self.players.values():
            tank = player.tank
            if tank.power_until <= self.now:
                tank.power = None
            if 0 < tank.hp < FULL_HP and self.now - tank.calm_since >= HEAL_MS:
                tank.hp, tank.calm_since = tank.hp + 1, self.now
        self.pickups = [pickup for pickup in self.pickups if pickup.gone_at > self.now and not self._collect(pickup)]
        if self.now % PICKUP_EVERY_MS == 0:
            for _ in range(1 + len(self.players) // 16):
                if place := self.arena.find_spawn(self.rng):
                    self._drop_pickup(*place)

    def spawn(self, player: PlayerId) -> Tank:
        tank = super().spawn(player)
        tank.protected_until = self.now + PROTECTION_MS
        return tank

    def tank_row(self, player: Player) -> Json:
        row, tank = super().tank_row(player), player.tank
        if self._is_shielded(tank):
            row["shield"] = True
        if tank.power:
            row["power"] = tank.power
        if self.arena.tile_under(tank) == FOREST and self.now - tank.fired_at >= SEEN_AFTER_FIRING_MS:
            row["hidden"] = True
        if self._is_sliding(player):
            row |= {"slide": tank.momentum_direction, "speed": self.full_stride(tank) / STEP_MS}
        return row

    def full_stride(self, tank: Tank) -> int:
        return TANK_STRIDE * 5 // 3 if tank.power == "speed" else TANK_STRIDE

    def move(self, player: Player) -> None:
        tank = player.tank
        if self._is_sliding(player):
            tank.stride = drive(self.arena, tank, tank.momentum_direction, self.full_stride(tank))
            grip = 2 if player.heading else 1  # steering another way shortens the slide
            tank.momentum = max(0, tank.momentum - grip * tank.stride)
        else:
            super().move(player)
            tank.momentum = min(LONGEST_SLIDE, tank.momentum + tank.stride)
            tank.momentum_direction = player.heading or tank.direction
        if not tank.stride or self.arena.tile_under(tank) != ICE:
            tank.momentum = 0

    def is_reloading(self, tank: Tank) -> bool:
        return self.now - tank.fired_at < RELOAD_MS

    def pull_trigger(self, player: Player) -> None:
        tank = player.tank
        if len(tank.bullets) < (RAPID_BULLETS if tank.power == "rapid" else 1) and not self.is_reloading(tank):
            tank.fired_at, tank.protected_until = self.now, 0
            self.shoot(player)

    def hit(self, tank: Tank, shooter: PlayerId) -> None:
        if self._is_shielded(tank):
            return
        tank.calm_since = self.now
        if shooter in self.players:
            self.players[shooter].tank.calm_since = self.now
        super().hit(tank, shooter)

    def _is_shielded(self, tank: Tank) -> bool:
        return tank.power == "shield" or self.now < tank.protected_until

    def _is_sliding(self, player: Player) -> bool:
        return player.tank.momentum > 0 and player.heading != player.tank.momentum_direction

    def _drop_pickup(self, x: int, y: int) -> None:
        if all(abs(other.x - x) >= TANK_SIZE or abs(other.y - y) >= TANK_SIZE for other in self.pickups):
            self.pickups.append(Pickup(next(self.ids), self.rng.choice(PICKUP_KINDS), x, y, self.now + PICKUP_LASTS_MS))

    def _collect(self, pickup: Pickup) -> bool:
        """Give it to a tank that touches it, if one does."""
        for tank in self.arena.tanks_in(pickup.x, pickup.y, TANK_SIZE, TANK_SIZE):
            if pickup.kind == "repair":
                tank.hp = FULL_HP
            else:
                tank.power, tank.power_until = pickup.kind, self.now + POWER_MS
            news = {"playerId": tank.owner, "kind": pickup.kind, "position": tank.position()}
            self.events.append(Event("PICKED_UP", news))
            return True
        return False
