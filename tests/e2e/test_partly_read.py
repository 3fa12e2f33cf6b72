"""Horses such as E_ count for what they show."""
import math

from conftest import said
from pytest import approx
from test_tables import TABLES, tally


def test_38_greys_in_100_are_just_what_the_pool_gives(herdsim):
    grey = herdsim.json("tally", TABLES / "grey-present-absent.csv", "--pool", TABLES / "grey-38.json")["genes"]["grey"]
    assert grey["pool_p"] == approx(1)
    assert grey["classes"]["G3/_"] == approx({"horses": 38, "hwe_expected": 38, "pool_expected": 38})
    assert grey["alleles"]["N"]["frequency"] == approx(math.sqrt(0.62))


def test_grey_present_is_either_grey_allele(herdsim):
    grey = tally(herdsim, "Gray,count\nPresent,135\nAbsent,865\n", "--pool", "wild")["genes"]["grey"]
    assert grey["classes"]["G3/_"]["pool_expected"] == approx(1000 * (1 - (1 - 1 / 18 - 1 / 70) ** 2))


def test_a_recessives_share_is_the_root_of_its_horses_and_its_range_their_likelihoods(herdsim):
    result = tally(herdsim, "extension,count\nE_,75\nee,25\n")
    red = result["genes"]["extension"]["alleles"]["e"]
    assert red["frequency"] == approx(0.5)

    def likelihood(q):
        return 25 * math.log(q * q) + 75 * math.log(1 - q * q)
    assert [2 * (likelihood(0.5) - likelihood(red[end])) for end in ("low", "high")] == approx([3.841459] * 2)
    assert red["low"] < 0.5 < red["high"]
    assert result["genes"]["extension"]["hwe_p"] is None and result["tests"] == 0
    assert "Too few horses are read in full" in said(result) and "No gene" not in said(result)


def test_testing_only_some_of_the_dark_horses_does_not_unbalance_a_herd(herdsim):
    gene = tally(herdsim, "extension,count\nE_,600\nEE,50\nEe,100\nee,250\n")["genes"]["extension"]
    assert gene["alleles"]["e"]["frequency"] == approx(0.5)
    assert gene["hwe_p_classes"] == approx(1, abs=1e-4) and gene["hwe_p_adjusted"] > 0.99


def test_a_real_lack_of_carriers_still_shows(herdsim):
    gene = tally(herdsim, "extension,count\nE_,600\nEE,140\nEe,10\nee,250\n")["genes"]["extension"]
    assert gene["hwe_p_adjusted"] < 1e-10


def test_a_missed_pearl_test_takes_nothing_from_cream(herdsim):
    # Half of each kind of horse missed it, in a herd in balance at Cr 20%, prl 10%.
    rows = [("Cr/Cr", "N/N", 4), ("N/Cr", "N/Prl", 4), ("N/Cr", "N/N", 28), ("N/N", "Prl/Prl", 1), ("N/N", "N/Prl", 14), ("N/N", "N/N", 49)]
    table = "Cream,Pearl,count\n" + "".join(f"{cream},{pearl},{n}\n{cream},,{n}\n" for cream, pearl, n in rows)
    gene = tally(herdsim, table)["genes"]["matp"]
    assert [gene["alleles"][allele]["frequency"] for allele in ("Cr", "prl")] == approx([0.2, 0.1])
    assert gene["unread"] == 0 and gene["hwe_p_adjusted"] > 0.99


def test_stallions_and_partly_read_mares_share_one_estimate(herdsim):
    table = "sex,brindle,count\nstallion,Brn,20\nstallion,n/Y,80\nmare,Brn/_,36\nmare,n/n,64\n"
    assert tally(herdsim, table)["genes"]["brindle"]["alleles"]["Brn"]["frequency"] == approx(0.2)


def test_a_class_does_not_hide_a_horse_that_the_pool_cannot_give(herdsim):
    table = "grey,count\nPresent,37\nG3/G3,1\nAbsent,62\n"
    assert tally(herdsim, table, "--pool", TABLES / "grey-38.json")["genes"]["grey"]["pool_p"] == 0
