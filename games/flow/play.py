"""Flow as a room's Game."""

from functools import partial

from pentapad.buttons import Buttons
from pentapad.server.games.game import (
    NEW_TERRAIN,
    ROUND_OVER,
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
from pentapad.server.games.timers import Timers

from .board import Board, Nation
from .cursor import Cursor
from .grid import GRIDS, HEIGHT, WIDTH, place_of
from .hand import Hand
from .maps import MOST_NATIONS
from .orders import Orders
from .pointer import Order, Queue, read_order
from .sights import Sights
from .tick import TICK_MS, tick
from .world import Citizen, World

REJOIN_MS, NEW_BOARD_MS = 3000, 10_000
CELL_FELT_EVERY_MS, BASE_FELT_EVERY_MS = 6000, 1500
FULL_GAME = "There is no free base to start from. Wait for the next board."


class Flow:
    def __init__(self, setup: Setup) -> None:
        self._setup, options = setup, setup.options
        self.grid, self._base_presses = GRIDS[options.get("grid", "hex")], options.get("base_presses", 2)
        self.is_named = bool(options.get("named"))  # made over /ws, with no TV of its own
        self.fog = self.is_named or bool(options.get("fog"))
        self.hands: dict[PlayerId, Hand] = {}
        self._timers = Timers()
        self._events: list[Event] = []
        self._new_board()

    @property
    def board(self) -> Board:
        return self.world.board

    def nation_of(self, player: PlayerId | None) -> Nation | None:
        citizen = self.world.citizens.get(player or "")
        return citizen.nation if citizen else None

    def count_bots(self) -> int:
        return sum(player in self._setup.bots for player in self.hands)

    def join(self, player: PlayerId, saved: tuple[Citizen, Hand] | None) -> None:
        board = self.board
        if saved and self._may_return_to(saved[0].nation):
            self.world.citizens[player] = saved[0]
        elif self._setup.party:
            self._place_at_party(player)
        elif saved and self._has_fallen_here(saved[0]):
            self.world.join(player, None)
        else:
            self._place_in_classic(player)
        self.hands[player] = saved[1] if saved else self._new_hand(player)
        if not (saved and saved[0] is self.world.citizens[player]):
            self._send_home(player)
        self._follow_redrawing(board)

    def leave(self, player: PlayerId) -> tuple[Citizen, Hand]:
        hand, board, is_bot = self.hands.pop(player), self.board, player in self._setup.bots
        hand.cursor.let_go()
        hand.queue.clear()
        hand.back_at = None
        self._timers.cancel(player)
        citizen = self.world.leave(player)
        if is_bot and citizen.nation:
            self.world.left_by_bots.add(citizen.nation)
        self._follow_redrawing(board)
        return citizen, hand

    def press(self, player: PlayerId, buttons: Buttons) -> None:
        hand = self.hands[player]
        hand.uses_pad, hand.uses_pointer = True, False
        hand.cursor.press(buttons)
        self._sights.forget_cursors()

    def command(self, player: PlayerId, message: Json) -> None:
        if order := read_order(message, self.grid):
            self.hands[player].uses_pointer = True
            must_wait = any(hand.uses_pad and other not in self._setup.bots for other, hand in self.hands.items())
            self.hands[player].queue.add(order, must_wait)

    def advance(self, ms: int) -> None:
        self._timers.advance(ms)

    def terrain(self) -> Json:
        about = {"grid": self.grid.name, "directions": list(self.grid.directions), "fog": self.fog}
        return about | {"width": WIDTH, "height": HEIGHT, "land": self.board.layout.land}

    def view(self, viewer: PlayerId | None) -> Json:
        nation = self.nation_of(viewer)
        is_limited = self.fog and not self.is_over and (nation is not None or not self.is_named)
        view = self._sights.through_fog(nation) if is_limited else self._sights.of_everything()
        view |= {"you": nation.id} if nation else {}
        if self.is_over:
            view |= {"over": True, "winner": next((nation.id for nation in self.board.living()), None)}
            view |= {} if self._setup.party else {"nextInMs": self._new_board_at - self._timers.now}
        return view

    def status(self, player: PlayerId) -> Status:
        hand, nation = self.hands[player], self.nation_of(player)
        back_in_ms = None if hand.back_at is None else hand.back_at - self._timers.now
        is_waiting = back_in_ms is None and (self.is_over or not nation)
        score, note, place = self.world.score(player), self._note(hand, nation), place_of(hand.cursor.cell)
        return Status(score, back_in_ms=back_in_ms, note=note, position=place, is_waiting=is_waiting)

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    # Who goes where.

    def _may_return_to(self, nation: Nation | None) -> bool:
        return nation is not None and self.world.has(nation) and (self._setup.party or not self.world.members(nation))

    def _has_fallen_here(self, citizen: Citizen) -> bool:
        """Then to come back is no way to a new nation."""
        return citizen in self._fallen

    def _place_at_party(self, player: PlayerId) -> None:
        smallest = self.world.smallest()
        if self.world.places_left() and not self.is_over and (not smallest or self.world.members(smallest)):
            self.world.found(player)
        else:
            self.world.join(player, smallest)

    def _place_in_classic(self, player: PlayerId) -> None:
        world = self.world
        if self.board.turn and not self.hands and not self.is_named:  # nobody is left to finish this board
            self._new_board()
            world = self.world
        spare = [each for each in self.board.living() if each in world.left_by_bots and not world.members(each)]
        if self.is_over and len(self.hands) < MOST_NATIONS:
            world.join(player, None)
        elif spare and (player in self._setup.bots or not world.places_left()):
            world.left_by_bots.discard(spare[0])
            world.join(player, spare[0])
        elif world.places_left() and not self.is_over:
            world.found(player)
        else:
            raise Refused("no_spawn", FULL_GAME)

    def _new_hand(self, player: PlayerId) -> Hand:
        cursor = Cursor(self._timers, partial(self._orders, player), lambda: self._sights.forget_cursors())
        return Hand(cursor, Queue(self._timers, lambda: cursor.cell, partial(self._carry_out, player)))

    def _send_home(self, player: PlayerId) -> None:
        hand, nation = self.hands[player], self.nation_of(player)
        hand.queue.clear()
        hand.cursor.cell, hand.back_at = nation.home if nation else hand.cursor.cell, None
        self._sights.forget()

    def _follow_redrawing(self, before: Board) -> None:
        self._sights.forget()
        if self.board is not before:
            self._events.append(NEW_TERRAIN)
            for player in self.hands:
                self._send_home(player)

    def _new_board(self) -> None:
        waited = [player for player in self.hands if not self.nation_of(player)]
        self.world = World(self.grid, self._setup, min(len(self.hands), MOST_NATIONS))
        self.is_over, self._new_board_at = False, 0
        self._sights = Sights(self.world, self.hands, self._setup.bots, self._base_presses)
        self._fallen: list[Citizen] = []
        self._felt_at: dict[int, int] = {}
        for player in sorted(self.hands, key=lambda player: (player in self._setup.bots, player not in waited)):
            if self.world.places_left():
                self.world.found(player)
            else:
                self.world.join(player, None)
        for player in self.hands:
            self._spawn(player)
        self._events.append(NEW_TERRAIN)
        self._timers.set("tick", self._timers.now + TICK_MS, self._tick)
        self._sights.forget()

    def _spawn(self, player: PlayerId) -> None:
        self._send_home(player)
        if nation := self.nation_of(player):
            x, y = place_of(nation.home)
            self._events.append(you_spawned(player, player, {"x": x, "y": y}))

    def _rejoin(self, player: PlayerId) -> None:
        self.world.join(player, self.world.smallest())
        self._spawn(player)

    # Orders, and time.

    def _orders(self, player: PlayerId) -> Orders | None:
        self._sights.forget_boards()  # whoever asks is about to change something
        nation = self.nation_of(player)
        return Orders(self.board, nation, self._base_presses, self.fog) if nation and not self.is_over else None

    def _carry_out(self, player: PlayerId, order: Order) -> None:
        self.hands[player].cursor.cell = order.cell
        self._sights.forget_cursors()
        if orders := self._orders(player):
            order.carry_out(orders, order.cell)

    def _tick(self) -> None:
        self._sights.report = report = tick(self.board)
        self._sights.forget()
        self.is_over = bool(report.fallen) and len(self.board.living()) <= 1
        for cell, loser, victor in report.losses:
            if loser in report.fallen and self.board.is_base(cell):
                self._fall(self.board.nations[loser], self.board.nations[victor])
            elif loser:
                self._feel(self.board.nations[loser], self.board.nations[victor], self.board.is_base(cell))
        if not self.is_over:
            self._timers.set("tick", self._timers.now + TICK_MS, self._tick)
        elif self._setup.party:
            self._events.append(ROUND_OVER)
        else:
            self._new_board_at = self._timers.now + NEW_BOARD_MS
            self._timers.set("tick", self._new_board_at, self._new_board)

    def _feel(self, nation: Nation, victor: Nation, is_base: bool) -> None:
        now, gap = self._timers.now, BASE_FELT_EVERY_MS if is_base else CELL_FELT_EVERY_MS
        if nation.is_alive and now - self._felt_at.get(nation.id, -gap) >= gap:
            self._felt_at[nation.id], bases = now, len(self.board.bases_of(nation.id))
            self._events += [you_hit(player, bases, self._face_of(victor)) for player in self.world.members(nation)]

    def _fall(self, nation: Nation, victor: Nation) -> None:
        rejoins = self._setup.party and not self.is_over
        for player in self.world.members(nation):
            self.world.join(player, None)
            self._fallen.append(self.world.citizens[player])
            self._events.append(you_died(player, REJOIN_MS if rejoins else 0, self._face_of(victor)))
            if rejoins:
                self.hands[player].back_at = self._timers.now + REJOIN_MS
                self._timers.set(player, self._timers.now + REJOIN_MS, partial(self._rejoin, player))

    def _face_of(self, nation: Nation) -> PlayerId:
        return next(iter(self.world.members(nation)), "")

    def _note(self, hand: Hand, nation: Nation | None) -> str:
        if nation and self.is_over:
            return "Your nation has won!"
        if nation:
            return "" if hand.cursor.has_made_stroke or hand.uses_pointer else "Hold FIRE and move out of your base"
        if self._setup.party:
            return "Your nation has fallen" if self.is_over else "Your nation has fallen. You will join another."
        return "A new board is coming" if self.is_over else "Watching until the next board"
