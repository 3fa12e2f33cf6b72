"""The diversity of real horses, gene by gene and group by group."""
import csv
import random
from math import comb

import pytest
from conftest import said
from pytest import approx
from test_marker_files import groups, warnings
from test_tables import refusal, tally

FIGURES = ("observed", "expected", "alleles")


def figures(entry):
    return [entry[key] for key in FIGURES]


def counted(*herds):
    """A table of herds, each given as its numbers of A/A, A/a and a/a."""
    return "herd,agouti,count\n" + "".join(
        f"h{i},{pair},{count}\n" for i, herd in enumerate(herds) for pair, count in zip(["A/A", "A/a", "a/a"], herd))


def test_f_statistics_match_the_reference_table(herdsim, shared):
    rows = list(csv.DictReader(open(shared / "reference/fst-weir-cockerham.csv")))
    assert len(rows) >= 7
    for row in rows:
        names = ["Cr", "prl", "N"][:int(row["alleles"])]
        order = [f"{a}/{b}" for i, a in enumerate(names) for b in names[:i + 1]]
        table = "population,matp,count\n" + "".join(
            f"p{i},{pair},{count}\n" for i, herd in enumerate(row["genotype_counts"].split("|"))
            for pair, count in zip(order, herd.split(), strict=True))
        diversity = tally(herdsim, table)["diversity"]
        for found in diversity, diversity["genes"]["matp"]:
            assert found["fst"] == approx(float(row["fst"]), abs=1e-9)
            assert found["fis"] == (None if row["fis"] == "NaN" else approx(float(row["fis"]), abs=1e-9))


def test_ancient_horses_rest_on_those_read_in_full(herdsim, shared):
    genes = herdsim.json("tally", shared / "reference/horses-wutke-2016.csv")["diversity"]["genes"]
    assert figures(genes["agouti"]) == approx([72 / 168, 2 * 160 * 176 / 336 ** 2, 2])
    assert figures(genes["extension"]) == approx([42 / 183, 2 * 232 * 134 / 366 ** 2, 2])


def test_each_group_and_each_two_have_their_figures(herdsim):
    diversity = tally(herdsim, counted((20, 0, 0), (0, 0, 20), (25, 50, 25), (25, 50, 25)))["diversity"]
    assert figures(diversity) == approx([100 / 240, 0.5, 2])
    assert [figures(group["genes"]["agouti"]) for group in diversity["groups"]] == [[0, 0, 1]] * 2 + [[0.5, 0.5, 2]] * 2
    between = {pair["first"] + pair["second"]: pair["fst"] for pair in diversity["between"]}
    assert (len(between), between["h0h1"], between["h2h3"]) == (6, approx(1), approx(-1 / 198))


@pytest.mark.parametrize("table, options, expected", [
    ("Breed,agouti\nFell Pony,A/a\nFELL  pony,a/a\nÆsir,A/A\næsir,A/A\n?,A/a\n", [], {"Fell Pony": 2, "Æsir": 2}),
    ("stud,breed,agouti\nx,Fell,A/a\ny,Fell,a/a\n", [], {"Fell": 2}),
    ("breed,herd,agouti\nFell,x,A/a\nFell,y,a/a\n", [], {"x": 1, "y": 1}),
    ("breed,herd,agouti\nFell,x,A/a\nFell,y,a/a\n", ["--column", "breed=herd"], {"Fell": 2}),
    ("Owner,herd,agouti\nAnn,x,A/a\nAnn,y,a/a\n", ["--column", "Owner=breed"], {"Ann": 2}),
    ("pop,agouti\n1,A/a\n1,a/a\n2,A/A\n2,A/A\n", [], {"1": 2, "2": 2}),
    ("Horse,Herd,Test,Result\nA,x,Agouti,A/a\nA,,Cream,N/N\nB,,Agouti,a/a\nB,y,Cream,N/Cr\n", [], {"x": 1, "y": 1}),
    ("group,agouti\nmare,A/a\ncolt,a/a\n", [], {}),
])
def test_the_column_of_groups_is_found(herdsim, table, options, expected):
    assert groups(tally(herdsim, table, *options)) == expected


def test_a_population_that_may_be_a_count_is_refused(herdsim):
    assert "could be how many" in refusal(herdsim, "agouti,population\nA/a,120\na/a,45\n")


def test_a_gene_left_out_of_a_groups_codes_is_plain_there(herdsim):
    result = tally(herdsim, "herd,genotype,count\nx,Ee Aa CrCr,5\ny,Ee Aa,5\n")
    assert result["diversity"]["genes"]["matp"]["fst"] == approx(1)


def test_a_stallion_counts_only_towards_the_variety_of_an_x_linked_gene(herdsim):
    gene = tally(herdsim, "sex,brindle,count\nmare,Brn/n,1\nmare,n/n,1\ncolt,Brn,4\n")["diversity"]["genes"]["brindle"]
    assert figures(gene) == approx([1 / 2, 2 * 5 * 3 / 64, 2])


@pytest.mark.parametrize("rows", ["x,E_,75\nx,ee,25\n", "x,E_,3\nx,ee,97\n"])
def test_horses_known_by_their_colour_are_not_taken_for_a_herd_without_variety(herdsim, rows):
    result = tally(herdsim, "herd,extension,count\n" + rows + "y,Ee,500\ny,ee,500\n")
    assert figures(result["diversity"]["groups"][0]) == [None] * 3
    assert result["diversity"]["fst"] is None
    assert "read only in part: extension" in said(result)


def test_groups_of_one_horse_cannot_tell(herdsim):
    result = tally(herdsim, counted((1, 0, 0), (0, 0, 1)))
    assert result["diversity"]["fst"] is None and "Cannot tell how far apart" in said(result)


@pytest.mark.parametrize("size, words", [(3, "At no gene do they differ"), (4, "They differ by more than luck")])
def test_a_complete_difference_between_few_horses_could_be_luck(herdsim, size, words):
    result = tally(herdsim, counted((size, 0, 0), (0, 0, size)))
    exact = 2 / comb(2 * size, size)
    assert result["diversity"]["genes"]["agouti"]["fst_p"] == approx(exact, rel=0.45)
    assert words in said(result)


def test_a_small_group_beside_a_vast_one_is_tested_exactly(herdsim):
    p = tally(herdsim, counted((9990, 10, 0), (0, 2, 0)))["diversity"]["genes"]["agouti"]["fst_p"]
    assert p == approx(2 * comb(12, 2) / comb(10002, 2))


@pytest.mark.parametrize("sizes", [(3, 8, 30), (5, 2500, 2600)])
def test_inbred_groups_of_one_stock_seldom_seem_to_differ(herdsim, sizes):
    draw, loci = random.Random(1), 150
    text = "t\n" + ",".join(f"L{i}" for i in range(loci)) + "".join(
        "\nPop" + "".join("\n, " + " ".join(draw.choices(["0101", "0102", "0202"], [6, 1, 3], k=loci))
                          for _ in range(size)) for size in sizes)
    p_values = [gene["fst_p"] for gene in tally(herdsim, text)["diversity"]["genes"].values()]
    # Valid tests give at most 30 and 75 of 150, with standard deviations of 5 and 6.
    assert sum(p <= 0.2 for p in p_values) < 50 and 10 < sum(p <= 0.5 for p in p_values) < 100


def test_hundreds_of_groups_are_compared_and_thousands_ignored(herdsim):
    diversity = tally(herdsim, counted(*[(1, 2, 1)] * 300))["diversity"]
    assert (len(diversity["groups"]), len(diversity["between"])) == (300, comb(256, 2))
    result = tally(herdsim, counted(*[(1, 2, 1)] * 1100))
    assert (result["horses"], groups(result), result["ignored_columns"]) == (4400, {}, ["herd"])
    assert figures(result["diversity"]) == [0.5, 0.5, 2] and "too many groups" in warnings(result)


def test_the_tables_are_under_all(herdsim):
    table = herdsim.write("x.csv", counted((5, 5, 5), (1, 2, 9), (9, 2, 1)))
    assert "Shortfall (Fis)" not in herdsim("tally", table).stdout
    assert "Shortfall (Fis)" in herdsim("tally", table, "--all").stdout
