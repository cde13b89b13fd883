"""Waiting for a condition."""

import time


def wait_for(condition, timeout=60, explain=lambda: ""):
    """Return `condition()` as soon as that is truthy."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"not so after {timeout} s {explain()}"
        time.sleep(0.02)
    return result
