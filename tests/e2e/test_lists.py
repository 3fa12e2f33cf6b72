"""The lists that a form can be filled from: a game's breeds, and the words of a look."""
import json

import games


def test_breeds_lists_the_jars_and_the_players_own(herdsim):
    games.write_game(herdsim.folder / "game", [games.breed("moor_pony")], own_breeds=[games.breed("my_cob")])
    assert herdsim.json("breeds", "--game", "game")["breeds"] == [
        {"id": "moor_pony", "name": "Moor Pony", "shipped": True}, {"id": "my_cob", "name": "My Cob", "shipped": False}]
    assert "--game" in herdsim("breeds", status=2).stderr
    assert "which breed" in herdsim("breeds", "--game", "game", "-o", "b.json", status=2).stderr


def test_a_breed_is_copied_out_whole_and_replaces_nothing(herdsim):
    text = json.dumps(games.breed("moor_pony", newer_field={"kept": 1}), indent=3)
    games.write_jar(herdsim.folder / "mod.jar", {"other.json": games.breed("other"), "moor_pony.json": text})
    herdsim("breeds", "Moor Pony", "--game", "mod.jar", "-o", "mine.json")
    assert (herdsim.folder / "mine.json").read_text() == text
    assert "--force" in herdsim("breeds", "other", "--game", "mod.jar", "-o", "mine.json", status=2).stderr
    assert (herdsim.folder / "mine.json").read_text() == text


def test_each_look_has_a_selector_and_a_name_that_can_be_read_back(herdsim):
    looks = {look["name"]: look for look in herdsim.json("genes", "look")["looks"]}
    assert looks["palomino"] == {"name": "palomino", "kind": "colour", "gene": "colour", "selector": "colour is palomino"}
    assert (looks["frame overo"]["kind"], looks["unicorn horn"]["kind"]) == ("marking", "part")
    assert herdsim.json("odds", "plain", " or ".join(look["selector"] for look in looks.values()))["probability"] == 1
    for name in "tobiano", "unicorn horn", "frame overo":
        assert name in herdsim.json("paint", f"bay, {name}", "-o", "horse.png", "--force")["horses"][0]["coat"]
