"""A limit on how often something may happen, with room for a burst."""

from dataclasses import dataclass


@dataclass
class RateLimit:
    per_second: float
    burst: float
    _spent: float = 0
    _counted_to: float = 0

    def would_allow(self, now_ms: float) -> bool:
        self._spent = max(0, self._spent - (now_ms - self._counted_to) * self.per_second / 1000)
        self._counted_to = now_ms
        return self._spent + 1 <= self.burst

    def allow(self, now_ms: float) -> bool:
        """Whether it may happen now. If so, it is counted."""
        if allowed := self.would_allow(now_ms):
            self._spent += 1
        return allowed
