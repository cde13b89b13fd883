"""The private rooms' budget, on a clock that each piece of work moves on by what it costs."""

from itertools import pairwise

from pentapad.server.rooms.ration import LONGEST_TURN_MS, Ration
from tests.rigs.clock import SuppliedClock

BEAT_MS = 16


def keep_beating(clock, timers, cost_ms):
    """Returns the times of the beats, as they come."""
    beats = []

    def beat():
        beats.append(clock.now())
        timers.after(BEAT_MS, beat)
        clock.time += cost_ms

    timers.after(BEAT_MS, beat)
    return beats


def gaps(beats):
    return [later - earlier for earlier, later in pairwise(beats)]


def test_within_the_budget_no_room_waits():
    clock = SuppliedClock()
    beats = keep_beating(clock, Ration(clock).new_clock(), cost_ms=2)
    clock.run(1000)
    assert set(gaps(beats)) == {BEAT_MS}


def test_greedy_rooms_slow_neither_the_main_room_nor_much_a_modest_one():
    clock = SuppliedClock()
    ration = Ration(clock)
    greedy = [ration.new_clock() for _ in range(128)]
    slowed = [keep_beating(clock, room, cost_ms=2) for room in greedy]
    main, modest = keep_beating(clock, clock, cost_ms=0.1), keep_beating(clock, ration.new_clock(), cost_ms=0.05)
    clock.run(5000)  # the greedy use up what they had saved
    modest.clear()
    main.clear()
    clock.run(5000)
    assert max(gaps(main)) <= BEAT_MS + LONGEST_TURN_MS + 2
    assert len(modest) > len(main) / 2
    assert max(map(len, slowed)) - min(map(len, slowed)) <= 1
    assert any(room.is_starved() for room in greedy)


def test_a_timer_that_is_cancelled_while_it_queues_does_not_run():
    clock, done = SuppliedClock(), []
    room = Ration(clock).new_clock()
    room.after(1, lambda: setattr(clock, "time", clock.time + 10))
    queued = room.after(2, lambda: done.append("cancelled"))
    room.after(2, lambda: done.append("kept"))
    clock.after(3, queued.cancel)
    clock.run(100)
    assert (done, room.is_starved()) == (["kept"], False)
