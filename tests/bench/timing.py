"""Timing programs in turns, and printing tables."""
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from workloads import ROOT, Workload

PROGRAM = ROOT / "build/herdsim"
Key = TypeVar("Key")
Trial = Callable[[], float]


def whole_process(arguments: Iterable[object], folder: Path) -> tuple[float, str]:
    """The seconds that it took, and what it printed."""
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in arguments], cwd=folder, text=True, capture_output=True)
    seconds = time.perf_counter() - start
    if done.returncode > 1:
        raise SystemExit(f"{done.args} failed: {done.stderr}")
    return seconds, done.stdout


def run_workload(workload: Workload, folder: Path, *options: object) -> tuple[float, str]:
    (folder / "bench.yaml").write_text(json.dumps(workload.scenario()))
    done = whole_process([PROGRAM, "run", "bench.yaml", "-o", "bench.h5", "--no-report", *options], folder)
    (folder / "bench.h5").unlink()
    return done


def herdsim_rate(workload: Workload, folder: Path, *options: object) -> Trial:
    """Millions of foals born a second, sold and lost ones too."""
    def trial() -> float:
        seconds, printed = run_workload(workload, folder, "--json", *options)
        return sum(herd["foals"]["born"] for herd in json.loads(printed)["herds"]) / seconds / 1e6

    return trial


def medians(trials: Mapping[Key, Trial], rounds: int) -> dict[Key, float]:
    """The trials take turns, so that a noisy spell falls on all of them."""
    results = [{key: trial() for key, trial in trials.items()} for _ in range(rounds)]
    return {key: statistics.median(result[key] for result in results) for key in trials}


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def print_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    titles = list(header)
    print("\n| " + " | ".join(titles) + " |\n|---|" + "--:|" * (len(titles) - 1))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
