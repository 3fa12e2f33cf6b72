"""The scenario that a breed gets without anybody writing one."""
import json
import shutil

import h5py
import pytest
from conftest import ROOT
from pools import breed_file, genes

BREEDS = ROOT / "scenarios" / "breeds"
BAYS = genes(extension={"E/E": 1}, agouti={"A/a": 3, "a/a": 1})


def assert_passes(herdsim, scenario, *options):
    checks = herdsim.json("run", scenario, "--strict", "--no-report", *options)["checks"]
    assert {check["verdict"] for check in checks} == {"pass"}, scenario
    return checks


@pytest.mark.parametrize("pool", [*sorted(BREEDS.glob("*.json")), "wild", "plain"], ids=lambda pool: str(pool).split("/")[-1])
@pytest.mark.long_but("fen_pony.json", "patchwork*", "plain")
def test_a_breed_passes_its_own_checks_with_any_seed(herdsim, pool):
    assert_passes(herdsim, herdsim.json("new", pool)["file"], "--seed", 2)


@pytest.mark.long
def test_every_sample_breed_passes_its_own_checks(herdsim, shared):
    for pool in sorted((shared / "samples" / "breeds").glob("*.json")):
        answer = herdsim.json("run", pool, "--strict", "--no-report", "--genes", shared / "samples" / "genes")
        # A breed of unknown genes may leave nothing that can be claimed.
        assert answer["checks"] or answer["herds"][0]["breed"]["cannot_tell"], pool


def test_a_breed_runs_directly_as_its_new_scenario_does(herdsim):
    pool = breed_file(herdsim, genes=BAYS)
    herdsim("new", pool)
    checks = assert_passes(herdsim, pool)
    assert checks == assert_passes(herdsim, "test.yaml")
    assert 0.25 in [check["expected"] for check in checks]


def test_a_black_breed_that_gains_chestnut_no_longer_breeds_true(herdsim):
    herdsim("new", breed_file(herdsim, genes=genes(extension={"E/E": 1}, agouti={"a/a": 1})))
    assert "every horse stays black" in assert_passes(herdsim, "test.yaml")[0]["name"]
    breed_file(herdsim, genes=genes(extension={"E/e": 1}, agouti={"a/a": 1}))
    herdsim("run", "test.yaml", "--no-report", status=1)


@pytest.mark.parametrize("tables", [genes(matp={"Cr/N": 1}), genes(ednrb={"O/O": 1}, dun={"D/d2": 1})])
def test_nothing_is_claimed_of_foals_that_differ_or_die(herdsim, tables):
    assert not any("breeds true" in check["name"] for check in assert_passes(herdsim, breed_file(herdsim, genes=tables)))


def test_the_results_of_a_breed_give_a_report_when_the_breed_is_gone(herdsim):
    pool = breed_file(herdsim, "breeds/bay", genes=BAYS)
    results = herdsim.json("run", "breeds/bay.json", "--no-report")["file"]
    assert results == "results/bay.h5"
    shutil.rmtree(pool.parent)
    with h5py.File(herdsim.folder / results) as file:
        assert "generations: 50" in str(file.attrs["scenario"])
    herdsim("report", results, "-o", "page.html")
    assert "in a closed herd" in (herdsim.folder / "page.html").read_text()


def test_a_scenario_written_as_json_is_no_breed(herdsim):
    scenario = herdsim.write("mine.json", {"name": "Mine", "generations": 1, "herd": {"size": 4, "pool": "plain"}})
    assert herdsim.json("run", scenario, "--no-report")["checks"] == []
    herdsim.write("mine.json", {"name": "Mine", "herd": {"size": 4, "pool": "plain"}})
    assert "generations" in herdsim("run", scenario, status=2).stderr
    assert "is a scenario" in herdsim("new", ROOT / "scenarios" / "small-stud.yaml", status=2).stderr


def test_a_breed_is_known_by_its_content_even_in_a_bundle(herdsim):
    bay = {"id": "bay", "name": "Bay", "herd": {"bachelor_chance": 0.2}, "genes": BAYS}
    assert_passes(herdsim, herdsim.write("bay.txt", bay))
    herdsim.write("all.json", [bay, {"id": "other", "name": "Other"}])
    assert "all.json#bay" in herdsim("run", "all.json", status=2).stderr
    assert_passes(herdsim, "all.json#bay")
    assert_passes(herdsim, herdsim.json("new", "all.json#bay")["file"])


@pytest.mark.parametrize("name", ['a: "b" #c {{pool}}', "line\nseed: 2", "Pur\u2028Española \\ \x85\x7f 馬"])
def test_any_name_of_a_breed_or_its_file_stays_text(herdsim, name):
    pool = herdsim.write("my #1: 'bay' é.json", {"id": "bay", "name": name, "genes": BAYS})
    herdsim("new", pool, "-o", "out.yaml")
    assert herdsim.json("run", "out.yaml", "--no-report")["name"] == name + " in a closed herd"


def test_a_scenario_finds_its_breed_from_another_folder_and_after_a_move(herdsim):
    breed_file(herdsim, "stud/breeds/bay", genes=BAYS)
    (herdsim.folder / "stud/plans/old").mkdir(parents=True)
    (herdsim.folder / "link").symlink_to("stud/plans/old")
    herdsim("new", "stud/breeds/bay.json", "-o", "link/bay.yaml")
    (herdsim.folder / "stud").rename(herdsim.folder / "moved")
    assert_passes(herdsim, "moved/plans/old/bay.yaml")


def test_a_scenario_keeps_the_gene_files_of_its_breed(herdsim, shared):
    samples = shared / "samples"
    herdsim("new", samples / "breeds" / "cloudtouched.json", "--genes", f"{samples}/genes/", "-o", "out.yaml")
    assert "gene_files:" in (herdsim.folder / "out.yaml").read_text()
    assert_passes(herdsim, "out.yaml")


def test_a_new_scenario_replaces_nothing_unasked_and_never_its_breed(herdsim):
    pool, mine = breed_file(herdsim, genes=BAYS), herdsim.write("test.yaml", "mine")
    assert herdsim.json("new", pool, "--force")["file"] == "test-2.yaml"
    assert "--force" in herdsim("new", pool, "-o", mine, status=2).stderr
    assert mine.read_text() == "mine"
    herdsim("new", pool, "-o", "test.json", "--force", status=2)
    assert json.loads(pool.read_text())["id"] == "test"
    herdsim("new", pool, "-o", mine, "--force")
    assert "replicates" in mine.read_text()


@pytest.mark.parametrize("text, cause", [('// mine\n{"id": "a", "name": "A"}', "comment"),
                                         ('{"id": "a", "name": "A",}', "comma")])
def test_a_breed_that_the_game_cannot_read_is_told_why(herdsim, text, cause):
    message = herdsim("run", herdsim.write("a.json", text), status=2).stderr
    assert cause in message and "YAML" not in message
