"""Breed files, gene files and codes are read as the game reads them."""
import pytest

from pools import breed_file


def findings(herdsim, **fields):
    answer = herdsim.json("validate", breed_file(herdsim, **fields), "--founders", 0, "--painted", 0)
    return {finding["code"]: finding["message"] for finding in answer["findings"]}


@pytest.mark.parametrize("biome, meant", [
    ("minecraft:plain", "plains"), ("snowy_taiga", "snowy_taiga"), ("mincraft:meadow", "meadow"),
    ("Minecraft:desert", "desert"), ("minecraft:Dark Forest", "dark_forest")])
def test_a_near_miss_of_a_biome_gets_its_right_id(herdsim, biome, meant):
    assert f'"minecraft:{meant}"?' in findings(herdsim, biomes=["minecraft:swamp", biome])["unknown-biome"]


def test_another_mods_biome_is_no_slip(herdsim):
    assert "unknown-biome" not in findings(herdsim, biomes=["terralith:steppe", "biomesoplenty:plain"])


@pytest.mark.parametrize("size, helps", [([0.95, 1.3], False), ([0.7, 1.05], False), ([0.9, 1.3], True)])
def test_two_strains_are_advised_only_where_a_strain_can_hold_the_lost_side(herdsim, size, helps):
    assert ("two strains" in findings(herdsim, stats={"size": size})["range-cut"]) == helps


def test_a_folders_index_is_no_breed(herdsim):
    breed_file(herdsim, "breeds/fen", biomes=["minecraft:swamp"])
    herdsim.write("breeds/index.json", ["fen.json"])
    assert herdsim("odds", "breeds", "mare").stderr == ""


def test_inline_values_are_numbered_in_the_games_order_and_any_rarity_will_do(herdsim):
    layer = {"op": {"type": "toward", "opacity": {"min": 51, "max": 52}, "hue": {"min": 41, "max": 42},
                    "strength": {"perDose": [0, 1, 2]}, "lightness": {"name": "glow", "min": 61, "max": 62}},
             "masks": [{"type": "NOISE", "high": {"min": 31, "max": 32}, "scale": {}}]}
    herdsim.write("moss.json", {
        "key": "demo.moss", "phase": "magical", "rarity": "unheard of", "alleles": [{"token": "Ms"}, {"token": "n"}],
        "knobs": [{"name": "first"}], "founders": {"n/n": 100},
        "expressions": [{"id": "moss", "when": ["Ms/Ms", "Ms/n"], "layers": [layer]}, {"id": "wild", "wildType": True}]})
    words = " ".join(herdsim("genes", "demo.moss", "--genes", "moss.json").stdout.split())
    for value in ("inline#1 0 to 1", "inline#2 31 to 32", "inline#3 41 to 42", "glow 61 to 62", "inline#5 51 to 52"):
        assert value in words


def test_a_code_with_the_other_sexs_brindle_is_read_everywhere(herdsim):
    mare, stallion = "horsegenetics.sex=X/X-horsegenetics.brindle=Brn/Y", "sex=X/Y-brindle=Brn/n"
    brindle = herdsim.json("cross", mare, stallion)["genes"]["brindle"]
    assert brindle["fillies"]["pairs"] == {"Brn/Brn": 0.5, "Brn/n": 0.5}
    herdsim("paint", mare, "-o", "mare.png")
    herdsim.write("stable.csv", f"genotype\n{mare}\n{stallion}\n")
    assert "Brn/n" in herdsim("tally", "stable.csv").stdout
    herdsim.write("stud.yaml", {"generations": 1, "replicates": 1, "herd": {"size": 2, "founders": [mare, stallion]}})
    herdsim("run", "stud.yaml", "--no-report")
