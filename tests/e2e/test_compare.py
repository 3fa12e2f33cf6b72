"""`compare` of two breeds, two results files and two games."""
import copy
import json
import re
import shutil

import pytest
from pytest import approx

import games
from conftest import ROOT, said
from pools import breed_file, chance, genes

BLACK = genes(extension={"E/E": 1}, agouti={"a/a": 1})
SOME_RED = genes(extension={"E/e": 3, "e/e": 1}, agouti={"a/a": 1})


def changes(answer):
    return {change["what"]: (change["old"], change["new"]) for change in answer["changes"]}


def compare_fields(herdsim, old, new, *options):
    paths = [herdsim.write(f"{name}.json", {"id": "cob", "name": "Cob", **fields})
             for name, fields in (("old", old), ("new", new))]
    return herdsim.json("compare", *paths, *options)


def test_colours_of_founders_and_foals_follow_from_the_tables(herdsim):
    answer = compare_fields(herdsim, {"genes": BLACK}, {"genes": SOME_RED})
    found = changes(answer)
    assert found["chestnut, among founders"] == approx((0, 1 / 4))
    assert found["chestnut, among first foals"] == approx((0, (5 / 8) ** 2))
    assert found["black, among first foals"] == approx((1, 1 - (5 / 8) ** 2))
    assert found["extension E/e, among founders"] == approx((0, 3 / 4))
    seen = [change["size"] for change in answer["changes"] if change["topic"] != "genes"]
    assert seen == approx(sorted(seen, reverse=True)) and "first foals" in answer["changes"][0]["what"]


def test_founders_and_foals_share_a_line_only_where_they_are_alike(herdsim):
    new = genes(extension={"E/E": 1, "E/e": 2, "e/e": 1}, tobiano={"To/to": 1})
    compare_fields(herdsim, {}, {"genes": new})
    text = " ".join(herdsim("compare", "old.json", "new.json").stdout.split())
    assert text.startswith("5 things change") and "chestnut, among founders and first foals 0% 25%" in text
    assert "tobiano, among founders 0% 100% tobiano, among first foals 0% 75%" in text


def test_dwarfism_is_one_change_and_of_health(herdsim):
    answer = compare_fields(herdsim, {}, {"genes": genes(acan={"D2/N": 1})})
    assert [change["topic"] for change in answer["changes"] if "dwarfism" in change["what"] and "lost" not in change["what"]] == ["health"]


def test_a_rare_loss_is_in_the_headline_whatever_else_changes(herdsim):
    new = {"genes": {**SOME_RED, **genes(ednrb={"O/N": 1, "N/N": 9})}, "commonness": "rare", "name": "Other",
           "stats": {"speed": 8, "size": 0.8}}
    answer = compare_fields(herdsim, {"genes": BLACK}, new)
    assert changes(answer)["foals lost, of the first conceived"] == approx((0, 0.05 ** 2))
    assert "Foals lost, of the first conceived: 0.25% (1 in 400), was 0%." in said(answer)


def test_spawning_and_size(herdsim):
    found = changes(compare_fields(
        herdsim, {"biomes": ["minecraft:swamp"], "stats": {"size": [0.5, 0.6]}},
        {"biomes": ["minecraft:snowy_taiga"], "commonness": "rare", "stats": {"size": [0.6, 0.68]}}))
    assert found["spawns in swamp"] == ("yes", "no") and found["spawns in snowy taiga"] == ("no", "yes")
    assert found["spawn weight (commonness)"] == (6, 1.5)
    assert found["highest size set for founders"] == approx((0.6, 0.68))
    old, new = found["average size of founders (a plain horse has 1)"]
    assert new / old == approx(0.64 / 0.55)


FULL = {
    "description": "Stout.", "country": "wales", "commonness": "rare", "price": [10, 20],
    "biomes": ["minecraft:swamp", "minecraft:plains"], "stats": {"speed": 7, "pull": 7},
    "genes": genes(hued_pangare={"Hpa/n": 1, "n/n": 3}, mushroom={"Mu/mu": 1, "Mu/Mu": 1}, extension={"E/E": 1}),
    "bands": {"horsegenetics.hued_pangare": {"hue": [180, 220]}},
    "strains": [{"name": "a", "genes": genes(dun={"D/D": 1}, tobiano={"To/To": 1})}, {"name": "b"}],
}


@pytest.mark.parametrize("edit", [
    {"name": "Cob 2"}, {"id": "cob2"}, {"description": "Stouter."}, {"country": "peru"}, {"kind": "magical"},
    {"price": [10, 21]}, {"spawn": []}, {"spawn": ["wild"]}, {"spawn_time": "night"}, {"magical_variant": False},
    {"spawn_ground": ["minecraft:sand"]}, {"undead_of": "zombie"}, {"herd": {"bachelor_chance": 0.5}},
    {"herd": {"traditional": {"mares": [2, 4]}}}, {"biomes": ["minecraft:swamp", "minecraft:plains", "other:moor"]},
    {"stats": {"speed": [6, 8], "pull": 7}}, {"stats": {"speed": 7, "pull": 7.01}}, {"hardy": True},
    {"bands": {"horsegenetics.hued_pangare": {"hue": [0, 40]}}}, {"bands": {}},
    {"genes": {**FULL["genes"], **genes(mushroom={"Mu/mu": 1.0001, "Mu/Mu": 1})}},
    {"genes": {**FULL["genes"], **genes(moss={"Ms/n": 1})}},
    {"genes": {**FULL["genes"], **genes(voided={"n/n": 1})}},
    {"strains": [{"name": "a", "genes": genes(dun={"D/D": 1})}, {"name": "b", "genes": genes(tobiano={"To/To": 1})}]},
], ids=str)
def test_no_edit_that_reaches_the_game_goes_unnoticed(herdsim, edit):
    answer = compare_fields(herdsim, FULL, {**FULL, **edit})
    assert answer["changes"] and "Nothing changes" not in said(answer)


def test_another_spelling_of_the_same_breed_changes_nothing(herdsim):
    same = copy.deepcopy(FULL)
    del same["commonness"]
    same.update(spawn_weight=1.5, notes=["new"], biomes=FULL["biomes"][::-1], price=[10.5, 20], kind="natural",
                spawn=["Wild", "stable", "cowboy", "spawn_egg"], spawn_time="any", strains=FULL["strains"][::-1])
    same["genes"].update(genes(hued_pangare={"n/n": 75, "n/Hpa": 25}))
    answer = compare_fields(herdsim, FULL, same)
    assert answer["changes"] == [] and said(answer).startswith("Nothing changes for players")


def test_the_headline_names_an_unknown_gene_and_a_file_that_will_not_load(herdsim):
    answer = compare_fields(herdsim, {"genes": BLACK}, {"genes": genes(moss={"Ms/n": 1}), "hardy": True})
    assert said(answer).startswith("The game will not load the new file") and "does not know moss" in said(answer)


def test_real_breeds_agree_with_odds_and_validate(herdsim, shared):
    paths = [shared / f"samples/breeds/{name}.json" for name in ("american_paint", "fjord")]
    found = changes(herdsim.json("compare", *paths))
    for side, path in enumerate(paths):
        verdict = herdsim.json("validate", path, "--founders", 0, "--painted", 0)["pools"][0]
        assert found["grullo, among first foals"][side] == approx(chance(herdsim, path, "colour is grullo", 1))
        assert found["a look that no founder has, among first foals"][side] == approx(verdict["off_type"])
        assert found["foals lost, of the first conceived"][side] == approx(
            verdict["lost_at_birth"] + verdict["lost_at_conception"])


def test_the_page_paints_what_is_new_and_keeps_text_as_text(herdsim):
    answer = compare_fields(herdsim, {"genes": BLACK}, {"genes": genes(extension={"E/e": 1}), "name": "<i>Cob"},
                            "--report", "page.html")
    page = (herdsim.folder / answer["report"]).read_text()
    assert "<i>Cob" not in page and "&lt;i&gt;Cob" in page
    assert 'alt="chestnut' in page.lower().partition("new or commoner")[2].partition("rarer or gone")[0]
    assert "--force" in herdsim("compare", "old.json", "new.json", "--report", "page.html", status=2).stderr
    herdsim("compare", "old.json", "new.json", "--report", "old.json", "--force", status=2)


# Results files

def run(breed, herdsim, tables, name, size=30, **scenario):
    pool = breed_file(herdsim, name, genes=tables)
    return breed({"generations": 8, "replicates": 200, "herd": {"size": size, "pool": str(pool)}, **scenario}).path


def test_runs_differ_as_theory_says(herdsim, breed):
    lethal = {**SOME_RED, **genes(ednrb={"O/N": 1})}
    paths = run(breed, herdsim, BLACK, "old", 200, generations=1), run(breed, herdsim, lethal, "new", 200, generations=1)
    found = changes(herdsim.json("compare", *paths))
    assert found["chestnut, among founders"] == approx((0, 1 / 4), abs=0.01)
    assert found["chestnut, in generation 1"] == approx((0, 25 / 64), abs=0.015)
    assert found["foals lost at birth, of all conceived"] == approx((0, 1 / 4), abs=0.01)


def test_runs_of_breed_files_tell_of_size_and_spawning_and_paint_their_horses(herdsim):
    for name, size, biome, tables in ("old", 0.5, "swamp", BLACK), ("new", 0.6, "river", genes(extension={"e/e": 1})):
        fields = {"id": "cob", "name": "Cob", "stats": {"size": size}, "biomes": [f"minecraft:{biome}"], "genes": tables}
        herdsim("run", herdsim.write(f"{name}.json", fields), "--no-report", "-o", f"{name}.h5")
    found = changes(herdsim.json("compare", "old.h5", "new.h5", "--report", "page.html"))
    old, new = found["average size of founders (a plain horse has 1)"]
    assert new / old == approx(0.6 / 0.5) and found["spawns in river"] == ("no", "yes")
    groups = re.split(r"(?:Founders|Generation 50): the (?:old|new) run", (herdsim.folder / "page.html").read_text())[1:]
    assert [set(re.findall(r'alt="(.*?)"', group)) for group in groups] == [{"black"}, {"chestnut"}] * 2
    assert "drawn afresh" in groups[-1]


@pytest.mark.parametrize("replicates", [2, 5, 40, 400])
@pytest.mark.long_but("5")
def test_luck_is_no_change_even_where_herds_drift_far_apart(herdsim, breed, replicates):
    tables = {**SOME_RED, **genes(ednrb={"O/N": 1, "N/N": 9}, matp={"Cr/N": 1, "N/N": 99})}
    paths = [run(breed, herdsim, tables, "cob", 8, seed=seed, replicates=count, generations=20, bloodlines=True)
             for seed, count in enumerate([400, replicates, replicates])]
    for pair in paths[:2], paths[1:]:
        answer = herdsim.json("compare", *pair)
        assert answer["changes"] == [] and "luck" in said(answer)


def test_a_smaller_herd_loses_an_allele_more_often_but_has_no_less_of_it_on_average(herdsim, breed):
    tables = genes(tobiano={"To/to": 1, "to/to": 24})
    paths = [run(breed, herdsim, tables, "cob", size, replicates=60, generations=30) for size in (1000, 6)]
    found = changes(herdsim.json("compare", *paths))
    assert [what for what in found if what.startswith("tobiano: herds with no")]
    assert not [what for what in found if what.startswith(("tobiano: copies", "tobiano, "))]


def test_one_replicate_cannot_tell_of_foals(herdsim, breed):
    paths = [run(breed, herdsim, SOME_RED, "cob", 10, seed=seed, replicates=1, generations=60) for seed in (1, 2)]
    assert said(herdsim.json("compare", *paths)).startswith("Cannot tell")


def test_variants_of_a_sweep_are_matched_by_their_values(herdsim, breed):
    old = run(breed, herdsim, BLACK, "old", sweep={"herd.size": [10, 20]})
    new = run(breed, herdsim, SOME_RED, "new", sweep={"herd.size": [20, 30]})
    found = changes(herdsim.json("compare", old, new))
    assert sorted(pair for what, pair in found.items() if what.startswith("the run has")) == [("no", "yes"), ("yes", "no")]
    assert len([what for what in found if "20" in what and what.endswith("chestnut, among founders")]) == 1


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "tests/data").glob("*.h5")))
def test_a_file_of_the_first_release_is_like_its_copy(herdsim, name):
    shutil.copy(ROOT / "tests/data" / name, herdsim.folder / "copy")
    answer = herdsim.json("compare", ROOT / "tests/data" / name, "copy", "--report", "page.html")
    assert answer["compared"] == "results" and answer["changes"] == []


def test_a_file_of_the_first_release_is_compared_with_a_new_one(herdsim, breed):
    new = run(breed, herdsim, genes(extension={"e/e": 1}), "new")
    found = changes(herdsim.json("compare", ROOT / "tests/data/class-genes-0.1.0.h5", new))
    assert found["chestnut, among founders"][1] == 1


# Games

COB = games.breed("cob", {"extension": {"E/E": 1}, "moss": {"Ms/n": 1, "n/n": 1}})
FELL = games.breed("fell", {"ednrb": {"O/N": 1}})


def compare_games(herdsim, *options, **new):
    old = {"breeds": [COB, FELL], "genes": [games.gene("moss")]}
    games.write_game(herdsim.folder / "old", **old)
    games.write_game(herdsim.folder / "new", **{**old, **new})
    return herdsim.json("compare", "old", "new", *options)


def test_breeds_added_removed_and_changed_with_their_biomes(herdsim):
    red = games.breed("cob", {"extension": {"e/e": 1}})
    answer = compare_games(herdsim, "--report", "page.html", breeds=[red], own_breeds=[games.breed("dale", spawn_weight=18)])
    assert answer["breeds"] == {"added": ["dale"], "removed": ["fell"], "changed": ["cob"]}
    found = changes(answer)
    assert found["the breed Dale"] == ("absent", "present") and found["the breed Fell"] == ("present", "absent")
    assert found["Cob: chestnut, among founders"] == (0, 1)
    # Ten packs of 4.5 horses come to each loner.
    assert found["Cob: share of the wild horses in plains"] == approx((45 / 46 / 2, 45 / 46 / 4))
    assert "Dale: added" in (herdsim.folder / "page.html").read_text()


def test_settings_change_what_they_govern(herdsim):
    found = changes(compare_games(herdsim, server='health.mode = "NO_DEATHS"', spawning="[breeds.cob]\nspawn_weight = 12.0"))
    assert found["health mode"] == ("full", "no deaths")
    assert found["Fell: foals lost, of the first conceived"] == approx((1 / 4, 0))
    assert found["Cob: spawn weight (commonness)"] == (6, 12)


def test_a_changed_gene_changes_the_breeds_that_hold_it(herdsim):
    recessive = games.gene("moss", percent=2)
    recessive["expressions"][0]["when"] = ["Ms/Ms"]
    answer = compare_games(herdsim, genes=[recessive, games.gene("fern")])
    found = {what.lower(): pair for what, pair in changes(answer).items()}
    assert answer["breeds"]["changed"] == ["cob"] and found["cob: moss, among founders"] == approx((1 / 2, 0))
    assert found["the gene fern"] == ("absent", "present") and found["the gene moss"] == ("present", "changed")
    assert found["moss: ms/n, among feral mixed mares"] == approx((0.01, 0.02))


def test_a_genes_paint_is_a_change_and_a_files_layout_is_none(herdsim):
    blue = games.gene("moss")
    blue["expressions"][0]["layers"][0]["op"]["hue"] = 220
    assert (90, 220) in changes(compare_games(herdsim, genes=[blue])).values()
    answer = compare_games(herdsim, breeds={"cob.json": json.dumps(COB), "fell.json": FELL})
    assert answer["changes"] == [] and "cob.json" in said(answer)


def test_with_a_game_a_breeds_share_of_its_biome_is_compared(herdsim):
    games.write_game(herdsim.folder / "game", [games.breed("cob"), FELL])
    plains = {"biomes": ["minecraft:plains"]}
    found = changes(compare_fields(herdsim, plains, {**plains, "spawn_weight": 18}, "--game", "game"))
    assert found["share of the wild horses in plains"] == approx((45 / 46 / 2, 45 / 46 * 3 / 4))


def test_two_folders_of_breeds(herdsim):
    for path, content in ("old/cob.json", COB), ("new/cob.json", COB), ("new/fell.json", FELL):
        herdsim.write(path, content)
    assert herdsim.json("compare", "old", "new")["breeds"] == {"added": ["fell"], "removed": [], "changed": []}


@pytest.mark.parametrize("old, new, words", [
    ("cob.json", "run.h5", "cob.json is a breed, but run.h5 is a results file"),
    ("game", "cob.json", "game is a game, but cob.json is a breed"),
    ("run.h5", "game/mods/horsegenetics.jar", "is a game"), ("run.h5", "gone", "gone is no file"),
    ("a.yaml", "b.yaml", "herdsim run"), ("cob.json", "gone.json", "gone.json")])
def test_mixed_kinds_and_missing_files_are_refused(herdsim, old, new, words):
    herdsim.write("cob.json", COB)
    games.write_game(herdsim.folder / "game", [COB])
    shutil.copy(ROOT / "tests/data/format-1.h5", herdsim.folder / "run.h5")
    assert words in herdsim("compare", old, new, status=2).stderr
