"""`mutation: game`, against rules.md, section 2."""
import re

import numpy
import pytest
from conftest import said

# From the sheets: magical, and no body stat, sex-linked gene or disorder.
ELIGIBLE = {"hued_pangare": 1, "spawner": 68, "particle": 40, "pack_leader": 38, "eye_third": None, "milk": None}


def copies_by_gene(run, record):
    """Of the alleles that no founder has, over all herds."""
    copies = run["allele_frequency"][0, record] * 2 * run["total_horses"][0, record]
    genes = {}
    for label, first, count in zip(run.labels("allele"), run["allele_frequency"][0, 0], copies):
        if first == 0:
            genes.setdefault(label.split(":")[0], []).append(round(count))
    return genes


def chi_square_fits(counts):
    mean, degrees = numpy.mean(counts), len(counts) - 1
    return abs(sum((count - mean) ** 2 / mean for count in counts) - degrees) < 4.5 * (2 * degrees) ** 0.5


def test_each_eligible_gene_mutates_as_often_as_among_the_games_300(breed):
    run = breed({"generations": 1, "replicates": 100, "herd": {"size": 100000, "founders": 2, "pool": "plain"},
                 "mutation": "game", "record": {"replicates": 0}})
    genes = copies_by_gene(run, 1)
    expected = 10010 * len(genes) / 300
    assert abs(sum(map(sum, genes.values())) - expected) < 4.5 * expected ** 0.5
    assert chi_square_fits([sum(alleles) for alleles in genes.values()]) and chi_square_fits(genes["spawner"])
    assert all(len(genes[key]) == (count or len(genes[key])) for key, count in ELIGIBLE.items())
    assert not {"extension", "brindle", "magic_speed", "body_size", "ednrb", "eye_colour_left"} & set(genes)
    assert f"Only {len(genes)} of them are loaded" in said(run.answer) and "with the game's mutation" in said(run.answer)


def test_the_later_declared_copy_is_replaced_and_the_other_at_the_same_rate_again(breed):
    """Hued Pangare declares Hpa and then n, so a carrier that mutates is always Hpa/Hpa."""
    herds = {"sires": "Hpa/Hpa", "dams": "n/n"}
    herds = {name: {"size": 2, "pool": "plain", "genes": {"hued_pangare": pair}} for name, pair in herds.items()}
    for name, dams in ("carriers", "sires"), ("plain", "dams"):
        herds[name] = {"size": 40000, "sires_from": "dams", "dams_from": dams}
    run = breed({"generations": 1, "replicates": 1, "herds": herds, "mutation": {"rate": 0.2, "genes": ["hued_pangare"]}})
    extreme = run.of("pair_frequency", "hued_pangare:Hpa/Hpa")[:, 1]
    assert extreme[2] == pytest.approx(0.2, abs=0.009) and extreme[3] == pytest.approx(0.04, abs=0.0045)


def test_a_closed_herd_gathers_mutations_at_the_neutral_rate_and_says_so_briefly(breed):
    """Drift leaves the mean alone, so each generation adds 0.001 copies a horse, a third of them at the genes built in."""
    plain = {"generations": 20, "replicates": 6000, "herd": {"size": 20, "pool": "plain", "genes": {"agouti": "A/a"}},
             "checks": [{"allele": "agouti:A"}]}
    run = breed({**plain, "mutation": "game"})
    copies = sum(map(sum, copies_by_gene(run, 20).values())) / 6000
    assert copies == pytest.approx(20 * 20 * 0.001 / 3, rel=0.45)
    assert run.answer["herds"][0]["mutation"]["copies"] == pytest.approx(copies, rel=1e-6)
    assert run["checks/expected"][0] == 0.5
    assert len(said(run.answer)) < len(said(breed(plain).answer)) + 800  # a hundred genes add a few sentences
    assert run.path.stat().st_size < 110e6  # replicates are kept up to 100 MB


@pytest.mark.parametrize("mutation, words", [("gmae", "Write 'game'"), ({"rate": "game", "genes": ["voided"]}, "Leave 'genes' out")])
def test_a_slip_is_refused_with_the_fix(herdsim, mutation, words):
    path = herdsim.write("s.yaml", {"generations": 1, "herd": {"size": 4, "pool": "plain"}, "mutation": mutation})
    assert re.search(rf"s\.yaml:\d+.*{words}", herdsim("run", path, status=2).stderr, re.S)
