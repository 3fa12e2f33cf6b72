"""--game: the mod's jar, the player's files and the settings."""
import json
import os
import shutil
import struct
import zipfile

import h5py
import pytest
from pytest import approx

import games
from conftest import said
from games import PLANNED_MOD, breed, gene, write_game, write_jar

BLACK = {"extension": {"E/E": 1}, "agouti": {"a/a": 1}}
FEN = breed("fen_pony", {**BLACK, "moss": {"Ms/n": 1, "n/n": 3}}, name="Fen Pöny")
FRAME = breed("frame", {**BLACK, "ednrb": {"O/N": 1}})
SMALL_RUN = {"seed": 1, "generations": 2, "replicates": 4, "herd": {"size": 20, "pool": "fen_pony"}}


@pytest.fixture
def game(herdsim):
    def write(breeds=(FEN, FRAME), genes=(gene("moss"), gene("fern", "Fe", 10)), **rest):
        shutil.rmtree(herdsim.folder / "game", ignore_errors=True)
        return write_game(herdsim.folder / "game", breeds, genes, **rest)

    return write


def odds(herdsim, pool, selector, *options, game="game"):
    return herdsim.json("odds", pool, selector, "--game", game, *options)


def chance(*arguments, **options):
    return odds(*arguments, **options)["probability"]


def refusal(herdsim, game, pool="wild", selector="dun shows"):
    return herdsim("odds", pool, selector, "--game", game, status=2).stderr


def codes(answer):
    return [warning["code"] for warning in answer["warnings"]]


def with_variable(path):
    return {"env": {**os.environ, "HERDSIM_GAME": str(path)}}


# Finding the game

@pytest.mark.parametrize("name", ["fen_pony", "Fen Pöny", "FEN PÖNY", "fen pony", "fen-pony"])
def test_a_pool_is_a_breeds_id_or_name(herdsim, game, name):
    game()
    answer = odds(herdsim, name, "moss shows")
    assert answer["probability"] == approx(0.25) and answer["warnings"] == []
    assert answer["game"] == {"version": games.VERSION, "health": "full"}


def test_a_near_miss_gets_a_suggestion_and_a_file_comes_first(herdsim, game):
    game()
    assert "Did you mean 'fen_pony'?" in refusal(herdsim, "game", "fen_poney")
    assert "--game" in herdsim("odds", "fen_pony", "dun shows", status=2).stderr
    herdsim.write("frame", breed("mine", {"moss": {"Ms/Ms": 1}}))
    assert chance(herdsim, "frame", "moss shows") == 1


def test_the_jar_is_found_by_its_contents_among_other_mods(herdsim, game):
    folder = game(own_genes=[gene("mine.ivy", "Iv", 20)])
    (folder / "mods/horsegenetics.jar").rename(folder / "mods/zzz.JAR")
    (folder / "mods/broken.jar").write_text("not a zip")
    with zipfile.ZipFile(folder / "mods/horsegenetics-addon.jar", "w") as jar:
        jar.writestr("META-INF/neoforge.mods.toml", '[[mods]]\nmodId="addon"\n[[dependencies.addon]]\nmodId="horsegenetics"')
    for path in "game", "game/mods", "game/mods/":
        assert chance(herdsim, "wild", "mine.ivy shows", game=path) == approx(0.2)
    assert codes(odds(herdsim, "fen_pony", "moss shows", game="game/mods/zzz.JAR")) == ["jar-only"]
    (herdsim.folder / "instance").mkdir()
    folder.rename(herdsim.folder / "instance/.minecraft")
    assert chance(herdsim, "fen_pony", "moss shows", game="instance") == approx(0.25)


def test_no_jar_and_two_versions_are_refused(herdsim, game):
    folder = game()
    write_jar(folder / "mods/new.jar", mod=PLANNED_MOD, version="0.6.0")
    assert "are both Horse Genetics" in refusal(herdsim, "game")
    assert "no such game" in refusal(herdsim, "nowhere")
    assert "cannot read it as a jar" in refusal(herdsim, herdsim.write("text.jar", "hello"))
    (herdsim.folder / "empty/mods").mkdir(parents=True)
    assert "Horse Genetics is not in it" in refusal(herdsim, "empty")


def test_a_mod_split_into_several_jars_loads_whole(herdsim):
    write_game(herdsim.folder / "game", [breed("fen_pony", {"moss": {"Ms/Ms": 1}})], mod=PLANNED_MOD, version="0.7.0")
    write_jar(herdsim.folder / "game/mods/a-magic.jar", genes=[gene("moss", mod=PLANNED_MOD)], mod=PLANNED_MOD,
              entries={"META-INF/neoforge.mods.toml": games.manifest("ixoras_horses_magic", "9")})
    answer = odds(herdsim, "fen_pony", "moss shows")
    assert answer["probability"] == 1 and answer["game"]["version"] == "0.7.0"


def test_either_prefix_is_the_same_gene(herdsim, game):
    game([breed("new", {"dun": {"D/D": 1}, "horsegenetics.moss": {"Ms/n": 1}}, mod=PLANNED_MOD)],
         [gene("moss", mod=PLANNED_MOD)], own_breeds=[breed("old", {"moss": {"Ms/Ms": 1}})], mod=PLANNED_MOD)
    assert chance(herdsim, "new", "horsegenetics.dun shows and ixoras_horses.moss shows") == 1
    assert chance(herdsim, "old", "moss is Ms/Ms") == 1
    answer = herdsim.json("cross", "ixoras_horses.sex=X/X-ixoras_horses.moss=Ms/n", "horsegenetics.moss=Ms/n",
                          "--want", "moss shows", "--game", "game")
    assert answer["probability"] == approx(0.75) and answer["warnings"] == []


def test_only_indexed_files_load(herdsim, game):
    game(entries={"horsegenetics/genes/index.json": ["gone.json", "moss.json"],
                  "horsegenetics/breeds/index.json": ["fen_pony.json"]})
    answer = odds(herdsim, "fen_pony", "moss shows")
    assert answer["probability"] == approx(0.25) and "gone.json" in answer["warnings"][0]["message"]
    assert "There is no gene 'fern'" in refusal(herdsim, "game", selector="fern shows")
    assert "no such breed" in refusal(herdsim, "game", "frame")


def test_the_option_beats_the_scenario_and_that_beats_the_variable(herdsim):
    for name in "option", "in/scenario", "variable":
        write_game(herdsim.folder / name, [FEN], [gene("moss")], version=name)
    herdsim.write("in/own.yaml", {**SMALL_RUN, "game": "scenario"})
    herdsim.write("in/bare.yaml", SMALL_RUN)

    def version(*arguments):
        return herdsim.json("run", *arguments, "--no-report", **with_variable("variable"))["game"]["version"]

    assert version("in/bare.yaml") == "variable"
    assert version("in/own.yaml") == "in/scenario"
    assert version("in/own.yaml", "--game", "option") == "option"
    assert "HERDSIM_GAME" in herdsim("genes", status=2, **with_variable("gone")).stderr
    assert "game" not in herdsim.json("genes", "--game", "", **with_variable("gone"))


def test_every_command_takes_a_breed_of_the_game(herdsim, game):
    game()
    herdsim.write("horses.csv", "moss\nMs/n\nn/n\nn/n\nn/n\n")
    for command in (["validate", "fen_pony", "--founders", 1000, "--painted", 0],
                    ["cross", "moss=Ms/_", "EE aa", "--pool", "fen_pony"],
                    ["paint", "--pool", "Fen Pony", "--count", 2, "-o", "fen.png"],
                    ["tally", "horses.csv", "--pool", "fen_pony"],
                    ["design", "fen_pony", "--want", "moss shows = 50%"],
                    ["plan", "fen_pony", "--keep", "moss:Ms", "--generations", 2],
                    ["genes", "moss"], ["new", "Fen Pony", "-o", "fen.yaml"]):
        herdsim(*command, "--game", "game")
    assert herdsim.json("run", "fen.yaml", "--dry-run")["horses"] > 0
    assert herdsim.json("run", "Fen Pony", "--game", "game", "--dry-run")["horses"] > 0


# The player's files

def test_a_players_file_cannot_replace_a_shipped_one(herdsim, game):
    game(own_genes=[gene("moss", percent=50), gene("mine.ivy", "Iv", 20)],
         own_breeds={"a.json": breed("fen_pony", {"moss": {"Ms/Ms": 1}}), "index.json": ["a.json"],
                     "b.json": breed("twin", {"mine.ivy": {"Iv/Iv": 1}}), "Z.JSON": breed("twin", {"fern": {"Fe/Fe": 1}})})
    assert chance(herdsim, "wild", "moss shows") == approx(0.01)
    answer = odds(herdsim, "fen_pony", "moss shows")
    assert answer["probability"] == approx(0.25) and codes(answer) == ["duplicate-gene", "repeated-id"]
    assert chance(herdsim, "twin", "fern shows") == 1
    herdsim.write("draft.json", breed("frame", {"moss": {"Ms/Ms": 1}}))
    text = herdsim("validate", "draft.json", "--game", "game", "--founders", 0, "--painted", 0, status=1).stdout
    assert "own breeds has its id" in " ".join(text.split())


@pytest.mark.parametrize("content", [
    gene("mine.bad", glow=1), gene("mine.bad", format=2), "\ufeff" + json.dumps(gene("mine.bad")), "{",
    gene("mine.bad", founders={"Xx/n": 100}), [gene("mine.bad")]])
def test_a_bad_gene_of_the_players_is_skipped(herdsim, game, content):
    game(own_genes={"bad.json": content, "good.json": gene("mine.good")})
    answer = odds(herdsim, "wild", "mine.good shows")
    assert answer["probability"] == approx(0.01) and codes(answer) == ["skipped-gene"]
    assert "There is no gene" in refusal(herdsim, "game", selector="mine.bad shows")


@pytest.mark.parametrize("content", [breed("bad", lore=1), breed("bad", hardy=True), [breed("bad")], "{"])
def test_a_bad_breed_of_the_players_is_skipped_and_troubles_no_other(herdsim, game, content):
    game([FEN], own_breeds={"bad.json": content})
    assert "bad.json" in refusal(herdsim, "game", "bad")
    assert odds(herdsim, "fen_pony", "moss shows")["warnings"] == []
    answer = odds(herdsim, "world", "moss is Ms/n", "--biome", "plains", "--feral", 0)
    assert answer["probability"] == approx(0.25) and "skipped-breed" in codes(answer)


# The settings

def lethal_whites(herdsim, path="game"):
    return odds(herdsim, "frame", "ednrb is O/O", "--generation", 1, game=path)


def test_the_health_mode_takes_effect_and_is_told(herdsim, game, breed):
    game()
    assert lethal_whites(herdsim)["probability"] == 0
    game(server='[health]\n\t# Allowed Values: FULL, NO_DEATHS, OFF\n\tmode = "NO_DEATHS"\n[body]\nsize = true\n')
    answers = [lethal_whites(herdsim),
               herdsim.json("cross", "ednrb=O/N", "ednrb=O/N", "--want", "ednrb is O/O", "--game", "game")]
    assert [answer["probability"] for answer in answers] == approx([0.25, 0.25])
    scenario = {"game": "game", "generations": 1, "replicates": 1, "herd": {"size": 4000, "pool": "frame"}}
    results = breed(scenario)
    assert results.of("pair_count", "ednrb:O/O")[0, 0, 1] == approx(1000, abs=130)
    answers += [results.answer, herdsim.json("validate", "frame", "--game", "game", "--founders", 0, "--painted", 0)]
    assert all("NO_DEATHS" in said(answer) for answer in answers)
    assert "NO_DEATHS" not in said(breed({**scenario, "health": "full"}).answer)
    assert "NO_DEATHS" not in said(odds(herdsim, "fen_pony", "moss shows", "--generation", 1))
    assert "NO_DEATHS" not in said(herdsim.json("cross", "ednrb=O/N", "Ee", "--game", "game"))


def test_a_worlds_own_settings_are_used_in_place_of_the_games(herdsim, game):
    game(server='health.mode = "FULL"')
    for world in "game/saves/New World", "game/realm":
        herdsim.write(f"{world}/level.dat", "")
        herdsim.write(f"{world}/phc/server.toml", 'health.mode = "OFF"')
        assert lethal_whites(herdsim, world)["probability"] == approx(0.25)
    answer = lethal_whites(herdsim)
    assert answer["probability"] == 0 and codes(answer) == ["world-settings"]
    herdsim.write("game/server.properties", "motd=x\r\nlevel-name=realm\r\n")
    assert lethal_whites(herdsim)["probability"] == approx(0.25)


@pytest.mark.parametrize("text", ['[health]\nmode = "SOME"', "[health]\nmode = 3", "\n[health", "\n" + "a." * 50000 + "a = 1"],
                         ids=["word", "type", "syntax", "depth"])
def test_a_bad_setting_leaves_the_default_with_a_warning(herdsim, game, text):
    game(server=text)
    answer = lethal_whites(herdsim)
    assert answer["probability"] == 0 and "server.toml:2" in answer["warnings"][0]["message"]


@pytest.mark.parametrize("spawning, share", [
    ("", 1 / 3), ("[breeds.frame]\nspawn_weight = 12", 1 / 2), ("[breeds.frame]\nenabled = false", 0),
    ('[breeds.fen_pony]\nbiomes = ["minecraft:swamp"]', 1 / 2), ('[breeds.frame]\nspawn_time = "night"', 0),
    ("[breeds.own]\nenabled = false", 1 / 3), ("[general]\nshipped_breeds_enabled = false", 0),
    ("[feral_mixed]\nherd_weight = 6.0", 1 / 4)])
def test_breed_spawning_changes_the_wild(herdsim, game, spawning, share):
    """Three breeds of the default weight, 6. No wild table has Fe/Fe, and only one breed has frame."""
    marked = {**BLACK, "ednrb": {"O/N": 1}, "fern": {"Fe/Fe": 1}}
    game([FEN, breed("frame", marked, magical_variant=False)], own_breeds=[breed("own")], spawning=spawning)
    answer = odds(herdsim, "world", "ednrb is O/N and fern is Fe/Fe", "--biome", "plains", "--time", "day", "--feral", 0)
    assert answer["probability"] == approx(share)
    assert ("breed-spawning.toml" in json.dumps(answer)) == (share != 1 / 3)


def test_a_breed_that_is_switched_off_can_still_be_asked_about(herdsim, game):
    game(spawning="[breeds.fen_pony]\nenabled = false")
    answer = odds(herdsim, "fen_pony", "moss shows")
    assert answer["probability"] == approx(0.25) and codes(answer) == ["breed-disabled"]


# What the jar has that herdsim does not know

def test_unknown_fields_cost_only_themselves_and_one_note(herdsim, game):
    moss = gene("moss", format=4, icon="moss.png", knobs=[{"name": "hue", "curve": "ease"}], carrot={"price": 3})
    for expression in moss["expressions"]:
        expression["sound"] = "rustle"
    fen = {**FEN, "lore": {"age": 3}, "hardy": True, "kind": "mythic", "stats": {"stamina": 4}}
    game([fen, {**FRAME, "saddle": 1}], [moss])
    answer = odds(herdsim, "fen_pony", "moss shows")
    assert answer["probability"] == approx(0.25) and codes(answer) == ["unknown-in-jar"]
    assert "annot tell" not in said(answer) and "could change" not in said(answer)
    game([FEN, {**FRAME, "saddle": 1}])
    assert odds(herdsim, "fen_pony", "moss shows")["warnings"] == []
    for pools in [], ["frame"]:
        audit = herdsim.json("validate", *pools, "--game", "game", "--founders", 0, "--painted", 0, "--strict")
        assert codes(audit) == ["unknown-in-jar"] and "'saddle'" in audit["warnings"][0]["message"]
        assert audit["findings"] == []


def test_an_unknown_rule_keeps_the_alleles_and_cannot_tell_the_look(herdsim, game):
    moss = gene("moss")
    moss["expressions"][0]["when"] = {"Ms": {"atLeast": 1}}
    game(genes=[moss])
    assert chance(herdsim, "wild", "moss has Ms") == approx(0.01)
    assert "Cannot tell" in refusal(herdsim, "game", selector="moss shows")
    assert odds(herdsim, "fen_pony", "colour is black")["cannot_tell"]
    assert not odds(herdsim, "frame", "colour is black")["cannot_tell"]


def test_a_lost_detail_that_could_matter_is_told_in_the_answer(herdsim, game):
    game([breed("odd", {"dun": {"D/D": 1, "D9/D9": 1}}), FEN], [gene("moss", lethal=["Ms/Ms"])])
    assert said(odds(herdsim, "odd", "dun shows")).startswith("Cannot tell for certain: herdsim does not know the pair 'D9/D9'")
    assert "'lethal'" in said(odds(herdsim, "fen_pony", "moss shows"))
    audit = herdsim.json("validate", "fen_pony", "--game", "game", "--founders", 0, "--painted", 0)
    assert "annot tell" in said(audit)


def test_new_ways_to_paint_and_to_found_cost_no_more_than_that(herdsim, game):
    moss, fern = gene("moss"), gene("fern", "Fe", founders=[{"if": "night"}])
    moss["expressions"][0]["layers"][0]["masks"] = [{"type": "NEW", "scale": {"perAllele": {"Ms/n": 2}}}]
    game([FEN, breed("ferny", {"fern": {"Fe/n": 1}})], [moss, fern])
    assert not odds(herdsim, "fen_pony", "colour is black")["cannot_tell"]
    assert chance(herdsim, "ferny", "fern shows") == 1
    assert "'founders'" in said(odds(herdsim, "wild", "fern shows"))


def test_an_unknown_way_to_spawn_puts_only_that_wild_in_doubt(herdsim, game):
    game([{**FEN, "commonness": "mythic"}, {**FRAME, "biomes": ["minecraft:swamp"]}])
    assert "Cannot tell" in said(odds(herdsim, "world", "moss shows", "--biome", "plains"))
    assert "Cannot tell" not in said(odds(herdsim, "world", "moss shows", "--biome", "swamp"))
    assert "Cannot tell" not in said(odds(herdsim, "fen_pony", "moss shows"))


def test_a_design_keeps_the_planned_prefix(herdsim, game):
    game([breed("new", {"dun": {"D/D": 1, "d2/d2": 1}}, mod=PLANNED_MOD)], mod=PLANNED_MOD)
    herdsim("design", "new", "--want", "dun is dun = 36%", "--game", "game", "-o", "out.json")
    assert list(json.loads((herdsim.folder / "out.json").read_text())["genes"]) == ["ixoras_horses.dun"]
    assert chance(herdsim, "out.json", "dun is dun") == approx(0.36, abs=0.001)


def undrawn(herdsim, horse):
    return "not drawn" in herdsim("paint", horse, "--game", "game", "-o", "horse.png", "--force").stdout.lower()


def test_a_jars_gene_replaces_the_built_in_one(herdsim, game):
    voided = gene("voided", "Vd", 30)
    voided["expressions"][0]["id"] = "voided"
    game(genes=[voided, gene("opalized", "Op2", 40), gene("hued_pangare", "Hpa", 20), gene("tobiano", "To", 50)])
    for key, share in ("voided", 0.3), ("opalized", 0.4), ("hued_pangare", 0.2):
        assert chance(herdsim, "wild", f"{key} shows") == approx(share)
    assert not undrawn(herdsim, "voided=Vd/n")
    assert not undrawn(herdsim, "opalized=Op2/n")
    herdsim.write("lines.yaml", {**SMALL_RUN, "bloodlines": True, "herd": {"size": 20, "pool": "wild"}})
    herdsim("run", "lines.yaml", "--game", "game")


@pytest.mark.parametrize("key", ["matp", "extension", "sex", "eye_colour_left", "body_size", "leopard"])
def test_a_copy_that_other_rules_cannot_read_leaves_the_built_in_one(herdsim, game, key):
    game(genes=[gene(key), gene("voided", "Vd", 30)])
    answer = odds(herdsim, "wild", "voided shows")
    assert answer["probability"] == approx(0.3) and codes(answer) == ["unknown-in-jar"]
    assert key in answer["warnings"][0]["message"]


# The results file

def stored(path):
    with h5py.File(path) as file:
        return file.attrs["game_version"], sorted(os.path.basename(name) for name in file.attrs["game_file_paths"])


def test_results_hold_what_the_run_used_and_need_no_game(herdsim, game):
    folder = game(genes=[gene("moss"), gene("fern", "Fe"), gene("reed", "Re")], server='health.mode = "OFF"')
    herdsim.write("fen.yaml", {**SMALL_RUN, "game": "game", "traits": {"reedy": "Reed shows"}})
    herdsim("run", "fen.yaml", "-o", "fen.h5")
    assert stored(herdsim.folder / "fen.h5") == (games.VERSION, ["fen_pony.json", "moss.json", "reed.json", "server.toml"])
    shutil.rmtree(folder)
    herdsim("report", "fen.h5", "-o", "again.html", **with_variable("gone"))
    page = (herdsim.folder / "again.html").read_text()
    assert page == (herdsim.folder / "fen.html").read_text() and f"Horse Genetics {games.VERSION}" in page
    assert "moss" in herdsim("export", "fen.h5", "alleles", **with_variable("gone")).stdout


def test_a_wild_run_holds_every_gene(herdsim, game):
    game()
    herdsim.write("wild.yaml", {**SMALL_RUN, "herd": {"size": 20, "pool": "wild"}})
    herdsim("run", "wild.yaml", "--game", "game", "-o", "wild.h5", "--no-report")
    assert stored(herdsim.folder / "wild.h5")[1] == ["fern.json", "moss.json"]


def test_resuming_notices_a_changed_game(herdsim, game):
    game()
    herdsim.write("fen.yaml", SMALL_RUN)
    run = ["run", "fen.yaml", "--game", "game", "-o", "fen.h5", "--no-report"]
    herdsim(*run)
    assert "already holds this run" in herdsim(*run, "--resume").stderr
    for change in {"version": "0.5.017"}, {"genes": [gene("moss", percent=2)]}, {"server": 'health.mode = "OFF"'}:
        game(**change)
        assert "already holds this run" not in herdsim(*run, "--resume", status=2).stderr


def test_no_command_overwrites_a_file_of_the_game(herdsim, game):
    game(own_breeds=[breed("own", BLACK)], server="")
    for path in "game/phc/breeds/own.json", "game/phc/server.toml", "game/mods/horsegenetics.jar":
        before = (herdsim.folder / path).read_bytes()
        for command in ["design", "own", "--want", "base is bay = 50%"], ["new", "own"], ["run", "own"]:
            assert "made from" in herdsim(*command, "--game", "game", "-o", path, "--force", status=2).stderr
        assert (herdsim.folder / path).read_bytes() == before


# A jar is untrusted

def test_a_bomb_is_refused_whatever_its_header_says(herdsim):
    path = write_jar(herdsim.folder / "bomb.jar", genes={"big.json": " " * (5 << 20)})
    assert "more than 4 MiB" in refusal(herdsim, path)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 5 << 20), struct.pack("<I", 10)))
    assert "more than 4 MiB" in refusal(herdsim, path)


@pytest.mark.long
def test_the_limits_on_a_whole_jar(herdsim):
    index = "horsegenetics/genes/index.json"
    path = herdsim.folder / "mod.jar"
    write_jar(path, genes={"big.json": " " * (3 << 20)}, entries={index: ["big.json"] * 12})
    assert "more than 32 MiB" in refusal(herdsim, path)
    write_jar(path, entries={index: ["a.json"] * 3001})
    assert "at most 3,000" in refusal(herdsim, path)
    write_jar(path, entries={str(number): "" for number in range(100_000)})
    assert "100,000 entries" in refusal(herdsim, path)


def test_nothing_is_unpacked_or_read_outside_the_jar(herdsim):
    herdsim.write("outside.json", gene("moss"))
    write_jar(herdsim.folder / "mod.jar", entries={"horsegenetics/genes/index.json": ["../../outside.json"], "../evil": "x"})
    assert "There is no gene" in refusal(herdsim, "mod.jar", selector="moss shows")
    assert sorted(path.name for path in herdsim.folder.iterdir()) == ["mod.jar", "outside.json"]


# The audit

def test_the_audit_tells_which_of_the_players_files_do_not_load(herdsim, game):
    assert "--game" in herdsim("validate", status=2).stderr
    game(own_breeds=[breed("good", BLACK)])
    assert "It loads every file of yours." in herdsim("validate", "--game", "game").stdout
    game(own_breeds=[breed("good", BLACK), breed("frame"), breed("bad", lore=1)], own_genes=[gene("mine.bad", glow=1)])
    answer = herdsim.json("validate", "--game", "game", status=1)
    assert [pool["game_loads"] for pool in answer["pools"]] == [True, True, False, False, True]
    assert "1 of your gene files: bad.json" in said(answer) and "will not load 2 of" in said(answer)


@pytest.mark.long
def test_a_game_of_the_real_size_fits_a_screen(herdsim):
    games.write_real_size_game(herdsim.folder / "game")
    done = herdsim("validate", "--game", "game", "--founders", 0)
    assert "134 breeds and 200 gene files" in done.stdout
    for done in done, herdsim("odds", "breed005", "dun shows", "--game", "game"), herdsim("cross", "Ee", "ee", "--game", "game"):
        assert len(done.stdout.splitlines()) <= 30 and done.stderr == ""


@pytest.mark.long
def test_the_sample_files_load_as_a_jar(herdsim, shared):
    def files(kind):
        return {path.name: path.read_text() for path in shared.glob(f"samples/*{kind}/*.json")}

    write_jar(herdsim.folder / "mod.jar", files("breeds"), files("genes"))
    answer = herdsim.json("validate", "--game", "mod.jar", "--founders", 0)
    assert len(answer["pools"]) == len(files("breeds")) and all(pool["game_loads"] for pool in answer["pools"])
    assert chance(herdsim, "Friesian", "colour is black", game="mod.jar") == 1
    assert "Ylk" not in json.dumps(herdsim.json("genes", "yalia", "--game", "mod.jar"))


def test_a_gene_whose_file_the_jar_does_not_index_is_not_in_the_wild(herdsim, game):
    game([FEN, breed("dhampir", BLACK)], entries={"horsegenetics/genes/voided.json": gene("voided", "Vd")},
         own_breeds=[breed("mine", {"dhampir": {"Dhmp/n": 1}}, biomes=["minecraft:swamp"])])
    for selector, built_in in ("voided has Vd", 0.0008), ("dhampir has Dhmp", 0.03):
        assert chance(herdsim, "wild", selector, game="") == approx(built_in)
        assert chance(herdsim, "wild", selector) == chance(herdsim, "world", selector, "--biome", "plains") == 0
    assert codes(odds(herdsim, "mine", "dhampir shows")) == ["absent-gene"]
    assert chance(herdsim, "mine", "dhampir has Dhmp") == 0
    scenario = herdsim.write("wild.yaml", {**SMALL_RUN, "herd": {"size": 200, "pool": "wild"}, "mutation": "game"})
    herdsim("run", scenario, "--game", "game", "-o", "wild.h5", "--no-report")
    shutil.rmtree(herdsim.folder / "game")
    herdsim("report", "wild.h5")
    alleles = herdsim("export", "wild.h5", "alleles").stdout
    assert "Hpa" in alleles and "Dhmp" not in alleles


def test_biome_doubts_and_notes_cover_only_the_breeds_that_spawn_there(herdsim, game):
    game([FEN, breed("odd", {"dun": {"D/D": 1, "D9/D9": 1}}, biomes=["minecraft:swamp"])])
    for find in [], ["--find", "dun shows"]:
        plains, swamp = (herdsim.json("biome", biome, *find, "--game", "game") for biome in ("plains", "swamp"))
        assert not plains["cannot_tell"] and codes(plains) == []
        assert swamp["cannot_tell"] and "'D9/D9'" in said(swamp) and codes(swamp) == ["unknown-in-jar"]


def test_a_cross_does_not_deny_the_lethal_pairs_that_the_health_mode_spares(herdsim, game):
    game(server='[health]\nmode = "NO_DEATHS"\n')
    text = said(herdsim.json("cross", "nO", "nO", "--game", "game"))
    assert "No foal is lost" in text and "No foal gets a lethal pair" not in text and "NO_DEATHS" in text
