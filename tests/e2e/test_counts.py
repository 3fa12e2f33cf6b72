"""What a run counts, and what it says of its counts."""
import json
import re

import h5py
import pytest
from pytest import approx

from conftest import CASES, ROOT, assert_mean, said



def plain(size, genes=None, **fields):
    return {"size": size, "pool": "plain", "genes": genes or {}, **fields}


def told(run):
    return said(run.answer)


def test_a_hopeless_herd_sells_no_foal(breed):
    run = breed(CASES / "phantom-sold.yaml")
    assert_mean((run["status"][:, 0, 1] == 1).astype(float), 1 / 16)
    foals = run.answer["herds"][0]["foals"]
    # Where one parent is To/To, every foal shows it.
    assert foals["sold"] == run["sold"].sum() == 0 and foals["born"] == 10 * int(run["living_herds"][0, 1])
    assert "sold" not in told(run).split("herds left")[1]


@pytest.mark.parametrize("herd", [
    plain(10, {"ednrb": "O/O", "fertility": "sf/sf"}),
    plain(9000, {"met": "met/met"}),
    plain(10, {"ednrb": "O/N"}, keep="stallion"),
    plain(10, {"dun": "D/d2"}, keep="dun is d2/d2", carrots=[{"feed": "stabilizer", "share": 1, "sex": "mare"}]),
    plain(10, keep="tobiano shows", carrots=[{"feed": "known:tobiano:To:To", "share": 1, "generation": 2}]),
    plain(10, {"tobiano": "To/To"}, keep="tobiano shows", carrots=[{"feed": "known:tobiano:to:to", "share": 1}])],
    ids=["lethal", "large", "one sex", "stabilized", "carrot too late", "carrot in its place"])
def test_a_hopeless_herd_has_no_foals_of_any_kind(breed, herd):
    run = breed({"generations": 2, "replicates": 5, "herd": herd, "goal": "grey shows"})
    assert run["died_out"][0, 1] == 5
    for name in ("total_born", "total_sold", "lost_by_gene", "sold", "lost_at_birth", "lost_at_conception"):
        assert run[name].sum() == 0, name


def test_the_keep_rate_is_not_that_of_the_unlucky(breed):
    run = breed(CASES / "keep-rate.yaml")
    assert 0 < run["gave_up"][0, 1] < 500
    assert run.answer["herds"][0]["keep_rate_when_given_up"] == approx(1 / 256, rel=0.1)


def test_the_catch_rate_is_not_that_of_the_unlucky(breed):
    run = breed({"generations": 0, "replicates": 4000, "max_foals": 20,
                 "herd": plain(2, {"dun": {"D/D": 1, "d2/d2": 19}}, catch="dun shows")})
    assert run.answer["herds"][0]["keep_rate_when_given_up"] == approx(1 / 20, rel=0.08)


@pytest.mark.parametrize("mode", ["no_deaths", "off"])
def test_an_impossible_pair_lives_outside_the_full_mode_and_gets_its_page(herdsim, mode):
    path = herdsim.write("white.yaml", (CASES / "no-deaths.yaml").read_text().replace("no_deaths", mode))
    answer = herdsim.json("run", path)
    counts = {"born": 100000, "sold": 0, "lost_at_conception": 0, "lost_at_birth": 0, "not_conceived": 0}
    assert answer["herds"][0]["foals"] == {**counts, **{f"{key}_standard_error": 0 for key in counts},
                                           "lost_by_gene": {}, "lost_by_gene_standard_error": {}}
    assert "W5/W5" in (herdsim.folder / answer["report"]).read_text()


def test_twenty_horses_are_as_inbred_as_a_herd_of_twenty(breed):
    assert "as in a herd of 20 with" in told(breed(CASES / "effective-size.yaml"))


def test_herds_that_share_no_allele_are_not_told_that_their_fst_should_be_one(breed):
    run = breed(CASES / "fst-one.yaml")
    assert run.answer["fst_start"] == approx(0.5, abs=0.005)
    assert "shares no allele" not in told(run) and "1 only if none has any variety left" in told(run)


def test_times_to_loss_in_the_small_stud_are_the_same_with_few_records(breed):
    text = (ROOT / "scenarios/small-stud.yaml").read_text().replace("breeds/", f"{ROOT}/scenarios/breeds/")
    run = breed(text.replace("replicates: 500", "replicates: 500, every: 50"))
    assert run["generation"].tolist() == [0, 50, 100]
    assert re.findall(r"half by generation (\d+)", told(run)) == ["13", "7", "7"]


@pytest.mark.parametrize("scenario, said", [
    ({"generations": 40, "replicates": 300, "herd": plain(6, {"ednrb": "O/N", "brindle": "Brn/n"}, sexes="coin")},
     "died out, half or more of them by generation"),
    ({"generations": 40, "replicates": 50, "herd": plain(30, {"extension": "E/e"}, keep="not base is chestnut")},
     "at first and"),
    ({"generations": 40, "replicates": 1, "herd": {"size": 9, "pool": "wild"}}, ") by generation"),
    ({"generations": 9000, "replicates": 20, "herd": plain(1000, {"dun": {"D/d2": 1, "d2/d2": 1}})},
     "half by generation"),
    ({"generations": 40, "replicates": 50, "herds": {
        "a": plain(8, {"dun": "D/d2"}), "f1": {"size": 8, "sires_from": "a", "dams_from": "a"},
        "f2": {"size": 8, "sires_from": "f1", "dams_from": "f1"}}}, "Alleles gone")],
    ids=["endings", "foals sold", "one herd", "long", "crosses"])
@pytest.mark.long_but("endings", "foals sold", "one herd", "crosses")
def test_the_summary_is_the_same_whatever_is_recorded(breed, scenario, said):
    full, sparse = (breed({**scenario, "name": "stud", "record": {"every": every, "replicates": 1}})
                    for every in (1, 37))
    assert said in told(full)
    # The last line names the file.
    assert sparse.answer["summary"][:-1] == full.answer["summary"][:-1]
    assert sparse.answer["herds"] == full.answer["herds"]


@pytest.mark.parametrize("scenario, horses", [
    ({"generations": 20, "herd": plain(100)}, 4000 * 2100),
    ({"generations": 99, "herd": plain(1000)}, 20e6),
    ({"generations": 0, "herd": plain(10**6)}, 20e6),
    ({"generations": 99, "herd": plain(10**6)}, 100e6),
    ({"generations": 9, "herds": {"a": plain(1500), "b": plain(500)}}, 20e6),
    ({"generations": 99, "herd": plain(10), "sweep": {"herd.size": [100, 1000], "seed": [1, 2]}}, 20e6)])
def test_without_replicates_a_run_makes_about_20_million_horses(herdsim, scenario, horses):
    assert herdsim.json("run", herdsim.write("s.yaml", scenario), "--dry-run")["horses"] == horses


def test_the_default_counts_each_generation_at_its_own_size_and_fresh_stock_too(breed):
    run = breed({"generations": 4, "herd": plain(1000, founders=2000), "record": {"replicates": 5000},
                 "events": [{"generation": 4, "size": 3000}],
                 "migration": [{"pool": "plain", "horses": 1000, "sex": "mare", "every": 2}]})
    assert run.answer["replicates"] == len(run["replicate"]) == 20e6 / (2000 + 3 * 1000 + 3000 + 2 * 1000)


def test_one_herds_luck_is_not_the_default_and_is_called_one_throw(breed):
    run = breed(CASES / "one-replicate.yaml")
    assert run.answer["replicates"] == 4000 and "throw" not in told(run)
    assert run.answer["herds"][0]["alleles"]["hued_pangare:Hpa"]["end"] == approx(0.25, abs=0.01)
    alone = (CASES / "one-replicate.yaml").read_text() + "replicates: 1\n"
    assert "one throw of the dice" in told(breed(alone))
    assert "1 to 5 herds, by variant. A single herd is one throw" in told(breed(alone + "sweep: {replicates: [5, 1]}"))


def test_a_file_keeps_the_replicates_that_it_was_bred_with(herdsim, breed):
    """As herdsim 0.1.0 wrote it: one herd, from a scenario that does not say so."""
    scenario = {"seed": 1, "generations": 3, "herd": plain(10, {"dun": "D/d2"}), "goal": "mare or stallion"}
    run = breed({**scenario, "replicates": 1})
    run.file.close()
    herdsim("report", run.path, "-o", "said.html")
    with h5py.File(run.path, "r+") as file:
        file.attrs.create("file_texts", [json.dumps(scenario)], dtype=h5py.string_dtype())
    herdsim("report", run.path, "-o", "unsaid.html")
    page = (herdsim.folder / "unsaid.html").read_text()
    assert "a single herd" in page and "4,000" not in page and "This one herd reached it" in page


def test_a_mutation_rate_far_above_the_games_is_called_so_with_the_rate_that_matches(breed):
    text = told(breed(CASES / "mutation.yaml"))
    assert "mutation at about 300 times the game's rate" in text and "'rate: 1 in 300000'" in text
    scenario = {"generations": 1, "replicates": 1, "herd": plain(10)}
    assert "the game" not in told(breed({**scenario, "mutation": {"rate": "1 in 300000", "genes": ["hued_pangare"]}}))
    text = told(breed({**scenario, "mutation": {"rate": 0, "genes": ["hued_pangare", "roan"]},
                       "sweep": {"mutation.rate": [0, 0.01]}}))
    assert "up to 1,500 times" in text and "'rate: 1 in 150000'" in text and "never mutates Roan" in text


def test_carrots_go_only_to_mated_horses_and_entries_overlap(breed):
    # Only one of the twenty stallions gets the four mares.
    run = breed({"generations": 1, "replicates": 50, "herd": plain(24, stallions=20, mating="harem", carrots=[
        {"feed": "known:tobiano:To:To", "horses": 1, "sex": "stallion"}])})
    assert (run.of("pair_count", "tobiano:To/to")[:, 0, 1] == 24).all()
    run = breed({"generations": 1, "replicates": 2000, "traits": {"both": "tobiano shows and roan shows"},
                 "herd": plain(40, carrots=[{"feed": f"known:{pair}", "share": 0.5, "sex": "mare"}
                                            for pair in ("tobiano:To:To", "roan:Rn:Rn")])})
    assert_mean(run.of("outcome_count", "trait:both")[:, 0, 1] / 40, 1 / 4)


def test_a_shrinking_herd_lets_older_horses_go_so_that_foals_keep_their_share(breed):
    run = breed({"generations": 1, "replicates": 50, "herd": plain(40, founders=400, replace="25%")})
    assert run["total_born"][0, 1] == 50 * 10


def test_founder_copies_leave_out_fresh_stock(breed):
    run = breed({"generations": 1, "replicates": 5, "bloodlines": True, "herd": plain(10),
                 "migration": [{"pool": "plain", "share": 1}]})
    assert run.of("number_mean", "founder-copies")[0].tolist() == [20, 0]
