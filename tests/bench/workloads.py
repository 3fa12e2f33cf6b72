"""The benchmark's scenarios."""
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TROTTER = str(ROOT / "scenarios/breeds/patchwork_trotter.json")
FEN_PONY = str(ROOT / "scenarios/breeds/fen_pony.json")
BEST_FIFTH = {"prefer": {"best": "speed", "share": "20%"}}


@dataclass
class Workload:
    horses: int
    generations: int
    replicates: int
    loci: int = 64  # neutral ones, where the herd has no pool
    herd: dict[str, Any] = field(default_factory=dict)
    top: dict[str, Any] = field(default_factory=dict)
    herds: int = 1

    def scenario(self) -> dict[str, Any]:
        genes = {f"bench.l{locus:02}": {"A/A": 25, "A/a": 50, "a/a": 25} for locus in range(self.loci)}
        herd = {"size": self.horses // self.herds,
                **({} if "pool" in self.herd else {"pool": "plain", "genes": genes}), **self.herd}
        herds = {"herd": herd} if self.herds == 1 else {"herds": {f"h{i}": herd for i in range(self.herds)}}
        return {"seed": 1, "generations": self.generations, "replicates": self.replicates, **herds, **self.top}


HEADLINES = {
    "small-herds": Workload(200, 100, 5000),
    "large-herd": Workload(100_000, 1000, 1),
    "wild-herd": Workload(1_000_000, 20, 1, herd={"pool": "wild"}),
    "real-breed": Workload(40, 100, 10_000, herd={"pool": TROTTER}),
}

# Each is run as small-herds and as large-herd. Favouring heterozygotes keeps selection going for good.
FEATURES: dict[str, dict[str, Any]] = {
    "plain": {},
    "keep": {"herd": {"keep": "bench.l00 is A/a"}},
    "survival": {"herd": {"survival": {"bench.l00 is A/A": "90%", "bench.l00 is a/a": "80%"}}},
    "prefer": {"herd": {"prefer": {"bench.l00 is A/a": 3}}},
    "pairs": {"herd": {"mating": "pairs"}},
    "harem": {"herd": {"mating": "harem"}},
    "avoid-kin": {"herd": {"mating": "avoid-kin"}},
    "replace": {"herd": {"replace": "50%"}},
    "sex by coin": {"herd": {"sexes": "coin"}},
    "twins": {"herd": {"twins": True}},
    "mutation": {"top": {"mutation": {"rate": 0.001, "genes": ["bench.l00"]}}},
    "mutation, named alleles": {"top": {"mutation": {"gene": "bench.l00", "from": "A", "to": "a", "rate": 0.001, "back": 0.0001}}},
    "carrots": {"herd": {"carrots": [{"feed": "known:hued_pangare:Hpa:n", "share": "10%"}]}},
    "migration": {"herds": 2, "top": {"migration": [{"from": "h0", "to": "h1", "share": "10%"},
                                                    {"from": "h1", "to": "h0", "share": "10%"}]}},
    "bloodlines": {"top": {"bloodlines": True}},
    "bloodlines, real breed": {"herd": {"pool": FEN_PONY}, "top": {"bloodlines": True}},
    "bloodlines with drift": {"herd": {"pool": FEN_PONY}, "top": {"bloodlines": {"drift": True}}},
    "best fifth": {"herd": {"pool": FEN_PONY, **BEST_FIFTH}},
}

# Each is run plain and with bloodlines and these settings of its herd, and has a goal for the share of the plain rate.
BLOODLINES = {
    "40 horses, bloodlines": (Workload(40, 100, 10_000, herd={"pool": TROTTER}), {}, "0.33"),
    "200,000 horses, bloodlines": (Workload(200_000, 200, 1, herd={"pool": TROTTER}), {}, "0.2"),
    "200,000 horses, best fifth": (Workload(200_000, 200, 1, herd={"pool": TROTTER}), BEST_FIFTH, "0.2"),
}

# Each is run plain and by least kinship, which the large herd is too large for.
STUDBOOKS = {"40 horses": Workload(40, 100, 10_000), "200 horses": Workload(200, 100, 2500)}

# One point of each sweep.
SWEPT = [Workload(40, 50, 200, herd={"pool": TROTTER}), Workload(20, 20, 100, herd={"pool": TROTTER})]

SHAPES = {
    "5 horses, 1 gene": Workload(5, 100, 100_000, loci=1),
    "5 wild horses": Workload(5, 100, 20_000, herd={"pool": "wild"}),
    "50 horses, 400 genes": Workload(50, 100, 2000, loci=400),
    "50 horses of a real breed": Workload(50, 50_000, 1, herd={"pool": TROTTER}, top={"record": {"every": 10}}),
    "3,000 horses of a real breed": Workload(3000, 100, 200, herd={"pool": TROTTER}),
    "10,000 wild horses": Workload(10_000, 1000, 3, herd={"pool": "wild"}),
    "64 herds of 30, in a ring": Workload(1920, 100, 100, herds=64, herd={"pool": TROTTER}, top={"migration": [
        {"from": f"h{i}", "to": f"h{(i + 1) % 64}", "share": "5%"} for i in range(64)]}),
    "1 million horses, 400 genes": Workload(1_000_000, 20, 1, loci=400),
    "10 million horses, 1 gene": Workload(10_000_000, 10, 1, loci=1),
    "10 million wild horses": Workload(10_000_000, 5, 1, herd={"pool": "wild"}),
}
