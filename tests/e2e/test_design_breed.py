"""`herdsim design` makes and edits a whole breed: labels, stats, bands, health and a size that lasts."""
import json

import pytest
from pytest import approx

from conftest import said
from pools import breed_file, chance, genes


def design(herdsim, *options, status=0):
    answer = herdsim.json("design", *options, "-o", "out.json", "--force", status=status)
    return answer, json.loads((herdsim.folder / "out.json").read_text())


def verdict(herdsim, *options):
    return herdsim.json("validate", "out.json", "--founders", 0, "--painted", 0, *options)["pools"][0]


def test_a_breed_is_made_from_nothing_and_the_game_loads_it(herdsim):
    answer, file = design(herdsim, "--name", "Fén Cob!", "--description", 'A "blue" cob', "--biome", "swamp, Snowy Plains",
                          "--biome", "swamp", "--commonness", "Very rare", "--size", "0.5-0.6", "--speed", "8 to 6",
                          "--pull", "7", "--hue", "180..220", "--want", "hued_pangare shows = 100%", "--want", "healthy",
                          "--set", "spawn-time=Night", "--set", "price=8-20", "--set", "magical_variant=no")
    assert file.pop("genes").keys() == {"horsegenetics.hued_pangare"}
    assert file == {"id": "fen_cob", "name": "Fén Cob!", "description": 'A "blue" cob', "commonness": "very_rare",
                    "biomes": ["minecraft:swamp", "minecraft:snowy_plains"], "spawn_time": "night", "price": [8, 20],
                    "magical_variant": False, "stats": {"size": [0.5, 0.6], "speed": [6, 8], "pull": 7},
                    "bands": {"horsegenetics.hued_pangare": {"hue": [180, 220]}}}
    judged = verdict(herdsim, "--strict")
    assert judged["game_loads"] and judged["grade"] == answer["breed"]["grade"] and answer["warnings"] == []


def test_settings_edit_a_file_and_leave_the_rest(herdsim):
    strains = [{"name": "a", "stats": {"speed": 2, "pull": 8}}, {"name": "b", "genes": genes(magic_speed={"Swift/n": 1})}]
    path = breed_file(herdsim, spawn_weight=5, description="old", notes=["kept"], strains=strains)
    _, file = design(herdsim, path, "--name", "New", "--commonness", "rare", "--speed", 9, "--description", "")
    assert file == {"id": "test", "name": "New", "commonness": "rare", "notes": ["kept"], "stats": {"speed": 9},
                    "strains": [{"name": "a", "stats": {"pull": 8}}, {"name": "b", "genes": {}}]}
    assert chance(herdsim, "out.json", "magic_speed is Swift/Swift") == 1


def test_a_range_of_jump_goes_where_the_game_keeps_it_whole(herdsim):
    _, file = design(herdsim, "--jump", "6-8")
    assert file["strains"][0]["stats"] == {"jump": [6, 8]} and verdict(herdsim, "--strict")["game_loads"]


def test_a_range_that_the_game_cuts_gets_the_warning_of_validate(herdsim):
    answer, _ = design(herdsim, "--speed", "4-8")
    findings = herdsim.json("validate", "out.json", "--founders", 0, "--painted", 0)["findings"]
    assert [(w["code"], w["where"]) for w in answer["warnings"]] == [(f["code"], f["where"]) for f in findings]
    assert "5 to 8" in answer["warnings"][0]["message"]


def test_a_hue_band_through_red_stays_red(herdsim):
    _, file = design(herdsim, "--want", "hued_pangare shows = 100%", "--band", "hued_pangare:hue=340-20")
    assert file["bands"]["horsegenetics.hued_pangare"]["hue"] == [340, 380]


@pytest.mark.parametrize("options, message", [
    (["--biome", "swomp"], "Did you mean 'swamp'"), (["--commonness", "uncomon"], "Did you mean 'uncommon'"),
    (["--set", "spawn_tim=day"], "Did you mean 'spawn_time'"), (["--set", "spawn=wlid"], "Did you mean 'wild'"),
    (["--band", "hued_pangare:heu=1"], "'hue'"), (["--hue", "100"], "--want 'hued_pangare shows"),
    (["--band", "hued_pangare:hue=400"], "0 to 360"), (["--band", "body_size:delta=1"], "--size"),
    (["--speed", "11"], "1 to 10"), (["--size", "14.2"], "multiple"), (["--size", "0,8"], "number or a range"),
    (["--name", " "], "blank"), (["--id", "splice"], "keeps the id"), (["--set", "price"], "its value"),
    (["--size", "0.8", "--true-size", "--lock", "body_size"], "locked")])
def test_a_bad_setting_is_refused_with_its_fix(herdsim, options, message):
    assert message in herdsim("design", *options, "-o", "out.json", status=2).stderr
    assert not (herdsim.folder / "out.json").exists()


# Two wild copies of 0.10 ± 0.07, floored at 0.01, move a size by 2 × 0.1033 on average.
@pytest.mark.parametrize("size, mean", [("0.8-0.9", 0.793), ("1.15-1.25", 1.207), ("0.9-0.95", 1), ("0.5-0.6", 0.55),
                                        ("0.6-0.74", 0.65), ("1.28-1.5", 1.395)])
def test_a_breed_is_told_to_breed_true_in_size(herdsim, breed, size, mean):
    no_build = genes(lcorl={"n/n": 1}, hmga2={"N/N": 1})
    answer, _ = design(herdsim, breed_file(herdsim, genes=no_build), "--size", size, "--true-size")
    assert answer["met"] and verdict(herdsim)["off_size"] == 0
    results = breed({"generations": 3, "replicates": 1, "bloodlines": True, "herd": {"size": 4000, "pool": "out.json"}})
    assert list(results.of("number_mean", "size")[0]) == approx([mean] * 4, abs=0.012)


def test_true_size_also_ends_dwarfs(herdsim):
    path = breed_file(herdsim, genes=genes(b4galt7={"d/N": 1, "N/N": 1}))
    answer, _ = design(herdsim, path, "--true-size")
    assert answer["met"] and verdict(herdsim)["off_size"] == 0 and chance(herdsim, "out.json", "b4galt7 has d") == 0


def test_healthy_means_that_no_foal_is_harmed_or_lost(herdsim):
    path = breed_file(herdsim, genes=genes(ednrb={"O/N": 1, "N/N": 1}, silver={"Z/z": 1}))
    design(herdsim, path, "--want", "healthy")
    judged = verdict(herdsim)
    assert judged["unhealthy"] == judged["lost_at_birth"] == judged["lost_at_conception"] == 0


@pytest.mark.parametrize("when", [[], ["--generation", 0]])
def test_a_cap_on_losses_that_cannot_hold_names_the_target_and_the_lethal_pair(herdsim, when):
    answer = herdsim.json("design", "--max-lost", "0%", "--want", "base is bay = 50%", "--want", "ednrb has O = 20%", *when,
                          status=1)
    reason, = answer["reasons"]
    assert "'ednrb has O = 20%' and 'foals lost <= 0%'" in reason and "bay" not in reason
    assert "O/O is lethal: it takes 1% " in reason    # (0.2 / 2)²


def test_a_name_without_latin_letters_takes_its_id_from_the_file_and_says_so(herdsim):
    answer, file = design(herdsim, "--name", "霧")
    assert file["id"] == "out" and "id: out" in said(answer)


def test_a_size_that_was_replaced_is_not_listed_as_set(herdsim):
    answer, file = design(herdsim, "--size", 1.1, "--true-size")
    assert not file.get("stats") and "size asked for: 1.1 size, to breed true: the ordinary size" in said(answer)
