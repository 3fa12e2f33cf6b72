"""Founders' kinship counts toward inbreeding. The expected values are Wright's path coefficients."""
import pytest
from pytest import approx
from test_tables import TABLES

HEAD = "name,sex,sire,dam,ASIP\n"
REPLICATES = 4000


def inbreeding(run):
    return run["number_mean"][..., run.labels("number").index("inbreeding")].ravel()


def near(*shares):
    """Within 4.5 standard errors, were each replicate only four markers of one horse."""
    return [approx(share, abs=4.5 * (share * (1 - share) / 4 / REPLICATES) ** 0.5) for share in shares]


def scenario(**fields):
    return {"generations": 1, "replicates": REPLICATES, "bloodlines": True, "herd": {"size": 2, "founders": "stud.csv"}, **fields}


def test_the_foals_of_full_sibs_are_a_quarter_inbred(breed):
    assert inbreeding(breed(TABLES / "full-sibs.yaml")).tolist() == near(0, 0.25)


@pytest.mark.parametrize("table, founders, foals", [
    (HEAD + "Rook,colt,Old,Ivy,Aa\nDawn,mare,old ,Fern,Aa\n", 0, 1 / 8),
    (HEAD + "Rook,colt,unknown,?,Aa\nDawn,mare,Unknown,?,Aa\n", 0, 0),
    (HEAD + "Dawn,mare,Rook,,Aa\nRook,colt,,,Aa\n", 0, 1 / 4),
    (HEAD + "Rook,colt,Ash,,Aa\nDawn,mare,,Elm,Aa\nAsh,,Old,Ivy,\nElm,mare,Old,Ivy,\n", 0, 1 / 16),
    ("name,sex,Sire,Dam's Sire,ASIP\nRook,colt,Old,Old,Aa\nDawn,mare,,,Aa\n", 1 / 8, 0),
    ("id,name,sex,father,ASIP\n7,Rook,colt,,Aa\n8,Dawn,mare,7,Aa\n", 0, 1 / 4),
    ("sex,sire,dam,ASIP,count\ncolt,Old,Ivy,Aa,3\nmare,Old,Ivy,Aa,3\n", 0, 1 / 4),
    ("horse,sex,sire,test,result\nRook,colt,Old,ASIP,Aa\nDawn,mare,Old,ASIP,Aa\nRook,,,MC1R,Ee\n", 0, 1 / 8),
])
def test_kinship_runs_through_every_horse_that_is_named(herdsim, breed, table, founders, foals):
    herdsim.write("stud.csv", table)
    assert inbreeding(breed(scenario())).tolist() == near(founders, foals)


def test_two_herds_founders_may_share_a_sire(breed):
    herds = {"hill": {"founders": [{"genotype": "stallion", "sire": "Old"}, {"genotype": "mare"}]},
             "fen": {"founders": [{"genotype": "mare", "sire": "Old"}, {"genotype": "stallion"}]},
             "cross": {"size": 2, "sires_from": "hill", "dams_from": "fen"}}
    run = breed({"generations": 1, "replicates": REPLICATES, "bloodlines": True, "herds": herds})
    assert [share for share in inbreeding(run) if share > 0] == near(1 / 8)


@pytest.mark.parametrize("rows, cause", [
    ("Rook,colt,Ash,,Aa\nAsh,colt,Rook,,Aa\nDawn,mare,,,Aa\n", "'Rook' is its own ancestor"),
    ("Rook,colt,Dawn,,Aa\nDawn,mare,,,Aa\n", "stud.csv:2: 'Dawn' is a sire here"),
    ("Rook,colt,,,Aa\nRook,colt,,,aa\nDawn,mare,Rook,,Aa\n", "stud.csv:4: The sire 'Rook' could be any of several"),
])
def test_a_pedigree_that_cannot_be_is_refused(herdsim, rows, cause):
    herdsim.write("stud.csv", HEAD + rows)
    assert cause in herdsim("run", herdsim.write("stud.yaml", scenario()), status=2).stderr
