"""The fuzz targets on a fixed series of inputs. This needs no atheris, so it runs everywhere."""

from random import Random

import pytest

from tests.fuzz.mutate import mutate
from tests.fuzz.targets import TARGETS

RUNS = 120


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_inputs(name):
    target, seeds = TARGETS[name]
    rng = Random(name)
    for number in range(RUNS):
        data = seeds[number % len(seeds)]
        for _ in range(rng.randint(1, 3) if number >= len(seeds) else 0):
            data = mutate(data, rng)
        try:
            target(data)
        except Exception as error:
            error.add_note(f"The input was {data!r}")
            raise
