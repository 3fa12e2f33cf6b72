"""Answers say each thing once, and a refusal of horse people's words gives the ones to type."""
import json
import re

import pytest
from conftest import said
from pools import breed_file, genes


def tables(answer):
    return [part for part in answer["summary"] if "rows" in part]


@pytest.mark.parametrize("typed, meant", [
    ("bay tobiano", "colour is bay and tobiano shows"),
    ("Colour is sorrel", "colour is chestnut"),
    ("color is blue roan", "colour is black and roan shows"),
    ("seal brown, splash", "agouti is seal-brown and (mitf shows or pax3 shows)"),
])
def test_a_look_in_place_of_a_selector_is_answered_with_its_selector(herdsim, typed, meant):
    scenario = herdsim.write("s.yaml", {"generations": 1, "herd": {"size": 4, "pool": "plain", "keep": typed}})
    for command in ("odds", "plain", typed), ("design", "--name", "Cob", "--want", f"{typed} = 5%"), ("run", scenario):
        assert f"Did you mean '{meant}'?" in herdsim(*command, status=2).stderr


def test_words_in_the_wrong_order_are_shown_the_right_one(herdsim):
    assert "as in 'agouti shows', 'agouti has A'" in herdsim("odds", "plain", "carries cream", status=2).stderr
    assert "Did you mean 'tobiano'?" in herdsim("odds", "plain", "tobaino", status=2).stderr


def test_an_allele_named_in_words_is_answered_with_its_gene(herdsim):
    refusal = herdsim("plan", "wild", "--keep", "pearl", "--generations", 5, status=2)
    assert "Did you mean matp:prl?" in refusal.stderr


def test_each_cause_of_a_change_is_said_once(breed):
    """Both markings lose half of their mixed pairs at once, and more by drift."""
    herd = {"size": 20, "pool": "plain", "genes": {"kit": "SB1/N", "mitf": "SW1/N"}}
    text = said(breed({"generations": 20, "replicates": 200, "herd": herd}).answer)
    assert re.search("moves mainly because breeding reshuffles.* Some of the change in .* is because a herd of this size drifts", text)
    assert text.count("reshuffles") == text.count("drifts by chance") == 1


def test_losses_have_one_table_and_fixation_another(breed):
    """An allele on a quarter of the copies takes over a quarter of the herds, in the end."""
    herd = {"size": 4, "pool": "plain", "genes": {"tobiano": {"To/to": 1, "to/to": 1}}}
    answer = breed({"generations": 80, "replicates": 2000, "herd": herd}).answer
    rows = [row for table in tables(answer) for row in table["rows"] if row[0] == "tobiano (To)"]
    [lost], [fixed] = ([row for row in rows if len(row) == length] for length in (5, 4))
    assert len(rows) == 2
    assert [float(cell.strip("%")) for cell in (lost[3], fixed[1])] == pytest.approx([75, 25], abs=4.5)


def test_a_breed_that_the_game_would_not_load_spawns_only_if_its_file_is_named(herdsim):
    cob = {"id": "cob", "name": "Cob", "biomes": ["minecraft:plains"], "genes": genes(agouti={"a/a": 1})}
    herdsim.write("mine/a_old_cob.json", {**cob, "hardy": True, "biomes": ["minecraft:desert"]})
    herdsim.write("mine/cob.json", cob)
    herdsim.write("mine/nag.json", {**cob, "id": "nag", "hardy": True})
    done = herdsim("biome", "plains", "--breeds", "mine", "--feral", 0, "--json")
    assert {id: share for id, share in json.loads(done.stdout)["breeds"].items() if share > 0} == {"cob": 1}
    assert "skipped, as in the game: 'hardy'" in done.stdout + done.stderr
    assert "Cob mended, as the game will not load" in said(herdsim.json("odds", "mine/nag.json", "mare", "--biome", "plains"))


def test_a_cause_does_not_name_its_gene_twice(herdsim):
    pool = breed_file(herdsim, genes=genes(megaesophagus={"meg/N": 1}))
    text = said(herdsim.json("validate", pool, "--founders", 0, "--painted", 0))
    assert "megaesophagus (meg/N, in 100% of founders)" in text


@pytest.mark.parametrize("genotype, columns", [("Ee", 4), ("Ee nO", 5)])
def test_pairs_have_a_column_of_causes_only_if_there_is_one(herdsim, genotype, columns):
    table = herdsim.write("horses.csv", f"name,sex,genotype\nAda,mare,{genotype}\nBo,stallion,{genotype}\n")
    [row] = [row for part in tables(herdsim.json("stable", table, "--pool", "plain")) for row in part["rows"] if row[:2] == ["Ada", "Bo"]]
    assert len(row) == columns


def test_a_trait_is_compared_only_where_it_means_the_same_horses(herdsim, breed):
    runs = [breed({"generations": 0, "herd": {"size": 400, "pool": "plain", "genes": {"extension": {"E/E": black, "e/e": 1}}},
                   "traits": {"usual": f"colour is {usual}", "dark": "colour is black"}}).path
            for black, usual in ((9, "black"), (0.9, "chestnut"))]
    text = herdsim("compare", *runs, "--all").stdout
    assert "the trait dark" in text and "trait usual" not in text


@pytest.mark.parametrize("key, pair, meant", [("cream", "Cr/n", ["matp"]), ("splash", "N/SW2", ["pax3"]), ("cream", "Xy/n", [])])
def test_a_gene_under_its_everyday_name_is_told_its_key(herdsim, key, pair, meant):
    pool = breed_file(herdsim, genes=genes(**{key: {pair: 1}}))
    findings = herdsim.json("validate", pool, "--founders", 0, "--painted", 0)["findings"]
    assert re.findall(r"Did you mean 'horsegenetics\.(\w+)'", " ".join(item["message"] for item in findings)) == meant


def test_a_caveat_does_not_advise_what_was_typed(herdsim):
    advised = ["write 'dun is dun'" in said(herdsim.json("odds", "wild", text)) for text in ("dun shows", "dun is dun")]
    assert advised == [True, False]


def test_half_of_a_fields_name_is_answered_with_the_whole(herdsim):
    scenario = herdsim.write("s.yaml", {"generations": 1, "herds": {"a": {"size": 4, "pool": "plain"}, "b": {"size": 4, "sires": "a"}}})
    assert "Did you mean 'sires_from'?" in herdsim("run", scenario, status=2).stderr


def test_a_runs_brief_has_common_costs_and_no_note_on_selectors_that_nobody_typed(herdsim):
    """Each founder has one copy of its size allele and one of P: a half and three quarters of the foals."""
    pool = breed_file(herdsim, stats={"size": [0.86, 0.92]}, genes=genes(gys1={"P/N": 1}, dun={"D/d2": 1, "d2/d2": 1}))
    brief = " ".join(herdsim("run", pool, "--no-report").stdout.split())
    assert "Of the first foals, 50% are off-size and 75% have a harmful condition." in brief
    assert "'dun shows'" not in brief and "'dun shows'" in herdsim("run", pool, "--no-report", "--all").stdout


def test_force_says_when_it_replaces_nothing(herdsim):
    scenario = herdsim.write("s.yaml", {"generations": 1, "replicates": 1, "herd": {"size": 4, "pool": "plain"}})
    notes = [herdsim("run", scenario, "--no-report", *options).stderr for options in (["--force"], [], ["--force"])]
    assert ["results/s.h5 stays as it was" in note for note in notes] == [False, False, True]


def test_a_trait_is_explained_unless_its_name_says_it_all(breed):
    traits = {"showing-tobiano": "tobiano shows", "pinto": "tobiano shows"}
    text = said(breed({"generations": 0, "herd": {"size": 4, "pool": "plain"}, "traits": traits}).answer)
    assert "pinto: horses that show tobiano." in text and "showing tobiano:" not in text


def test_a_goal_is_compared_only_where_both_runs_have_it(herdsim, breed):
    # Four in five of the first founders are black, and about one in ten of the others.
    runs = [breed({"generations": 1, "replicates": 50, "goal": goal,
                   "herd": {"size": 100, "pool": "plain", "genes": {"extension": {"E/E": black, "e/e": 1}}}}).path
            for black, goal in ((4, "colour is black = 50%"), (0.1, "colour is black = 50%"),
                                (4, "colour is chestnut = 50%"), (4, "colour is black"))]
    assert ["reach the goal" in herdsim("compare", runs[0], run, "--all").stdout for run in runs[1:]] == [True, False, False]


def test_an_x_linked_gene_adds_nothing_to_diversity_without_the_sexes(herdsim):
    table = herdsim.write("horses.csv", "agouti,brindle,count\nA/a,n/n,30\nA/A,Brn/n,10\n")
    diversity = herdsim.json("tally", table)["diversity"]
    assert diversity["observed"] == 0.75 and diversity["genes"]["brindle"]["fis"] is None
