"""The tank deathmatch under classic rules."""

import heapq

from pentapad.buttons import DIRECTIONS, RELEASED, Buttons
from pentapad.server.games.game import (
    TERRAIN_CHANGED,
    Event,
    Json,
    PlayerId,
    Refused,
    Setup,
    Status,
    you_died,
    you_hit,
    you_spawned,
)
from pentapad.server.games.steering import newest_first

from . import rows
from .arena import BRICK, GROUND, Arena, Cell
from .driving import drive
from .maps import DEFAULT_MAP
from .pieces import FULL_HP, STEP_MS, TANK_SIZE, TANK_STRIDE, TILE, Bullet, Player, Tank
from .shooting import Flight, bullet_from, fly

BRICK_RETURNS_MS = 60_000
TRY_AGAIN_MS = 1000  # for a brick or a tank that finds its place taken


class Tanks:
    RESPAWN_MS = 20_000

    def __init__(self, setup: Setup) -> None:
        self.rng = setup.rng
        self.teams = setup.teams
        self.arena = Arena(setup.map or DEFAULT_MAP)
        self.players: dict[PlayerId, Player] = {}
        self.bullets: list[Bullet] = []
        self.now = 0
        self.events: list[Event] = []
        self._missing_bricks: list[tuple[int, Cell]] = []  # a heap: the next to return is first
        self.ids = setup.ids

    def join(self, player: PlayerId, saved: Player | None) -> None:
        if saved is None:
            saved = Player(player, self.spawn(player))
        elif saved.respawn_at is None:
            self._put_back(saved.tank)
        self.players[player] = saved

    def leave(self, player: PlayerId) -> Player:
        self.press(player, RELEASED)
        leaver = self.players.pop(player)
        leaver.tapped, leaver.fire_tapped = None, False
        if leaver.respawn_at is None:
            self.arena.remove(leaver.tank)
            leaver.tank.bullets.clear()
            self.bullets = [bullet for bullet in self.bullets if bullet.owner != player]
        return leaver

    def press(self, player: PlayerId, buttons: Buttons) -> None:
        presser = self.players[player]
        before, presser.held = presser.held, newest_first(presser.held, buttons)
        fire_pressed, presser.fire_held = buttons.fire and not presser.fire_held, buttons.fire
        if presser.respawn_at is not None:
            return
        if presser.held and presser.held[:1] != before[:1]:
            presser.tank.direction = presser.held[0]
            presser.tank.stride = self.full_stride(presser.tank)
            if presser.held[0] not in before:
                presser.tapped = presser.held[0]
        if fire_pressed:
            presser.fire_tapped = True
            self.pull_trigger(presser)

    def advance(self, ms: int) -> None:
        end = self.now + ms
        next_step = self.now - self.now % STEP_MS + STEP_MS
        for moment in range(next_step, end + 1, STEP_MS):
            self.now = moment
            self.step()
        self.now = end

    def terrain(self) -> Json:
        return {"width": self.arena.width, "height": self.arena.height, "tiles": self.arena.tiles}

    def view(self, viewer: PlayerId | None) -> Json:
        ranked = sorted(self.players.values(), key=lambda player: (-player.kills, player.deaths))
        return {
            "stepAge": self.now % STEP_MS,
            "tanks": [self.tank_row(player) for player in self.players.values() if player.respawn_at is None],
            "bullets": [rows.bullet(bullet) for bullet in self.bullets],
            "scoreboard": [rows.score(player, self.now) for player in ranked],
        }

    def status(self, player: PlayerId) -> Status:
        them = self.players[player]
        wait = None if them.respawn_at is None else max(0, them.respawn_at - self.now)
        place = (them.tank.x // TILE, them.tank.y // TILE)
        return Status(them.kills, them.tank.hp, FULL_HP, wait, life_id=them.tank.id, position=place)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    # Party rules build on the methods from here to `hit`.

    def step(self) -> None:
        self._return_bricks()
        for player in self.players.values():
            if player.respawn_at is not None and player.respawn_at <= self.now:
                self._respawn(player)
        for player in self.players.values():
            if player.respawn_at is None:
                player.tank.direction = player.held[0] if player.held else player.tank.direction
                self.move(player)
                player.tapped = None
                if player.fire_held or player.fire_tapped:
                    self.pull_trigger(player)
                    player.fire_tapped = player.fire_tapped and self.is_reloading(player.tank)
        self.bullets = [bullet for bullet in self.bullets if self._fly(bullet)]

    def spawn(self, player: PlayerId) -> Tank:
        tank = Tank(next(self.ids), player, *self._free_place(), self.rng.choice(DIRECTIONS))
        self.arena.add(tank)
        return tank

    def tank_row(self, player: Player) -> Json:
        return rows.tank(player, self.teams.get(player.id))

    def full_stride(self, tank: Tank) -> int:
        return TANK_STRIDE

    def move(self, player: Player) -> None:
        tank, heading = player.tank, player.heading
        tank.stride = drive(self.arena, tank, heading, self.full_stride(tank)) if heading else 0

    def is_reloading(self, tank: Tank) -> bool:
        return False

    def pull_trigger(self, player: Player) -> None:
        if not player.tank.bullets:
            self.shoot(player)

    def shoot(self, player: Player) -> None:
        bullet = bullet_from(player.tank, next(self.ids))
        self.bullets.append(bullet)
        player.tank.bullets.append(bullet)
        player.fire_tapped = False

    def hit(self, tank: Tank, shooter: PlayerId) -> None:
        tank.hp -= 1
        who = {"victimPlayerId": tank.owner, "shooterPlayerId": shooter, "position": tank.position()}
        if tank.hp:
            self.events += [Event("PLAYER_HIT", who | {"victimHp": tank.hp}), you_hit(tank.owner, tank.hp, shooter)]
            return
        self.arena.remove(tank)
        victim, killer = self.players[tank.owner], self.players.get(shooter)
        victim.deaths += 1
        victim.respawn_at, victim.fire_tapped = self.now + self.RESPAWN_MS, False
        if killer:
            killer.kills += 1
        score = {"victimDeaths": victim.deaths, "shooterKills": killer.kills if killer else 0}
        self.events += [Event("PLAYER_KILLED", who | score), you_died(victim.id, self.RESPAWN_MS, shooter)]

    def _fly(self, bullet: Bullet) -> bool:
        """Returns whether the bullet is still in the air."""
        outcome = fly(self.arena, bullet, self._is_enemy)
        if outcome is Flight.GOES_ON:
            return True
        bullet.tank.bullets[:] = [other for other in bullet.tank.bullets if other is not bullet]
        if isinstance(outcome, Tank):
            self.hit(outcome, bullet.owner)
        elif isinstance(outcome, tuple):
            self._set_tile(outcome, GROUND)
            heapq.heappush(self._missing_bricks, (self.now + BRICK_RETURNS_MS, outcome))
        return False

    def _is_enemy(self, bullet: Bullet, tank: Tank) -> bool:
        return self.teams.get(bullet.owner, bullet.owner) != self.teams.get(tank.owner, tank.owner)

    def _free_place(self) -> Cell:
        if place := self.arena.find_spawn(self.rng):
            return place
        raise Refused("no_spawn", "The arena is full. Wait for a place, or ask the host for a bigger map.")

    def _put_back(self, tank: Tank) -> None:
        """A returning player carries on where they were, unless something has taken that place."""
        if self.arena.tanks_in(tank.x, tank.y, TANK_SIZE, TANK_SIZE) or not self.arena.has_ground_for(tank.x, tank.y):
            tank.x, tank.y = self._free_place()
        self.arena.add(tank)

    def _respawn(self, player: Player) -> None:
        try:
            player.tank = self.spawn(player.id)
        except Refused:
            for waiting in self.players.values():  # no use searching again for each of them
                if waiting.respawn_at is not None and waiting.respawn_at <= self.now:
                    waiting.respawn_at = self.now + TRY_AGAIN_MS
            return
        player.respawn_at = None
        place = {"x": player.tank.x // TILE, "y": player.tank.y // TILE}
        respawned = Event("PLAYER_RESPAWNED", {"playerId": player.id, "tankId": player.tank.id, "position": place})
        self.events += [respawned, you_spawned(player.id, player.tank.id, place)]

    def _return_bricks(self) -> None:
        while self._missing_bricks and self._missing_bricks[0][0] <= self.now:
            _, cell = heapq.heappop(self._missing_bricks)
            if self.arena.tanks_in(cell[0] * TILE, cell[1] * TILE, TILE, TILE):
                heapq.heappush(self._missing_bricks, (self.now + TRY_AGAIN_MS, cell))
            else:
                self._set_tile(cell, BRICK)

    def _set_tile(self, cell: Cell, tile: int) -> None:
        self.arena.tiles[cell[1]][cell[0]] = tile
        self.events.append(Event(TERRAIN_CHANGED, {"x": cell[0], "y": cell[1], "tile": tile}))
