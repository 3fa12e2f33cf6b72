"""Plans, against exact chances and against fresh runs of the whole breed."""
import math

import numpy as np
import pytest
from conftest import ROOT
from pools import breed_file, genes

BREEDS = ROOT / "scenarios" / "breeds"
FEN, TROTTER = BREEDS / "fen_pony.json", BREEDS / "patchwork_trotter.json"
HERDS = 20000


def plan(herdsim, pool, allele, generations, *options):
    return herdsim.json("plan", pool, "--keep", allele, "--generations", generations, *options)


def kept(breed, pool, allele, generations, size, herd=None, **fields):
    """The share of fresh herds, with every gene bred, that still hold the allele."""
    results = breed({"seed": 77, "generations": generations, "replicates": HERDS,
                     "herd": {"size": size, "pool": str(pool), **(herd or {})},
                     "record": {"every": generations, "replicates": 1},
                     "checks": [{"lost": allele, "expect": 0.5, "within": 1}], **fields})
    return 1 - results.answer["checks"][0]["observed"]


def luck(chance):
    return 3.5 * math.sqrt(chance * (1 - chance) / HERDS)


@pytest.mark.parametrize("pool, allele, generations, chance", [
    (FEN, "dun:D", 10, 0.95), (FEN, "agouti:A", 30, 0.99), (TROTTER, "silver:Z", 8, 0.5),
    (TROTTER, "ednrb:O", 10, 0.9), ("wild", "matp:Cr", 5, 0.8)])
@pytest.mark.long_but("*dun:D*", "*ednrb:O*")
def test_the_planned_herd_keeps_the_allele_and_one_a_fifth_smaller_does_not(
        herdsim, breed, pool, allele, generations, chance):
    answer = plan(herdsim, pool, allele, generations, "--chance", chance)
    size = answer["herd"]
    assert size == 2 * answer["stallions"] >= 20
    assert answer["chance"] > answer["low"] >= chance
    assert kept(breed, pool, allele, generations, size) >= answer["low"] - luck(chance)
    assert kept(breed, pool, allele, generations, round(0.8 * size)) < chance


@pytest.mark.parametrize("seed", range(8))
def test_a_herd_whose_founders_lack_the_allele_has_not_kept_it(herdsim, seed):
    pool = breed_file(herdsim, genes=genes(silver={"Z/z": 1, "z/z": 9}))
    answer = plan(herdsim, pool, "silver:Z", 0, "--seed", seed)
    # 0.9 ** 28 is 5.2% and 0.9 ** 30 is 4.2%.
    assert answer["herd"] == 30
    assert answer["low"] <= 1 - 0.9 ** 30 <= answer["high"]


def test_a_herd_that_falls_just_short_is_not_passed_by_luck(herdsim):
    pool = breed_file(herdsim, genes=genes(silver={"Z/z": 1, "z/z": 9}))
    chance = 1 - 0.9 ** 20 + 1e-5
    assert {plan(herdsim, pool, "silver:Z", 0, "--chance", chance, "--seed", seed)["herd"]
            for seed in range(12)} == {22}


def binomials(trials, chances, most):
    """A row for each chance: those of 0 to `most` successes."""
    counts = np.arange(most + 1)
    ways = np.array([math.lgamma(trials + 1) - math.lgamma(k + 1) - math.lgamma(trials - k + 1) for k in counts])
    chances = np.clip(chances, 1e-300, 1 - 1e-16)[:, None]
    return np.exp(ways + counts * np.log(chances) + (trials - counts) * np.log1p(-chances))


def chain_loss(kind, carriers, generations, size):
    """By a Wright-Fisher chain of copies, without sexes. A herd that passes 800 copies counts as safe."""
    most = min(size, 800)
    share = np.arange(most + 1) / (2 * size)
    doubled = share * (share - 1 / (2 * size))  # a copy cannot meet itself
    trials, chances = {"neutral": (2 * size, share), "lethal": (size, 2 * (share - doubled) / (1 - doubled)),
                       "subfertile": (2 * size, (share - doubled / 2) / (1 - doubled / 2))}[kind]
    step, herds = binomials(trials, chances, most), binomials(size, np.array([carriers]), most)[0]
    for generation in range(generations):
        # No founder has two copies, so none is subfertile.
        herds = herds @ (binomials(2 * size, share, most) if (kind, generation) == ("subfertile", 0) else step)
    return herds[0]


def x_linked_loss(carriers, generations, size):
    """By a branching process. A mare's copy goes to half a filly and half a colt, a stallion's to one filly."""
    mare = stallion = 0
    for _ in range(generations):
        mare, stallion = math.exp((mare + stallion) / 2 - 1), math.exp(mare - 1)
    return ((1 - carriers * (1 - mare)) * (1 - carriers * (1 - stallion))) ** (size / 2)


@pytest.mark.parametrize("kind, allele, other, carriers, generations, chance", [
    ("neutral", "hued_pangare:Hpa", "n", 0.0012, 20, 0.95), ("neutral", "silver:Z", "z", 0.033, 100, 0.95),
    ("neutral", "silver:Z", "z", 0.1, 40, 0.9999), ("neutral", "silver:Z", "z", 0.0001, 10, 0.05),
    ("lethal", "ednrb:O", "N", 0.02, 20, 0.95), ("lethal", "ednrb:O", "N", 0.3, 50, 0.8),
    ("subfertile", "fertility:sf", "n", 0.05, 40, 0.95), ("x-linked", "brindle:Brn", "n", 0.002, 30, 0.95)])
def test_the_planned_herd_is_within_3_percent_of_the_smallest(herdsim, kind, allele, other, carriers, generations, chance):
    gene, name = allele.split(":")
    pool = breed_file(herdsim, genes=genes(**{gene: {f"{name}/{other}": carriers, f"{other}/{other}": 1 - carriers}}))
    size = plan(herdsim, pool, allele, generations, "--chance", chance, "--max-herd", 100000)["herd"]
    at_size, smaller = (x_linked_loss(carriers, generations, horses) if kind == "x-linked"
                        else chain_loss(kind, carriers, generations, horses) for horses in (size, int(size / 1.03)))
    assert at_size <= 1 - chance < smaller


def test_a_small_herds_chance_has_the_error_that_it_claims(herdsim):
    pool = breed_file(herdsim, genes=genes(silver={"Z/Z": 1, "Z/z": 2, "z/z": 3}))
    exact = herdsim.json("odds", pool, "silver has Z", "--generation", 12, "--herd", 10)["herd"]
    tries = [plan(herdsim, pool, "silver:Z", 12, "--max-herd", 10, "--seed", seed)["best"] for seed in range(20)]
    scores = np.array([(best["chance"] - (1 - exact["without"])) / best["chance_standard_error"] for best in tries])
    assert abs(scores.mean()) < 4 / math.sqrt(20) and 0.5 < scores.std() < 1.6


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long_but("0")
def test_an_allele_that_nearly_every_founder_has_twice_can_still_be_lost(herdsim, seed):
    pool = breed_file(herdsim, genes=genes(silver={"Z/Z": 999, "z/z": 1}))
    # A pair soon fixes one allele, each with the chance of its share.
    assert plan(herdsim, pool, "silver:Z", 100, "--chance", 0.99, "--seed", seed)["low"] <= 0.999
    assert plan(herdsim, pool, "silver:Z", 100, "--chance", 0.9999, "--max-herd", 2, "--seed", seed)["herd"] is None


@pytest.mark.parametrize("frames", [1, 3])
def test_a_slight_tie_to_a_lethal_is_allowed_for(herdsim, breed, frames):
    pool = breed_file(herdsim, strains=[
        {"name": "silver", "weight": 1, "genes": genes(silver={"Z/z": 1}, ednrb={"O/N": frames, "N/N": 4 - frames})},
        {"name": "black", "weight": 9, "genes": genes(ednrb={"O/N": 1, "N/N": 1})}])
    answer = plan(herdsim, pool, "silver:Z", 8, "--chance", 0.7)
    assert answer["low"] - luck(0.7) < kept(breed, pool, "silver:Z", 8, answer["herd"]) < answer["high"] + luck(0.7)


@pytest.mark.parametrize("allele", ["kit:W5", "silver:Z"])
def test_a_gene_of_many_lethal_alleles_is_allowed_for(herdsim, breed, allele):
    whites = {f"W{number}/N": 1 for number in (5, 10, 13, 22, 23)}
    pool = breed_file(herdsim, strains=[
        {"name": "white", "weight": 1, "genes": genes(kit=whites, silver={"Z/z": 1, "z/z": 3})},
        {"name": "black", "weight": 3, "genes": {}}])
    answer = plan(herdsim, pool, allele, 5, "--chance", 0.7)
    assert answer["high"] - answer["low"] < 0.02
    assert answer["low"] - luck(0.7) < kept(breed, pool, allele, 5, answer["herd"]) < answer["high"] + luck(0.7)


def test_a_herd_that_nearly_always_loses_a_lethal_allele_is_told_so(herdsim):
    pool = breed_file(herdsim, genes=genes(ednrb={"O/N": 1, "N/N": 1}))
    best = plan(herdsim, pool, "ednrb:O", 200, "--max-herd", 200)["best"]
    assert best["low"] <= 1 - chain_loss("lethal", 0.5, 200, 200) <= best["high"] < 0.04


def test_a_herd_that_dies_of_another_gene_has_not_kept_it(herdsim):
    pool = breed_file(herdsim, genes=genes(silver={"Z/Z": 1}, ednrb={"O/O": 1}))
    answer = plan(herdsim, pool, "silver:Z", 3, "--max-herd", 4)
    assert [answer[key] for key in ("herd", "stallions", "chance", "low")] == [None] * 4
    assert answer["best"]["chance"] == 0


def test_an_allele_is_dragged_down_by_a_lethal_of_its_strain(herdsim, breed):
    pool = breed_file(herdsim, strains=[
        {"name": "frail", "weight": 1, "genes": genes(silver={"Z/Z": 1}, ednrb={"O/O": 1})},
        {"name": "frame", "weight": 4, "genes": genes(ednrb={"O/N": 1})}])
    answer = plan(herdsim, pool, "silver:Z", 4)
    assert abs(kept(breed, pool, "silver:Z", 4, answer["herd"]) - answer["chance"]) < 0.01


def test_no_herd_keeps_an_allele_that_the_pool_lacks(herdsim):
    assert plan(herdsim, "plain", "dun:D", 5)["herd"] is None
    assert "No founder" in herdsim("plan", "plain", "--keep", "dun:D", "--generations", 5).stdout


def test_a_pair_keeps_an_allele_that_every_horse_has_twice(herdsim):
    assert plan(herdsim, BREEDS / "moor_black.json", "agouti:a", 100)["herd"] == 2


def test_a_loss_too_rare_to_write_is_not_called_impossible(herdsim):
    summary = plan(herdsim, "wild", "agouti:A", 1, "--herd", 5000)["summary"]
    assert any("nearly 100% would keep it" in line["text"] for line in summary)


def test_the_fewest_stallions_do_and_fewer_do_not(herdsim, breed):
    stallions = plan(herdsim, FEN, "dun:D", 10, "--herd", 100)["stallions"]
    assert kept(breed, FEN, "dun:D", 10, 100, {"stallions": stallions}) >= 0.95 - luck(0.95)
    assert kept(breed, FEN, "dun:D", 10, 100, {"stallions": int(0.8 * stallions)}) < 0.95


@pytest.mark.parametrize("pool, allele", [(FEN, "dun:D"), (TROTTER, "ednrb:O")])
@pytest.mark.long_but("*dun:D")
def test_what_is_offered_to_too_small_a_herd_would_do(herdsim, breed, pool, allele):
    answer = plan(herdsim, pool, allele, 5, "--herd", 20)
    assert (answer["herd"], answer["stallions"]) == (20, None)
    gene = allele.split(":")[0]
    richer, fresh, carriers = (answer[key] for key in ("starting_frequency", "fresh_stock", "fresh_carriers"))
    assert richer["frequency"] > answer["frequency"] and "O/O" not in richer["pairs"]
    for offer, herd, migration in [
            (richer, {"genes": {gene: richer["pairs"]}}, []),
            (fresh, {}, [{"pool": str(pool), "horses": fresh["horses"]}]),
            (carriers, {}, [{"pool": str(pool), "horses": carriers["horses"], "genes": {gene: carriers["pair"]}}])]:
        assert 0.95 <= offer["low"] <= kept(breed, pool, allele, 5, 20, herd, migration=migration) + luck(0.95)


def test_an_x_linked_allele_is_kept_as_planned(herdsim, breed):
    pool = breed_file(herdsim, genes=genes(brindle={"Brn/n": 1, "n/n": 3}))
    answer = plan(herdsim, pool, "brindle:Brn", 10)
    assert kept(breed, pool, "brindle:Brn", 10, answer["herd"]) >= answer["low"] - luck(0.95)
    assert kept(breed, pool, "brindle:Brn", 10, round(0.8 * answer["herd"])) < 0.95
    small = plan(herdsim, pool, "brindle:Brn", 10, "--herd", 12)
    richer = {"genes": {"brindle": small["starting_frequency"]["pairs"]}}
    assert kept(breed, pool, "brindle:Brn", 10, 12, richer) >= 0.95 - luck(0.95)


def test_a_plan_is_the_same_on_any_number_of_threads(herdsim):
    assert plan(herdsim, FEN, "dun:D", 5, "--threads", 1) == plan(herdsim, FEN, "dun:D", 5, "--threads", 3)


@pytest.mark.parametrize("options, cause", [
    ("--keep dun:D", "--generations"), ("--keep dunn:D --generations 5", "dun"),
    ("--keep dun:D --generations 5 --chance 100%", "certain"), ("--keep sex:X --generations 5", "sex"),
    ("--keep dun:D --generations 5 --herd 1", "--herd"), ("--keep dun:D --generations 1001", "1,000")])
def test_a_question_without_an_answer_is_refused_with_its_cause(herdsim, options, cause):
    assert cause in herdsim("plan", FEN, *options.split(), status=2).stderr
