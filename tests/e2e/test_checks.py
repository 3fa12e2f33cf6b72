"""Checks on relatives: rare herds that the sample may lack, advice on replicates, and theory's `expect`."""
import re

import pytest

from conftest import CASES

SHOWS = {"share": "tobiano shows"}


def herd(size, carriers=0.04, **fields):
    return {"size": size, "pool": "plain", "genes": {"tobiano": {"To/to": carriers, "to/to": 1 - carriers}}, **fields}


def case(name, **numbers):
    text = (CASES / name).read_text()
    for field, number in numbers.items():
        text = re.sub(rf"\b{field}: \d+", f"{field}: {number}", text)
    return text


@pytest.mark.parametrize("seed", range(1, 11))
def test_twenty_herds_with_one_sire_settle_nothing(breed, seed):
    true, = breed(case("one-sire.yaml", seed=seed)).answer["checks"]
    assert true["expected"] == pytest.approx(0.0396) and true["verdict"] == "inconclusive"
    assert true["low"] < 0.0396 < true["high"] and true["p_value"] > 0.001
    half = case("one-sire.yaml", seed=seed, size=20000).replace("shows}", "shows, expect: 2%}")
    assert breed(half).answer["checks"][0]["verdict"] == "inconclusive"


# In each, a few herds in 100 have a carrier for a parent, and those hold much of the tobiano.
NARROW = {
    "founders": {"herd": herd(4000, 0.02, founders=2)},
    "bottleneck": {"herd": herd(4000, 0.02), "generations": 3,
                   "events": [{"generation": 1, "until": 1, "size": 2}]},
    "pairs": {"herd": herd(4000, 0.02, stallions=3999, mating="pairs")},
    "one harem": {"herd": herd(4000, 0.02, mating="harem", harem_mares=2000)},
    "best": {"herd": herd(4000, 0.02, prefer={"best": "speed", "share": "0.05%"})},
    "lent sire": {"herds": {"a": herd(4, 0.02, stallions=1), "b": herd(4000, 0.02),
                            "herd": {"size": 4000, "sires_from": "a", "dams_from": "b"}}},
    "migrant sire": {"herds": {"a": herd(4, 0.02, stallions=1), "herd": herd(4000, 0.02)},
                     "migration": [{"from": "a", "to": "herd", "share": 1, "sex": "stallion"}]},
}


@pytest.mark.parametrize("name", NARROW)
def test_the_interval_allows_for_whatever_narrows_the_parents(breed, name):
    scenario = {"generations": 1, "replicates": 20, **NARROW[name]}
    claim = {"allele": "tobiano:To", "herd": "herd", "expect": 0.01}
    for found in breed({**scenario, "checks": [claim], "sweep": {"seed": list(range(1, 9))}}).answer["checks"]:
        assert found["low"] <= 0.01 <= found["high"]


@pytest.mark.parametrize("selection", [{"prefer": {"tobiano shows": 10**6}},
                                       {"keep": "tobiano shows or mare", "sexes": "coin"}])
def test_selection_can_make_one_rare_founder_the_parent_of_a_herd(breed, selection):
    # Ten herds without a carrier cannot rule out that 1 in 100 has one, and is then half tobiano.
    claim = {**SHOWS, "expect": 0, "at_most": "0.2%"}
    scenario = {"generations": 1, "replicates": 10, "herd": herd(2000, 1e-9, **selection), "checks": [claim]}
    found, = breed(scenario).answer["checks"]
    assert found["verdict"] == "inconclusive"
    found, = breed({**scenario, "herd": herd(2000, 1e-9)}).answer["checks"]
    assert found["verdict"] == "pass"


@pytest.mark.parametrize("scenario, claim", [
    ({"herd": herd(100000, 0.5)}, SHOWS),
    ({"herd": herd(100000, 0.5, keep="not grey shows", pool="wild"), "generations": 3}, {**SHOWS, "expect": 7 / 16}),
    ({"herd": herd(200, 0.5, stallions=1), "replicates": 3000}, {**SHOWS, "among": "stallion"}),
    ({"herd": {"size": 10000, "founders": {"a": "stallion To/to", "b": "mare To/to"}}}, {**SHOWS, "expect": 0.75}),
    ({"herd": {"size": 10000, "founders": 2, "pool": "plain", "genes": {"tobiano": "To/to"}}}, SHOWS)],
    ids=["many parents", "mild selection", "among one sex", "listed parents", "parents alike"])
def test_horses_that_are_hardly_related_settle_a_check(breed, scenario, claim):
    found, = breed({"generations": 1, "replicates": 1, "checks": [claim], **scenario}).answer["checks"]
    assert found["verdict"] == "pass"


def test_advice_counts_the_herds_that_die_out(breed):
    found = breed(CASES / "survivors.yaml").answer["checks"][1]
    # 7 in 8 herds of four have both sexes, and about 3,100 living herds are needed.
    assert found["replicates_needed"] == pytest.approx(3100 / (7 / 8) ** 20, rel=0.15)
    assert "had died out" in found["explanation"]
    again = breed(case("survivors.yaml", replicates=int(found["replicates_needed"])))
    assert again.answer["checks"][1]["verdict"] == "pass"


@pytest.mark.parametrize("scenario, claim", [
    ({"herd": herd(50, stallions=1), "replicates": 20}, {**SHOWS, "within": "25%"}),
    ({"herd": herd(20, 0.1), "generations": 15, "replicates": 1}, {"allele": "tobiano:To", "within": "40%"}),
    ({"herd": herd(400, 0.3), "replicates": 3}, {"heterozygosity": "tobiano"}),
    ({"herd": herd(10, 0.1), "generations": 0, "replicates": 30}, {"lost": "tobiano:To"}),
    ({"herd": herd(30, 0.2), "replicates": 10}, {"share": "mare", "among": "tobiano shows"})],
    ids=["one sire", "drift", "few large herds", "lost", "among"])
@pytest.mark.long_but("one sire", "lost")
def test_following_the_advice_settles_a_true_claim(breed, scenario, claim):
    scenario = {"generations": 1, "record": {"replicates": 0}, "checks": [claim], **scenario}
    verdicts = []
    for seed in range(1, 6):
        first, = breed({**scenario, "seed": seed}).answer["checks"]
        assert first["verdict"] == "inconclusive"
        more = {**scenario, "seed": seed, "replicates": int(first["replicates_needed"])}
        verdicts.append(breed(more).answer["checks"][0]["verdict"])
    # The advice is for 19 runs in 20.
    assert verdicts.count("pass") >= 4 and "fail" not in verdicts


def test_following_the_advice_shows_exceptions_to_be_rare(breed):
    scenario = {"generations": 5, "replicates": 10, "herd": herd(10, 1e-9),
                "checks": [{**SHOWS, "expect": 0, "at_most": "1%"}]}
    needed = breed(scenario).answer["checks"][0]["replicates_needed"]
    # One founder can shape a herd of ten, so herds count: 0.99^757 is 0.0005.
    assert 757 <= needed <= 800
    assert breed({**scenario, "replicates": int(needed)}).answer["checks"][0]["verdict"] == "pass"


def test_an_inconclusive_check_says_when_replicates_cannot_help(breed):
    hopeless, nobody = breed({"generations": 1, "replicates": 10, "herd": herd(10, 0.5), "checks": [
        {**SHOWS, "within": "0.0001%"}, {**SHOWS, "among": "grey shows", "expect": 0.5}]}).answer["checks"]
    assert "No run can have enough replicates" in hopeless["explanation"]
    assert "can never have one" in nobody["explanation"]


def test_a_pass_by_at_most_does_not_say_that_there_are_none(herdsim):
    scenario = {"seed": 1, "generations": 0, "replicates": 1, "herd": herd(1000, 1e-9),
                "checks": [{**SHOWS, "expect": 0, "at_most": "1%"}]}
    said = " ".join(herdsim("run", herdsim.write("s.yaml", scenario), "--no-report", "--all").stdout.split())
    # (1 - 1/132)^1000 is 0.0005.
    assert "PASS" in said and "could be as common as 0.76% (1 in 132)" in said


def test_a_narrow_range_is_told_with_enough_figures(breed):
    found, = breed({"generations": 0, "replicates": 1, "herd": herd(1000, 0.5),
                    "checks": [{**SHOWS, "within": "0.02%"}]}).answer["checks"]
    assert "range: between 49.99% and 50.01%." in found["explanation"]


@pytest.mark.parametrize("mode", ["no_deaths", "off"])
@pytest.mark.parametrize("gene, allele", [("ednrb", "O"), ("kit", "W5")])
def test_theory_loses_foals_only_in_the_full_mode(breed, herdsim, mode, gene, allele):
    checks = [{"share": f"{gene} is {allele}/{allele}", "generation": 1}, {"allele": f"{gene}:{allele}"}]
    scenario = {"generations": 4, "replicates": 500, "checks": checks,
                "herd": {"size": 200, "pool": "plain", "genes": {gene: f"{allele}/N"}}}
    found = breed({**scenario, "health": mode}).answer["checks"]
    assert [check["expected"] for check in found] == pytest.approx([0.25, 0.5])
    assert [check["verdict"] for check in found] == ["pass", "pass"]
    assert "needs 'expect'" in herdsim("run", herdsim.write("full.yaml", scenario), status=2).stderr


@pytest.mark.parametrize("mode", ["full", "no_deaths", "off"])
def test_theory_knows_that_subfertility_selects_in_every_mode(herdsim, mode):
    scenario = {"generations": 4, "health": mode, "checks": [{"allele": "fertility:sf"}],
                "herd": {"size": 200, "pool": "plain", "genes": {"fertility": "n/sf"}}}
    assert "needs 'expect'" in herdsim("run", herdsim.write("s.yaml", scenario), status=2).stderr
