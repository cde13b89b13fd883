"""Fuzz with atheris, in this process and with no socket open.

    python -m tests.fuzz [SECONDS] [TARGET]...

Each target (by default, all) runs for SECONDS (by default, 30). Inputs that reached new code are kept in build/fuzz/
for the next run. An input that fails is saved there too: add it to test_findings.py, and mend the code.
"""

import multiprocessing
import sys
from pathlib import Path
from random import Random

import atheris
import click

with atheris.instrument_imports(include=["pentapad"]):
    import pentapad.settings_edit  # noqa: F401 - otherwise it is imported too late to be traced

    from .mutate import mutate
    from .targets import TARGETS

FOLDER = Path("build/fuzz")
LONGEST_INPUT = 20_000


def _mutate(data, longest, seed):
    rng = Random(seed)
    return (mutate(data, rng) if rng.random() < 0.5 else atheris.Mutate(data, longest))[:longest]


def _fuzz(name, seconds):
    target, seeds = TARGETS[name]
    corpus = FOLDER / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT}", "-timeout=20", "-rss_limit_mb=1500"]
    options += [f"-artifact_prefix={corpus}-", "-verbosity=0", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), *options], target, custom_mutator=_mutate)
    atheris.Fuzz()


@click.command(help=__doc__)
@click.argument("seconds", type=click.IntRange(1), default=30)
@click.argument("targets", type=click.Choice(list(TARGETS)), nargs=-1)
def main(seconds, targets):
    failed = []
    for name in targets or TARGETS:
        click.echo(f"\nFuzzing {name} for {seconds} s", err=True)
        # atheris ends the process when it is done, so each target needs one of its own.
        run = multiprocessing.get_context("fork").Process(target=_fuzz, args=(name, seconds))
        run.start()
        run.join()
        if run.exitcode:
            failed.append(name)
    sys.exit(f"\nFailed: {', '.join(failed)}. The inputs are in {FOLDER}." if failed else 0)


main()
