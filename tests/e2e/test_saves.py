"""A stable from a world's save, or from the game's horse files."""
import gzip
import struct

import pytest
from pytest import approx

from conftest import need_optional
from games import PLANNED_MOD
from saves import HAS_LIBRARY, code, record, sighting, uuid_of, wake, write_large_world, write_world

ANCESTRY = "data/horsegenetics/horse_ancestry.dat"
MARE, STALLION = code(sex="X/X", extension="E/e"), code(sex="X/Y", extension="E/e")
FAMILY = [
    record("Foal", code(sex="X/X", extension="e/e"), sire="Brother", dam="Sister"),
    record("Sister", MARE, sire="Sire", dam="Dam"), record("Brother", STALLION, sire="Sire", dam="Dam"),
    record("Sire", STALLION), record("Dam", code(extension="E/E"), owner=None),
    record("Stranger", STALLION, owner="Bo", tamed_by="Bo"), record("Wild", MARE, owner=None)]
SEEN = [*map(sighting, ("Foal", "Sister", "Brother", "Stranger")), sighting("Sire", dead=True)]
ADAS_PAIRS = {("Foal", "Brother"), ("Sister", "Brother")}


@pytest.fixture
def world(herdsim):
    need_optional("npm", HAS_LIBRARY)
    return lambda *contents, **options: write_world(herdsim.folder / "saves/world", *contents, **options)


@pytest.fixture
def family(world):
    return world(FAMILY, SEEN, [wake("Sire", "Ada")])


def pairs(answer):
    return {(mating["dam"], mating["sire"]) for mating in answer["matings"]}


def test_a_save_gives_genotypes_and_the_pedigree(herdsim, family):
    answer = herdsim.json("stable", family, "--owner", "Ada", "--want", "extension is e/e")
    assert answer["horses"]["Foal"]["genes"]["extension"] == {"e/e": 1}
    assert answer["horses"]["Foal"]["inbreeding"] == approx(1 / 4)
    assert {(mating["dam"], mating["sire"]): mating["probability"] for mating in answer["matings"]} == approx(
        {("Foal", "Brother"): 1 / 2, ("Sister", "Brother"): 1 / 4})
    assert answer["conflicts"] == [] and not {"Wild", "Stranger"} & set(answer["horses"])


@pytest.mark.parametrize("owner", ["ada", uuid_of("Ada"), uuid_of("Ada").upper().replace("-", "")])
def test_an_owner_is_a_name_or_a_uuid(herdsim, family, owner):
    assert pairs(herdsim.json("stable", family, "--owner", owner)) == ADAS_PAIRS


def test_owners_are_listed_when_none_or_a_wrong_one_is_named(herdsim, family):
    for done in herdsim("stable", family), herdsim("stable", family, "--owner", "Cy", status=2):
        assert "Ada (3 horses)" in done.stderr and "Bo (" in done.stderr
    assert list(herdsim.json("stable", family, "--owner", "Bo")["horses"]) == ["Stranger"]


def test_the_games_user_cache_names_players(herdsim, world):
    herdsim.write("usercache.json", [{"name": "Ada_99", "uuid": uuid_of("Ada")}])
    assert pairs(herdsim.json("stable", world(FAMILY, SEEN), "--owner", "Ada_99")) == ADAS_PAIRS


@pytest.mark.parametrize("inner", ["level.dat", "data", ANCESTRY])
def test_a_file_of_the_world_stands_for_it(herdsim, family, inner):
    assert pairs(herdsim.json("stable", family / inner, "--owner", "Ada")) == ADAS_PAIRS


@pytest.mark.parametrize("inner", ["", ANCESTRY])
def test_a_worlds_own_health_mode_applies(herdsim, world, inner):
    save = world([record("Ada", code(sex="X/X", ednrb="O/N")), record("Bo", code(sex="X/Y", ednrb="O/N"))])
    def frames():
        return herdsim.json("stable", save / inner, "--want", "ednrb has O")["matings"][0]["probability"]
    assert frames() == approx(2 / 3)
    herdsim.write("saves/world/phc/server.toml", '[health]\nmode = "NO_DEATHS"\n')
    assert frames() == approx(3 / 4)


def test_a_servers_folder_points_to_its_world(herdsim, family):
    assert "Name its world: saves/world" in herdsim("stable", "saves", status=2).stderr


def test_a_loop_in_a_save_is_told_by_name(herdsim, world):
    save = world([record("Ash", STALLION, sire="Ash")])
    assert "'Ash' is on record as its own ancestor" in herdsim("stable", save, status=2).stderr


def test_the_renamed_mod_is_read(herdsim, world):
    horses = [record("Ash", code(PLANNED_MOD, sex="X/Y", extension="e/e"))]
    assert herdsim.json("stable", world(horses, mod=PLANNED_MOD))["horses"]["Ash"]["genes"]["extension"] == {"e/e": 1}


def test_the_dead_and_the_gelded_do_not_breed_but_the_revived_do(herdsim, world):
    horses = [record("Mare", MARE), record("Dead", STALLION), record("Revived", STALLION),
              record("Gelding", STALLION, gelded={"$byte": 1}), record("Stillborn", code(sex="X/Y", ednrb="O/O"))]
    save = world(horses, [*map(sighting, ("Mare", "Revived", "Gelding"))], [wake("Dead", "Ada"), wake("Revived", "Ada")])
    assert pairs(herdsim.json("stable", save)) == {("Mare", "Revived")}


def test_names_are_the_games_and_namesakes_are_told_apart(herdsim, world):
    horses = [record("Quiet", MARE, last_name="Heron"), record("Loud", MARE, barn_name="Zoë \U0001f40e"),
              record("one", MARE, first_name="Rook"), record("two", MARE, first_name="Rook", epigenome_code=["a", "b"])]
    assert set(herdsim.json("stable", world(horses))["horses"]) == {"Quiet Heron", "Zoë \U0001f40e", "Rook", "Rook (2)"}


def test_a_parent_without_a_record_still_relates_its_foals(herdsim, world):
    horses = [record("Ash", MARE, sire="Gone"), record("Birch", STALLION, sire="Gone"),
              record("Foal", MARE, sire="Birch", dam="Ash")]
    assert herdsim.json("stable", world(horses))["horses"]["Foal"]["inbreeding"] == approx(1 / 8)


def test_what_is_not_understood_is_named(herdsim, world):
    save = world([record("Ash", code(extension="e/e", silver="Q/z", moonglow="Mg/n")), record("Old", "EeAa")])
    warnings = herdsim("stable", save).stderr
    assert all(word in warnings for word in ("silver=Q/z", "moonglow", "Old"))
    assert herdsim.json("stable", save)["horses"]["Ash"]["genes"]["extension"] == {"e/e": 1}


def test_a_horse_that_is_its_own_ancestor_is_refused(herdsim, world):
    save = world([record("Ash", STALLION, sire="Birch"), record("Birch", STALLION, sire="Ash")])
    assert "own ancestor" in herdsim("stable", save, status=2).stderr


def test_a_save_is_only_ever_read(herdsim, family):
    def state():
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in family.rglob("*")}

    before = state()
    herdsim("stable", family, "--report", "page.html")
    for path in family.rglob("*.dat"):
        herdsim("stable", family, "--report", path, "--force", status=2)
    assert len(before) == 6 and state() == before


def repacked(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize("name", ["ancestry", "whereabouts", "afterlife"])
@pytest.mark.parametrize("damage", [
    lambda packed: b"", lambda packed: packed[:len(packed) // 2], lambda packed: packed[:-4],
    lambda packed: packed[:-8] + bytes(4) + packed[-4:], lambda packed: b"name,sex\n",
    repacked(lambda plain: plain[:-9]), repacked(lambda plain: plain + plain)])
def test_a_damaged_file_is_refused_by_name(herdsim, family, name, damage):
    path = family / ANCESTRY.replace("ancestry", name)
    path.write_bytes(damage(path.read_bytes()))
    message = herdsim("stable", family, status=2).stderr
    assert path.name in message and "damaged" in message


def test_a_world_without_the_mod_is_refused(herdsim, family):
    (family / ANCESTRY).unlink()
    assert "Play it with the mod" in herdsim("stable", family, status=2).stderr


@pytest.mark.parametrize("tag, limit", [
    (b"\x0a\0\0" * 600, "512 deep"),
    (b"\x0c\0\0" + struct.pack(">i", 1 << 30), "1 GiB"),
    (b"\x09\0\0\x01" + struct.pack(">i", 1 << 30), "20,000,000 values"),
    (b"\x0a\0\4data\x09\0\6horses\x0a" + struct.pack(">i", 200_001) + b"\x08\0\2id\0\1a\x08\0\x0cgenetic_code\0\0\0" * 200_001,
     "200,000 records")], ids=["depth", "bytes", "values", "records"])
def test_a_file_past_a_limit_is_refused(herdsim, tag, limit):
    (herdsim.folder / "horse_ancestry.dat").write_bytes(gzip.compress(b"\x0a\0\0" + tag))
    assert limit in herdsim("stable", "horse_ancestry.dat", status=2).stderr


def test_a_stable_past_the_limit_is_refused(herdsim, world):
    save = world([record(f"Horse {i}", MARE) for i in range(20_001)])
    assert "20,000 horses" in herdsim("stable", save, status=2).stderr


def test_a_save_of_5000_horses_is_read(herdsim):
    need_optional("npm", HAS_LIBRARY)
    answer = herdsim.json("stable", write_large_world(herdsim.folder / "world", 5000, owned=50))
    assert answer["conflicts"] == []
    assert {name for pair in pairs(answer) for name in pair} == {f"Horse {i}" for i in range(4950, 5000)}


def horse_file(genotype, **fields):
    return {"format": 1, "name": {"first": "", "last": ""}, "breed": None, "genotype": genotype, **fields}


def test_horse_files_make_a_stable(herdsim):
    files = [herdsim.write("horses/a.json", horse_file(MARE, sex="MARE", name={"first": "Quiet", "last": "Heron"})),
             herdsim.write("horses/rook.json", horse_file(code(extension="E/e"), sex="Stallion", epigenome="?"))]
    for paths in files, ["horses"]:
        (mating,) = herdsim.json("stable", *paths, "--want", "extension is e/e")["matings"]
        assert (mating["dam"], mating["sire"], mating["probability"]) == ("Quiet Heron", "rook", approx(1 / 4))


@pytest.mark.parametrize("content, options, cause", [
    ({"id": "cob", "genes": {}}, [], "a breed, not a horse"),
    (horse_file(code(extension="E/Q")), [], "'Q'"),
    ('{"genotype": "horsegenetics.ext', [], "ash.json"),
    (horse_file(MARE), ["--owner", "Ada"], "--owner picks")])
def test_a_bad_horse_file_is_refused_with_the_cause(herdsim, content, options, cause):
    assert cause in herdsim("stable", herdsim.write("ash.json", content), *options, status=2).stderr
