"""Founders caught a pack at a time, against the theory of installed-game.md, section 5."""
import shutil
from collections import Counter
from functools import cache
from math import comb

import pytest
from conftest import assert_mean, said
from pools import breed_file, genes

BLACK, RED = 0.75, 0.25  # the breeds' shares of packs


@pytest.fixture
def wild(herdsim):
    """The black breed has the game's bands, and the red one bachelors only."""
    common = {"biomes": ["minecraft:plains"], "magical_variant": False}
    breed_file(herdsim, "wild/black", spawn_weight=3, genes=genes(extension={"E/E": 1}), **common)
    breed_file(herdsim, "wild/red", spawn_weight=1, genes=genes(extension={"e/e": 1}, dun={"D/D": 1, "d2/d2": 1}),
               herd={"bachelor_chance": 1}, **common)
    breed_file(herdsim, "wild/night", spawn_weight=4, spawn_time="night", **common)
    return {"pool": "wild/", "biome": "plains", "time": "day", "feral": 0}


def binomial(n, p):
    return [(k, comb(n, k) * p ** k * (1 - p) ** (n - k)) for k in range(n + 1)]


def pack_sexes(bachelor_chance):
    """The chance of each (stallions, mares), by rules.md, section 9."""
    chances = Counter()
    for size in range(3, 7):
        for foals, p in binomial(size, 0.05):
            adults = size - foals
            for grown, q in (adults, bachelor_chance), (max(min(adults, 1), adults - 4), 1 - bachelor_chance):
                for colts, r in binomial(foals, 0.5):
                    chances[grown + colts, size - grown - colts] += p * q * r / 4
    return chances


PACKS = [(name, share * p, *sexes) for name, share, bachelors in (("black", BLACK, 0.3), ("red", RED, 1))
         for sexes, p in pack_sexes(bachelors).items()]


@cache
def stud(stallions, mares):
    """For the places still open: the chance that all go to black horses, and to red; the mean number of red horses;
    and the mean number of packs met."""
    if stallions + mares == 0:
        return 1, 1, 0, 0
    sums, useful = [0, 0, 0, 1], 0
    for name, chance, s, m in PACKS:
        s, m = min(s, stallions), min(m, mares)
        if s + m > 0:
            black, red, reds, packs = stud(stallions - s, mares - m)
            own = (black, 0, reds, packs) if name == "black" else (0, red, reds + s + m, packs)
            sums = [total + chance * part for total, part in zip(sums, own)]
            useful += chance
    return tuple(total / useful for total in sums)


def founders(breed, herd, replicates, *options, **more):
    return breed({"generations": 0, "replicates": replicates, "herd": herd, "record": {"replicates": "all"}, **more}, *options)


def caught(run):
    return run.answer["herds"][0]["caught"]


def test_a_stud_of_twelve_is_of_one_breed_as_often_as_theory_says(breed, wild):
    run = founders(breed, {"size": 12, "stallions": 3, **wild}, 20000)
    black, red, reds, packs = stud(3, 9)
    counts = run.of("pair_count", "extension:e/e")[:, 0, 0]
    assert_mean(counts % 12 == 0, black + red)
    assert_mean(counts, reds)
    assert caught(run)["herds_of_one_breed"] == pytest.approx((counts % 12 == 0).mean())
    assert caught(run)["breeds"] == pytest.approx({"red": counts.mean() / 12, "black": 1 - counts.mean() / 12})
    assert caught(run)["packs_met"] == pytest.approx(packs, rel=0.02)
    assert "from wild packs in plains by day" in said(run.answer) and "all of one breed in" in said(run.answer)
    assert run.labels("checks/self_test") == [""]


def test_with_sexes_left_to_chance_founders_have_their_bands_sexes(breed, wild):
    @cache
    def all_of(share, left):
        return 1 if left <= 0 else share * sum(all_of(share, left - size) for size in range(3, 7)) / 4

    @cache
    def stallions(left):
        return 0 if left <= 0 else sum(p * (s * min(left / (s + m), 1) + stallions(left - s - m)) for _, p, s, m in PACKS)

    run = founders(breed, {"size": 12, "sexes": "coin", **wild}, 20000)
    assert_mean(run.of("pair_count", "extension:e/e")[:, 0, 0] % 12 == 0, all_of(BLACK, 12) + all_of(RED, 12))
    assert_mean(run["stallions"][:, 0, 0].astype(float), stallions(12))


def test_a_catch_takes_the_first_horses_that_fit_it(breed, wild):
    run = founders(breed, {"size": 1, "stallions": 1, "catch": "dun shows", **wild}, 8000)
    assert (run.of("pair_count", "dun:D/D") == 1).all() and caught(run)["breeds"] == {"red": 1}
    has_one = sum(p * (1 - 0.5 ** s) for name, p, s, _ in PACKS if name == "red")
    assert caught(run)["packs_met"] == pytest.approx(1 / has_one, rel=0.045)


def test_a_magical_pack_shares_one_pair(breed, herdsim):
    breed_file(herdsim, "wild/one", biomes=["minecraft:plains"])
    herd = {"size": 3, "sexes": "coin", "pool": "wild/", "biome": "plains", "feral": 0}
    run = founders(breed, herd, 24000, record={"replicates": 0})
    assert abs(caught(run)["herds_with_magical_pack"] - 0.05) < 4.5 * (0.05 * 0.95 / 24000) ** 0.5
    magical = [i for i, pair in enumerate(run.labels("pair")) if pair.startswith(("hued_pangare:Hpa", "particle:"))]
    assert (run["pair_lost"][0, 0, magical] + run["pair_fixed"][0, 0, magical] == 24000).all()
    assert run.of("pair_fixed", "hued_pangare:Hpa/n")[0, 0] > 0
    run = founders(breed, {**herd, "genes": {"hued_pangare": "n/n"}}, 4000, record={"replicates": 0})
    assert not any(label.startswith("hued_pangare") for label in run.labels("pair"))


def test_loners_are_their_share_of_a_large_catch(breed, wild):
    herd = {**wild, "size": 20000, "sexes": "coin", "feral": "20%"}
    run = founders(breed, herd, 5)
    assert caught(run)["breeds"]["feral_mixed"] == pytest.approx(0.2, abs=0.008)
    assert run.labels("checks/self_test") == [""]


def test_fresh_stock_comes_in_packs(breed, wild):
    scenario = {"generations": 1, "replicates": 6000, "herd": {"size": 60, "stallions": 2, "pool": "plain", "genes": {"extension": "E/E"}},
                "migration": [{**wild, "horses": 2, "sex": "stallion"}], "record": {"replicates": "all"}}
    copies = breed(scenario).of("allele_count", "extension:e")[:, 0, 1]
    assert_mean(copies == 0, stud(2, 0)[0])
    assert_mean(copies == 60, stud(2, 0)[1])


@pytest.mark.parametrize("sexes", [{"stallions": 3}, {"sexes": "coin"}])
def test_a_check_expects_what_a_small_stud_catches(breed, wild, sexes):
    herd = {**wild, "size": 5, "feral": "20%", **sexes}
    run = founders(breed, herd, 100000, record={"replicates": 0},
                   checks=[{"share": "dun shows", "within": "8%"}, {"allele": "extension:e", "within": "3%"}])
    assert run.labels("checks/verdict") == ["pass", "pass"] and run.labels("checks/self_test") == [""]
    run = founders(breed, {**wild, "size": 12, "stallions": 3}, 1, checks=[{"share": "base is chestnut"}])
    assert run["checks/expected"][0] == pytest.approx(stud(3, 9)[2] / 12)


def test_the_results_need_no_breed_files(breed, herdsim, wild):
    run = founders(breed, {"size": 12, **wild}, 50)
    shutil.rmtree(herdsim.folder / "wild")
    herdsim("report", run.path, "-o", "page.html")
    assert "The founders caught are wild/black" in (herdsim.folder / "page.html").read_text()


def test_a_place_can_be_given_to_new_and_run(herdsim, wild):
    herdsim("new", "wild/", "--biome", "plains", "--time", "night", "--feral", "0", "-o", "s.yaml")
    path = herdsim.folder / "s.yaml"
    path.write_text(path.read_text().replace("replicates: 4000", "replicates: 20"))
    assert set(herdsim.json("run", path, "--no-report")["herds"][0]["caught"]["breeds"]) == {"black", "red", "night"}
    assert herdsim.json("run", "wild/", "--biome", "plains", "--dry-run")["horses"] == 100 * 51 * 4000
    assert "beside its 'pool'" in herdsim("run", path, "--biome", "plains", status=2).stderr


@pytest.mark.parametrize("options", [("--threads", 3), ("--kernel", "plain")])
def test_the_same_seed_catches_the_same_horses(breed, wild, options):
    for size, replicates in (30, 300), (9000, 2):
        scenario = {"generations": 1, "replicates": replicates, "bloodlines": True,
                    "herd": {**wild, "size": size, "feral": "5%", "catch": "not grey shows"}}
        assert breed(scenario, "--threads", 1).everything() == breed(scenario, *options).everything()


def test_a_replicate_does_not_depend_on_its_batch(breed, wild):
    herd = {**wild, "size": 14, "catch": "dun shows or base is black"}
    assert (founders(breed, herd, 3)["pair_count"] == founders(breed, herd, 600)["pair_count"][:3]).all()


@pytest.mark.parametrize("herd, words", [
    ({"pool": "wild", "biome": "plains"}, "needs 'pool: world'"),
    ({"pool": {"wild/black.json": 1}, "time": "day"}, "needs 'pool: world'"),
    ({"pool": "wild/", "biome": "plain"}, "plains"),
    ({"pool": "wild/", "biome": "the_end"}, "no wild horse spawns"),
    ({"pool": "wild/", "biome": "othermod:moor"}, "cannot tell"),
    ({"pool": "wild/", "time": "noon"}, "night"),
    ({"pool": "wild/", "feral": "120%"}, "120%"),
    ({"pool": "world"}, "--game"),
    ({"founders": ["mare Ee", "stallion ee"], "biome": "plains"}, "listed founders")])
def test_a_place_that_cannot_be_used_is_refused_at_its_line(herdsim, wild, herd, words):
    error = herdsim("run", herdsim.write("s.yaml", {"generations": 1, "herd": {"size": 4, **herd}}), status=2).stderr
    assert words in error and "s.yaml:" in error


@pytest.mark.parametrize("check", [{"share": "dun shows", "generation": 1}, {"lost": "dun:D", "generation": 0}])
def test_theory_for_independent_founders_is_not_used(herdsim, wild, check):
    path = herdsim.write("s.yaml", {"generations": 1, "herd": {"size": 4, **wild}, "checks": [check]})
    assert "come in packs" in herdsim("run", path, status=2).stderr
