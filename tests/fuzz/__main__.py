"""Fuzz with atheris, in this process and with no socket open.

    python -m tests.fuzz [SECONDS] [TARGET]...

Each target (by default, all) runs for SECONDS (by default, 30). Inputs that reached new code are kept in build/fuzz/
for the next run. An input that fails is saved there too: add it to test_findings.py, and mend the code.
"""

import multiprocessing
import sys
import tempfile
from pathlib import Path
from random import Random

import atheris
import click

with atheris.instrument_imports(include=["pentapad"]):
    import pentapad.settings.edit  # noqa: F401 - otherwise it is imported too late to be traced

    from .mutate import mutate, sweep
    from .targets import TARGETS

FOLDER = Path("build/fuzz")
LONGEST_INPUT = 20_000


def _mutate(data, longest, seed):
    rng = Random(seed)
    return (mutate(data, rng) if rng.random() < 0.5 else atheris.Mutate(data, longest))[:longest]


def _fuzz(name, seconds, sweeps, starters):
    target, seeds = TARGETS[name]
    corpus = FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    swept = [odd for seed in seeds[:2] for odd in sweep(seed)] if sweeps else []
    for number, data in enumerate(seeds + swept):
        (Path(starters) / str(number)).write_bytes(data)
    options = [f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT}", "-timeout=20", "-rss_limit_mb=1500"]
    options += [f"-artifact_prefix={corpus}-", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), starters, *options], target, custom_mutator=_mutate)
    atheris.Fuzz()


@click.command(help=__doc__)
@click.argument("seconds", type=click.IntRange(1), default=30)
@click.argument("targets", type=click.Choice(list(TARGETS)), nargs=-1)
@click.option("--sweep", "sweeps", is_flag=True, help="First try every odd value in every place. It adds minutes.")
def main(seconds, targets, sweeps):
    failed = []
    for name in targets or TARGETS:
        click.echo(f"\nFuzzing {name} for {seconds} s", err=True)
        # atheris ends the process when it is done, so each target needs one of its own.
        with tempfile.TemporaryDirectory() as starters:
            run = multiprocessing.get_context("fork").Process(target=_fuzz, args=(name, seconds, sweeps, starters))
            run.start()
            run.join()
        if run.exitcode:
            failed.append(name)
    sys.exit(f"\nFailed: {', '.join(failed)}. The inputs are in {FOLDER}." if failed else 0)


main()
