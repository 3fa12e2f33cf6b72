"""`herdsim odds` against theory, against a plain recursion and against the simulator."""
import itertools
import json
import math
import random
from collections import Counter

import pytest
from pytest import approx

from pools import assert_large_herd_agrees, breed_file, chance, genes, sample_breeds

ALLELES = {"extension": ["E", "e"], "agouti": ["A", "a"], "matp": ["Cr", "prl", "N"], "ednrb": ["O", "N"],
           "kit": ["W5", "W10", "SB1", "N"], "met": ["met", "N"], "fertility": ["sf", "n"],
           "brindle": ["Brn", "n"], "tobiano": ["To", "to"], "roan": ["Rn", "rn"]}


def test_one_wild_founder_in_833_shows_hued_pangare_and_one_foal_in_794(herdsim):
    assert chance(herdsim, "wild", "hued_pangare shows") == approx(0.0012, rel=1e-12)
    assert chance(herdsim, "wild", "hued_pangare shows", 1) == approx(0.0012596031, rel=1e-12)
    text = " ".join(herdsim("odds", "wild", "hued_pangare shows").stdout.split())
    assert "1 in 833" in text and "Feral Mixed" in text
    assert f"{math.ceil(math.log(0.5) / math.log(0.9988))} horses for an even chance" in text
    assert "2,495 for a 95% chance" in text


def test_three_chestnuts_in_four_carry_a(herdsim):
    assert chance(herdsim, "wild", "agouti has A", 0, "--given", "base is chestnut") == approx(0.75)


@pytest.mark.parametrize("generation", [0, 1, 2, 30])
def test_no_stallion_is_ever_brindle(herdsim, generation):
    assert chance(herdsim, "wild", "brindle shows", generation, "--given", "stallion") == 0
    assert chance(herdsim, "wild", "brindle shows", generation) == approx(0.005)


@pytest.mark.parametrize("generation", [1, 2, 64, 65, 66, 67, 5000])
def test_a_birth_lethal_falls_as_q_over_one_plus_tq(herdsim, generation):
    pool = breed_file(herdsim, genes=genes(ednrb={"O/N": 1, "N/N": 1}))
    assert chance(herdsim, pool, "ednrb has O", generation) == approx(0.5 / (1 + generation / 4), rel=1e-11)


@pytest.mark.parametrize("generation", [1, 2, 3, 8, 200])
def test_the_tie_between_two_strains_genes_halves_each_generation(herdsim, generation):
    pool = breed_file(herdsim, strains=[{"name": "a", "genes": genes(extension={"e/e": 1}, roan={"Rn/Rn": 1})},
                                        {"name": "b"}])
    gamete = 0.25 + 0.25 / 2 ** (generation - 1)
    assert chance(herdsim, pool, "extension is e/e and roan is Rn/Rn", generation) == approx(gamete ** 2, rel=1e-12)


def test_only_leopard_founders_carry_a_pattern_gene_but_any_foal_may(herdsim):
    assert chance(herdsim, "wild", "patn1 has PATN1", 0, "--given", "leopard has LP") == approx(0.38)
    assert chance(herdsim, "wild", "patn1 has PATN1", 0, "--given", "leopard is lp/lp") == 0
    gamete = 2 / 40 * 39 / 40 * 0.5 * 0.21 / (39 / 40)
    assert chance(herdsim, "wild", "patn1 is PATN1/PATN1", 1, "--given", "leopard is lp/lp") == approx(gamete ** 2)


def test_a_count_group_sets_exactly_the_number_of_loci_drawn(herdsim):
    loci = {"horsegenetics.roan": "Rn/Rn", "horsegenetics.tobiano": "To/To", "horsegenetics.silver": "Z/Z"}
    pool = breed_file(herdsim, count_groups=[{"counts": [1, 2, 1], "loci": loci}])
    assert chance(herdsim, pool, "roan shows") == approx(0.5 / 3 + 0.25 * 2 / 3)
    assert chance(herdsim, pool, "roan shows and tobiano shows") == approx(0.25 / 3)
    assert chance(herdsim, pool, "roan shows and tobiano shows and silver has Z") == 0


def next_horses(horses):
    """One generation over extension, ednrb and fertility, the slow way."""
    gametes = Counter()
    for horse, share in horses.items():
        for gamete in itertools.product(*horse):
            gametes[gamete] += share * (0.5 if horse[2] == ("sf", "sf") else 1)
    foals = {tuple(zip(egg, sperm)): gametes[egg] * gametes[sperm]
             for egg in gametes for sperm in gametes if (egg[1], sperm[1]) != ("O", "O")}
    total = sum(foals.values())
    return {foal: share / total for foal, share in foals.items()}


def test_selection_on_a_lethal_drags_the_colour_of_its_strain(herdsim):
    strains = [("e/e", "O/N", "sf/sf"), ("E/e", "N/N", "sf/n"), ("E/E", "O/O", "n/n")]
    pool = breed_file(herdsim, strains=[
        {"name": f"s{i}", "weight": 3 - i, "genes": genes(extension={e: 1}, ednrb={o: 1}, fertility={f: 1})}
        for i, (e, o, f) in enumerate(strains)])
    horses = {tuple(tuple(pair.split("/")) for pair in strain): (3 - i) / 6 for i, strain in enumerate(strains)}
    for generation in range(81):
        if generation in (0, 1, 2, 3, 4, 10, 80):
            expected = sum(share for horse, share in horses.items() if horse[0] == ("e", "e"))
            assert chance(herdsim, pool, "base is chestnut", generation) == approx(expected, rel=1e-11)
            both = sum(share for horse, share in horses.items() if "E" in horse[0] and "O" in horse[1])
            assert chance(herdsim, pool, "extension has E and ednrb has O", generation) == approx(both, rel=1e-11)
        horses = next_horses(horses)


def test_a_herd_whose_foals_all_die_has_no_later_generation(herdsim):
    answer = herdsim.json("odds", breed_file(herdsim, genes=genes(ednrb={"O/O": 1})), "mare", "--generation", 3)
    assert answer["dies_out"] and answer["probability"] is None


def test_too_many_tied_genes_are_simulated_within_an_interval_that_holds(herdsim):
    keys = [f"extra{i}" for i in range(14)]
    pool = breed_file(herdsim, strains=[{"name": f"s{i}", "genes": genes(**{key: {"V/V": 1} for key in keys[:i]})}
                                        for i in range(15)])
    answer = herdsim.json("odds", pool, " and ".join(f"{key} has V" for key in keys[:12]), "--generation", 30)
    untied = math.prod(1 - ((i + 1) / 15) ** 2 for i in range(12))
    assert not answer["exact"]
    assert answer["low"] < untied < answer["high"] < answer["low"] + 0.01


def test_a_biomes_breeds_are_mixed_by_spawn_weight(herdsim):
    chestnut = genes(extension={"e/e": 1})
    breed_file(herdsim, "wilds/red", genes=chestnut, commonness="common", biomes=["minecraft:plains"])
    breed_file(herdsim, "wilds/dark", commonness="uncommon", biomes=["minecraft:plains", "minecraft:taiga"])
    breed_file(herdsim, "wilds/tame", genes=chestnut, spawn=["stable"], biomes=["minecraft:plains"])
    assert chance(herdsim, "wilds", "base is chestnut", 0, "--biome", "plains", "--feral", 0) == approx(12 / 15)
    assert chance(herdsim, "wilds", "base is chestnut", 0, "--biome", "minecraft:taiga", "--feral", 0) == 0
    assert "magical herds" in " ".join(herdsim("odds", "wilds", "voided shows", "--biome", "taiga").stdout.split())
    assert "Did you mean 'plains'?" in herdsim("odds", "wilds", "mare", "--biome", "plain", status=2).stderr


def agree(herdsim, breed, pool, selectors):
    assert_large_herd_agrees(breed, pool, {(selector, generation): chance(herdsim, pool, selector, generation)
                                           for selector in selectors for generation in (0, 1, 10)})


@sample_breeds("breeds")
@pytest.mark.long_but("appaloosa", "mustang")
def test_a_large_herd_of_every_sample_breed_agrees_with_its_odds(herdsim, breed, path):
    file = json.loads(path.read_text())
    tables = [table for holder in [file, *file.get("strains", [])] for table in holder.get("genes", {}).items()]
    terms = [f"{key} is {rows[0]['pair']}" for key, rows in tables if ".eye_" not in key]
    terms += [f"{key} is n/n" for group in file.get("count_groups", []) for key in group["loci"]]
    pick = random.Random(path.name)
    agree(herdsim, breed, path, ["colour is bay", "fertility has sf", " and ".join(terms[-2:]),
                                 *(" or ".join(pick.sample(terms, 2)) for _ in range(2))])


def random_tables(pick, keys):
    tables = {}
    for key in keys:
        pairs = ["/".join(pair) for pair in itertools.combinations_with_replacement(ALLELES[key], 2)]
        tables[key] = {pair: pick.randint(1, 9) for pair in [*pick.sample(pairs, 2), pairs[-1]]}
    return genes(**tables)


def random_selector(pick, depth):
    if depth == 0:
        key = pick.choice(list(ALLELES))
        return pick.choice([f"{key} has {pick.choice(ALLELES[key])}"] * 4 + [f"{key} shows", "mare", "colour is black"])
    return (f"{pick.choice(['', 'not '])}({random_selector(pick, depth - 1)} {pick.choice(['and', 'or'])} "
            f"{random_selector(pick, depth - 1)})")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long_but("0")
def test_a_large_herd_of_a_random_pool_agrees_with_its_odds(herdsim, breed, seed):
    pick = random.Random(seed)
    keys = pick.sample(list(ALLELES), len(ALLELES))
    pool = breed_file(herdsim, genes=random_tables(pick, keys[:-2]),
                      strains=[{"name": f"s{i}", "weight": pick.randint(1, 5), "genes": random_tables(pick, keys[:4])}
                               for i in range(3)],
                      count_groups=[{"counts": [2, 1, 3], "loci": random_tables(pick, keys[-2:])}])
    agree(herdsim, breed, pool, [random_selector(pick, depth) for depth in (0, 1, 1, 2, 2, 3)])
    selector = f"{keys[-1]} has {ALLELES[keys[-1]][0]} or ({random_selector(pick, 1)})"
    for generation in (0, 2):
        herd = herdsim.json("odds", pool, selector, "--generation", generation, "--herd", 10000)
        assert herd["low"] - 2e-4 <= chance(herdsim, pool, selector, generation) <= herd["high"] + 2e-4


@pytest.mark.parametrize("options, cause", [(["--stallions", 3], "--herd"), (["--herd", 5, "--stallions", 5], "--stallions"),
                                            (["--biome", "plains"], "folder"), (["--given", "agoti has A"], "agouti"),
                                            (["--herd", 10000, "--generation", 100000], "herdsim run")])
def test_a_question_that_cannot_be_answered_is_refused_with_the_cause(herdsim, options, cause):
    assert cause in herdsim("odds", "wild", "base is bay", *options, status=2).stderr
