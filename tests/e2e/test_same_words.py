"""The commands word a share alike, and report losses alike."""
import pytest
from conftest import said
from pools import breed_file, genes
from pytest import approx

QUICK = ("--founders", 0, "--painted", 0)


@pytest.mark.parametrize("carriers, words", [(12, "0.12% (1 in 833)"), (1000, "10% (1 in 10)"), (8200, "82%")])
def test_a_share_reads_the_same_in_every_command(herdsim, breed, carriers, words):
    pool = breed_file(herdsim, genes=genes(extension={"e/e": carriers, "E/E": 10000 - carriers}))
    check = {"share": "base is chestnut", "generation": 0, "expect": carriers / 10000, "within": 1}
    run = breed({"generations": 0, "herd": {"size": 100000, "pool": str(pool)}, "checks": [check]})
    assert f" {words} expected" in said(run.answer)
    assert f", {words} are" in said(herdsim.json("odds", pool, "base is chestnut"))
    assert f"which is {words}." in said(herdsim.json("tally", "--count", carriers, "--of", 10000, "--expect", 0.5))
    validated = herdsim.json("validate", pool, *QUICK, "--report", "pool.html")
    assert ["chestnut", words] in [row[:2] for part in validated["summary"] for row in part.get("rows", [])]
    assert f">{words}<" in (herdsim.folder / "pool.html").read_text().replace("\u00a0", " ")
    sire = herdsim.json("cross", "ee", "extension=_/_", "--pool", pool, "--want", "base is chestnut")
    assert f", {words} are" in said(sire)


def flat(losses):
    return {**{key: losses[key] for key in ("not_conceived", "at_conception", "at_birth")},
            **{(gene, stage): share for gene, stages in losses["by_gene"].items() for stage, share in stages.items()
               if not stage.endswith("_standard_error")}}


def test_every_command_reports_the_same_losses(herdsim, breed):
    """W5/W5 takes a quarter at conception, and O/O a quarter of the rest at birth."""
    expected = {"not_conceived": 0, "at_conception": 1 / 4, "at_birth": 3 / 16,
                ("kit", "at_conception"): 1 / 4, ("kit", "at_birth"): 0,
                ("ednrb", "at_conception"): 0, ("ednrb", "at_birth"): 3 / 16}
    pool = breed_file(herdsim, genes=genes(kit={"W5/N": 1}, ednrb={"O/N": 1}, fertility={"n/n": 1}))
    scenario = {"generations": 1, "herd": {"size": 200000, "pool": str(pool)}}
    run = breed(scenario).answer
    swept = breed({**scenario, "sweep": {"replicates": [1, 2]}}).answer["points"][0]["herds"]
    cross = herdsim.json("cross", "kit=W5/N ednrb=O/N", "kit=W5/N ednrb=O/N")
    validated = herdsim.json("validate", pool, *QUICK)
    design = herdsim.json("design", pool, "--max-lost", "100%")
    for exact in (cross, validated["pools"][0], design["breed"], run["herds"][0]["breed"]):
        assert flat(exact["losses"]) == approx(expected)
    for counted in (run["herds"][0], *swept.values()):
        assert flat(counted["losses"]) == approx(expected, abs=0.005)
    for answer in (cross, validated, design, run):
        assert "43.8% of the " in said(answer) and " are lost, 57.1% of them to the white spotting gene" in said(answer)
    tables = [next(part["rows"] for part in answer["summary"] if part.get("columns", [""])[0] == "Lost to")
              for answer in (cross, validated)]
    assert [row[1:] for row in tables[0]] == [["conception", "25%"], ["birth", "18.8%"]]
    assert tables[0] == [row[:3] for row in tables[1]]
