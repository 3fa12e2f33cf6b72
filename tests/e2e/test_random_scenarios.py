"""Seeded random scenarios that mix every feature, and what must hold in all of them.

HERDSIM_SCENARIOS sets how many are run."""
import json
import os
import random
import subprocess

import numpy as np
import pytest

from conftest import ROOT, Results

TABLES = {"extension": {"E/e": 2, "e/e": 1}, "agouti": {"A/a": 1, "a/a": 1}, "brindle": {"Brn/n": 1, "Brn/Brn": 1},
          "ednrb": {"O/N": 1, "N/N": 1}, "met": "met/N", "fertility": {"tw/tw": 1, "sf/sf": 1, "tw/sf": 1},
          "kit": {"W5/N": 1, "W22/SB1": 1, "N/N": 2}, "hued_pangare": {"Hpa/n": 1, "n/n": 1},
          "magic_speed": {"Swift/n": 1, "Vmp/Sluggish": 1}, "mymod.spots": {"S/n": 1, "n/n": 1}}
SELECTORS = ["extension has e", "not ednrb has O", "base is bay or mare", "not brindle has Brn", "stallion",
             "hued_pangare shows", "not colour is white"]
CARROTS = ["stabilizer", "magnifier", "epigenetic_splice", "gene_splice", "gene_splice:white",
           "known:brindle:Brn:n", "known:hued_pangare:Hpa:n", "known:ednrb:O:N"]
GROUPED = {"id": "grouped", "name": "Grouped", "stats": {"speed": [6, 8]},
           "strains": [{"name": "red", "genes": {"horsegenetics.extension": [{"pair": "e/e"}]}}, {"name": "other"}],
           "count_groups": [{"counts": [1, 2, 1], "loci": {"horsegenetics.leopard": "LP/lp",
                                                           "horsegenetics.brindle": "Brn/n"}}]}
POOLS = ["plain", "wild", "grouped.json", str(ROOT / "scenarios/breeds/fen_pony.json"), {"wild": 1, "grouped.json": 2}]
LISTED = ["stallion Ee Aa", "stallion ednrb=O/O-brindle=Brn/Y", "mare ee nCr", "mare hued_pangare=Hpa/Hpa"]
GENERATIONS = 4


class Dice(random.Random):
    def some(self, chance, **fields):
        """Each field with that chance, as one of its values."""
        return {name: self.choice(values) for name, values in fields.items() if self.random() < chance}

    def source(self):
        genes = {gene: table for gene, table in TABLES.items() if self.random() < 0.4}
        if self.random() < 0.2:
            return {"pool": self.choice(POOLS), "genes": {**genes, "dun": {"D/d2": 1, "d2/d2": 5}}, "catch": "dun shows"}
        return {"pool": self.choice(POOLS), "genes": genes}

    def rules(self, chance):
        weights = {selector: self.choice([0, 0.2, 5, 5]) for selector in self.sample(SELECTORS, 2)}
        return self.some(chance, sexes=["coin"], mating=self.matings, harem_mares=[2, 9],
                         keep=SELECTORS[:4] + ["all"], replace=[0, 0.3, 0.9], twins=[True],
                         prefer=[weights, {"best": "speed", "share": 0.3}, {"lowest": "size", "share": 0.5}],
                         survival=[{selector: weight / 6 for selector, weight in weights.items()}])

    def quota(self, most):
        return {**self.choice([{"share": most / 4}, {"share": most}, {"horses": 1}, {"horses": 30}]),
                **self.some(0.3, sex=["mare", "stallion"], every=[2], generation=[1, 3])}

    def herd(self, sizes):
        founders = {"founders": LISTED} if self.random() < 0.15 else {**self.source(), **self.some(0.2, founders=[2, 50])}
        carrots = [{"feed": self.choice(CARROTS), **self.quota(1)} for _ in range(self.choice([0, 0, 1, 2]))]
        return {"size": self.choice(sizes), **founders, **self.rules(0.25), "carrots": carrots,
                **self.some(0.3, stallions=[1, "20%"])}

    def check(self, herds):
        subject = self.choice([{"share": self.choice(SELECTORS)}, {"allele": "brindle:Brn"}, {"allele": "extension:e"},
                               {"lost": "brindle:Brn"}, {"lost": "extension:E"}, {"heterozygosity": "brindle"}])
        return {**subject, "herd": self.choice(herds), "generation": self.randint(0, GENERATIONS),
                "expect": self.choice([0, 1, 0.25, 0.5]), **self.some(0.3, among=SELECTORS, within=[0.9], at_most=[0.3])}

    def scenario(self):
        large = self.random() < 0.15
        sizes = [30, 4096, 4097, 9000] if large else [2, 3, 7, 20, 63, 65, 130, 513]
        self.matings = ["pairs", "harem", "avoid-kin", *([] if large else ["least-kinship"] * 2)]
        herds = {name: self.herd(sizes) for name in "abc"[:self.randint(1, 3)]}
        for name in ["f1", "f2"][:self.choice([0, 0, 1, 2])]:
            herds[name] = {"size": self.choice(sizes), "sires_from": self.choice(list(herds)),
                           "dams_from": self.choice(list(herds)), **self.rules(0.15)}
        names = list(herds)
        migration = [{"to": to, **self.quota(0.5), **(self.source() if to == lender else {"from": lender})}
                     for to, lender in (self.choices(names, k=2) for _ in range(self.randint(0, 2)))]
        events = [{"generation": self.randint(1, 3), **self.rules(0.15),
                   **self.some(0.5, size=sizes, until=[3], over=[2], herd=names)} for _ in range(self.randint(0, 2))]
        checks = [self.check(names) for _ in range(4)]
        return {"seed": self.getrandbits(64), "generations": GENERATIONS, "herds": herds, "migration": migration,
                "replicates": self.choice([1, 3, 4] if large else [1, 3, 4, 5, 8, 9, 63, 65]), "events": events,
                "max_foals": self.choice([5, 40]), "checks": checks, "traits": {s: s for s in SELECTORS},
                "record": {"horses": True, **self.some(0.3, every=[3], pedigree=[True])},
                "goal": {"share": self.choice(SELECTORS), "reach": 0.6, "herd": self.choice(names)},
                **self.some(0.25, health=["off", "no_deaths"], bloodlines=[True, {"drift": True}],
                            mutation=[0.05, {"rate": 0.2, "genes": ["kit"]},
                                      [0.05, {"from": "brindle:n", "to": "Brn", "rate": 0.1, "back": 0.3},
                                       {"gene": "ednrb", "from": "N", "to": "O", "rate": 0.1}]])}


def run(herdsim, name, scenario, threads):
    done = subprocess.run([herdsim.program, "run", herdsim.write(f"{name}.yaml", scenario), "-o", f"{name}.h5", "--json",
                           "--no-report", "--threads", str(threads)],
                          cwd=herdsim.folder, text=True, capture_output=True, timeout=300)
    assert done.returncode in (0, 1) and "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    results = Results(herdsim.folder / f"{name}.h5", json.loads(done.stdout))
    assert done.returncode == any(check["verdict"] == "fail" for check in results.answer["checks"])
    return results


def by_gene(results, kind):
    """The counts summed over each gene's labels."""
    counts, genes = results[f"{kind}_count"].astype(int), np.array([label.split(":")[0] for label in results.labels(kind)])
    return {gene: counts[..., genes == gene].sum(-1) for gene in set(genes) - {"trait", "look"}}


def assert_counts_add_up(results):
    horses, stallions, status = (results[name].astype(int) for name in ("horses", "stallions", "status"))
    assert ((horses > 0) == (status == 0)).all()
    assert (results.of("outcome_count", "trait:stallion") == stallions).all()
    ended = np.isin(status[..., :-1], (1, 2))
    assert (status[..., 1:] == status[..., :-1])[ended].all()
    for total, each in (("living_herds", status == 0), ("died_out", status == 1), ("gave_up", status == 2),
                        ("total_horses", horses), ("total_sold", results["sold"])):
        assert (results[total] == each.sum(0)).all(), total
    lost = results["lost_at_conception"].astype(int) + results["lost_at_birth"]
    assert (results["lost_by_gene"].sum(-1) == lost.sum(0)).all()
    for kind in ("pair", "outcome"):
        assert all((counted == horses).all() for counted in by_gene(results, kind).values()), kind
        counts = results[f"{kind}_count"]
        with np.errstate(invalid="ignore"):
            assert np.allclose(results[f"{kind}_frequency"], counts.sum(0) / horses.sum(0)[..., None], equal_nan=True)
        assert (results[f"{kind}_lost"] == ((counts == 0) & (horses > 0)[..., None]).sum(0)).all()
    for gene, copies in by_gene(results, "allele").items():
        assert (copies == 2 * horses - stallions * (gene == "brindle")).all(), gene
    assert not any(results.labels("checks/self_test"))


def assert_last_horses_are_those_counted(results):
    pairs, counts = results["final/pairs"], results["pair_count"][:, :, -1]
    for where, size in np.ndenumerate(results["horses"][:, :, -1]):
        assert (np.bincount(pairs[where][:size].ravel(), minlength=counts.shape[-1]) == counts[where]).all()


def assert_verdicts_follow_the_counts(results, scenario):
    for index, (check, found) in enumerate(zip(scenario["checks"], results.answer["checks"])):
        count, total = results["checks/count"][index], results["checks/total"][index]
        if "share" in check and "among" not in check:
            where = (slice(None), results.labels("herd").index(check["herd"]),
                     results["generation"].tolist().index(check["generation"]))
            assert count == results.of("outcome_count", "trait:" + check["share"])[where].sum()
            assert total == results["horses"][where].sum()
        if total == 0:
            assert found["verdict"] == "inconclusive"
            continue
        assert found["low"] - 1e-12 <= count / total <= found["high"] + 1e-12
        expect = check["expect"]
        near = abs(count / total - expect) <= check.get("within", 0.1) * min(expect, 1 - expect) + 1e-12
        assert found["verdict"] != ("fail" if near else "pass")
        assert near or expect not in (0, 1) or found["verdict"] == "fail"


def assert_timeline_is_what_a_full_record_holds(sparse, full):
    for name in sparse.file["timeline"]:
        whole = "generation" if name == "generations" else name
        np.testing.assert_array_equal(sparse[f"timeline/{name}"], full[whole], name)


@pytest.mark.parametrize("number", range(int(os.environ.get("HERDSIM_SCENARIOS", 20))))
@pytest.mark.long_but("[0-1]")
def test_any_programme_adds_up_and_breeds_the_same_on_any_threads(herdsim, number):
    herdsim.write("grouped.json", GROUPED)
    scenario = Dice(number).scenario()
    results = run(herdsim, "one", scenario, 1)
    assert_counts_add_up(results)
    assert_last_horses_are_those_counted(results)
    assert_verdicts_follow_the_counts(results, scenario)

    threaded = run(herdsim, "three", scenario, 3)
    datasets = results.everything()
    assert threaded.everything() == datasets

    # One replicate is laid out differently from several.
    alone = run(herdsim, "alone", {**scenario, "replicates": 1}, 1)
    for name in {"pair_count", "status", "sold", "lost_at_birth", "number_value", "goal/foals_taken"} & set(datasets):
        np.testing.assert_array_equal(alone[name][0], results[name][0], name)

    unchecked = {**scenario, "checks": []}
    assert_timeline_is_what_a_full_record_holds(run(herdsim, "sparse", {**unchecked, "record": {"every": 9}}, 3),
                                                run(herdsim, "full", {**unchecked, "record": {"every": 1}}, 1))
