"""`herdsim tally`, against published values, the reference tables and theory."""
import pytest
from pytest import approx

# A row of tests/reference/hwe-biallelic.csv.
UNBALANCED = "agouti,count\nA/A,83\nA/a,13\na/a,4\n"
UNBALANCED_P = 0.0102934335488748


def close(value):
    return approx(value, rel=1e-9, abs=0)


def tally(herdsim, table, *options):
    return herdsim.json("tally", herdsim.write("horses.csv", table), *options)


def test_twelve_in_ten_thousand_is_just_what_one_in_833_gives(herdsim):
    result = herdsim.json("tally", "--count", 12, "--of", "10,000", "--expect", "0.12%")
    assert result["p_value"] == close(1)
    assert (result["low"], result["high"]) == close((0.0006202063772964036, 0.0020952192793709744))


def test_four_hued_pangares_in_833_are_luck_only_at_a_stricter_confidence(herdsim):
    count = ("tally", "--count", 4, "--of", 833, "--expect", 0.0012)
    assert herdsim.json(*count)["p_value"] == close(0.01889009506135171)
    assert "hard to put down to luck" in herdsim(*count).stdout
    assert "could be luck" in herdsim(*count, "--confidence", "99%").stdout


def test_one_horse_refutes_a_share_of_none(herdsim):
    assert "cannot be luck" in herdsim("tally", "--count", 1, "--of", 20, "--expect", 0).stdout


@pytest.mark.parametrize("arguments, cause", [
    ("", "all three"),
    ("--count 5 --of 4 --expect 1/2", "more than"),
    ("--count 0 --of 0 --expect 1/2", "--of"),
    ("--count 1 --of 4 --expect 1/2 --confidence 100%", "--confidence"),
    ("--count 1 --of 4 --expect 1/2 --pool wild", "--pool"),
    ("horses.csv --count 1", "not both"),
    ("horses.csv --adjust none", "holm or bh"),
    ("horses.csv", "horses.csv"),
])
def test_a_count_that_makes_no_sense_is_refused(herdsim, arguments, cause):
    assert cause in herdsim("tally", *arguments.split(), status=2).stderr


def test_ancient_horses_have_their_published_p_values(herdsim, shared):
    result = herdsim.json("tally", shared / "reference" / "horses-wutke-2016.csv")
    agouti, extension = result["genes"]["agouti"], result["genes"]["extension"]
    assert (result["horses"], agouti["horses"], extension["horses"]) == (201, 168, 183)
    assert agouti["hwe_p"] == close(0.0655609969996967)
    assert extension["hwe_p"] == close(1.06653591887931e-11)
    assert result["ignored_columns"] == ["sample", "age_mean", "age_lower", "age_upper"]


def test_horses_with_an_unread_allele_count_toward_the_shares(herdsim):
    agouti = tally(herdsim, UNBALANCED + "A/?,5\n?/?,2\nN/A,1\n")["genes"]["agouti"]
    assert (agouti["horses"], agouti["partly_read"], agouti["unread"]) == (100, 5, 3)
    assert agouti["hwe_p"] == close(UNBALANCED_P)
    share = agouti["alleles"]["a"]["frequency"]
    # Of the horses that show A, 2q / (1 + q) carry a.
    assert 210 * share == close(21 + 5 * 2 * share / (1 + share))
    assert agouti["pool_p"] is None


def test_a_herd_of_homozygotes_tells_only_as_much_as_one_copy_a_horse(herdsim):
    allele = tally(herdsim, "ASIP,count\nAA,5\naa,5\n")["genes"]["agouti"]["alleles"]["A"]
    assert (allele["low"], allele["high"]) == close((0.18708602844739858, 0.8129139715526015))


def test_four_kit_alleles_give_louis_and_dempsters_p_value(herdsim):
    alleles = ["W20", "W35", "SB1", "N"]
    pairs = [f"{a}/{b}" for i, a in enumerate(alleles) for b in alleles[:i + 1]]
    rows = [f"{pair},{count}\n" for pair, count in zip(pairs, [0, 3, 1, 5, 18, 1, 3, 7, 5, 2])]
    kit = tally(herdsim, "KIT,count\n" + "".join(rows))["genes"]["kit"]
    assert kit["hwe_exact"] and kit["hwe_p"] == close(0.017442334443683396)


def test_a_herd_with_many_kit_alleles_is_sampled_and_repeats_with_its_seed(herdsim):
    alleles = ["W20", "W35", "W32", "W34", "SB1", "N"]
    table = "kit,count\n" + "".join(f"{a}/{b},{26 if a == b else 20}\n"
                                    for a in alleles for b in alleles)
    first, again, other = (tally(herdsim, table, "--seed", seed)["genes"]["kit"]
                           for seed in (5, 5, 6))
    assert not first["hwe_exact"]
    assert first["hwe_p"] == again["hwe_p"] != other["hwe_p"]


def test_stallions_count_one_copy_of_brindle(herdsim):
    table = ("sex,brindle,count\nstallion,Brn,399\nstallion,n/n,205\n"
             "mare,Brn/Brn,230\nmare,nBrn,314\nmare,n/n,107\n")
    brindle = tally(herdsim, table)["genes"]["brindle"]
    assert brindle["hwe_p"] == close(0.02085798249640089)
    assert brindle["alleles"]["Brn"]["copies"] == 399 + 2 * 230 + 314


def test_brindle_in_wild_proportions_fits_the_wild_pool_at_any_sex_ratio(herdsim):
    table = "brindle,count\nBrn/Y,1\nn/Y,9\nBrn/Brn,3\nBrn/n,54\nn/n,243\n"
    brindle = tally(herdsim, table, "--pool", "wild")["genes"]["brindle"]
    assert brindle["pool_p"] == close(1)
    assert brindle["pairs"]["Brn/Y"]["pool_expected"] == close(1)


def test_one_extreme_hued_pangare_among_833_wild_horses_is_judged_exactly(herdsim):
    table = "Hued Pangare,count\nHpa/Hpa,1\nHpa/n,3\nn/n,829\n"
    gene = tally(herdsim, table, "--pool", "wild")["genes"]["hued_pangare"]
    assert gene["pool_p"] == close(0.007361389220346027)


def test_a_lethal_white_is_no_wild_founder(herdsim):
    path = herdsim.write("horses.csv", "frame\nO/O\nN/N\n")
    assert herdsim.json("tally", path, "--pool", "wild")["genes"]["ednrb"]["pool_p"] == 0
    assert "no O/O founder" in herdsim("tally", path, "--pool", "wild").stdout


def test_two_genes_share_the_chance_of_a_false_alarm_and_a_fixed_gene_takes_none(herdsim):
    table = "agouti,extension,silver,count\nAA,EE,zz,83\nAa,Ee,zz,13\naa,ee,zz,4\n"
    holm, bh = (tally(herdsim, table, "--adjust", method) for method in ("holm", "bh"))
    assert holm["tests"] == 2
    assert holm["genes"]["agouti"]["hwe_p_adjusted"] == close(2 * UNBALANCED_P)
    assert bh["genes"]["agouti"]["hwe_p_adjusted"] == close(UNBALANCED_P)


def test_a_gene_left_out_of_a_spelling_is_plain_unless_it_is_always_written(herdsim):
    genes = tally(herdsim, "code\nEe Aa nCr\nee\nextension=E/e\n")["genes"]
    assert genes["matp"]["pairs"]["N/N"]["horses"] == 2
    assert (genes["agouti"]["horses"], genes["agouti"]["unread"]) == (2, 1)


def test_cream_and_pearl_tests_make_one_pair(herdsim):
    matp = tally(herdsim, "Cream,Pearl\nN/Cr,N/PRL\n")["genes"]["matp"]
    assert matp["pairs"]["Cr/prl"]["horses"] == 1


def test_a_test_for_one_splash_allele_is_blind_to_the_others(herdsim):
    # Wild founders are 6% SW1/N, 1% other splash and 93% N/N.
    rows = ";count\nN/SW1;600\nN/N;9\u00a0400\n"
    assert tally(herdsim, "SW1" + rows, "--pool", "wild")["genes"]["mitf"]["pool_p"] == close(1)
    assert tally(herdsim, "MITF" + rows, "--pool", "wild")["genes"]["mitf"]["pool_p"] < 1e-20


def test_a_column_of_face_markings_is_not_the_markings_gene(herdsim):
    result = tally(herdsim, "markings,agouti\nstar and snip,Aa\nblaze,aa\n")
    assert list(result["genes"]) == ["agouti"] and result["ignored_columns"] == ["markings"]


def test_relatives_get_a_warning(herdsim):
    assert "Relatives" in herdsim("tally", herdsim.write("horses.csv", UNBALANCED)).stdout


@pytest.mark.parametrize("table, cause", [
    ("", "empty"),
    ("name,age\nFen,3\n", "No column names a gene"),
    ("agouti\n", "no horses"),
    ("agouti\nA/a\nA/q\n", "horses.csv:3: column 'agouti'"),
    ("agouti\nA\n", "how many copies"),
    ("agouti,ASIP\nAa,Aa\n", "same thing"),
    ("name,agouti\nFen, the mare,Aa\n", "3 cells"),
    ("agouti,count\nAa,1.000\n", "thousands"),
    ("agouti,count\nAa,-1\n", "column 'count'"),
    ("agouti,count\nAa,9e7\naa,9e7\n", "limit"),
    ("pearl\nPRL/prl\nprl/prl\n", "ambiguous"),
    ("sex,code\nmare,sex=X/Y-agouti=A/a\n", "given twice"),
    ("sex,brindle\nstallion,Brn/n\n", "stallion cannot be"),
])
def test_a_table_in_doubt_is_refused_with_its_cause(herdsim, table, cause):
    assert cause in herdsim("tally", herdsim.write("horses.csv", table), status=2).stderr
