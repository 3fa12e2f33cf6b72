"""`odds --survival`, against the theory of viability selection and against `run`."""
import csv

import pytest

from conftest import assert_mean, said
from pools import breed_file, chance
from viability import HALF, living_foals, share_of, x_linked

ONE_LOCUS = {"A": 0.5, "a": 0.5}


def pool(herdsim, **tables):
    return breed_file(herdsim, genes={
        (f"my.{key}" if len(key) == 1 else f"horsegenetics.{key}"): [{"pair": pair, "weight": weight}
                                                                     for pair, weight in table.items()]
        for key, table in tables.items()})


def options(survival):
    return [word for selector, share in survival.items() for word in ("--survival", f"{selector}={share}")]


def by_pair(fitness):
    return options({f"my.x is {pair}": share for pair, share in zip(HALF, fitness)})


@pytest.mark.parametrize("fitness", [(1, 1, 0.7), (1, 0.85, 0.7), (1, 0.7, 0.7), (0.9, 0.6, 1)])
@pytest.mark.parametrize("generation", [1, 7, 100])
def test_a_large_herd_follows_the_recursion(herdsim, fitness, generation):
    expected = share_of(living_foals(ONE_LOCUS, fitness.__getitem__, generation), lambda x: x == 1)
    found = chance(herdsim, pool(herdsim, x=HALF), "my.x is A/a", generation, *by_pair(fitness))
    assert found == pytest.approx(expected, rel=1e-9)


def test_heterozygote_advantage_balances(herdsim):
    q, load = 0.2 / (0.2 + 0.6), 0.2 * 0.6 / (0.2 + 0.6)
    found = chance(herdsim, pool(herdsim, x=HALF), "my.x is A/a", 100000, *by_pair((0.8, 1, 0.4)))
    assert found == pytest.approx(2 * q * (1 - q) / (1 - load), rel=1e-9)


@pytest.mark.parametrize("generation", [3, 90])
def test_epistasis_keeps_two_loci_associated(herdsim, generation):
    survival = {"my.x is A/A": 0.8, "my.x is a/a": 0.7, "my.y is A/A": 0.8, "my.y is a/a": 0.75,
                "my.x is a/a and my.y is a/a": 0.2}
    foals = living_foals(dict.fromkeys(["AA", "Aa", "aA", "aa"], 0.25),
                         lambda x, y: (0.8, 1, 0.7)[x] * (0.8, 1, 0.75)[y] * (0.2 if x == y == 2 else 1), generation)
    found = chance(herdsim, pool(herdsim, x=HALF, y=HALF), "my.x is a/a and my.y has a", generation, *options(survival))
    assert found == pytest.approx(share_of(foals, lambda x, y: x == 2 and y), rel=1e-9)


def test_an_x_linked_gene_is_selected_in_each_sex(herdsim):
    found = chance(herdsim, pool(herdsim, brindle={"Brn/Brn": 1, "n/n": 1}), "brindle has Brn", 5, "--given", "stallion",
                   *options({"brindle has Brn": 0.9, "brindle has Brn and stallion": 0.5}))
    assert found == pytest.approx(x_linked([1, 0.9, 0.9], [1, 0.45], 5)[1], rel=1e-9)


def test_an_allele_that_dwindles_is_never_said_to_be_gone(herdsim):
    breed = pool(herdsim, x=HALF)
    assert 0 < chance(herdsim, breed, "my.x has a", 5000, *by_pair((1, 0.5, 0.25))) < 1e-50
    assert 1 - 1e-12 < chance(herdsim, breed, "my.x is A/A", 5000, *by_pair((1, 0.5, 0.25))) < 1


def test_a_herd_dies_out_once_a_sex_has_no_foal_that_lives(herdsim):
    survival = options({"mare and my.x has a": 0, "stallion and my.x has A": 0})
    answers = [herdsim.json("odds", pool(herdsim, x=HALF), "my.x has a", "--generation", generation, *survival)
               for generation in (1, 2)]
    assert [(answer["probability"], answer["dies_out"]) for answer in answers] == [(0.5, False), (None, True)]


def test_a_herd_of_wright_fisher_size_starts_as_the_reference_does(herdsim, shared):
    """The table has no sexes and draws copies, not horses, so only the first generation's mean is the same."""
    with open(shared / "reference/wright-fisher.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["generation"] == "1" and row["w_AA"] != "1"
                and int(row["two_n"]) == 2 * int(row["start_copies"])]
    assert rows
    for row in rows:
        ask = [1, "--herd", int(row["two_n"]) // 2, *by_pair([row[f"w_{pair}"] for pair in ("AA", "Aa", "aa")])]
        pure, mixed = (chance(herdsim, pool(herdsim, x={"A/a": 1}), f"my.x is {pair}", *ask) for pair in ("A/A", "A/a"))
        assert pure + mixed / 2 == pytest.approx(float(row["mean_freq"]), rel=1e-9)


@pytest.mark.parametrize("survival, exact", [({"my.x is a/a": 0.4, "stallion and my.x has A": 0.7}, True),
                                             ({"my.x has a and my.y has a": 0.5}, False)])
def test_a_small_herd_agrees_with_run(herdsim, breed, survival, exact):
    file = pool(herdsim, x=HALF, y=HALF)
    answer = herdsim.json("odds", file, "my.x has a", "--generation", 8, "--herd", 12, "--stallions", 3, *options(survival))
    run = breed({"generations": 8, "replicates": 10000, "traits": {"it": "my.x has a"}, "survival": survival,
                 "herd": {"size": 12, "stallions": 3, "pool": str(file)}})
    assert answer["exact"] == exact
    assert_mean(run.of("outcome_count", "trait:it")[:, 0, 8] / 12, answer["probability"])
    assert_mean(1.0 * (run.of("allele_count", "my.x:a")[:, 0, 8] == 0), answer["herd"]["alleles"]["my.x:a"]["lost"])


def test_eyes_that_a_coat_gene_sets_are_simulated(herdsim):
    answer = herdsim.json("odds", pool(herdsim, matp={"Cr/N": 1}), "matp is Cr/N", "--generation", 1,
                          "--survival", "eye_colour_left is LBl/LBl = 0%")
    assert not answer["exact"] and answer["low"] < 2 / 3 < answer["high"]


def test_the_answer_names_it_and_spares_the_founders(herdsim):
    ask = ["odds", pool(herdsim, dun={"D/d2": 1}), "dun shows", "--survival", "dun shows: 1 in 3"]
    founders, foals = herdsim.json(*ask), herdsim.json(*ask, "--generation", 1)
    assert founders["probability"] == 1 and "changes nothing until --generation 1" in said(founders)
    assert foals["probability"] == pytest.approx(0.5) and foals["survival"][0]["share"] == pytest.approx(1 / 3)
    assert said(foals).startswith("With 33.33% survival of foals that show dun: of the horses")


@pytest.mark.parametrize("entry, message", [("dun shows", "'grey shows = 90%'"), ("dun shows=120%", "under 100%"),
                                            ("dunn shows=5%", "--survival"), ("dun shows >= 90%", "'grey shows = 90%'"),
                                            ("dun shows = 90%, grey shows = 50%", "Repeat the option"),
                                            ("{dun shows: 90%}", "Repeat the option")])
def test_a_bad_entry_is_refused(herdsim, entry, message):
    error = herdsim("odds", "wild", "dun shows", "--generation", 1, "--survival", entry, status=2).stderr
    assert message in " ".join(error.split())
