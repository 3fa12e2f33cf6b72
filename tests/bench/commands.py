"""Every command, on a small and a large input."""
import json
import random
import sys
from pathlib import Path

from timing import PROGRAM, Trial, figure, medians, print_table, whole_process
from workloads import FEN_PONY, ROOT, TROTTER, Workload

sys.path.append(str(ROOT / "tests/e2e"))
from games import write_real_size_game
from saves import write_large_world

Case = tuple[str, list[object]]
SEVEN_HORSES = ROOT / "tests/cases/tables/stable.csv"
# The wanted allele, and the other.
SIX_GENES = {"extension": ("E", "e"), "agouti": ("a", "A"), "matp": ("Cr", "N"), "dun": ("D", "d2"),
             "tobiano": ("To", "to"), "silver": ("Z", "z")}


def write_inputs(folder: Path) -> None:
    write_real_size_game(folder / "game")
    write_large_world(folder / "world", 5000, owned=50)
    dice = random.Random(1)
    genes = {"extension": "E e", "agouti": "A a", "matp": "Cr prl N", "dun": "D d1 d2", "tobiano": "To to"}
    for name, count in (("few.csv", 100), ("many.csv", 1_000_000)):
        rows = (",".join("/".join(dice.choices(alleles.split(), k=2)) for alleles in genes.values())
                for _ in range(count))
        (folder / name).write_text("\n".join([",".join(genes), *rows]))
    horses = (",".join([f"Horse {i}", "mare" if i % 2 else "stallion",
                        *("/".join(dice.choices(alleles, (1, 3), k=2)) for alleles in SIX_GENES.values())])
              for i in range(50))
    (folder / "fifty.csv").write_text("\n".join([",".join(["name", "sex", *SIX_GENES]), *horses]))
    for name, horses, alleles, loci in (("few.gen", 50, 4, 5), ("many.gen", 500, 12, 15)):
        rows = (f"h{i}, " + " ".join("%03d%03d" % (dice.randint(1, alleles), dice.randint(1, alleles)) for _ in range(loci))
                for i in range(horses))
        (folder / name).write_text("\n".join(["Markers", *(f"L{i}" for i in range(loci)), "Pop", *rows]))
    tables = {"eye_colour_left": ["Red/Red"], "eye_colour_right": ["Red/Red"], "kit": ["SB1/SB1", "SB1/N"]}
    (folder / "red-eyed.json").write_text(json.dumps({"id": "red_eyed", "name": "Red-eyed", "genes": {
        f"horsegenetics.{key}": [{"pair": pair, "weight": 1} for pair in pairs] for key, pairs in tables.items()}}))
    scenarios = {
        "tiny": Workload(5, 1, 1, loci=1).scenario(),
        "stud": Workload(40, 50, 1000, herd={"pool": FEN_PONY}).scenario(),
        "long": Workload(40, 1000, 10_000, herd={"pool": "wild"}).scenario(),
        "sweep-4": {**Workload(20, 20, 100, herd={"pool": TROTTER}).scenario(), "sweep": {"herd.size": [10, 20, 30, 40]}},
        "sweep-400": {**Workload(20, 20, 100, herd={"pool": TROTTER}).scenario(),
                      "sweep": {"herd.size": list(range(21, 41)), "herd.stallions": list(range(1, 21))}},
    }
    for name, scenario in scenarios.items():
        (folder / f"{name}.yaml").write_text(json.dumps(scenario))
    for name in ("stud", "long"):
        whole_process([PROGRAM, "run", f"{name}.yaml", "-o", f"{name}.h5", "--no-report"], folder)


def heterozygote() -> str:
    """A horse with two different alleles at 60 genes."""
    genes = json.loads(whole_process([PROGRAM, "genes", "--json"], ROOT)[1])["genes"]
    chosen = [gene for gene in genes if gene["key"] not in ("sex", "brindle") and not gene["key"].startswith("eye_")]
    return "-".join(f"{gene['key']}={gene['alleles'][0]}/{gene['alleles'][-1]}" for gene in chosen[:60])


def cases() -> dict[str, tuple[Case, Case]]:
    run = ["-o", "out.h5", "--no-report"]
    verdict = ["--founders", 0, "--painted", 0]
    splice = ["cross", "Ee Aa", "ee aa", "--dam-carrot", "gene-splice"]
    mixed = heterozygote()
    return {
        "start-up": (("`--version`", ["--version"]), ("`genes`", ["genes"])),
        "run": (("5 horses", ["run", "tiny.yaml", *run]),
                ("wild-pool.yaml", ["run", ROOT / "scenarios/wild-pool.yaml", *run])),
        "run, a sweep": (("4 points", ["run", "sweep-4.yaml", *run]), ("400 points", ["run", "sweep-400.yaml", *run])),
        "odds": (("one gene", ["odds", "wild", "hued_pangare shows"]),
                 ("a colour at generation 50, with a herd of 200",
                  ["odds", "wild", "colour is buckskin-dun and kit shows", "--generation", 50, "--herd", 200])),
        "cross": (("3 genes", ["cross", "Ee Aa nCr", "ee aa"]),
                  ("60 genes", ["cross", mixed, mixed, "--want", "colour is palomino"])),
        "validate": (("a breed", ["validate", FEN_PONY]), ("the wild pool", ["validate", "wild"])),
        "cross, two breeds": (("two of ours", ["cross", FEN_PONY, TROTTER]), ("wild with wild", ["cross", "wild", "wild"])),
        "cross, a gene splice": (("no pool", splice), ("the wild pool", [*splice, "--pool", "wild"])),
        "validate, the verdict alone": (("a breed", ["validate", FEN_PONY, *verdict]),
                                        ("one whose eyes sabino overwrites", ["validate", "red-eyed.json", *verdict])),
        "with a game of the real size": (
            ("`odds` for a breed", ["odds", "breed005", "colour is palomino", "--game", "game"]),
            ("`validate`, the whole audit", ["validate", "--game", "game"])),
        "with that game": (
            ("`cross`, 3 genes", ["cross", "Ee Aa nCr", "ee aa", "--game", "game"]),
            ("`odds world` in a biome", ["odds", "world", "colour is palomino", "--biome", "plains", "--game", "game"])),
        "biome, with that game": (("`--find`", ["biome", "--find", "colour is palomino", "--game", "game"]),
                                  ("the plains", ["biome", "plains", "--game", "game"])),
        "tally, microsatellites": (("50 horses, 5 loci", ["tally", "few.gen"]),
                                   ("500 horses, 15 loci of 12 alleles", ["tally", "many.gen"])),
        "tally": (("100 horses", ["tally", "few.csv"]), ("a million", ["tally", "many.csv", "--pool", "wild"])),
        "stable, reading": (("a table of 7", ["stable", SEVEN_HORSES]),
                            ("a save of 5,000 horses, 50 of them owned", ["stable", "world"])),
        "stable, a true-breeding plan": (
            ("7 horses, 4 genes", ["stable", SEVEN_HORSES, "--true-breeding", "--want",
                                   "agouti is seal-brown and hued_pangare is extreme"]),
            ("50 horses, 6 genes", ["stable", "fifty.csv", "--true-breeding", "--want",
                                    " and ".join(f"{gene} is {alleles[0]}/{alleles[0]}" for gene, alleles in SIX_GENES.items())])),
        "paint": (("a portrait", ["paint", "Ee Aa nCr", "-o", "out.png"]),
                  ("1,000 horses", ["paint", "--pool", "wild", "--count", 1000, "-o", "out.png"])),
        "report": (("a stud", ["report", "stud.h5", "-o", "out.html"]),
                   ("wild, 10,000 replicates of 1,000 generations", ["report", "long.h5", "-o", "out.html"])),
        "export": (("a stud's alleles", ["export", "stud.h5", "alleles"]),
                   ("that wild run's pairs", ["export", "long.h5", "pairs"])),
        "design": (("one target", ["design", FEN_PONY, "--want", "base is black = 25%", "-o", "out.json"]),
                   ("six targets", ["design", TROTTER, *(word for target in (
                       "base is bay = 60%", "base is black = 25%", "colour is palomino = 3%", "tobiano shows = 70%",
                       "grey shows <= 2%", "agouti is seal-brown = 10%") for word in ("--want", target)),
                       "-o", "out.json"])),
        "plan": (("a common allele, 20 generations", ["plan", FEN_PONY, "--keep", "hued_pangare:Hpa", "--generations", 20]),
                 ("a rare one, 100", ["plan", "wild", "--keep", "silver:Z", "--generations", 100])),
    }


def milliseconds(arguments: list[object], folder: Path) -> Trial:
    def trial() -> float:
        for old in folder.glob("out.*"):
            old.unlink()
        return 1000 * whole_process([PROGRAM, *arguments], folder)[0]

    return trial


def command_table(folder: Path, rounds: int) -> None:
    write_inputs(folder)
    pairs = cases()
    times = medians({(name, title): milliseconds(arguments, folder)
                     for name, pair in pairs.items() for title, arguments in pair}, rounds)
    print_table(["Command", "Small", "ms", "Large", "ms"],
                ([name, *(cell for title, _ in pair for cell in (title, figure(times[name, title])))]
                 for name, pair in pairs.items()))
