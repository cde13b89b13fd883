"""A clock that moves only when a test moves it."""

import heapq
from datetime import UTC, datetime
from itertools import count


class Alarm:
    def __init__(self, action):
        self.action = action

    def cancel(self):
        self.action = None


class SuppliedClock:
    """`time` is in milliseconds since `began_at`, which is in seconds since 1970."""

    def __init__(self):
        self.time, self.alarms, self._order = 0.0, [], count()
        self.began_at = datetime(2025, 1, 1, 19, tzinfo=UTC).timestamp()

    def now(self):
        return self.time

    def epoch_seconds(self):
        return self.began_at + self.time / 1000

    def after(self, ms, action):
        alarm = Alarm(action)
        heapq.heappush(self.alarms, (self.time + ms, next(self._order), alarm))
        return alarm

    def run(self, ms):
        end = self.time + ms
        while self.alarms and self.alarms[0][0] <= end:
            due, _, alarm = heapq.heappop(self.alarms)
            self.time = max(self.time, due)
            if alarm.action:
                alarm.action()
        self.time = end
