"""Breeding programmes: founders, crosses, events, carrots, bloodlines, goals and sweeps."""
import json

import numpy as np
import pytest

from conftest import ROOT, Results, assert_mean

FEN = str(ROOT / "scenarios/breeds/fen_pony.json")


def plain(size, genes=None, **fields):
    return {"size": size, "pool": "plain", "genes": genes or {}, **fields}


def couples(run, generation):
    """For each replicate, the ids of each horse's sire and dam."""
    return run["pedigree/ids"][:, 0, generation, :, :2]


def test_pairs_are_faithful_and_harems_hold_four_mares(breed):
    for mating, most in (("pairs", 1), ("harem", 4)):
        run = breed({"generations": 1, "replicates": 20, "record": {"pedigree": True},
                     "herd": plain(400, founders=24, mating=mating)})
        for parents in couples(run, 1):
            sires, dams = np.unique(parents, axis=0).T
            assert len(set(dams)) == len(dams) == 12
            assert set(np.unique(sires, return_counts=True)[1]) == {most}
            assert (sires % 2 == 1).all() and (dams % 2 == 0).all()


def test_avoid_kin_never_mates_siblings_while_it_has_a_choice(breed):
    def sibling_matings(mating):
        run = breed({"generations": 2, "replicates": 50, "record": {"pedigree": True},
                     "herd": plain(20, mating=mating)})
        count = 0
        for ids in run["pedigree/ids"][:, 0]:
            parents = {horse: {sire, dam} for sire, dam, horse in ids[1]}
            count += sum(bool(parents[sire] & parents[dam]) for sire, dam, _ in ids[2])
        return count

    assert sibling_matings("avoid-kin") == 0 and sibling_matings("random") > 100
    assert breed({"generations": 5, "replicates": 1, "herd": plain(2, mating="avoid-kin")})["living_herds"][0, 5] == 1


def test_a_keep_that_is_too_rare_gives_up_and_one_that_is_impossible_dies_out(breed):
    genes = {"extension": "E/e", "silver": "Z/z", "dun": "D/d2"}
    rare = plain(50, genes, keep="extension is e/e and silver is Z/Z and dun is D/D")
    run = breed({"generations": 2, "replicates": 200, "max_foals": 20, "herd": rare})
    assert run["gave_up"][0, 1] == 200 and run["died_out"].sum() == 0
    assert run.answer["herds"][0]["keep_rate_when_given_up"] == pytest.approx(1 / 64, rel=0.1)
    assert "max_foals" in str(run.answer["summary"])
    assert breed({"generations": 2, "replicates": 200, "herd": rare})["living_herds"][0, 2] == 200
    assert breed({"generations": 2, "replicates": 5, "herd": plain(50, genes, keep="tobiano shows")})["died_out"][0, 1] == 5


def test_a_herd_dies_out_when_no_single_couple_can_give_what_is_kept(breed):
    founders = ["stallion dun=D/D", "stallion silver=Z/Z", "mare agouti=a/a"]
    run = breed({"generations": 1, "replicates": 1, "max_foals": 100,
                 "herd": {"founders": founders, "keep": "dun shows and silver shows"}})
    assert run["died_out"][0, 1] == 1 and run["total_born"].sum() == 0


@pytest.mark.parametrize("source, replicates, share", [
    ({"pool": "plain", "genes": {"hued_pangare": {"Hpa/Hpa": 1, "Hpa/n": 4, "n/n": 95}}}, 400, 1 / 5),
    ({"pool": "wild"}, 2000, 0.006 / 0.12)], ids=["1 in 20", "1 in 833"])
@pytest.mark.long_but("1 in 20")
def test_caught_founders_keep_the_ratio_of_the_pairs_that_show(breed, source, replicates, share):
    caught = breed({"generations": 0, "replicates": replicates,
                    "herd": {"size": 20, **source, "catch": "hued_pangare shows"}})
    assert caught.of("pair_count", "hued_pangare:n/n").sum() == 0
    assert_mean(caught.of("pair_count", "hued_pangare:Hpa/Hpa")[:, 0, 0] / 20, share)


def test_founders_come_from_a_mix_or_a_csv(breed, herdsim):
    mixed = breed({"generations": 0, "replicates": 20, "herd": {"size": 10000, "pool": {FEN: 1, "plain": 3}}})
    assert_mean(mixed.of("allele_count", "hued_pangare:Hpa")[:, 0, 0] / 20000, 0.3 / 4)

    herdsim.write("stable.csv", "name;sex;extension;agouti\nDawn;mare;e/e;A/A\nRook;stallion;E/E;a/a\nIvy;mare;e/e;A/A\n")
    listed = breed({"generations": 1, "herd": {"founders": "stable.csv", "size": 10}})
    assert listed["horses"][0, 0].tolist() == [3, 10] and listed["stallions"][0, 0].tolist() == [1, 5]
    assert listed.of("outcome_count", "base:bay")[0, 0].tolist() == [0, 10]


def test_f1_f2_and_backcross_give_mendels_ratios(breed):
    run = breed({"generations": 2, "replicates": 30, "herds": {
        "black": plain(100, {"extension": "E/E"}), "red": plain(100, {"extension": "e/e"}),
        "f1": {"size": 1000, "sires_from": "black", "dams_from": "red"},
        "f2": {"size": 10000, "sires_from": "f1", "dams_from": "f1"},
        "back": {"size": 10000, "sires_from": "f1", "dams_from": "red"}}})
    assert run["horses"][0, 2:].tolist() == [[0, 1000, 1000], [0, 0, 10000], [0, 0, 10000]]
    assert (run.of("pair_count", "extension:E/e")[:, 2, 1] == 1000).all() and run["died_out"].sum() == 0
    assert_mean(run.of("outcome_count", "base:chestnut")[:, 3, 2] / 10000, 1 / 4)
    assert_mean(run.of("outcome_count", "base:chestnut")[:, 4, 2] / 10000, 1 / 2)


def test_fresh_stallions_come_on_their_generations(breed):
    run = breed({"generations": 6, "replicates": 4000, "herd": plain(20, stallions=4), "migration": [
        {"pool": "plain", "genes": {"dun": "D/D"}, "horses": 1, "sex": "stallion", "every": 3}]})
    shares = run.of("allele_count", "dun:D")[:, 0] / 40
    assert (shares[:, :3] == 0).all()
    for generation, expected in ((3, 1 / 8), (5, 1 / 8), (6, 1 - (7 / 8) ** 2)):
        assert_mean(shares[:, generation], expected)


def test_events_make_bottlenecks_growth_and_new_rules(breed):
    run = breed({"generations": 9, "herd": plain(40, {"agouti": "A/a"}, stallions=10), "events": [
        {"generation": 2, "until": 3, "size": 8}, {"generation": 5, "size": 320, "over": 3},
        {"generation": 9, "keep": "agouti is A/A"}]})
    assert run["horses"][0, 0].tolist() == [40, 40, 8, 8, 40, 80, 160, 320, 320, 320]
    assert run["stallions"][0, 0].tolist() == [10, 10, 2, 2, 10, 20, 40, 80, 80, 80]
    assert run["sold"][0, 0, :9].sum() == 0 and run.of("pair_count", "agouti:A/A")[0, 0, 9] == 320


def test_stabilizer_and_magnifier_choose_the_allele_and_a_sires_decides_the_sex(breed):
    genes = {"agouti": "A/a", "matp": "Cr/N"}
    run = breed({"generations": 1, "herd": plain(100, genes, sexes="coin", carrots=[
        {"feed": "stabilizer", "share": "100%"}])})
    assert run.of("pair_count", "agouti:A/A")[0, 0, 1] == run.of("pair_count", "matp:Cr/Cr")[0, 0, 1] == 100
    assert run["stallions"][0, 0, 1] == 0
    run = breed({"generations": 1, "herd": plain(100, genes, carrots=[
        {"feed": "magnifier", "share": "100%", "sex": "mare"}])})
    assert run.of("pair_count", "agouti:A/A")[0, 0, 1] == 0


def test_carrots_go_to_so_many_parents_in_their_generation(breed):
    run = breed({"generations": 2, "replicates": 4000, "herd": plain(20, carrots=[
        {"feed": "known:hued_pangare:Hpa:Hpa", "horses": 2, "sex": "mare", "generation": 2}])})
    carriers = run.of("pair_count", "hued_pangare:Hpa/n")[:, 0]
    assert carriers[:, 1].sum() == 0
    assert_mean(carriers[:, 2], 20 * 2 / 10)


def hues(run):
    return run["final/values"][:, 0, :, run.labels("final/value").index("hued_pangare:hue")]


def test_a_foals_hue_is_its_parents_copys_hue(breed):
    scenario = {"replicates": 40, "bloodlines": True, "record": {"horses": True, "pedigree": True},
                "herd": {"size": 30, "pool": FEN}}
    founders, foals = (breed({**scenario, "generations": generations}) for generations in (0, 1))
    assert 150 <= np.nanmin(hues(founders)) < 155 and 255 < np.nanmax(hues(founders)) <= 260
    passed = 0
    for ids, theirs, own in zip(foals["pedigree/ids"][:, 0], hues(founders), hues(foals)):
        copies = dict(zip(ids[0, :, 2], theirs))
        for (sire, dam, _), pair in zip(ids[1], own):
            for hue in pair[~np.isnan(pair)]:
                assert hue in copies[sire] or hue in copies[dam]
                passed += 1
    assert passed > 500
    lines = [len(set(herd[~np.isnan(herd)])) for herd in hues(foals)]
    assert foals.of("number_value", "hue-lines")[:, 0, 1].tolist() == lines
    assert all(top in herd for top, herd in zip(foals["line_hue"][:, 0, 1, 0], hues(foals)))
    shown = hues(foals)[..., 0]
    assert foals["hue_horses"][0, 1].tolist() == np.histogram(shown[~np.isnan(shown)], 12, (0, 360))[0].tolist()


def test_the_games_drift_moves_a_hue_by_its_small_steps(breed):
    scenario = {"replicates": 4000, "bloodlines": {"drift": True}, "record": {"horses": True},
                "herd": {"founders": ["stallion hued_pangare=Hpa/n", "mare agouti=a/a"], "size": 10}}
    before, after = (hues(breed({**scenario, "generations": generations})) for generations in (0, 1))
    steps = np.abs(after[..., 0] - before[:, :1, 0])
    assert_mean(steps[~np.isnan(steps)], 0.0015 * 360)


def test_founders_hold_their_breeds_bands_and_selection_moves_them(breed):
    herd = {"size": 200, "pool": FEN}
    run = breed({"generations": 0, "replicates": 200, "bloodlines": True, "herd": herd})
    for number in ("speed", "jump", "health", "size"):
        assert run.of("number_in_band", number)[0, 0] == pytest.approx(1)
    # Speed 4 is a factor of 0.8, on 0.1875 and the wild performance genes' mean additions.
    natural = 0.1875 + 2 * (0.35 * 0.02 + 0.25 * 0.018 + 0.2 * 0.015 + 0.3 * 0.01 - 0.25 * 0.008)
    assert_mean(run.of("number_value", "speed")[:, 0, 0], 0.8 * natural)
    # Shade averages 0; among bays, 36 in 84 are E/E and 48 in 64 are A/a.
    assert_mean(run.of("number_value", "bay-spread")[:, 0, 0], (36 / 84 + 0.5 * 48 / 64 + 3.75) / 9)

    def after(prefer):
        selected = breed({"generations": 5, "replicates": 50, "herd": {**herd, "prefer": prefer}})
        return selected.of("number_mean", "speed")[0, 5] / (0.8 * natural)

    assert after({"best": "speed", "share": "20%"}) > 1.2 and after({"lowest": "speed", "share": "20%"}) < 0.85


def test_a_goal_takes_as_long_as_theory_says(breed):
    # The stud's pair never changes, so each generation's two foals are both silver 1 time in 4.
    run = breed({"generations": 3, "replicates": 20000, "goal": {"share": "silver shows", "reach": "100%"},
                 "herds": {"stud": {"founders": ["stallion silver=Z/z", "mare agouti=a/a"], "replace": 0}}})
    assert run.answer["goal"]["never"] == 1
    run = breed({"generations": 10, "replicates": 20000,
                 "goal": {"share": "silver shows", "reach": "100%", "herd": "foals"},
                 "herds": {"stud": {"founders": ["stallion silver=Z/z", "mare agouti=a/a"], "replace": 0},
                           "foals": {"size": 2, "sires_from": "stud", "dams_from": "stud"}}})
    taken = run["goal/generations_taken"]
    assert_mean((taken == 1).astype(float), 1 / 4)
    assert_mean(np.isnan(taken).astype(float), 0.75**10)
    assert np.array_equal(run["goal/foals_taken"], 2 * taken, equal_nan=True)
    typical, unlucky = (run.answer["goal"][key] for key in ("typical", "unlucky"))
    assert (typical["generations"], typical["foals"]) == (3, 6)
    assert (unlucky["generations"], unlucky["foals"]) == (None, None)


def test_a_sweep_is_the_grid_of_its_single_runs(breed):
    scenario = {"generations": 5, "replicates": 50, "herd": plain(10, {"agouti": "A/a"})}
    run = breed({**scenario, "sweep": {"herd.size": [10, 20, 40], "herd.mating": ["random", "harem"]}})
    assert len(run.file["point"]) == len(run.answer["points"]) == 6
    point = Results(run.path, None, "/point/3")
    assert list(point.group.attrs["sweep_values"]) == ["20", "harem"]
    alone = breed({**scenario, "herd": plain(20, {"agouti": "A/a"}, mating="harem")})
    assert (point["pair_count"] == alone["pair_count"]).all()
    assert "Variety kept" in json.dumps(run.answer["summary"])


def test_gene_files_join_the_catalogue(breed, shared):
    run = breed({"generations": 1, "gene_files": [str(shared / "samples/genes/flying.json")],
                 "herd": plain(100, {"flying": "Tf/Tf"})})
    assert run.of("outcome_count", "flying:true_flight")[0, 0].tolist() == [100, 100]


def test_a_fed_stallion_has_no_more_mares_than_an_unfed_one(breed):
    run = breed({"generations": 1, "replicates": 4000, "herd": plain(7, stallions=2, mating="harem", carrots=[
        {"feed": "known:tobiano:To:To", "horses": 1, "sex": "stallion"}])})
    assert_mean(run.of("pair_count", "tobiano:To/to")[:, 0, 1] / 7, 1 / 2)


def test_a_stabilized_sire_has_twice_the_fillies_of_another(breed):
    run = breed({"generations": 1, "replicates": 2000, "herd": plain(20, {"fertility": "sf/sf"}, stallions=2, carrots=[
        {"feed": ["stabilizer", "known:tobiano:To:To"], "horses": 1, "sex": "stallion"}])})
    assert_mean(run.of("pair_count", "tobiano:To/to")[:, 0, 1] / 18, 2 / 3)
    assert_mean(run["lost_at_conception"][:, 0, 1] / 20, 3)


def test_migrants_from_a_list_are_any_of_its_horses_and_not_only_neighbours(breed):
    stud = ["stallion tobiano=To/To", "stallion agouti=a/a"] * 2 + ["mare agouti=a/a"]
    run = breed({"generations": 1, "replicates": 20000,
                 "herds": {"stud": {"founders": stud}, "home": plain(40, stallions=2)},
                 "migration": [{"from": "stud", "to": "home", "horses": 2, "sex": "stallion"}]})
    tobianos = run.of("pair_count", "tobiano:To/to")[:, 1, 1]
    assert_mean(tobianos / 40, 1 / 2)
    assert_mean((tobianos == 40).astype(float), 1 / 6)


def test_a_herd_gives_up_when_its_fresh_stock_cannot_be_caught(breed):
    stock = {"pool": "plain", "genes": {"dun": {"D/D": 1, "d2/d2": 99}}, "catch": "dun shows",
             "horses": 1, "sex": "stallion"}
    run = breed({"generations": 1, "replicates": 4000, "max_foals": 100, "herd": plain(10, stallions=1),
                 "migration": [stock]})
    assert_mean((run["status"][:, 0, 1] == 2).astype(float), 0.99**100)
    assert run.of("outcome_frequency", "dun:dun")[0, 1] == 1
    assert run["stuck_tried"][0, 1] == 100 * int(run["gave_up"][0, 1])


def test_a_herd_that_can_die_out_can_lose_even_a_fixed_allele(breed):
    # Twelve coins fall alike 1 time in 2,048, which ten herds can neither show nor rule out.
    check = {"lost": "agouti:A", "expect": "1 in 2048"}
    run = breed({"generations": 1, "replicates": 10, "checks": [check],
                 "herd": plain(12, {"agouti": "A/A"}, sexes="coin")})
    assert run.answer["checks"][0]["verdict"] == "inconclusive"
    run = breed({"generations": 1, "checks": [{**check, "expect": 0}], "herd": plain(12, {"agouti": "A/A"})})
    assert run.answer["checks"][0]["verdict"] == "pass"


def test_stallions_keep_their_exact_share_when_a_pair_grows_into_a_large_herd(breed):
    run = breed({"generations": 1, "replicates": 1, "herd": plain(2, stallions=1), "events": [{"generation": 1, "size": 10000}]})
    assert run["stallions"][0, 0].tolist() == [1, 5000]


@pytest.mark.parametrize("when, fed", [
    ({"generations": [2, 4]}, [2, 4]), ({"generations": "2-4"}, [2, 3, 4]),
    ({"generation": 2, "until": 4}, [2, 3, 4]), ({"generations": "1 to 4", "every": 2}, [1, 3])])
def test_carrots_are_fed_in_the_generations_given_and_no_others(breed, when, fed):
    run = breed({"generations": 5, "herds": {
        "stud": plain(2),
        "foals": {"size": 4, "sires_from": "stud", "dams_from": "stud",
                  "carrots": [{"feed": "known:tobiano:To:To", "share": 1, **when}]}}})
    assert np.flatnonzero(run.of("allele_count", "tobiano:To")[0, 1]).tolist() == fed


def test_parents_of_one_weight_have_equal_chances(breed):
    founders = ["stallion dun=D/D-tobiano=To/To", "stallion dun=D/D-roan=Rn/Rn", "stallion agouti=a/a", "mare agouti=a/a"]
    run = breed({"generations": 1, "replicates": 200, "herd": {"founders": founders, "size": 100, "prefer": {"dun shows": 1.5}}})
    for outcome in ("tobiano:tobiano", "roan:roan"):
        assert_mean(run.of("outcome_count", outcome)[:, 0, 1] / 100, 1.5 / 4)


def test_a_goal_says_when_herds_that_gave_up_count_against_it(breed):
    scenario = {"generations": 1, "replicates": 20, "goal": "tobiano shows",
                "herd": plain(10, {"dun": "D/d2"}, keep="dun is D/D")}
    assert "gave up before" in str(breed({**scenario, "max_foals": 2}).answer["summary"])
    assert "gave up before" not in str(breed(scenario).answer["summary"])
