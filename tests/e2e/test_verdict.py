"""The one verdict on a breed, and what a run says of its look."""
import re

import pytest
from conftest import CASES, said
from pools import breed_file, genes
from pytest import approx


def judge(herdsim, path, status=0):
    answer = herdsim.json("validate", path, "--founders", 0, "--painted", 0, status=status)
    return answer["pools"][0], said(answer)


def run(herdsim, path):
    answer = herdsim.json("run", path, "--no-report")
    return answer["herds"][0], said(answer)


def test_two_strains_throw_foals_with_neither_marking_and_with_both(herdsim):
    pool, text = judge(herdsim, CASES / "two-strains.json")
    assert pool["off_type"] == approx(3 / 8) and pool["breeds_true"] == "no"
    assert {kind["outcome"]: kind["foals"] for kind in pool["off_types"]} == approx(
        {"black": 1 / 4, "black, roan, tobiano": 1 / 8})
    # Once the strains have mixed, each marking is on 7 horses in 16.
    assert pool["later_off_type"] == approx((7 / 16) ** 2 + (9 / 16) ** 2, abs=1e-3)
    assert "37.5% of the first foals are off-type" in text


@pytest.mark.parametrize("tables", [
    {"extension": {"e/e": 1}, "silver": {"Z/z": 1}},
    {"sooty": {"S1/s": 1}, "pangare": {"Pa2/pa": 1}, "shade": {"ShD/ShL": 1}},
    {"kit": {"W4/W4": 1}, "extension": {"E/e": 1}, "tobiano": {"To/to": 1}},
    {"voided": {"Vd/n": 1}, "diet": {"Dcake/n": 1}, "dmrt3": {"A/C": 1}},
])
def test_what_cannot_be_seen_makes_no_foal_off_type(herdsim, tables):
    pool, _ = judge(herdsim, breed_file(herdsim, genes=genes(**tables)))
    assert (pool["breeds_true"], pool["grade"], pool["off_type"], pool["off_types"]) == ("yes", "true", 0, [])


def test_silver_chestnuts_breed_true_and_a_quarter_of_their_foals_are_harmed(herdsim):
    pool, text = judge(herdsim, CASES / "silver-chestnut.json")
    assert (pool["breeds_true"], pool["unhealthy"]) == ("yes", approx(1 / 4))
    assert "It breeds true in look, but 25% of its first foals have a harmful condition." in text


def test_silver_ponies_are_true_in_look_but_not_in_size_or_health(herdsim):
    pool, text = judge(herdsim, CASES / "silver-pony.json")
    assert (pool["grade"], pool["off_size"], pool["unhealthy"]) == ("true", approx(1 / 2), 1)
    assert "poorer health (2 points less)" in text and "take Z out of silver" in text and "25% of size 1 and 25% of size 0.44 to 0.64" in text


@pytest.mark.parametrize("fields", [
    {"stats": {"size": [0.95, 1.05]}}, {"stats": {"size": [0.5, 0.65]}}, {"stats": {"size": [1.35, 1.5]}},
    {"stats": {"size": 0.8}, "genes": genes(body_size={"Small/Small": 1})}])
def test_each_fix_for_size_gives_one_size_class(herdsim, fields):
    assert judge(herdsim, breed_file(herdsim, **fields))[0]["off_size"] == 0


def test_foals_within_the_founders_range_are_not_off_size(herdsim, breed):
    # Copies take off 0 to 0.08 each. None leaves a foal at 1, and two take off over 0.08 half of the time.
    path = breed_file(herdsim, stats={"size": [0.92, 1]})
    assert judge(herdsim, path)[0]["off_size"] == approx(1 / 8, abs=0.003)
    run = breed({"generations": 1, "replicates": 50, "bloodlines": True, "herd": {"size": 2000, "pool": str(path)}})
    assert run.of("number_in_band", "size")[0, 1] == approx(7 / 8, abs=0.01)


@pytest.mark.parametrize("carriers, grade", [
    (0, "true"), (2, "nearly true"), (40, "mostly true"), (100, "not true")])
def test_the_grade_follows_the_share_of_off_types(herdsim, carriers, grade):
    table = {pair: weight for pair, weight in {"E/e": carriers, "E/E": 100 - carriers}.items() if weight}
    pool, _ = judge(herdsim, breed_file(herdsim, genes=genes(extension=table)))
    assert (pool["grade"], pool["off_type"]) == (grade, approx((carriers / 200) ** 2))


def test_a_folder_is_sorted_by_grade(herdsim):
    for name, tables in {"a": {"extension": {"E/e": 1}, "manchado": {"ma/Ma": 1}, "matp": {"Cr/N": 1}},
                         "b": {"horn": {"H/n": 1}}, "c": {"extension": {"E/e": 1, "E/E": 49}}, "d": {}}.items():
        breed_file(herdsim, f"all/{name}", genes=genes(**tables))
    text = herdsim("validate", "all", "--founders", 0).stdout
    assert re.findall(r"all/(\w)  +(\w+(?: \w+)*)", text) == [
        ("d", "true"), ("c", "nearly true"), ("a", "far from true"), ("b", "cannot tell")]


def test_a_file_that_the_game_rejects_says_so_first_everywhere(herdsim):
    path = breed_file(herdsim, hardy=True)
    pool, text = judge(herdsim, path, status=1)
    assert not pool["game_loads"] and text.startswith("The game will not load test as written: 'hardy'")
    answer = herdsim.json("run", path, "-o", "test.h5", "--no-report")
    assert said(answer).startswith("The game will not load test as written")
    herdsim("report", "test.h5", "-o", "test.html")
    assert "The game will not load test as written" in (herdsim.folder / "test.html").read_text()


def test_liver_bays_do_not_keep_their_look(herdsim):
    herd, text = run(herdsim, CASES / "liver-bay.json")
    # Half of the first foals are ShD/Sh, and a herd of 100 loses 1/200 of those in each generation.
    liver = herd["patterns"]["liver-bay"]
    assert (liver["start"], liver["end"]) == approx((1, 0.5 * (1 - 1 / 201) ** 49), abs=0.01)
    assert "liver bay goes from 100% to" in text and "keeps its look" not in text
    assert "settles in one generation" in text and "drifts by chance" in text and "lethal pair takes" not in text


def test_greenwood_loses_its_liver_bays(herdsim, shared):
    herd, text = run(herdsim, shared / "samples/breeds/greenwood.json")
    liver = herd["patterns"]["liver-bay"]
    assert (liver["start"], liver["end"]) == approx((0.85, 0.39), abs=0.01)
    assert "cannot tell" in text and "keeps its look" not in text and "breeds true" not in text


@pytest.mark.parametrize("herd, cause, others", [
    ({"size": 5000, "genes": {"ednrb": {"O/N": 1, "N/N": 1}}}, "lethal pair takes", ["drifts by chance"]),
    ({"size": 10, "genes": {"tobiano": {"To/To": 1, "To/to": 2, "to/to": 1}}}, "drifts by chance", ["settles", "lethal pair takes"]),
    ({"size": 5000, "genes": {"tobiano": "To/to"}}, "settles in one generation", ["drifts by chance", "lethal pair takes"]),
    ({"size": 500, "genes": {"tobiano": {"To/To": 1, "To/to": 2, "to/to": 1}}, "prefer": {"tobiano shows": 3}},
     "of selection", ["settles"]),
    ({"size": 100, "genes": {"brindle": "Brn/Brn"}, "events": [{"generation": 2, "stallions": 5}]},
     "the herd's share of mares", ["drifts by chance"]),
    ({"size": 5000, "genes": {"tobiano": "To/to"}, "replace": "10%"}, "over some generations", ["in one generation"]),
])
def test_a_look_that_moves_is_told_with_its_cause(breed, herd, cause, others):
    herd = {"pool": "plain", **herd}
    text = said(breed({"generations": 20, "replicates": 200, "events": herd.pop("events", []), "herd": herd}).answer)
    assert cause in text and not [other for other in others if other in text]


def test_one_herd_is_told_as_one_throw(breed):
    text = said(breed({"generations": 1, "replicates": 1,
                       "herd": {"size": 1000, "pool": "plain", "genes": {"tobiano": "To/to"}}}).answer)
    assert "In this one herd, a single throw of the dice, the look changes" in text


def test_an_unknown_gene_leaves_the_look_untold(herdsim):
    herd, text = run(herdsim, CASES / "unknown-gene.json")
    assert herd["breed"]["grade"] == "cannot tell" and "cannot tell what this breed looks like" in text
    claims = [sentence for sentence in text.split(". ") if re.search("keeps its look|black|foal (was|is)", sentence)]
    assert claims and all(sentence.startswith("By the known genes alone") for sentence in claims)
    design = said(herdsim.json("design", CASES / "unknown-gene.json", "--want", "colour is black = 100%"))
    assert design.startswith("We cannot tell whether the targets hold")


def test_checks_goals_and_sweeps_say_that_an_unknown_gene_could_overturn_them(breed):
    herd = {"size": 10, "pool": str(CASES / "unknown-gene.json")}
    checks = [{"share": selector, "expect": "100%"} for selector in ("colour is black", "healthy", "base is black")]
    answer = breed({"generations": 1, "replicates": 2, "herd": herd, "goal": "colour is black", "checks": checks}).answer
    assert [check["verdict"] for check in answer["checks"]] == ["inconclusive", "inconclusive", "pass"]
    assert "By the known genes alone, 100% of herds reach the goal" in said(answer)
    swept = breed({"generations": 1, "replicates": 2, "herd": herd, "sweep": {"herd.size": [4, 8]}}).answer
    assert said(swept).startswith("We cannot tell what these horses look like")


def test_a_gene_that_the_game_would_skip_comes_before_the_verdict(herdsim):
    path = breed_file(herdsim, genes={"tobiano": [{"pair": "To/to"}]})
    assert judge(herdsim, path)[1].startswith("The game will skip tobiano")


def test_health_is_judged_alike_in_every_mode(breed):
    herd = breed({"generations": 1, "replicates": 2, "health": "off", "traits": {"well": "healthy"},
                  "herd": {"size": 10, "pool": str(CASES / "silver-pony.json")}}).answer["herds"][0]
    assert (herd["breed"]["unhealthy"], herd["traits"]["well"]["end"]) == (1, 0)


def test_off_types_without_an_unknown_allele_are_sure(herdsim):
    pool, text = judge(herdsim, breed_file(herdsim, genes=genes(extension={"E/e": 1}, horn={"H/n": 1})))
    assert (pool["breeds_true"], pool["grade"]) == ("no", "cannot tell")
    assert text.startswith("At least 6.3% (1 in 16) of the first foals are off-type")


def test_a_design_says_what_its_answer_costs(herdsim):
    answer = herdsim.json("design", "plain", "--want", "silver shows = 75%", "--want", "ednrb shows = 50%",
                          "--generation", 0)
    breed, text = answer["breed"], said(answer)
    assert breed["lost_at_birth"] == approx(1 / 16, abs=1e-3) and breed["unhealthy"] > 0.1
    assert "are lost, all to the frame overo gene" in text and "poorer health (2 points less)" in text


def test_seal_brown_has_one_name(herdsim):
    horse = "EE AA ShD/ShD"
    assert [coat["coat"] for coat in herdsim.json("cross", horse, horse)["coats"]] == ["seal brown"]
    assert herdsim.json("paint", horse, "-o", "horse.png")["horses"][0]["coat"] == "seal brown"
