"""How sure the simulated figures are, in the commands that read no run."""
import itertools
import re
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from conftest import said
from pools import breed_file, genes

SUFFIX = "_standard_error"
CHESTNUT = "extension is e/e"


def figure(entry, key):
    return entry[key], entry[key + SUFFIX]


def binomial_error(share, trials):
    return (share * (1 - share) / trials) ** 0.5


def assert_calibrated(figures, within):
    """`figures` has a (value, error) by seed and figure. Their scatter over seeds is what the errors say."""
    values, errors = np.moveaxis(np.array(figures, dtype=float), -1, 0)
    ratio = np.sqrt(np.mean(values.var(axis=0, ddof=1) / np.mean(errors ** 2, axis=0)))
    assert 1 / within < ratio < within, ratio


def assert_known(text, value, error):
    """The number is near enough to the value, and its last digit is not lost in the error."""
    whole, _, decimals = text.replace(",", "").partition(".")
    step = 10.0 ** (-len(decimals) if decimals else len(whole) - len(whole.rstrip("0")))
    assert abs(float(text.replace(",", "")) - value) <= 2 * error + 1e-9 and step >= 0.4 * error, (text, value, error)


def errors_in(node, inside=False):
    if isinstance(node, dict):
        return [error for key, child in node.items() for error in errors_in(child, inside or key.endswith(SUFFIX))]
    if isinstance(node, list):
        return [error for child in node for error in errors_in(child, inside)]
    return [node] if inside and node is not None else []


def stable(herdsim, rows, *options):
    path = herdsim.write("horses.csv", "\n".join(["name,sex,sire,dam,genotype", *rows]) + "\n")
    return herdsim.json("stable", path, *options)


@pytest.mark.parametrize("command", [
    ("odds", "wild", "base is chestnut", "--generation", 2),
    ("odds", "pool.json", CHESTNUT, "--herd", 6, "--generation", 3),
    ("cross", "Ee Aa", "Ee aa", "--want", "base is black"),
    ("cross", "E_", "ee", "--pool", "pool.json", "--want", CHESTNUT),
    ("validate", "pool.json"),
    ("stable", "two.csv", "--pool", "plain", "--want", CHESTNUT)], ids=lambda command: " ".join(command[:2]))
def test_exact_figures_have_no_error_and_are_not_called_estimates(herdsim, command):
    breed_file(herdsim, genes=genes(extension={"E/e": 2, "E/E": 1})).rename(herdsim.folder / "pool.json")
    herdsim.write("two.csv", "name,sex,genotype\nAsh,mare,Ee\nBirch,stallion,Ee\n")
    answer = herdsim.json(*command)
    for entry in answer.get("pools", []):
        del entry["visibility"], answer["checks"]
    if "plan" in answer:
        del answer["plan"]["typical_foals" + SUFFIX], answer["plan"]["bad_luck_foals" + SUFFIX]
    assert set(errors_in(answer)) == {0}
    assert not re.search(r"about [\d.]+%", said(answer))


def test_a_herd_that_has_drifted_to_one_allele_counts_as_one_horse(herdsim):
    pool = breed_file(herdsim, genes=genes(extension={"E/E": 3, "e/e": 1}))
    answer = herdsim.json("odds", pool, CHESTNUT, "--herd", 200, "--generation", 5000)
    share, error = figure(answer, "probability")
    assert error == approx(binomial_error(0.25, answer["herd"]["replicates"]), rel=0.05)
    assert abs(share - 0.25) < 4.5 * error
    assert answer["herd"]["alleles"]["extension:e"]["lost" + SUFFIX] == approx(error, rel=0.01)
    assert answer["one_in" + SUFFIX] == approx(error / share ** 2)
    assert_known(re.search(r"about ([\d.]+)%", said(answer))[1], 100 * share, 100 * error)


def test_a_share_that_rests_on_a_few_horses_says_so(herdsim):
    """Two genes, so that herds are bred. One horse in 4 million has both pairs, of 13 million bred."""
    pool = breed_file(herdsim, genes=genes(extension={"E/E": 49, "E/e": 1}, agouti={"A/A": 9, "A/a": 1}))
    answer = herdsim.json("odds", pool, f"{CHESTNUT} and agouti is a/a", "--herd", 2000, "--generation", 2)
    horses = round(answer["probability"] * 2000 * answer["herd"]["replicates"])
    assert re.search(rf"00,000\).* rests on only {horses} simulated horse", answer["summary"][0]["text"])


def test_a_simulated_large_herd_has_the_error_of_its_drift(herdsim):
    keys = [f"extra{i}" for i in range(14)]
    pool = breed_file(herdsim, strains=[{"name": f"s{i}", "genes": genes(**{key: {"V/V": 1} for key in keys[:i]})}
                                        for i in range(15)])
    answer = herdsim.json("odds", pool, " and ".join(f"{key} has V" for key in keys[:12]), "--generation", 20)
    lacking = np.arange(1, 13) / 15
    share = np.prod(1 - lacking ** 2)
    # 32 herds of 20,000. A founder's two copies are one draw, and each generation draws 40,000.
    drift = np.sum((share * 2 * lacking / (1 - lacking ** 2)) ** 2 * lacking * (1 - lacking)) * 22 / 40000
    found, error = figure(answer, "probability")
    assert error == approx(((drift + share * (1 - share) / 20000) / 32) ** 0.5, rel=0.5)
    assert abs(found - share) < 4.5 * error
    value, error = figure(answer, "needed_for_95_percent")
    assert_known(re.search(r"and about ([\d,]+) for a 95% chance", said(answer))[1], value, error)


def test_simulated_foals_of_a_cross_are_binomial(herdsim):
    answer = herdsim.json("cross", "mitf=SW1/N", "matp=Cr/Cr", "--want", "eye_colour_left is MBl/MBl")
    share, error = figure(answer, "probability")
    assert error == approx(binomial_error(share, 200000))
    assert_known(re.search(r"living foals, about ([\d.]+)% are", said(answer))[1], 100 * share, 100 * error)
    eye = answer["genes"]["eye_colour_left"]
    assert eye["pairs" + SUFFIX] == approx({pair: binomial_error(share, 20000) for pair, share in eye["pairs"].items()})


def test_a_plans_chance_and_a_painted_share_are_binomial(herdsim):
    # So small a herd with a lethal allele is bred horse by horse.
    pool = breed_file(herdsim, genes=genes(extension={"E/e": 1}, ednrb={"O/N": 1}))
    plan = herdsim.json("plan", pool, "--keep", "extension:e", "--generations", 5)
    assert plan["chance" + SUFFIX] == approx(binomial_error(plan["chance"], plan["replicates"]))
    assert_known(re.search(r"about ([\d.]+)% kept it", said(plan))[1], *(100 * x for x in figure(plan, "chance")))
    pool = breed_file(herdsim, genes=genes(extension={"E/E": 1, "e/e": 1}, agouti={"a/a": 1}, silver={"Z/z": 1}, roan={"Rn/rn": 1},
                                           matp={"Cr/Cr": 1, "N/N": 1}))
    partly = [gene for gene in herdsim.json("validate", pool)["pools"][0]["visibility"] if 0 < gene["share"] < 1]
    assert partly and all(gene["share" + SUFFIX] == approx(binomial_error(gene["share"], gene["horses"])) for gene in partly)


def tangled_pedigree():
    parents = [None] * 4 + [(1, 0), (3, 2), (1, 2), (3, 0), (5, 4), (7, 6), (5, 6), (7, 4), (9, 10), (11, 8)]
    read = {8: "horn_colour=Red/_", 12: "horn_colour=Red/Red", 13: "horn_colour=Red/_"}
    return [f"H{place},{['mare', 'stallion'][place % 2]},{'H%d,H%d' % own if own else ','},{read.get(place, '')}"
            for place, own in enumerate(parents)]


@pytest.mark.long
def test_a_sampled_pedigrees_chances_scatter_as_their_errors_say(herdsim):
    alleles = "Wht Red Org Yel Grn Blu Ind Vio Pnk Blk Gry Cha Bon".split()
    pool = breed_file(herdsim, genes=genes(
        horn_colour=Counter("/".join(sorted(both)) for both in itertools.product(alleles, repeat=2))))
    answers = [stable(herdsim, tangled_pedigree(), "--pool", pool, "--want", "horn_colour has Red", "--seed", seed)
               for seed in range(1, 13)]
    assert_calibrated([[[horse[key]["horn_colour"][pair] for key in ("genes", "genes" + SUFFIX)]
                        for horse in list(answer["horses"].values())[:12] for pair in ("Wht/Red", "Red/Blu")]
                       for answer in answers], within=1.3)
    pairs = [sorted(answer["matings"], key=lambda pair: (pair["dam"], pair["sire"])) for answer in answers]
    assert_calibrated([[figure(pair, "probability") for pair in own if pair["dam"] != "H12"] for own in pairs], within=1.5)


@pytest.mark.long
def test_a_played_out_plans_figures_scatter_as_their_errors_say(herdsim):
    pool = breed_file(herdsim, genes=genes(extension={"E/e": 2, "e/e": 1, "E/E": 1}, agouti={"A/a": 1, "a/a": 1}))
    plans = [stable(herdsim, ["Ash,mare,,,Ee", "Birch,stallion,,,"], "--pool", pool, "--seed", seed,
                    "--want", f"{CHESTNUT} and agouti is a/a")["plan"] for seed in range(1, 25)]
    for key in ("expected_foals", "days_by_golden_carrots"):
        assert_calibrated([[figure(plan, key)] for plan in plans], within=1.7)
    assert_calibrated([[figure(plan["steps"][0], "expected_foals")] for plan in plans], within=1.7)


def test_a_median_on_the_edge_between_two_counts_is_half_a_foal_unsure(herdsim):
    """The first foal is the wanted one half of the time, so the median is 1 or 2 by luck alone."""
    plans = [stable(herdsim, ["Ash,mare,,,EE Aa", "Birch,stallion,,,ee aa"], "--pool", "plain", "--seed", seed,
                    "--want", "extension is E/e and agouti is A/a")["plan"] for seed in range(1, 13)]
    assert {plan["typical_foals"] for plan in plans} == {1, 2}
    assert_calibrated([[figure(plan, "typical_foals")] for plan in plans], within=1.4)


def test_the_off_size_share_allows_for_the_sample_of_the_founders_copies(herdsim):
    """Two copies that each take an even 0 to 8% off leave the range half of the time. Of 40,000 draws from two samples of
    40,000 copies, the draws have the variance 1/4 and each sample 1/12."""
    share, error = figure(herdsim.json("validate", breed_file(herdsim, stats={"size": [0.92, 1]}))["pools"][0], "off_size")
    assert error == approx(((1 / 4 + 2 / 12) / 40000) ** 0.5 / 4, rel=0.15)
    assert abs(share - 1 / 8) < 4.5 * error
