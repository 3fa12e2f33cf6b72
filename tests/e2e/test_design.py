"""`herdsim design`: the file that it writes, judged by odds, run and validate."""
import json
import random
from pathlib import Path

import pytest
from pytest import approx

from pools import assert_large_herd_agrees, breed_file, chance, genes, sample_breeds

MIX = ["--want", "base is bay = 60%", "--want", "base is black = 25%", "--want", "base is chestnut = 15%"]


def design(herdsim, pool, *options, status=0):
    return herdsim.json("design", pool, *options, "-o", "out.json", "--force", status=status)


def written(herdsim):
    return json.loads((herdsim.folder / "out.json").read_text())


def assert_holds(herdsim, targets, generations=(0, 1, 20)):
    """Returns the exact shares, by selector and generation."""
    found = {(selector, generation): chance(herdsim, "out.json", selector, generation)
             for selector in targets for generation in generations}
    for (selector, _), share in found.items():
        assert share == approx(targets[selector], abs=min(0.001, 0.02 * targets[selector]))
    return found


def random_targets(pick):
    """Shares that a balanced pool gives, by Hardy and Weinberg."""
    e, a, cream, roan, sabino = (pick.uniform(0.05, 0.9) for _ in range(5))
    rare = 10 ** pick.uniform(-3, -1)
    choices = {"base is chestnut": e * e, "base is black": (1 - e * e) * a * a,
               "base is chestnut and matp is Cr/N": e * e * 2 * cream * (1 - cream),
               "roan shows": 1 - (1 - roan) ** 2, "kit is SB1/SB1": sabino ** 2,
               "hued_pangare is extreme": rare ** 2, "matp has Cr and not roan shows":
               (1 - (1 - cream) ** 2) * (1 - roan) ** 2}
    return dict(pick.sample(sorted(choices.items()), 3))


def complaints(herdsim, path):
    old = Path(path).stem in ("cleveland_bay", "exmoor_pony")
    done = herdsim("validate", path, "--json", "--founders", 0, "--painted", 0, status=int(old))
    return {finding["code"] for finding in json.loads(done.stdout)["findings"] if finding["severity"] != "note"}


@sample_breeds("breeds")
@pytest.mark.long_but("fjord", "exmoor_pony")
def test_every_sample_breed_can_be_given_random_targets_that_last(herdsim, breed, path):
    targets = random_targets(random.Random(path.name))
    answer = design(herdsim, path, *(f"--want={selector} = {share:.12f}" for selector, share in targets.items()))
    assert answer["lasts"]
    assert_large_herd_agrees(breed, herdsim.folder / "out.json", assert_holds(herdsim, targets))
    assert complaints(herdsim, "out.json") <= complaints(herdsim, path)


def test_a_colour_mix_lasts_and_its_report_is_that_of_the_file(herdsim):
    answer = design(herdsim, "plain", *MIX)
    assert_holds(herdsim, {"base is bay": 0.6, "base is black": 0.25, "base is chestnut": 0.15})
    assert answer["targets"][0]["shares"]["20"] == chance(herdsim, "out.json", "base is bay", 20)
    assert (answer["changes"]["extension"]["added"], answer["changes"]["agouti"]["added"]) == (["e"], ["A"])
    weights = [row["weight"] for rows in written(herdsim)["genes"].values() for row in rows]
    assert all(weight == round(weight, 2) for weight in weights) and sum(weights) == approx(200)


def test_one_gene_is_changed_where_one_will_do(herdsim):
    pool = breed_file(herdsim, genes=genes(extension={"E/E": 1, "E/e": 2, "e/e": 1}, grey={"G3/N": 1, "N/N": 99},
                                           matp={"Cr/Cr": 1, "Cr/N": 18, "N/N": 81}))
    assert len(design(herdsim, pool, "--want", "colour is palomino = 8%")["changes"]) == 1
    assert list(design(herdsim, pool, "--want", "colour is palomino = 8%", "--lock", "matp")["changes"]) == ["extension"]
    assert_holds(herdsim, {"colour is palomino": 0.08})
    assert design(herdsim, pool, "--want", "base is chestnut >= 10%")["changes"] == {}


def test_other_fields_keep_their_places_and_old_ones_are_renewed(herdsim):
    group = {"counts": [3, 1], "loci": {"horsegenetics.silver": "Z/z"}}
    pool = breed_file(herdsim, hardy=True, stats={"height": [12.6, 15.75], "speed": 6},
                      genes=genes(extension={"E/e": 1}, roan={"Rn/rn": 1, "rn/rn": 2}), count_groups=[group],
                      strains=[{"name": "a", "weight": 7, "genes": genes(extension={"e/e": 1}, dun={"D/D": 1})},
                               {"name": "b"}], notes=["café \"au\" lait"])
    before, answer = json.loads(pool.read_text()), design(herdsim, pool, "--want", "base is chestnut = 25%")
    assert answer["changes"]["extension"]["strains_joined"]
    del before["hardy"], before["strains"][0]["genes"]["horsegenetics.extension"]
    before["stats"] = {"size": [0.8, 1], "speed": 6}
    before["genes"].update(genes(extension={"E/E": 25, "E/e": 50, "e/e": 25}))
    assert json.dumps(written(herdsim)) == json.dumps(before)


def test_bounds_and_targets_of_all_or_none_are_kept_to_the_letter(herdsim):
    design(herdsim, "wild", "--want", "base is chestnut = 0", "--want", "roan shows = 100%",
           "--want", "dun is dun >= 1/3", "--want", "grey shows <= 1 in 100")
    for generation in (0, 1, 20):
        assert chance(herdsim, "out.json", "base is chestnut or not roan shows", generation) == 0
        assert 1 / 3 <= chance(herdsim, "out.json", "dun is dun", generation) < 0.34
        assert 0.009 < chance(herdsim, "out.json", "grey shows", generation) <= 0.01


def test_frame_overo_can_be_set_on_founders_but_then_falls(herdsim):
    answer = design(herdsim, "plain", "--want", "ednrb is frame-overo = 20%")
    assert answer["met"] and not answer["lasts"]
    assert written(herdsim)["genes"] == genes(ednrb={"O/N": 20, "N/N": 80})
    assert answer["targets"][0]["shares"]["20"] == approx(0.2 / (1 + 20 * 0.1))


def test_a_later_generation_can_be_aimed_at_through_a_lethal(herdsim):
    design(herdsim, "plain", "--want", "ednrb is frame-overo = 20%", "--generation", 5)
    assert_holds(herdsim, {"ednrb is frame-overo": 0.2}, [5])


def test_founders_alone_can_all_be_palomino(herdsim):
    design(herdsim, "plain", "--want", "colour is palomino = 100%", "--generation", 0)
    assert written(herdsim)["genes"] == genes(matp={"Cr/N": 100}, extension={"e/e": 100})


def test_a_cap_on_lost_foals_thins_the_carriers(herdsim):
    pool = breed_file(herdsim, genes=genes(ednrb={"O/N": 1, "N/N": 1}))
    design(herdsim, pool, "--max-lost", "1%")
    assert 0.19 < chance(herdsim, "out.json", "ednrb has O") <= 0.2


@pytest.mark.parametrize("options, nearest, reason", [
    (["--want", "ednrb is frame-overo = 100%"], 2 / 3, "O/O is lethal"),
    (["--want", "colour is palomino = 100%"], 0.5, "cream / pearl (matp) Cr/N"),
    (["--want", "base is chestnut = 50%", "--lock", "extension"], 0, "locked"),
    (["--want", "base is bay = 60%", "--want", "base is black = 60%"], 0.5, "against each other")])
def test_targets_that_cannot_hold_get_the_nearest_mix_and_no_file(herdsim, options, nearest, reason):
    answer = design(herdsim, "plain", *options, status=1)
    assert answer["targets"][0]["shares"]["0"] == approx(nearest, abs=0.002)
    assert reason in answer["reasons"][0]
    assert not (herdsim.folder / "out.json").exists()
    design(herdsim, "plain", *options, "--nearest", status=1)
    assert "O/O" not in json.dumps(written(herdsim))


def test_an_existing_file_is_kept(herdsim):
    path = herdsim.write("mine.json", "mine")
    assert "--force" in herdsim("design", "plain", *MIX, "-o", path, status=2).stderr
    assert path.read_text() == "mine"


@pytest.mark.parametrize("options, cause", [([], "--want"), (["--want", "base is bay"], "needs ="),
                                            (["--want", "base is bay = lots"], "lots"),
                                            ([*MIX, "--lock", "agoti"], "agouti")])
def test_a_muddled_wish_is_refused_with_the_cause(herdsim, options, cause):
    assert cause in herdsim("design", "plain", *options, status=2).stderr


def test_taking_out_a_lethal_allele_leaves_the_other_pairs_as_they_were(herdsim):
    """Paired afresh, 42% of the founders would be sabino carriers and not 60%."""
    pairs = {"SB1/N": 57, "N/N": 38, "W27/N": 5}
    herdsim.write("pinto.json", {"id": "pinto", "name": "Pinto", "genes": {"horsegenetics.kit": [
        {"pair": pair, "weight": weight} for pair, weight in pairs.items()]}})
    herdsim("design", "pinto.json", "--want", "healthy", "-o", "new.json")
    for selector, share in ("kit is SB1/N", 0.6), ("kit is N/N", 0.4):
        assert herdsim.json("odds", "new.json", selector)["probability"] == pytest.approx(share)
