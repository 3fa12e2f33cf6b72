"""Bloodlines hold their values in few bits. These go to the edges of what the bits must reach."""
import json

import numpy as np
import pytest

from conftest import ROOT, assert_mean

FEN = json.loads((ROOT / "scenarios/breeds/fen_pony.json").read_text())
SWIFT = {"pool": "plain", "genes": {"magic_speed": {"Swift/Swift": 1}}}
RECORDED = {"horses": True, "pedigree": True}


def values(run, gene):
    """By replicate, horse and copy."""
    label = next(label for label in run.labels("final/value") if label.startswith(gene + ":"))
    return run["final/values"][:, 0, :, run.labels("final/value").index(label)]


def fen_pony(herdsim, **changes):
    return str(herdsim.write("pony.json", json.dumps({**FEN, **changes})))


def test_a_breed_far_from_the_wild_keeps_its_stats(breed, herdsim):
    pool = fen_pony(herdsim, stats={"size": [3.4, 3.5]})
    run = breed({"generations": 0, "replicates": 1, "bloodlines": True, "record": RECORDED,
                 "herd": {"size": 2000, "pool": pool}})
    sizes = 1 + values(run, "body_size").sum(axis=-1)
    assert 3.4 - 1e-5 <= sizes.min() < 3.401 and 3.499 < sizes.max() <= 3.5 + 1e-5
    assert run.of("number_in_band", "size")[0, 0] == 1


def test_a_size_that_no_horse_reaches_leaves_other_herds_theirs(breed, herdsim):
    giant = herdsim.write("giant.json", json.dumps({**FEN, "stats": {"size": 1e9}}))
    run = breed({"generations": 0, "replicates": 1, "bloodlines": True,
                 "herds": {"pony": {"size": 2000, "pool": fen_pony(herdsim, stats={"size": [1.4, 1.5]})},
                           "giant": {"size": 20, "pool": str(giant)}}, "record": RECORDED})
    sizes = 1 + values(run, "body_size").sum(axis=-1)
    assert 1.4 - 1e-4 < sizes.min() < sizes.max() < 1.5 + 1e-4
    assert run.of("number_mean", "size")[1, 0] == pytest.approx(10)


@pytest.mark.parametrize("band, sector", [([359.99, 360], 11), ([29.99, 30], 0), ([30, 30], 1)])
def test_no_hue_is_rounded_out_of_its_sector(breed, herdsim, band, sector):
    pool = fen_pony(herdsim, bands={"horsegenetics.hued_pangare": {"hue": band}})
    run = breed({"generations": 0, "replicates": 1, "bloodlines": True,
                 "herd": {"size": 500, "pool": pool, "genes": {"hued_pangare": {"Hpa/Hpa": 1}}}})
    assert run["hue_horses"][0, 0, sector] == 500


def test_long_drift_from_the_edge_of_the_range_is_a_free_random_walk(breed, herdsim):
    pool = fen_pony(herdsim, bands={"horsegenetics.hued_pangare": {"hue": [0, 0]}})
    run = breed({"generations": 200, "replicates": 4000, "bloodlines": {"drift": True},
                 "record": {"horses": True, "every": 200},
                 "herd": {"size": 2, "pool": pool, "genes": {"hued_pangare": {"Hpa/Hpa": 1}}}})
    hues = values(run, "hued_pangare")[:, 0, 0]
    # A step is exponential with a random sign, so its variance is twice its mean size squared.
    assert_mean(hues ** 2, 200 * 2 * (0.0015 * 360) ** 2)
    assert_mean(hues > 0, 0.5)


def test_selection_on_drifting_values_goes_on_to_the_limit_of_the_game(breed):
    run = breed({"generations": 3000, "replicates": 1, "bloodlines": {"drift": True}, "record": {"every": 3000},
                 "herd": {"size": 100, **SWIFT, "prefer": {"best": "speed", "share": "4%"}}})
    assert run.of("number_mean", "speed")[0, -1] == pytest.approx(10 * 0.1875, rel=0.002)


@pytest.mark.parametrize("way, sign", [("best", -1), ("lowest", 1)])
def test_just_the_chosen_share_of_each_sex_breeds(breed, way, sign):
    scenario = {"replicates": 1, "record": RECORDED,
                "herd": {"size": 6000, "pool": "plain", "genes": SWIFT["genes"], "prefer": {way: "speed", "share": "5%"}}}
    founders, foals = (breed({**scenario, "bloodlines": True, "generations": n}) for n in (0, 1))
    scores = sign * values(founders, "magic_speed")[0].sum(axis=-1)
    ids = foals["pedigree/ids"][0, 0]
    bred = np.isin(ids[0, :, 2], ids[1, :, :2])
    for sex in (slice(0, 3000), slice(3000, 6000)):
        assert bred[sex].sum() == 150
        assert scores[sex][bred[sex]].max() <= scores[sex][~bred[sex]].min() + 1e-5


@pytest.mark.parametrize("size, replicates", [(40, 20), (5000, 1)])
def test_selection_is_the_same_whether_or_not_the_parents_were_counted(breed, size, replicates):
    """The census scores each herd for its own selection, which another herd's must not use or spoil."""
    def herd(way, stat):
        return {"size": size, "pool": str(ROOT / "scenarios/breeds/fen_pony.json"), "prefer": {way: stat, "share": "30%"}}

    scenario = {"generations": 4, "replicates": replicates,
                "herds": {"a": herd("best", "speed"), "b": herd("lowest", "size"), "c": herd("best", "jump")},
                "migration": [{"from": "b", "to": "a", "share": "20%"}, {"from": "a", "to": "c", "share": "20%"}]}
    often, seldom = (breed({**scenario, "record": {"every": every, "horses": True}})["final/values"] for every in (1, 4))
    np.testing.assert_array_equal(often, seldom)
