"""Each of the field's classic results, worked out here from its formula and bred by herdsim."""
import csv
import io
import json
import math
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np

GENE = "agouti"  # it has the alleles A and a, and costs no foal


@dataclass
class Row:
    case: list[str]
    theory: float
    bred: float
    error: float  # the standard error of `bred`
    slack: float = 0  # the share by which the formula, if it is an approximation, may be out

    def agrees(self) -> bool:
        """Within luck, and sure enough for that to mean something."""
        return (abs(self.bred - self.theory) <= 4 * self.error + self.slack * self.theory
                and 0 < self.error < 0.04 * self.theory)


@dataclass
class Stud:
    """Runs scenarios, all with seed 1, and reads their exports."""
    program: str
    folder: Path

    def call(self, *arguments: object) -> str:
        return subprocess.run([self.program, *map(str, arguments)], cwd=self.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=True).stdout

    def breed(self, generations: int, replicates: int, **fields: Any) -> None:
        scenario = {"seed": 1, "generations": generations, "replicates": replicates, **fields}
        (self.folder / "theory.yaml").write_text(json.dumps(scenario))
        self.call("run", "theory.yaml", "-o", "theory.h5", "--no-report", "--force")

    def table(self, name: str, *options: object, **wanted: str) -> list[dict[str, str]]:
        rows = csv.DictReader(io.StringIO(self.call("export", "theory.h5", name, *options)))
        return [row for row in rows if wanted.items() <= row.items()]

    def share(self, allele: str, generation: int) -> tuple[float, float]:
        [row] = self.table("alleles", "--generation", generation, gene=GENE, allele=allele)
        return float(row["frequency"]), float(row["standard_error"])


Fitness = tuple[float, float, float]  # of A/A, A/a and a/a


def in_balance(p: float) -> dict[str, float]:
    return {pair: share for pair, share in {"A/A": p * p, "A/a": 2 * p * (1 - p), "a/a": (1 - p) ** 2}.items() if share}


def survival(fitness: Fitness) -> dict[str, Any]:
    shares = {f"{GENE} is {pair}": share for pair, share in zip(("A/A", "A/a", "a/a"), fitness) if share < 1}
    return {"survival": shares} if shares else {}


def large_herd(p: float, fitness: Fitness, size: int = 20_000) -> dict[str, Any]:
    return {"size": size, "pool": "plain", "genes": {GENE: in_balance(p)}, **survival(fitness)}


def small_herd(size: int, carriers: int, fitness: Fitness = (1, 1, 1)) -> dict[str, Any]:
    """Of equal sexes. The carriers are A/a, and the first is a stallion."""
    return {"founders": {f"h{i}": f"{'mare' if i % 2 else 'stallion'} {GENE}={'A/a' if i < carriers else 'a/a'}"
                         for i in range(size)}, **survival(fitness)}


def after(generations: int, p: float, fitness: Fitness, mutation: float = 0, back: float = 0) -> float:
    """The share of A among the foals that live, in an endless herd."""
    for _ in range(generations):
        p = p * (1 - mutation) + (1 - p) * back
        both, one, neither = (weight * share for weight, share in zip(fitness, (p * p, 2 * p * (1 - p), (1 - p) ** 2)))
        p = (both + one / 2) / (both + one + neither)
    return p


def selection(stud: Stud) -> Iterator[Row]:
    for name, h in (("dominant", 0), ("additive", 0.5), ("recessive", 1)):
        fitness = (1, 1 - h * 0.2, 0.8)
        stud.breed(60, 12, herd=large_herd(0.1, fitness, size=100_000))
        for generation in (10, 30, 60):
            yield Row([f"{name}, h = {h}", str(generation)], after(generation, 0.1, fitness), *stud.share("A", generation))


def balance(stud: Stud) -> Iterator[Row]:
    for start, s, t in ((0.05, 0.1, 0.3), (0.95, 0.1, 0.3), (0.5, 0.4, 0.1)):
        stud.breed(150, 10, herd=large_herd(start, (1 - s, 1, 1 - t)), record={"every": 150})
        yield Row([f"{1 - s:.0%} and {1 - t:.0%}", f"{start:.0%}"], t / (s + t), *stud.share("A", 150))


def mutation(stud: Stud) -> Iterator[Row]:
    cases: list[tuple[str, Fitness, float, float, str, float]] = [
        ("a/a half live", (1, 1, 0.5), 1e-3, 0, "√(u/s)", math.sqrt(1e-3 / 0.5)),
        ("a/a never live", (1, 1, 0), 1e-3, 0, "√u", math.sqrt(1e-3)),
        ("A/a 90% live, a/a 80%", (1, 0.9, 0.8), 1e-3, 0, "u/hs", 1e-3 / 0.1),
        ("all live; u = 2%, and back 1%", (1, 1, 1), 0.02, 0.01, "u/(u + v)", 2 / 3)]
    for name, fitness, rate, back, formula, textbook in cases:
        entry = {"gene": GENE, "from": "A", "to": "a", "rate": rate, **({"back": back} if back else {})}
        stud.breed(200, 20, herd=large_herd(0.99, fitness), mutation=entry, record={"every": 200})
        yield Row([name, f"{formula} = {textbook:.2%}"], 1 - after(200, 0.99, fitness, rate, back), *stud.share("a", 200))


def fixation(stud: Stud, column: str) -> tuple[float, float]:
    [row] = stud.table("fate-times", gene=GENE, allele="A", fate="fixed")
    return float(row[column]), float(row[f"{column}_standard_error"])


def fixation_chance(stud: Stud) -> Iterator[Row]:
    size = 24
    for carriers, s in ((1, 0), (1, 0.02), (1, 0.05), (12, 0.02), (24, -0.02)):
        fitness = [math.exp(s * copies) for copies in (2, 1, 0)]
        stud.breed(400, 30_000 if carriers == 1 else 10_000, record={"every": 400, "replicates": 0},
                   herd=small_herd(size, carriers, (fitness[0] / max(fitness), fitness[1] / max(fitness), fitness[2] / max(fitness))))
        p = carriers / (2 * size)
        kimura = math.expm1(-4 * size * s * p) / math.expm1(-4 * size * s) if s else p
        yield Row([str(carriers), f"{s:+.0%}" if s else "0"], kimura, *fixation(stud, "chance"), slack=0.02 if s else 0)


def fixation_time(stud: Stud) -> Iterator[Row]:
    size = 24
    for carriers in (1, 6, 24):
        stud.breed(600, 20_000 if carriers == 1 else 5000, herd=small_herd(size, carriers),
                   record={"every": 600, "replicates": 0})
        p = carriers / (2 * size)
        yield Row([str(carriers)], -4 * size * (1 - p) / p * math.log1p(-p), *fixation(stud, "mean"), slack=0.02)


def island_recursion(size: int, herds: int, m: float, generations: int) -> float:
    """Follows the chance that two copies are one by descent: in one horse, in one herd, and in two herds."""
    one_source = (1 - m) ** 2 + m * m / (herds - 1)
    shared_source = (1 - one_source) / (herds - 1)
    horse = within = between = 0.0
    for _ in range(generations):
        one_parent = (1 + horse) / 2 / size
        parents = one_source * within + (1 - one_source) * between
        between += shared_source * (one_parent + (1 - 1 / size) * within - between)
        horse, within = parents, one_parent + (1 - 1 / size) * parents
    return (within - between) / (1 - between)


def islands(stud: Stud) -> Iterator[Row]:
    size, herds = 50, 6
    herd = {"size": size, "pool": "plain", "genes": {f"island.x{locus}": in_balance(0.5) for locus in range(16)}}
    for migrants in (0.25, 1, 2.5):
        m = migrants / size
        stud.breed(300, 150, record={"every": 300}, herds={f"h{i}": herd for i in range(herds)}, migration=[
            {"from": f"h{i}", "to": f"h{k}", "share": m / (herds - 1)} for i in range(herds) for k in range(herds) if i != k])
        [row] = stud.table("fst", "--generation", 300, gene="all", herd="all")
        yield Row([f"{migrants:g}", f"{1 / (1 + 4 * migrants * herds / (herds - 1)):.3f}"],
                  island_recursion(size, herds, m, 300), float(row["fst"]), float(row["standard_error"]))


COMPARISONS: dict[str, Callable[[Stud], Iterator[Row]]] = {
    "Selection": selection, "A balanced polymorphism": balance, "Mutation against selection": mutation,
    "The chance of fixation": fixation_chance, "The time to fixation": fixation_time, "Islands": islands}

LINES, GENERATIONS = 107, (5, 10, 19)


def buri_figures(shares: np.ndarray) -> np.ndarray:
    """Mean heterozygosity and lines with one allele left, from each line's share along the last axis."""
    return np.array([(2 * shares * (1 - shares)).mean(-1), ((shares == 0) | (shares == 1)).sum(-1)])


def buri_flies(table: Path) -> dict[int, np.ndarray]:
    counts = np.loadtxt(table, delimiter=",", skiprows=1, dtype=int)
    return {generation: buri_figures(np.repeat(np.arange(33) / 32, counts[generation, 1:])) for generation in GENERATIONS}


def buri_bred(stud: Stud, stallions: int, mares: int) -> dict[int, np.ndarray]:
    """The figures of 1,000 repeats of his experiment."""
    size = stallions + mares
    stud.breed(GENERATIONS[-1], 1000 * LINES, record={"replicates": "all"},
               herd={"size": size, "stallions": stallions, "pool": "plain", "genes": {GENE: "A/a"}})
    with h5py.File(stud.folder / "theory.h5") as file:
        copies = file["allele_count"][:, 0, :, list(file["allele"].asstr()).index(f"{GENE}:A")]
    return {generation: buri_figures(copies[:, generation].reshape(-1, LINES) / (2 * size)) for generation in GENERATIONS}
