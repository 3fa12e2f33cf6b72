"""`mating: least-kinship`, against kinships worked out from the exported pedigree, and against theory."""
import collections
import csv
import functools
import io
import re

import numpy as np
import pytest
from conftest import assert_mean, said

NEUTRAL = {f"my.l{number}": {"A/A": 1, "A/a": 2, "a/a": 1} for number in range(16)}
Horse = collections.namedtuple("Horse", "id sex sire dam")


def herd(size, **fields):
    return {"size": size, "pool": "plain", "mating": "least-kinship", **fields}


@pytest.fixture
def pedigrees(breed, herdsim):
    """For each replicate, the horses by herd and generation."""
    def run(generations, replicates=4, **top):
        results = breed({"generations": generations, "replicates": replicates, "record": {"pedigree": True}, **top})
        found = [collections.defaultdict(list) for _ in range(replicates)]
        for row in csv.DictReader(io.StringIO(herdsim("export", results.path, "pedigree").stdout)):
            found[int(row["replicate"])][row["herd"], int(row["generation"])].append(
                Horse(int(row["horse"]), row["sex"], int(row["sire"] or 0), int(row["dam"] or 0)))
        return found
    return run


def kinship_of(pedigree):
    """By the textbook's recursion on the younger horse. Fresh stock has no row, and so no parents."""
    horses = {horse.id: (generation, horse) for (_, generation), some in sorted(pedigree.items(), key=lambda item: -item[0][1])
              for horse in some}

    @functools.cache
    def kinship(a, b):
        (born, horse), _ = sorted((horses.get(x, (-1, Horse(x, "", 0, 0))) for x in (a, b)), reverse=True)
        if 0 in (a, b):
            return 0
        if a == b:
            return (1 + kinship(horse.sire, horse.dam)) / 2
        return (kinship(horse.sire, a + b - horse.id) + kinship(horse.dam, a + b - horse.id)) / 2
    return kinship


def best_gain(pedigree, kinship, name, generation, by_sex=True, only_used=False):
    """The most that giving one foal another sire or dam would take off the herd's mean kinship."""
    before, now = pedigree[name, generation - 1], pedigree[name, generation]
    stays = np.array([horse in before for horse in now])
    couples = [(horse.id, horse.id) if horse in before else (horse.sire, horse.dam) for horse in now]
    used = {parent for couple, old in zip(couples, stays) for parent in couple if not old}
    candidates = used if only_used else used | {horse.id for horse in before}
    ids = sorted(candidates | {parent for couple in couples for parent in couple})
    table = np.array([[kinship(a, b) for b in ids] for a in ids])
    sexes = collections.Counter(horse.sex for horse in now)
    weights = np.array([0.5 / sexes[horse.sex] if by_sex else 1 / len(now) for horse in now])

    def mean_kinship(parents):
        halves = (table[parents[:, 0]] + table[parents[:, 1]]) / 2
        foals = (halves[:, parents[:, 0]] + halves[:, parents[:, 1]]) / 2
        np.fill_diagonal(foals, np.where(stays, foals.diagonal(), (1 + table[parents[:, 0], parents[:, 1]]) / 2))
        return weights @ foals @ weights

    parents = np.searchsorted(ids, couples)
    gains = [0]
    for foal, side in np.argwhere(np.c_[~stays, ~stays]):
        for other in (x for x in candidates if x % 2 != side):
            changed = parents.copy()
            changed[foal, side] = ids.index(other)
            gains.append(mean_kinship(parents) - mean_kinship(changed))
    return max(gains)


HAREMS_FIRST = {"events": [{"generation": 1, "until": 3, "mating": "harem"}]}


@pytest.mark.parametrize("top, options", [
    ({"herd": herd(14)}, {}), ({"herd": herd(13, stallions=3)}, {}), ({"herd": herd(14, replace="50%")}, {}),
    ({"herd": herd(14, sexes="coin", replace="70%")}, {"by_sex": False}),
    ({"herd": herd(10, mating="random", founders=20), "events": [{"generation": 4, "mating": "least-kinship"},
                                                                 {"generation": 5, "size": 18}, {"generation": 7, "size": 6}]}, {}),
    ({"herds": {"other": herd(9, mating="pairs"), "herd": herd(12)}, "migration": [
        {"from": "other", "to": "herd", "horses": 2}, {"pool": "plain", "to": "herd", "horses": 1, "every": 2}]}, {"only_used": True})],
    ids=["even", "few stallions", "replace", "coin", "after random mating, and resized", "migrants and fresh stock"])
def test_no_foal_could_have_had_a_parent_that_lowers_mean_kinship(pedigrees, top, options):
    for pedigree in pedigrees(7, **{**HAREMS_FIRST, **top}):
        kinship = kinship_of(pedigree)
        assert best_gain(pedigree, kinship, "herd", 3, **options) > 1e-4
        assert max(best_gain(pedigree, kinship, "herd", generation, **options) for generation in range(4, 8)) < 2e-6


def test_a_cross_of_two_herds_knows_their_kinships(pedigrees):
    herds = {"a": herd(8, mating="harem"), "b": herd(10, mating="random"),
             "cross": {"size": 12, "sires_from": "a", "dams_from": "b", "mating": "least-kinship"}}
    for pedigree in pedigrees(4, herds=herds):
        pedigree["cross", 3] = [h for h in pedigree["a", 3] if h.sex == "stallion"] + [h for h in pedigree["b", 3] if h.sex == "mare"]
        assert best_gain(pedigree, kinship_of(pedigree), "cross", 4) < 2e-6


def test_siblings_are_hardly_ever_mated(pedigrees):
    """At random, about one couple in eight would be."""
    siblings = []
    for pedigree in pedigrees(10, herd=herd(30)):
        for generation in range(2, 11):
            parents = {horse.id: {horse.sire, horse.dam} for horse in pedigree["herd", generation - 1]}
            siblings += [bool(parents[foal.sire] & parents[foal.dam]) for foal in pedigree["herd", generation]]
    assert np.mean(siblings) < 0.005


@pytest.mark.parametrize("stallions, mares", [(20, 20), (5, 25)])
def test_the_effective_size_is_that_of_equal_families(pedigrees, stallions, mares):
    """Where each sire leaves a son and each dam a daughter, it is 16 M F / (3 F + M): twice the herd with equal sexes.
    With few stallions least kinship can do a little better, by giving the dams of sons fewer daughters."""
    pedigree, = pedigrees(24, replicates=1, herd=herd(stallions + mares, stallions=stallions))
    kinship = kinship_of(pedigree)
    early, late = (1 - np.mean([kinship(a.id, b.id) for a in pedigree["herd", t] for b in pedigree["herd", t]]) for t in (8, 24))
    size = 0.5 / (1 - (late / early) ** (1 / 16))
    assert 0.95 < size / (16 * stallions * mares / (3 * mares + stallions)) < (1.05 if stallions == mares else 1.2)


def test_genes_keep_their_variety_as_in_a_herd_of_twice_the_size(breed):
    run = breed({"generations": 40, "replicates": 500, "record": {"every": 10}, "herd": herd(20, genes=NEUTRAL)})
    shares = np.stack([run.of("allele_count", f"{gene}:A")[:, 0] / 40 for gene in NEUTRAL])
    variety = (2 * shares * (1 - shares)).mean((0, 1))
    assert 0.5 / (1 - (variety[4] / variety[1]) ** (1 / 30)) == pytest.approx(40, rel=0.1)
    assert_mean(shares[:, :, 4].mean(0), 0.5)


def test_a_wholly_inbred_herd_still_has_equal_families(pedigrees):
    pedigree, = pedigrees(3000, replicates=1, herd=herd(4, stallions=2))
    sires = [len({foal.sire for foal in pedigree["herd", generation]}) for generation in range(2900, 3001)]
    assert set(sires) == {2}


def test_a_founder_who_is_kin_to_no_other_has_the_most_foals(herdsim, pedigrees):
    rows = ["Brother,stallion,Ee,Old,Grey,3", "Stranger,stallion,Ee,,,1", "Mare,mare,Ee,,,4"]
    herdsim.write("horses.csv", "\n".join(["name,sex,extension,sire,dam,count", *rows]))
    for pedigree in pedigrees(1, herd={"founders": {"table": "horses.csv"}, "size": 200, "mating": "least-kinship"}):
        foals = collections.Counter(foal.sire for foal in pedigree["herd", 1])
        # With shares b, b, b and s, mean kinship is least where b/2 + 2b/4 = s/2.
        assert [foals[horse.id] for horse in pedigree["herd", 0][:4]] == pytest.approx([40, 40, 40, 80], abs=2)


def test_prefer_keeps_its_shares(breed):
    run = breed({"generations": 1, "replicates": 400, "herd": {
        "founders": [{"genotype": f"{sex} {pair}", "count": 3} for sex in ("stallion", "mare") for pair in ("EE", "ee")],
        "size": 22, "mating": "least-kinship", "prefer": {"extension is e/e": 3}}})
    assert_mean(run.of("allele_count", "extension:e")[:, 0, 1] / 44, 0.75)


@pytest.mark.parametrize("rules, top", [({"keep": "extension is e/e"}, {}), ({"keep": "extension is e/e", "twins": True}, {"max_foals": 200}),
                                        ({"carrots": {"feed": "stabilizer", "horses": 3, "sex": "stallion"}}, {})])
def test_couples_that_cannot_fill_their_place_give_way(breed, rules, top):
    founders = [{"genotype": f"{sex} {pair}", "count": count} for sex in ("stallion", "mare") for pair, count in (("EE", 3), ("ee", 1))]
    run = breed({"generations": 3, "replicates": 50, "herd": {"founders": founders, "mating": "least-kinship", **rules}, **top})
    assert run["living_herds"][0, 3] == 50


def test_a_herd_that_no_couple_can_fill_dies_out(breed):
    assert breed({"generations": 1, "replicates": 5, "herd": herd(6, keep="tobiano has To")})["died_out"][0, 1] == 5


def test_a_lost_foal_is_made_up_by_its_own_parents(pedigrees):
    for pedigree in pedigrees(1, herd=herd(20, genes={"ednrb": "O/N"})):
        assert set(collections.Counter(parent for foal in pedigree["herd", 1] for parent in foal[2:]).values()) == {2}


def test_a_carrot_goes_to_a_horse_that_has_foals(breed):
    run = breed({"generations": 1, "replicates": 50, "herd": herd(4, founders=40, carrots={
        "feed": "known:hued_pangare:Hpa:Hpa", "horses": 1, "sex": "mare"})})
    assert set(run.of("allele_count", "hued_pangare:Hpa")[:, 0, 1]) == {1}


@pytest.mark.parametrize("size", [20, 150])
def test_threads_kernels_and_other_replicates_change_nothing(breed, size):
    scenario = {"generations": 12, "replicates": 20, "twins": True, "migration": {"pool": "plain", "to": "herd", "horses": 1, "every": 3},
                "herd": herd(size, genes={"tobiano": "To/to", "extension": "E/e"}, sexes="coin", replace="70%", prefer={"tobiano shows": 2}, keep="extension has E")}
    first = breed(scenario, "--threads", 1)
    assert breed(scenario, "--threads", 3, "--kernel", "plain").everything() == first.everything()
    assert (breed({**scenario, "replicates": 1})["pair_count"][0] == first["pair_count"][0]).all()


def test_the_limit_counts_the_herds_that_are_crossed(herdsim, breed):
    herds = {"a": herd(2000), "b": herd(8), "c": herd(50000, mating="random")}
    scenario = {"generations": 2, "replicates": 1, "herds": herds, "migration": {"from": "a", "to": "c", "horses": 1}}
    assert breed(scenario)["living_herds"][0, 2] == 1
    path = herdsim.write("s.yaml", {**scenario, "migration": {"from": "b", "to": "a", "horses": 1}})
    assert re.search(r"s\.yaml:\d+.*up to 2,000.*2,008", " ".join(herdsim("run", path, status=2).stderr.split()))


def test_a_comparison_of_matings_says_what_is_saved(breed):
    scenario = {"generations": 20, "replicates": 300, "herd": herd(20, genes=NEUTRAL)}
    answer = breed({**scenario, "sweep": {"herd.mating": ["random", "least-kinship"]}}).answer
    lost = [1 - (1 - 1 / (2 * size)) ** 20 for size in (20.5, 40)]
    assert answer["variety_saved"]["random"] == pytest.approx(1 - lost[1] / lost[0], abs=0.05)
    assert re.search(r"saves about 4\d% of the variety that a herd loses when bred at random", said(answer))
    unlike = {"a": herd(40, genes=NEUTRAL), "b": herd(10, genes=NEUTRAL, mating="random")}
    assert "saves" not in said(breed({"generations": 20, "replicates": 50, "herds": unlike}).answer)


def test_a_check_takes_a_herd_that_seeks_outsiders_as_one_family(breed):
    """One herd of 500 would otherwise count as dozens of families, and settle it."""
    check = {"allele": "extension:e", "expect": "50%", "within": "90%"}
    scenario = {"generations": 1, "replicates": 1, "checks": [check], "herd": herd(500, genes={"extension": {"E/E": 1, "e/e": 1}})}
    assert breed(scenario).answer["checks"][0]["verdict"] == "pass"
    stock = {"pool": "plain", "genes": {"extension": "E/e"}, "to": "herd", "horses": 1}
    assert breed({**scenario, "migration": stock}).answer["checks"][0]["verdict"] == "inconclusive"
