"""Flow as a room's Game."""

from functools import partial

from pentapad.buttons import Buttons
from pentapad.server.games.game import NEW_TERRAIN, ROUND_OVER, Event, Json, PlayerId, Setup, Status, you_spawned
from pentapad.server.games.timers import Timers

from .board import Board, Nation
from .cursor import Cursor
from .grid import GRIDS, HEIGHT, WIDTH, place_of
from .hand import Hand
from .losses import Losses
from .maps import MOST_NATIONS
from .orders import Orders
from .pointer import Order, Queue, read_order
from .sights import Sights
from .tick import TICK_MS, Report, tick
from .world import World

REJOIN_MS, NEW_BOARD_MS = 3000, 10_000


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

    @property
    def is_over(self) -> bool:
        return self.world.is_over

    def nation_of(self, player: PlayerId | None) -> Nation | None:
        citizen = self.world.citizens.get(player or "")
        return citizen.nation if citizen else None

    def count_bots(self) -> int:
        return sum(player in self._setup.bots for player in self.hands)

    def join(self, player: PlayerId, saved: Hand | None) -> None:
        board, is_restored = self.board, self.world.restore(player)
        if not is_restored:
            if board.turn and not (self.hands or self._setup.party or self.is_named):  # nobody is left to finish it
                self._new_board()
            self.world.place(player)
        self.hands[player] = saved or self._new_hand(player)
        if not (is_restored and saved):
            self._send_home(player)
        self._follow_redrawing(board)

    def leave(self, player: PlayerId) -> Hand:
        hand, board = self.hands.pop(player), self.board
        hand.cursor.let_go()
        hand.queue.clear()
        self._stop_waiting(hand)
        self.world.leave(player)
        self._follow_redrawing(board)
        return hand

    def press(self, player: PlayerId, buttons: Buttons) -> None:
        hand = self.hands[player]
        hand.uses_pad, hand.uses_pointer = True, False
        hand.cursor.press(buttons)
        self._sights.forget_cursors()

    def command(self, player: PlayerId, message: Json) -> None:
        if order := read_order(message, self.grid):
            self.hands[player].uses_pointer = True
            self._sights.forget_cursors()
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

    def _new_hand(self, player: PlayerId) -> Hand:
        cursor = Cursor(self._timers, partial(self._orders, player), lambda: self._sights.forget_cursors())
        return Hand(cursor, Queue(self._timers, lambda: cursor.cell, partial(self._carry_out, player)))

    def _send_home(self, player: PlayerId) -> None:
        hand, nation = self.hands[player], self.nation_of(player)
        hand.queue.clear()
        hand.cursor.cell = nation.home if nation else hand.cursor.cell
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
        self._sights = Sights(self.world, self.hands, self._setup.bots, self._base_presses)
        self._losses, self._new_board_at = Losses(self.world), 0
        for player in sorted(self.hands, key=lambda player: (player in self._setup.bots, player not in waited)):
            self.world.found_or_watch(player)
        for player in self.hands:
            self._spawn(player)
        self._events.append(NEW_TERRAIN)
        self._timers.set(self, self._timers.now + TICK_MS, self._tick)

    def _spawn(self, player: PlayerId) -> None:
        self._send_home(player)
        if nation := self.nation_of(player):
            x, y = place_of(nation.home)
            self._events.append(you_spawned(player, player, {"x": x, "y": y}))

    def _rejoin(self, player: PlayerId) -> None:
        self._stop_waiting(self.hands[player])
        self.world.place(player)
        self._spawn(player)

    def _stop_waiting(self, hand: Hand) -> None:
        hand.back_at = None
        self._timers.cancel(hand)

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
        # A nation that has taken every start unopposed would keep a classic board to itself for ever.
        has_no_rival_to_come = not self._setup.party and not self.world.places_left()
        self.world.is_over = len(self.board.living()) <= 1 and (bool(report.fallen) or has_no_rival_to_come)
        self._events += self._losses.hits(report, self._timers.now)
        for fallen in report.fallen:
            self._fall(self.board.nations[fallen], report)
        if self.is_over:
            self._end()
        else:
            self._timers.set(self, self._timers.now + TICK_MS, self._tick)

    def _fall(self, nation: Nation, report: Report) -> None:
        rejoins = self._setup.party and not self.is_over
        self._events += self._losses.deaths(report, nation, REJOIN_MS if rejoins else 0)
        for player in self.world.members(nation) if rejoins else ():
            hand = self.hands[player]
            hand.back_at = self._timers.now + REJOIN_MS
            self._timers.set(hand, hand.back_at, partial(self._rejoin, player))
        self.world.fall(nation)

    def _end(self) -> None:
        for hand in self.hands.values():
            self._stop_waiting(hand)
        if self._setup.party:
            self._events.append(ROUND_OVER)
        else:
            self._new_board_at = self._timers.now + NEW_BOARD_MS
            self._timers.set(self, self._new_board_at, self._new_board)

    def _note(self, hand: Hand, nation: Nation | None) -> str:
        if nation and self.is_over:
            return "Your nation has won!"
        if nation and hand.cursor.is_latched:
            return "Painting. Press FIRE to stop."
        if nation:
            return "" if hand.cursor.has_made_stroke or hand.uses_pointer else "Hold FIRE and move out of your base"
        if self._setup.party:
            return "Your nation has fallen" if self.is_over else "Your nation has fallen. You will join another."
        return "A new board is coming" if self.is_over else "Watching until the next board"
