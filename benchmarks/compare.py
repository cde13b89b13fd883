"""pentapad and the usual design, by turns: python -m benchmarks.compare [--runs 5] [--seconds 10] [CASE]...

Each figure is the median over the runs, and each ratio the median of the ratios within a pair of runs.
"""

import argparse
import json
import os
import socket
import statistics
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from benchmarks import chain
from benchmarks.figures import percentile
from pentapad.testing import Server
from tests.rigs.needs import ROOT, need_node
from tests.rigs.processes import Running, free_port

HERE = Path(__file__).parent

# For each case: the load generator's options, and the most that each ratio may be.
CASES = {
    "chain": (None, {"p50_ms": 1 / 15, "p99_ms": 1 / 8}),
    "8x1": ("--players 8 --screens 1", {"p50_ms": 1 / 15, "p99_ms": 1 / 12, "server_rss_mb": 1}),
    "32x4": ("--players 32 --screens 4", {"p50_ms": 1 / 5, "p99_ms": 1 / 4, "kb_per_screen_s": 2.5}),
    "32x32": ("--players 32 --screens 32 --deflate", {"p50_ms": 2 / 5, "kb_per_screen_s": 1 / 3}),
    "16x300": ("--players 16 --screens 300", {"p50_ms": 1, "server_cpu_pct": 1}),
    "128x1": ("--players 128 --screens 1", {"p50_ms": 1, "seated": None, "states_per_s": None}),
    "tap10": ("--tap 10", {"lost": None, "turns": None}),
    "tap2": ("--tap 2", {"lost": None, "turns": None}),
}


@contextmanager
def baseline():
    port = free_port()

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with Running(need_node(), HERE / "baseline.mjs", cwd=ROOT, env={"PORT": str(port)}) as node:
        node.wait_until(is_listening)
        yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}", pid=node.pid)


def run(case, ours, seconds, seed):
    with Server(*["--map", "metropolis"] * (case == "128x1")) if ours else baseline() as server:
        if case == "chain":
            times = chain.measure(server, ours, presses=10 * seconds, seed=seed)
            return {"p50_ms": percentile(times, 50), "p99_ms": percentile(times, 99)}
        options = [*CASES[case][0].split(), "--seconds", str(seconds), "--pid", str(server.pid)]
        return json.loads(subprocess.check_output([need_node(), HERE / "load.mjs", server.url, *options], cwd=ROOT))


def report(case, pairs):
    for figure, most in (CASES[case][1] | ({} if case == "chain" else {"generator_cpu_pct": None})).items():
        ours, theirs = (statistics.median(pair[side][figure] for pair in pairs) for side in (0, 1))
        line = f"{case:8}{figure:18}{ours:9.2f}{theirs:10.2f}"
        if most:
            ratios = sorted(mine[figure] / usual[figure] for mine, usual in pairs)
            ratio = statistics.median(ratios)
            line += f"{ratio:8.3f}  {ratios[0]:.3f}-{ratios[-1]:.3f}{most:8.3f}  {'met' if ratio <= most else 'MISSED'}"
        print(line, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=10)
    options = parser.parse_args()
    print(f"{'case':8}{'figure':18}{'pentapad':>9}{'baseline':>10}{'ratio':>8}  {'range':11}{'target':>8}")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(PENTAPAD_STATE_DIR=folder, PENTAPAD_CONFIG=f"{folder}/settings.toml")
        for case in options.cases or CASES:
            runs = range(options.runs)
            report(case, [[run(case, ours, options.seconds, seed) for ours in (True, False)] for seed in runs])


if __name__ == "__main__":
    main()
