"""The tables of docs/performance.md. Start it with tests/bench/run."""
import argparse
import json
import statistics
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from browser import browser_table
from commands import command_table
from timing import PROGRAM, Trial, figure, herdsim_rate, medians, print_table, run_workload, whole_process
from workloads import BLOODLINES, FEATURES, HEADLINES, ROOT, SHAPES, SWEPT, STUDBOOKS, TROTTER, Workload

PEERS = Path(__file__).resolve().parent / "peers"
CORES = 2


def peer_rate(command: list[object], foals: int, cores: int, folder: Path) -> Trial:
    """A peer prints its own seconds of breeding. One that uses one core is credited with two."""
    return lambda: foals / float(whole_process(command, folder)[1].split()[-1]) / 1e6 * CORES / cores


def peer_trials(name: str, peers: Path, folder: Path) -> dict[str, Trial]:
    work = HEADLINES[name]
    loci = 384 if name == "wild-herd" else work.loci
    trials = {}

    def add(peer: str, command: list[object], foals: int, cores: int = 1) -> None:
        # The slow peers get fewer replicates, then fewer generations.
        replicates = max(1, min(work.replicates, foals // (work.horses * work.generations)))
        generations = min(work.generations, foals // work.horses)
        sizes: list[object] = [work.horses, loci, generations, replicates]
        if peer == "SLiM":
            replicates = 1
            sizes = ["-d", f"N={work.horses}", "-d", f"L={loci}", "-d", f"G={generations}", PEERS / "drift.slim"]
        trials[peer] = peer_rate(command + sizes, work.horses * generations * replicates, cores, folder)

    if name != "real-breed":
        add("bare kernel", ["env", f"OMP_NUM_THREADS={CORES}", ROOT / "build/bare_kernel"], 10**9, CORES)
        add("NumPy", [sys.executable, PEERS / "drift_numpy.py"], 2 * 10**7)
    if name in ("small-herds", "large-herd") and (peers / "bin/slim").exists():
        add("simuPOP", [peers / "bin/python", PEERS / "drift_simupop.py"], 10**6)
        add("SLiM", [peers / "bin/slim", "-l", 0], 5 * 10**5)
    return trials


def headline_table(folder: Path, rounds: int, peers: Path) -> None:
    names = ["herdsim", "one thread", "bare kernel", "NumPy", "simuPOP", "SLiM"]
    trials = {}
    for name, work in HEADLINES.items():
        own = {"herdsim": herdsim_rate(work, folder, "--threads", CORES), **peer_trials(name, peers, folder),
               "one thread": herdsim_rate(work, folder, "--threads", 1)}
        trials.update({(name, program): trial for program, trial in own.items()})
    rates = medians(trials, rounds)
    print_table(["Million foals a second", *names],
                ([name, *(figure(rates.get((name, program))) for program in names)] for name in HEADLINES))

    def times(name: str, *programs: str) -> float | None:
        theirs = [rates[name, program] for program in programs if (name, program) in rates]
        return rates[name, "herdsim"] / max(theirs) if theirs else None

    goals = []
    for name in ("small-herds", "large-herd"):
        goals += [(f"{name}: times the faster of simuPOP and SLiM", "300", times(name, "simuPOP", "SLiM")),
                  (f"{name}: times NumPy", "3", times(name, "NumPy"))]
    goals += [("small-herds: share of the bare kernel's rate", "0.6", times("small-herds", "bare kernel"))]
    for name, loci, most in (("large-herd", "", "1.5"), ("wild-herd", " at 384 loci", "2")):
        goals.append((f"{name}: time against the bare kernel{loci}", f"at most {most}",
                      rates[name, "bare kernel"] / rates[name, "herdsim"]))
    goals += [("real-breed: share of small-herds' rate", "0.6",
               rates["real-breed", "herdsim"] / rates["small-herds", "herdsim"]),
              ("small-herds: two threads against one", "1.8", times("small-herds", "one thread"))]
    print_table(["Ratio", "Goal", "Measured"], ((title, goal, figure(value)) for title, goal, value in goals))


def feature_table(folder: Path, rounds: int, peers: Path) -> None:
    sizes = {"small": replace(HEADLINES["small-herds"], replicates=2500),
             "large": replace(HEADLINES["large-herd"], generations=500)}
    rates = medians({(name, size): herdsim_rate(replace(work, **feature), folder, "--threads", CORES)
                     for name, feature in FEATURES.items() for size, work in sizes.items()}, rounds)
    print_table(["Million foals a second", "Small herds", "Of plain", "Large herd", "Of plain"],
                ([name, *(figure(rates[name, size] / unit) for size in sizes for unit in (1, rates["plain", size]))]
                 for name in FEATURES))


def bloodline_table(folder: Path, rounds: int, peers: Path) -> None:
    rows = []
    for name, (plain, herd, goal) in BLOODLINES.items():
        works = {"plain": plain, "lines": replace(plain, herd={**plain.herd, **herd}, top={"bloodlines": True})}
        rates = medians({kind: herdsim_rate(work, folder, "--threads", CORES) for kind, work in works.items()}, rounds)
        rows.append([name, *map(figure, (rates["plain"], rates["lines"], rates["lines"] / rates["plain"])), goal])
    print_table(["Million foals a second, of a real breed", "Plain", "With it", "Of plain", "Goal"], rows)


def kinship_table(folder: Path, rounds: int, peers: Path) -> None:
    rates = medians({(name, mating): herdsim_rate(replace(work, herd={"mating": mating}), folder, "--threads", 1)
                     for name, work in STUDBOOKS.items() for mating in ("random", "least-kinship")}, rounds)
    print_table(["Million foals a second", "Plain", "Least kinship", "Of plain"],
                ([name, figure(rates[name, "random"]), *(figure(rates[name, "least-kinship"] / unit) for unit in (1, rates[name, "random"]))]
                 for name in STUDBOOKS))


def shape_table(folder: Path, rounds: int, peers: Path) -> None:
    rates = medians({name: herdsim_rate(work, folder, "--threads", CORES) for name, work in SHAPES.items()}, rounds)
    print_table(["Herd", "Generations", "Replicates", "Million foals a second"],
                ([name, f"{work.generations:,}", f"{work.replicates:,}", figure(rates[name])]
                 for name, work in SHAPES.items()))


def sweep_table(folder: Path, rounds: int, peers: Path) -> None:
    def milliseconds(work: Workload) -> Trial:
        return lambda: 1000 * run_workload(work, folder, "--threads", CORES)[0]

    rows = []
    for work in SWEPT:
        # The sizes lie evenly round the workload's own, so both runs breed as many foals.
        sweep = {"herd.size": [work.horses + step for step in range(-10, 11) if step != 0],
                 "herd.stallions": list(range(work.horses // 8 - 1, work.horses // 8 + 4)), "seed": [1, 2]}
        times = medians({"sweep": milliseconds(replace(work, top={"sweep": sweep})),
                         "one": milliseconds(replace(work, replicates=200 * work.replicates))}, rounds)
        rows.append([f"{work.replicates} herds of {work.horses}, for {work.generations} generations",
                     *map(figure, (times["sweep"], times["one"], times["sweep"] / times["one"]))])
    print_table(["Each of 200 points", "The sweep, ms", "One scenario of as many foals, ms", "Times slower (goal: 2)"], rows)


def plan_table(folder: Path, rounds: int, peers: Path) -> None:
    rows = []
    for allele, generations in (("hued_pangare:Hpa", 20), ("silver:Z", 100)):
        command = [PROGRAM, "plan", "wild", "--keep", allele, "--generations", generations, "--max-herd", 100_000, "--json"]
        size = json.loads(whole_process(command, folder)[1])["herd"]
        # One test by breeding takes 8,000 herds, and tells the size to a tenth. A twentieth of them is timed.
        times = medians({"plan": lambda: 1000 * whole_process(command, folder)[0],
                         "bred": lambda: 20_000 * run_workload(Workload(size, generations, 400, loci=1), folder,
                                                               "--threads", CORES)[0]}, rounds)
        rows.append([f"`{allele}`, {generations} generations",
                     *map(figure, (size, times["plan"], times["bred"], times["bred"] / times["plan"]))])
    print_table(["`plan wild`", "Herd", "ms", "Breeding 8,000 such herds, ms", "Times faster (goal: 15)"], rows)


def form_table(folder: Path, rounds: int, peers: Path) -> None:
    flags = Path("/proc/cpuinfo").read_text()
    forms = [form for form, flag in (("avx512", "avx512_vpopcntdq"), ("avx2", "avx2"), ("plain", "")) if flag in flags]
    rates = medians({(name, form): herdsim_rate(work, folder, "--threads", CORES, "--kernel", form)
                     for name, work in HEADLINES.items() for form in forms}, rounds)
    print_table(["Million foals a second", *forms],
                ([name, *(figure(rates[name, form]) for form in forms)] for name in HEADLINES))


def call_table(folder: Path, rounds: int, peers: Path) -> None:
    pools = {"A breed": TROTTER, "Wild": "wild"}
    runs = [[dict(line.split() for line in whole_process([ROOT / "build/tests/bench_calls", pool], folder)[1].splitlines())
             for _ in range(rounds)] for pool in pools.values()]
    print_table(["Microseconds a call", *pools],
                ([f"`{call}`", *(figure(statistics.median(float(run[call]) for run in of_pool)) for of_pool in runs)]
                 for call in runs[0][0]))


TABLES = {"headline": headline_table, "features": feature_table, "bloodlines": bloodline_table,
          "kinship": kinship_table,
          "shapes": shape_table, "sweeps": sweep_table, "plans": plan_table, "forms": form_table,
          "commands": lambda folder, rounds, peers: command_table(folder, rounds), "calls": call_table,
          "browser": browser_table}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of: {', '.join(TABLES)} (default: all)")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--peers", type=Path, required=True, help="a conda prefix with simupop and slim")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"there is no table {unknown.pop()}")
    # Beside the build, so that results go to a real disk even where /tmp is memory.
    with tempfile.TemporaryDirectory(dir=PROGRAM.parent) as folder:
        for name in options.tables or TABLES:
            TABLES[name](Path(folder), options.rounds, options.peers.resolve())


if __name__ == "__main__":
    main()
