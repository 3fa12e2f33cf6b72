"""Plans, against exact chances and against fresh runs of the whole breed."""
import math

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


def test_the_fewest_stallions_do_and_fewer_do_not(herdsim, breed):
    stallions = plan(herdsim, FEN, "dun:D", 10, "--herd", 100)["stallions"]
    assert kept(breed, FEN, "dun:D", 10, 100, {"stallions": stallions}) >= 0.95 - luck(0.95)
    assert kept(breed, FEN, "dun:D", 10, 100, {"stallions": int(0.8 * stallions)}) < 0.95


@pytest.mark.parametrize("pool, allele", [(FEN, "dun:D"), (TROTTER, "ednrb:O")])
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
