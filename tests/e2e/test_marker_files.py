"""Genepop and GenAlEx files, as `tally` and a scenario's founders read them."""
import math
import os
import random

import pytest
from test_tables import TABLES, pairs, refusal, tally

GENEPOP = """Two studs
AHT4
HMS7
Pop
Fell 1 , 148150 0102
Fell 2 , 150150 0000
Pop
Dales 1 , 098148 0202
"""
GENALEX = """2,3,2,2,1,
Two studs,,,Fell,Dales,
Sample,Pop,AHT4,,HMS7,
a,Fell,148,150,1,2
b,Fell,150,150,0,0
c,Dales,98,148,2,2
"""
PAIRS = {"AHT4": {"148/150": 1, "150/150": 1, "98/148": 1}, "HMS7": {"1/2": 1, "2/2": 1}}


def groups(result):
    return {group["name"]: group["horses"] for group in result["diversity"]["groups"]}


def warnings(answer):
    return " ".join(finding["message"] for finding in answer["warnings"])


def founders(herdsim, breed, table, herd=(), **options):
    herdsim.write("horses.txt", table)
    return breed({"generations": 0, "replicates": 1,
                  "herd": {"founders": {"table": "horses.txt", **options}, **dict(herd)}})


def copies(run, *alleles):
    return [run.of("allele_count", allele).ravel()[0] for allele in alleles]


@pytest.mark.parametrize("text", [
    GENEPOP, GENEPOP.replace("\n", "\r\n"), GENEPOP.replace("\n", "\r"), GENEPOP.replace("Two studs", ""),
    GENEPOP.replace("AHT4\n", "AHT4, "), GENEPOP.replace("Pop\n", "\n POP\t\n"), GENEPOP.replace(" 0", "\n  0"),
    GENEPOP.replace(" , ", ",\t"), GENEPOP.replace(" , ", ",\n"), GENEPOP.replace("\n", ",,\n"),
    GENEPOP.replace("098", "98").replace("0000", "0"), GENEPOP + "Pop\n",
    GENEPOP + "\x1a", GENEPOP.replace("\nFell", '\n"Fell').replace("\nDales", '\n"Dales').replace(", ", ',"\t'),
    "t\nAHT4\nHMS7\npop\tFell\n, 148150 0102\n, 150150 0000\npop\tDales\n, 098148 0202",
    "t\nAHT4\nHMS7\npop Fell\n, 148150 0102\n, 150150 0000\npop Dales\n, 098148 0202",
    "t\nAHT4\nHMS7\npop\nx, 148150 0102\nFell, 150150 0000\npop\nDales, 098148 0202",
    GENALEX, GENALEX.replace(",", ";"), GENALEX.replace(",", "\t"), GENALEX.replace(",\n", "\n"),
    GENALEX.replace("Two studs,,,Fell,Dales", ",,,,"), GENALEX.replace(",0,0", ",,"), GENALEX.replace("150", "150.0"),
    GENALEX.replace("a,Fell", "a,").replace("b,Fell", "b,"), GENALEX.replace("b,Fell", "Total,FELL"),
    GENALEX.replace("AHT4,,HMS7,", "AHT4_1,AHT4_2,HMS7,HMS7.1"), "Survey of 2026\n\n" + GENALEX + "Typed by Ann\n",
    GENALEX + "Total,,396,448,3,4\n", GENALEX.replace("148", "1.48E+02").replace("98", "\uff19\uff18"),
    GENALEX.replace("HMS7,", "HMS7,,,X,N").replace("1,2\n", "1,2,,54.2,7\n"),
])
def test_a_file_gives_the_same_horses_however_it_is_written(herdsim, text):
    result = tally(herdsim, text)
    assert (pairs(result), groups(result)) == (PAIRS, {"Fell": 2, "Dales": 1})
    assert list(result["genes"]["AHT4"]["alleles"]) == ["98", "148", "150"]


@pytest.mark.parametrize("names, expected", [
    (["1", "1", "2", "2"], ["1", "2"]), (["h1", "h2", "h3", "h4"], ["h2", "h4"]), (["", "", "", ""], ["Pop 1", "Pop 2"]),
    (["x", "x", "x", "x"], ["Pop 1", "Pop 2"]), (["Lot 1", "Lot 1", "Lot 2", "Lot 2"], ["Lot 1", "Lot 2"]),
    (["a_p1r0_1_mare", "a_p1r0_2_mare", "b_p1r0_1_mare", "b_p1r0_2_colt"], ["a", "b"]),
    (["a_r0_1_mare", "a_r0_2_mare", "a_r1_1_mare", "a_r1_2_mare"], ["a_r0", "a_r1"]),
])
def test_genepop_populations_are_named_and_never_merged(herdsim, names, expected):
    result = tally(herdsim, "t\nL\nPop\n{}, 0101\n{}, 0000\nPop\n{}, 0102\n{}, 0202\n".format(*names))
    assert groups(result) == dict.fromkeys(expected, 2)


@pytest.mark.parametrize("text, words", [
    (GENEPOP.replace(" 0000", ""), ":6: This horse has too few calls"),
    (GENEPOP.replace("0202", "0202 0101"), ":8: This horse has too many calls"),
    (GENEPOP.replace("0202", "02x2"), ":8: '02x2' is not a Genepop call of HMS7"),
    (GENEPOP.replace("0202", "202"), ":8: '202' has alleles of 3 digits"),
    (GENEPOP.replace("0202", "02"), ":8: HMS7 has a haploid call"),
    (GENEPOP.replace("Fell 2 ,", "Fell 2"), ":6: The line has no comma"),
    (GENEPOP.replace("HMS7", "AHT4"), ":3: Two loci are named AHT4"),
    (GENEPOP.replace("studs", "herdsim alleles: HMS7=a"), ":5: HMS7 has the allele 2 here"),
    (GENEPOP.replace("studs", "herdsim alleles: HMS7"), ":1: 'HMS7' in the legend"),
    ("herdsim alleles: agouti=A,Q\nagouti\nPop\na, 0101\n\nb, 0102\n", ":6: column 'agouti': 'A/Q' is not a pair"),
    ("t\nL\nPop\n", "no horses"),
    ("t\n" + "".join(f"L{i}\n" for i in range(1100)) + "Pop\n", "more than 1024 loci"),
    ("t\nL\nPop\n" + "".join(f"h, {i:03}{i:03}\n" for i in range(1, 200)), "more than 127 alleles"),
    (GENALEX.replace("2,3,2", "2,4,2"), ":1: This GenAlEx sheet gives 4 samples"),
    (GENALEX.replace("2,3,2", "1,3,2"), ":4: Column 6 has no heading"),
    (GENALEX.replace("98", "98/99"), ":6: '98/99' is not one allele of AHT4"),
    (GENALEX.replace("98", "98-99"), ":6: '98-99' is not one allele of AHT4"),
    ("3,2,1,2\n,,,P\nInd,Pop,1,2,3\na,P,1,0,1\nb,P,0,0,1\n", "not binary, haploid"),
    ("1,2,1,2\n,,,P\nInd,Pop,mt\na,P,12\nb,P,14\n", "not binary, haploid"),
], ids=lambda text: text[-30:])
def test_a_fault_is_named_with_the_files_own_line(herdsim, text, words):
    assert words in refusal(herdsim, text)


def test_a_haploid_locus_can_be_left_out(herdsim):
    assert list(tally(herdsim, GENEPOP.replace("0202", "02"), "--ignore", "HMS7")["genes"]) == ["AHT4"]


def test_a_word_among_numbers_gets_a_warning(herdsim):
    assert "'15O' is read as an allele of AHT4" in warnings(tally(herdsim, GENALEX.replace("150,150", "150,15O")))


def test_half_a_call_is_a_partly_read_horse(herdsim):
    gene = tally(herdsim, GENEPOP.replace("0000", "0002"))["genes"]["HMS7"]
    assert (gene["horses"], gene["partly_read"], gene["alleles"]["2"]["copies"]) == (2, 1, 4)


def test_loci_may_have_the_names_of_columns_and_alleles_those_of_blanks(herdsim):
    result = tally(herdsim, "3,1,1,1\n,,,P\nInd,Pop,count,,1,,Est-2,\na,P,N,A,7,8,a,A\n")
    assert pairs(result) == {"1": {"7/8": 1}, "Est_2": {"A/a": 1}, "count": {"A/N": 1}}


def test_numbers_are_a_genes_alleles_only_by_a_legend(herdsim):
    text = (TABLES / "genepop.gen").read_text()
    result = tally(herdsim, text.replace("ASIP", "agouti"), "--pool", "wild")
    assert pairs(result) == {"MC1R": {"1/2": 1, "2/2": 1}, "file.agouti": {"1/1": 1}}
    assert "At MC1R and agouti, nothing says" in warnings(result)
    assert result["genes"]["MC1R"]["pool_p"] is None
    result = tally(herdsim, "Stud, herdsim alleles: extension = e, E; ASIP=a" + text)
    assert pairs(result) == {"extension": {"E/e": 1, "E/E": 1}, "agouti": {"a/a": 1}}


def test_lettered_alleles_are_the_games(herdsim):
    assert pairs(herdsim.json("tally", TABLES / "genalex.csv")) == {
        "extension": {"E/E": 1, "E/e": 1, "e/e": 1}, "agouti": {"A/A": 1, "A/a": 2, "a/a": 1}}


def test_genalex_has_regions_and_sexes(herdsim):
    text = "1,3,3,1,1,1,2,2,1\n,,,A,B,C,,North,South\nInd,Pop,L,,,Sex\na,A,1,2,,F\nb,B,1,1,,M\nc,C,2,2,,F\n"
    result = tally(herdsim, text, "--column", "Region=herd")
    assert (groups(result), result["mares"], result["stallions"]) == ({"North": 2, "South": 1}, 2, 1)


def test_a_stable_is_no_genepop_file(herdsim):
    assert "only `tally`" in herdsim("stable", herdsim.write("x.csv", GENEPOP), status=2).stderr


def test_founders_bring_their_own_loci_and_no_allele_that_no_horse_has(herdsim, breed):
    run = founders(herdsim, breed, GENEPOP.replace("0102", "0101"))
    assert copies(run, "AHT4:98", "AHT4:148", "AHT4:150", "HMS7:1", "HMS7:2") == [1, 2, 3, 4, 2]
    assert "Alleles missing at the file's own loci: 2." in warnings(run.answer)


@pytest.mark.parametrize("text, in_doubt", [
    (GENEPOP, False), (GENALEX.replace(",1,2\n", ",K,M\n").replace("148,2,2", "148,M,M"), False),
    (GENEPOP.replace("studs", "herdsim alleles: HMS7=171,173"), False),
    (GENEPOP.replace("HMS7", "MC1R"), True), (GENEPOP.replace("studs", "herdsim alleles: HMS7=Zom,Z"), True),
    (GENALEX.replace(",1,2\n", ",Zom,n\n").replace("148,2,2", "148,n,n"), True)], ids=range(6))
def test_markers_leave_no_doubt_of_a_herds_look_but_other_loci_do(herdsim, breed, text, in_doubt):
    assert ("cannot tell what the herd looks like" in str(founders(herdsim, breed, text).answer)) == in_doubt


def test_many_alleles_are_tested_for_random_pairing_as_theory_says(herdsim):
    # Twenty alleles have two copies each. With one homozygote and one ring of heterozygotes, only
    # the tables with no homozygote and no two horses alike are likelier, and so all but the 2-regular
    # graphs on the alleles are as extreme. Each graph comes from 2^20 of the 39!! pairings.
    graphs = [1, 0, 0]
    for n in range(3, 21):
        graphs.append((n - 1) * graphs[n - 1] + math.comb(n - 1, 2) * graphs[n - 3])
    p = 1 - graphs[20] * 2**20 / math.prod(range(1, 40, 2))
    gene = tally(herdsim, "t\nL\nPop\n, 2020\n" + "".join(f", {i:02}{i % 19 + 1:02}\n" for i in range(1, 20)))["genes"]["L"]
    assert not gene["hwe_exact"] and gene["hwe_p"] == pytest.approx(p, abs=4 * p * math.sqrt((1 - p) / 2500))


@pytest.mark.parametrize("listed", [
    {"a": "stallion agouti=A/a-my-mod.x=M/n", "b": {"sex": "mare", "genotype": "my-mod.x = n/n", "count": 3}},
    "horses.csv"])
def test_a_listed_founder_can_be_the_one_mutant_at_an_own_locus(herdsim, breed, listed):
    herdsim.write("horses.csv", "sex,count,genotype\nmare,3,aa\nstallion,1,Aa my-mod.x=M/n\n")
    run = breed({"generations": 0, "replicates": 1, "herd": {"founders": listed}})
    assert copies(run, "my-mod.x:M", "my-mod.x:n") == [1, 7] and "Left out" not in warnings(run.answer)


@pytest.mark.parametrize("heading, options", [("mymod.x", {}), ("Spots", {"columns": {"Spots": "mymod.x"}})])
def test_a_column_of_pairs_declares_an_own_locus(herdsim, breed, heading, options):
    herdsim.write("horses.csv", f"My stud\nsex,count,{heading},born.on,mymod.y\nmare,3,n/n,3/2020,B/b\nstallion,1,M | Q,4/2021,b/b\n")
    run = breed({"generations": 0, "replicates": 1,
                 "herd": {"founders": {"table": "horses.csv", "ignore": ["mymod.y"], **options}}})
    assert copies(run, "mymod.x:M", "mymod.x:Q", "mymod.x:n") == [1, 1, 6]
    assert not [label for label in run.labels("allele") if label.startswith(("born", "mymod.y"))]


def test_herds_side_by_side_are_in_doubt_of_a_listed_founders_own_locus(breed):
    run = breed({"generations": 1, "replicates": 1, "herds": {
        "a": {"size": 2, "pool": "plain"}, "b": {"founders": ["mare mymod.x=M/n", "stallion aa"]}}})
    assert "cannot tell what these horses look like" in str(run.answer)


def test_a_pool_supplies_the_genes_that_the_file_lacks(herdsim, breed):
    run = founders(herdsim, breed, GENEPOP, {"pool": "wild"})
    assert copies(run, "AHT4:98", "AHT4:148", "AHT4:150") == [1, 2, 3]
    assert "3 of them partly known" in str(run.answer) and "No founder of" not in warnings(run.answer)


@pytest.mark.parametrize("text", [GENEPOP, GENALEX])
def test_founders_may_be_one_population(herdsim, breed, text):
    assert copies(founders(herdsim, breed, text, population="fell"), "AHT4:148", "AHT4:150") == [1, 3]
    scenario = {"generations": 1, "herd": {"founders": {"table": "horses.txt", "population": "Dale"}}}
    assert "'Dales'?" in herdsim("run", herdsim.write("s.yaml", scenario), status=2).stderr


def test_founders_may_be_one_herd_of_a_table(herdsim, breed):
    table = "herd,sex,agouti\nHill,mare,A/a\nFen,mare,a/a\nhill,colt,A/A\n"
    assert copies(founders(herdsim, breed, table, population="Hill"), "agouti:A", "agouti:a") == [3, 1]


@pytest.mark.parametrize("herd, each", [({}, 5), ({"stallions": 4}, 2), ({"size": 100, "stallions": 10}, 1),
                                        ({"stallions": "30%"}, 3)])
def test_sexes_are_dealt_evenly_through_the_populations(herdsim, breed, herd, each):
    herdsim.write("x.csv", "1,20,2,10,10\n,,,A,B\nInd,Pop,L,\n" + "".join(f"a{i},A,1,1\nb{i},B,2,2\n" for i in range(10)))
    run = breed({"generations": 0, "replicates": 1, "herd": {"founders": "x.csv", **herd},
                 "traits": {"a": "stallion and L has 1", "b": "stallion and L has 2"}})
    assert [run.of("outcome_count", f"trait:{trait}").ravel()[0] for trait in "ab"] == [each, each]
    assert "no sex for 20 founders" in warnings(run.answer)


def test_x_linked_calls_tell_the_sex(herdsim, breed):
    text = "herdsim alleles: brindle=Brn,n\nbrindle\nPop\na, 0102\nb, 0102\nc, 01\nd, 0101\n"
    assert copies(founders(herdsim, breed, text), "brindle:Brn", "brindle:n") == [4, 2]


def test_an_exported_file_comes_back_with_its_genes_sexes_and_herds(herdsim, breed):
    genes = {"agouti": {"A/a": 1, "a/a": 1}, "brindle": {"Brn/n": 1, "n/n": 1}, "my-mod.x": {"A/N": 1, "n/a": 1}}
    herd = {"size": 12, "stallions": 3, "pool": "plain", "genes": genes}
    run = breed({"generations": 1, "replicates": 1, "record": {"horses": True}, "herds": {"cob": herd, "fen": herd}})
    text = herdsim("export", run.path, "genepop").stdout
    result = tally(herdsim, text)
    assert (groups(result), result["stallions"]) == ({"cob": 12, "fen": 12}, 6)
    again = founders(herdsim, breed, text, population="fen")
    assert "no sex" not in warnings(again.answer)
    for allele in ["agouti:A", "agouti:a", "brindle:Brn", "my-mod.x:N", "my-mod.x:a"]:
        gene, name = allele.split(":")
        bred = run.of("allele_count", allele)
        assert result["genes"][gene]["alleles"][name]["copies"] == bred[0, :, -1].sum()
        assert copies(again, allele) == [bred[0, 1, -1]]


def test_random_tables_give_the_same_answer_on_any_threads(herdsim):
    pick = random.Random(1)
    horses = ["h , " + " ".join(f"0{pick.randint(1, 8)}0{pick.randint(1, 8)}" for _ in range(2)) for _ in range(20)]
    path = herdsim.write("survey.gen", "\n".join(["Survey", "A, B", "Pop", *horses]))
    one, three = (herdsim.json("tally", path, env={**os.environ, "OMP_NUM_THREADS": count}) for count in "13")
    assert one == three and [gene["hwe_exact"] for gene in one["genes"].values()] == [False] * 2
