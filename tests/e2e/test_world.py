"""The real wild: `odds` on it against a plain simulation of the game's rules, and `herdsim biome`."""
import math
import random
import re

import games
import pytest
from conftest import said
from pools import breed_file, genes
from pytest import approx

PLAINS, TAIGA = "minecraft:plains", "minecraft:taiga"
LONERS = 1 / (1 + 10 * 4.5)
# Each has a chestnut share, a weight and biomes, and perhaps more fields of a breed file.
BREEDS = {
    "red": dict(chestnut=0.3, spawn_weight=3, biomes=[PLAINS]),
    "dark": dict(chestnut=0, spawn_weight=12, biomes=[PLAINS, TAIGA], magical_variant=False),
    "owl": dict(chestnut=0.05, spawn_weight=20, biomes=[PLAINS, "minecraft:dark_forest"], spawn_time="night",
                herd={"bachelor_chance": 0.1, "traditional": {"stallions": [0, 3], "mares": [2, 3]},
                      "bachelor": {"stallions": [2, 9], "mares": [0, 1]}}),
    "tame": dict(chestnut=1, spawn_weight=50, biomes=[PLAINS], spawn=["stable"]),
}
LAYER = {"op": {"type": "toward", "hue": 120}}
MOSS = {"key": "demo.moss", "phase": "magical", "alleles": [{"token": "Ms"}, {"token": "n"}],
        "founders": {"Ms/Ms": 2, "n/n": 98},
        "expressions": [{"id": "deep", "when": ["Ms/Ms"], "layers": [LAYER]},
                        {"id": "light", "when": ["Ms/n"], "layers": [LAYER]},
                        {"id": "wild", "wildType": True}]}
FERAL = dict(chestnut=0.25, magical_variant=False)


@pytest.fixture
def wilds(herdsim):
    herdsim.write("moss.json", MOSS)
    for name, breed in BREEDS.items():
        fields = dict(breed)
        share = fields.pop("chestnut")
        table = {pair: weight for pair, weight in {"e/e": share, "E/E": 1 - share}.items() if weight}
        breed_file(herdsim, f"wilds/{name}", genes=genes(extension=table), **fields)
    return herdsim


def odds(herdsim, selector, *options, pool="wilds"):
    return herdsim.json("odds", pool, selector, "--genes", "moss.json", *options)


def biome(herdsim, *arguments):
    return herdsim.json("biome", *arguments, "--breeds", "wilds")


def band(pick, herd, adults):
    """Whether each adult is a stallion."""
    if pick.random() < herd.get("bachelor_chance", 0.3):
        sizes = herd.get("bachelor", {"stallions": [1, 64], "mares": [0, 0]})
    else:
        sizes = herd.get("traditional", {"stallions": [1, 1], "mares": [0, 4]})
    stallions = min(pick.randint(*sizes["stallions"]), adults)
    while adults - stallions > sizes["mares"][1]:
        stallions += 1
    while adults - stallions < sizes["mares"][0] and stallions > sizes["stallions"][0]:
        stallions -= 1
    return [i < stallions for i in range(adults)]


def spawn(pick, place, time, magical_genes, magical_chance=0.05, feral_weight=0):
    """One pack, as the sex, base and moss pair of each horse."""
    time = time or pick.choice(["day", "night"])
    if pick.random() < 1 / 11:
        breed, sexes = FERAL, [pick.random() < 0.5]
    else:
        fit = [breed for breed in BREEDS.values() if "wild" in breed.get("spawn", ["wild"])
               and place in breed["biomes"] and breed.get("spawn_time", time) == time]
        breed = pick.choices([*fit, FERAL], [*(b["spawn_weight"] for b in fit), feral_weight])[0] if fit else FERAL
        size = pick.randint(3, 6)
        foals = sum(pick.random() < 0.05 for _ in range(size))
        sexes = band(pick, breed.get("herd", {}), size - foals) + [pick.random() < 0.5 for _ in range(foals)]
    shared = "n/n"
    if breed.get("magical_variant", True) and pick.random() < magical_chance and pick.randrange(magical_genes) == 0:
        shared = pick.choice(["Ms/Ms", "Ms/n"])
    return [dict(stallion=sex, chestnut=pick.random() < breed["chestnut"],
                 moss="Ms/Ms" if breed is FERAL and pick.random() < 0.02 else shared) for sex in sexes]


QUESTIONS = {
    "base is chestnut": lambda horse: horse["chestnut"],
    "mare": lambda horse: not horse["stallion"],
    "stallion and base is chestnut": lambda horse: horse["stallion"] and horse["chestnut"],
    "demo.moss shows": lambda horse: horse["moss"] != "n/n",
    "mare and demo.moss is Ms/n and base is not chestnut":
        lambda horse: not horse["stallion"] and horse["moss"] == "Ms/n" and not horse["chestnut"],
}


def assert_agrees(ask, packs):
    horses = sum(map(len, packs))
    for selector, matches in QUESTIONS.items():
        answer = ask(selector)
        counts = [sum(map(matches, pack)) for pack in packs]
        # A pack's horses vary together at the worst.
        error = math.sqrt(6 * answer["probability"] / horses)
        assert abs(sum(counts) / horses - answer["probability"]) <= 4 * error, selector
        chance = answer["pack_probability"]
        seen = sum(count > 0 for count in counts) / len(packs)
        assert abs(seen - chance) <= 4.5 * math.sqrt(chance * (1 - chance) / len(packs)), selector
        for name, wanted in ("even_chance", 0.5), ("95_percent", 0.95):
            needed = answer[f"packs_for_{name}"]
            if chance == 0:
                assert needed is None
                continue
            assert 1 - (1 - chance) ** needed >= wanted > 1 - (1 - chance) ** (needed - 1)
            assert answer[f"needed_for_{name}"] == approx(needed * horses / len(packs), rel=0.01, abs=0.6)


@pytest.mark.parametrize("place, time", [(PLAINS, "night"), (PLAINS, None), ("minecraft:dark_forest", "day")])
@pytest.mark.long
def test_the_odds_are_those_of_a_plain_simulation(wilds, place, time):
    options = ["--biome", place, *(["--time", time] if time else [])]
    magical_genes = odds(wilds, "mare", *options)["world"]["magical_genes"]
    pick = random.Random(1)
    assert_agrees(lambda selector: odds(wilds, selector, *options),
                  [spawn(pick, place, time, magical_genes) for _ in range(60000)])


def write_game(herdsim, spawning=None):
    breeds = {path.name: path.read_text() for path in (herdsim.folder / "wilds").iterdir()}
    games.write_game(herdsim.folder / "game", breeds, [MOSS], spawning=spawning)
    return lambda *arguments: herdsim.json(*arguments, "--game", "game")


def test_the_games_world_is_a_plain_simulation_of_its_settings(wilds):
    ask = write_game(wilds, "[feral_mixed]\nherd_weight = 5\n[magical_herds]\nchance = 0.9\n")
    answer = ask("odds", "world", "mare", "--biome", "plains")
    assert "Feral Mixed and magical herds" in answer["warnings"][0]["message"]
    pick = random.Random(1)
    assert_agrees(lambda selector: ask("odds", "world", selector, "--biome", "plains"),
                  [spawn(pick, PLAINS, None, answer["world"]["magical_genes"], 0.9, 5) for _ in range(60000)])


def test_the_world_without_a_biome_is_each_biome_with_packs_alike(wilds):
    breeds = write_game(wilds)("odds", "World", "mare", "--time", "night")["breeds"]
    # Owl makes dark_forest the 38th.
    assert breeds["owl"] == approx((1 - LONERS) * (1 + 20 / 35) / 38)
    assert breeds["feral_mixed"] == approx(LONERS + (1 - LONERS) * 35 / 38)


def test_the_world_and_a_folder_of_its_breeds_give_one_answer(wilds):
    question = ["demo.moss shows or colour is chestnut", "--biome", "plains"]
    of_game, of_folder = write_game(wilds)("odds", "world", *question), odds(wilds, *question)
    for field in "probability", "packs_for_even_chance", "breeds":
        assert of_game[field] == approx(of_folder[field])
    assert "too hopeful" in said(odds(wilds, "demo.moss is Ms/n", "--biome", "plains"))


def test_feral_mixed_spawns_only_where_the_settings_let_it(wilds):
    ask = write_game(wilds, '[feral_mixed]\nbiomes = ["minecraft:desert"]\n')
    assert ask("biome", "taiga")["breeds"] == {"dark": 1}
    assert ask("biome", "desert")["breeds"] == {"feral_mixed": 1}
    assert said(ask("biome", "swamp")).startswith("No wild horse spawns in swamp")


def test_a_game_of_the_real_size_gets_a_screenful(herdsim):
    games.write_real_size_game(herdsim.folder / "game")
    for arguments in (["biome"], ["biome", "plains"], ["biome", "--find", "colour is palomino"],
                      ["odds", "world", "pattern005 shows"]):
        done = herdsim(*arguments, "--game", "game")
        assert done.stdout.count("\n") <= 36 and done.stderr == "", arguments


def test_cross_and_tally_take_the_games_world(wilds):
    ask = write_game(wilds)
    place = ["--pool", "world", "--biome", "taiga", "--feral", "40%"]
    cross = ask("cross", "extension=_/_", "ee", *place, "--want", "base is chestnut")
    assert cross["probability"] == approx(0.4 * 0.5, rel=0.02) and "By colour alone" in said(cross)
    wilds.write("seen.csv", "extension\n" + "e/e\n" * 30)
    assert re.search(r"e/e +30 +30 +3\n", wilds("tally", "seen.csv", *place, "--game", "game").stdout)


def test_a_pack_shares_its_breed_and_its_magic(wilds):
    answer = odds(wilds, "demo.moss is Ms/n", "--biome", "plains", "--time", "day", "--feral", 0)
    magical_genes = answer["world"]["magical_genes"]
    assert magical_genes == wilds.json("odds", "wilds", "mare", "--biome", "plains")["world"]["magical_genes"] + 1
    assert answer["probability"] == approx(3 / 15 * 0.05 / magical_genes / 2) == answer["pack_probability"]
    chestnut = odds(wilds, "base is chestnut", "--biome", "plains", "--time", "day", "--feral", 0)
    assert chestnut["pack_probability"] == approx(3 / 15 * sum(1 - 0.7 ** size for size in range(3, 7)) / 4)
    assert "Look at 5 packs (about 23 horses)" in said(chestnut)


def test_a_gene_that_the_breed_names_is_never_its_magic(wilds):
    breed_file(wilds, "named/mossy", biomes=[PLAINS], strains=[
        {"name": "a", "genes": {"demo.moss": [{"pair": "n/n"}]}}, {"name": "b"}])
    answer = odds(wilds, "demo.moss shows", "--biome", "plains", "--feral", 0, pool="named")
    assert answer["probability"] == 0 and answer["packs_for_even_chance"] is None


def test_a_magical_herds_mask_hides_the_colour_in_packs_and_in_the_pool_alike(wilds):
    for selector in "colour is chestnut", "white shows or voided shows":
        alone = odds(wilds, selector, "--biome", "plains")
        assert odds(wilds, selector, "--biome", "plains", "--herd", 10)["probability"] == approx(alone["probability"])


def test_loners_are_derived_or_given_and_all_there_is_where_no_breed_fits(wilds):
    assert odds(wilds, "mare", "--biome", "taiga")["breeds"] == approx({"dark": 1 - LONERS, "feral_mixed": LONERS})
    assert odds(wilds, "base is chestnut", "--biome", "taiga", "--feral", "20%")["probability"] == approx(0.2 * 0.25)
    assert odds(wilds, "mare", "--biome", "desert", "--feral", "20%")["breeds"] == {"feral_mixed": 1}
    assert odds(wilds, "mare", "--biome", "pale_garden")["world"]["pack_size"] == 1


def test_a_given_counts_packs_with_a_horse_that_is_both(wilds):
    both = odds(wilds, "mare and base is chestnut", "--biome", "plains")
    given = odds(wilds, "base is chestnut", "--given", "mare", "--biome", "plains")
    assert given["packs_for_95_percent"] == both["packs_for_95_percent"]
    assert given["probability"] == approx(both["probability"] / odds(wilds, "mare", "--biome", "plains")["probability"])


def test_the_wilds_foals_mix_its_breeds(wilds):
    options = ["--biome", "plains", "--time", "day", "--feral", 0, "--generation", 1]
    assert odds(wilds, "base is chestnut", *options)["probability"] == approx((0.3 * 3 / 15) ** 2, rel=1e-3)


def test_other_commands_take_the_same_wild(wilds):
    place = ["--biome", "plains", "--time", "day", "--feral", 0]
    cross = wilds.json("cross", "extension=_/_", "ee", "--pool", "wilds", *place, "--want", "base is chestnut")
    assert cross["probability"] == approx(0.3 * 3 / 15)
    assert "different wild pack in plains by day" in cross["warnings"][0]["message"]
    painted = wilds.json("paint", "--pool", "wilds", "--biome", "taiga", "--feral", 0, "--count", 8, "-o", "a.png")
    assert [horse["coat"].split(",")[0] for horse in painted["horses"]] == ["black"] * 8


@pytest.mark.parametrize("arguments, cause", [
    (["odds", "world", "mare"], "--game PATH"),
    (["biome"], "--breeds FOLDER"),
    (["biome", "wilds"], "--breeds wilds"),
    (["odds", "wilds", "mare", "--biome", "plains", "--time", "dusk"], "day or night"),
    (["odds", "wilds", "mare", "--biome", "plains", "--feral", "120%"], "--feral"),
    (["odds", "wilds", "mare", "--biome", "the_end"], "no wild horse spawns in the_end"),
    (["odds", "wild", "mare", "--time", "day"], "'world'"),
    (["biome", "snowy plain", "--breeds", "wilds"], "Did you mean 'snowy_plains'?"),
    (["biome", "mincraft:taiga", "--breeds", "wilds"], "Did you mean 'taiga'?"),
    (["plan", "wilds", "--biome", "other:moor", "--keep", "extension:e", "--generations", 2], "cannot tell"),
    (["cross", "Ee", "ee", "--biome", "plains"], "--pool"),
    (["design", "world", "--want", "base is bay = 50%"], "Name a breed"),
    (["validate", "world"], "herdsim biome")])
def test_what_cannot_be_answered_is_refused_with_the_way_out(wilds, arguments, cause):
    assert cause in wilds(*arguments, status=2).stderr


def test_the_wild_pool_says_that_it_is_not_what_a_player_meets(herdsim):
    assert "Feral Mixed, not what a player meets" in said(herdsim.json("odds", "wild", "mare"))


@pytest.mark.parametrize("typed", [["Dark Forest"], ["dark", "forest"], ["MINECRAFT:dark_forest"], [" dark-forest "]])
def test_a_biome_is_read_as_people_type_it(wilds, typed):
    assert biome(wilds, *typed, "--time", "night")["breeds"] == approx({"owl": 1 - LONERS, "feral_mixed": LONERS})


def test_a_biomes_colours_and_finds_are_the_odds(wilds):
    breed_file(wilds, "wilds/pied", biomes=[TAIGA], spawn_weight=12, genes=genes(tobiano={"To/to": 1, "to/to": 99}))
    answer = biome(wilds, "taiga")
    assert sum(colour["probability"] for colour in answer["colours"].values()) == approx(1)
    black = wilds.json("odds", "wilds", "colour is black", "--biome", "taiga")
    for field in "probability", "pack_probability", "packs_for_even_chance", "needed_for_95_percent":
        assert answer["colours"]["black"][field] == approx(black[field])
    find = answer["features"][answer["rare_finds"][0]]
    assert (find["name"], find["source"]) == ("tobiano", "pied")
    assert answer["colours"]["palomino"]["source"] == "feral_mixed"
    assert wilds.json("biome", "taiga", "--breeds", "wilds", "--feral", 0, "--genes", "moss.json",
                      "--find", "demo.moss shows")["biomes"][0]["source"] is None


def test_a_breeds_horns_are_a_rare_find(herdsim, shared):
    answer = herdsim.json("biome", "plains", "--breeds", shared / "samples" / "breeds")
    assert "ram horns" in answer["features"][answer["rare_finds"][0]]["name"]


def test_find_ranks_the_biomes_and_names_an_hour_that_matters(wilds):
    breed_file(wilds, "wilds/ember", biomes=["minecraft:swamp"], spawn_time="night", genes=genes(extension={"e/e": 1}))
    places = biome(wilds, "--find", "base is chestnut")["biomes"]
    assert (places[0]["biome"], places[0]["time"], places[0]["source"]) == ("minecraft:swamp", "night", "ember")
    assert places[0]["probability"] == approx(1 - LONERS + LONERS * 0.25)
    chances = [place["pack_probability"] for place in places if not place["only_loners"]]
    assert chances == sorted(chances, reverse=True) and places[-1]["only_loners"]
    taiga, = biome(wilds, "taiga", "--find", "base is chestnut")["biomes"]
    assert taiga in places and taiga["pack_probability"] == approx(0.25 / 11)
    assert "none are" in said(biome(wilds, "--find", "mare and stallion"))


def test_the_overview_names_empty_biomes_and_breeds_that_never_spawn(wilds):
    breed_file(wilds, "wilds/homeless")
    breed_file(wilds, "wilds/weightless", biomes=[PLAINS], spawn_weight=0)
    breed_file(wilds, "wilds/slip", biomes=["plains"])
    breed_file(wilds, "wilds/floorless", biomes=["minecraft:the_end"])
    breed_file(wilds, "wilds/fiery", biomes=["minecraft:nether_wastes"], spawn_ground=["minecraft:netherrack"])
    breed_file(wilds, "wilds/modded", biomes=["other:moor"])
    answer = biome(wilds)
    assert answer["never_spawn"] == {"tame": "not_wild", "homeless": "no_biomes", "weightless": "no_weight",
                                     "slip": "unknown_biomes", "floorless": "no_ground"}
    assert answer["unmapped_biomes"] == {"other:moor": ["modded"]}
    found = {entry["biome"].split(":")[1]: entry for entry in answer["biomes"]}
    assert [found[name]["has"] for name in ("plains", "desert", "ocean", "the_end")] == [
        "breeds", "feral_herds", "loners", "nothing"]
    assert found["nether_wastes"]["breeds"] == {"fiery": 1}
    assert sum(entry["has"] == "feral_herds" for entry in answer["biomes"]) == 37 - 2


def test_another_mods_biome_gets_its_analogues_breeds_or_cannot_tell(wilds):
    assert biome(wilds, "Terralith: Steppe")["breeds"] == biome(wilds, "plains")["breeds"]
    breed_file(wilds, "wilds/modded", biomes=["other:moor"])
    for answer in (biome(wilds, "other:moor"), biome(wilds, "other:fen", "--find", "mare"),
                   odds(wilds, "mare", "--biome", "other:moor")):
        assert answer["cannot_tell"] and said(answer).startswith("Cannot tell")
    assert biome(wilds, "other:moor")["named_by"] == ["modded"]


def test_notes_cover_only_the_breeds_of_the_biome(wilds):
    breed_file(wilds, "wilds/odd", biomes=["minecraft:swamp"], genes={"other.glow": [{"pair": "G/G"}]})
    assert biome(wilds, "taiga")["warnings"] == []
    swamp = biome(wilds, "swamp")
    assert swamp["cannot_tell"] and "other.glow" in swamp["warnings"][0]["message"]


def test_the_page_paints_each_breed_and_keeps_names_as_text(wilds):
    wilds.write("wilds/sly.json", {"id": "sly", "name": "<script>Sly</script>", "biomes": [TAIGA]})
    wilds("biome", "taiga", "--breeds", "wilds", "--report", "taiga.html")
    page = (wilds.folder / "taiga.html").read_text()
    assert "<script>" not in page and re.findall("<h3>(.*?)</h3>", page) == [
        "wilds/dark", "&lt;script&gt;Sly&lt;/script&gt;", "Feral Mixed"]
    assert page.count("data:image/png") > 3 * 6
    assert "--force" in wilds("biome", "--breeds", "wilds", "--report", "taiga.html", status=2).stderr
