"""Owners' sheets: no row is dropped, and no column that tells is ignored in silence."""
import pytest
from conftest import ROOT
from pytest import approx

TABLES = ROOT / "tests/cases/tables"


def tally(herdsim, table, *options):
    return herdsim.json("tally", herdsim.write("horses.csv", table), *options)


def refusal(herdsim, table, *options, name="horses.csv"):
    return herdsim("tally", herdsim.write(name, table), *options, status=2).stderr


def pairs(result):
    return {gene: {pair: row["horses"] for pair, row in entry["pairs"].items() if row["horses"]}
            for gene, entry in result["genes"].items()}


def test_six_tests_of_two_horses_are_two_horses(herdsim):
    result = herdsim.json("tally", TABLES / "one-test-per-row.csv")
    assert result["horses"] == 2
    assert result["genes"]["matp"]["alleles"]["Cr"]["frequency"] == 0.75


@pytest.mark.parametrize("table", [
    "Horse,Sex,Test,Result\nA,mare,Cream,N/Cr\nB,colt,Cream,N/N\na,,Pearl,N/Prl\nB,colt,Pearl,Negative\n",
    "Name;Marker;Genotype;Result\nA;Cream;N/Cr;One copy\n;Pearl;N/Prl;One copy\nB;Cream;N/N;-\n;Pearl;N/N;-\n",
    'Horse,Gene,Genotype\nA,Cream,N/Cr\n"""",Pearl,N/Prl\nB,Cream,N/N\n\u3003,Pearl,ditto\n',
    "Horse,Test,Result\nA,,\n,Cream,N/Cr\n,Pearl,N/Prl\nB,,\n,Cream,N/N\n,Pearl,N/N\n",
])
def test_a_horses_tests_are_put_together_however_its_rows_name_it(herdsim, table):
    result = tally(herdsim, table)
    assert (result["horses"], pairs(result)) == (2, {"matp": {"Cr/prl": 1, "N/N": 1}})


def test_one_report_without_a_name_is_one_horse(herdsim):
    assert tally(herdsim, "Test,Result\nRed Factor,E/e\nAgouti,A/a\n")["horses"] == 1


def test_a_count_headed_n_is_the_count(herdsim):
    result = herdsim.json("tally", TABLES / "count-named-n.csv")
    assert result["horses"] == 100
    assert result["genes"]["agouti"]["hwe_p"] == approx(2.1e-17, rel=0.03, abs=0)


def test_a_column_may_be_headed_by_its_variant_alone(herdsim):
    result = tally(herdsim, "Name,E,A,Cr,Z,D\nFen,Ee,aa,nCr,nZ,sold\n")
    assert pairs(result) == {"extension": {"E/e": 1}, "agouti": {"a/a": 1}, "matp": {"Cr/N": 1}, "silver": {"Z/z": 1}}
    assert result["ignored_columns"] == ["Name", "D"]


def test_a_count_may_have_an_exponent(herdsim):
    assert tally(herdsim, "Genotype,N\nAA,4.5E+01\naa,5.5E+01\n")["horses"] == 100


def test_sexes_as_numbers_are_refused_until_an_option_says_which_is_which(herdsim):
    path = TABLES / "sex-as-1-2.csv"
    assert "--sex 1=stallion --sex 2=mare" in herdsim("tally", path, status=2).stderr
    brindle = herdsim.json("tally", path, "--sex", "1=male", "--sex", "2=mare")["genes"]["brindle"]
    assert (brindle["alleles"]["Brn"]["copies"], brindle["alleles"]["n"]["copies"]) == (13, 17)
    assert brindle["hwe_p"] == approx(0.0345, abs=5e-5)


def test_a_stray_quotation_mark_is_refused_with_its_line(herdsim):
    assert "stray-quote.csv:3: A quotation mark" in herdsim("tally", TABLES / "stray-quote.csv", status=2).stderr


@pytest.mark.parametrize("table", [
    'name,agouti,notes\nFen,Aa,"sold, 2021\nback in May, lame, then sound"\nAsh,aa,\n',
    'name,agouti,height\nFen "Junior",Aa,61"\n"""Ash"", the elder",aa,59"\n',
    "Name,Age,Year,Agouti\nFen,3,2021,Aa\nAsh,12,2012,aa\n",
    ",agouti\n0,Aa\n1,aa\n",
    "No.,Name,Breed,Agouti\n1,Fen,TB/QH,A/a.\n2,Ash,QH,a a\nGrand total,,,2\n",
])
def test_notes_heights_ages_and_row_numbers_change_nothing(herdsim, table):
    assert pairs(tally(herdsim, table)) == {"agouti": {"A/a": 1, "a/a": 1}}


@pytest.mark.parametrize("table, cause", [
    ('name,owner,agouti\nA,Jo,Aa\nB,",aa\nC,",AA\n', "horses.csv:3: A quotation mark stands alone"),
    ('name,agouti\nA,Aa\nB,"\nC,"\n', "ditto"),
    ('name,agouti,notes\nA,Aa,"good mare\nB,aa,61"\n', "horses.csv:2: A quotation mark in column 3"),
    ("Genotype,Anzahl\nAA,45\nAa,10\n", "--column 'Anzahl=count'"),
    ("Genotype,N\nAA,1\nAa,2\naa,3\n", "--column 'N=count'"),
    ("Genotype,%\nAA,45.5\nAa,54.5\n", "column '%' holds numbers"),
    ("Name,Genotype,Number\nbays,AA,45\nblacks,aa,10\n", "column 'Number' holds numbers"),
    ("Name,Agouti,Craem\nA,Aa,nCr\n", "column 'Craem' holds pairs"),
    ("Name,Agouti,MYHM\nA,Aa,N/My\nB,aa,N/N\n", "--ignore 'MYHM'"),
    ("Name,Agouti,\nA,Aa,Ee\n", "column '3' holds pairs"),
    ("Agouti,Other\n" + "Aa,\n" * 300 + "Aa,N/Cr\n", "horses.csv:302: The column 'Other' holds pairs"),
    ("Horse,Test,Result\nA,Cream,N/N\nA,Curly,N/Cu\n", "horses.csv:3: column 'Result': This is the result of 'Curly'"),
    ("Test,Result\nCream,N/N\nCream,N/Cr\n", "which rows are one horse"),
    ("Horse,Genotype\nA,Ee\nA,Aa\n", "with other genes"),
    ("Horse,Test,Result\nA,Cream,N/N\nA,Cream,N/Cr\n", "given twice"),
    ("Test,Fen,Ash\nAgouti,A/a,a/a\nCream,N/N,N/Cr\n", "down the side"),
    ("Fen,A/a\nname,agouti\nAsh,a/a\n", "horses.csv:1: This row holds a horse's pairs"),
    ("Name,Agouti,Cream\nA,Aa,1\nB,aa,0\n", "column 'Cream'"),
    ("Horse,MC1R_1,MC1R_2,Agouti\nA,E,e,Aa\n", "'MC1R_1' holds single alleles"),
    ("Horse,Test,Allele 1,Allele 2\nA,Agouti,A,a\n", "none named 'Result'"),
    ("Name,Grey\nA,Yes\n", "look or its test"),
    ("Name,HERDA\nA,N/HRD (clear)\n", "column 'HERDA'"),
])
def test_what_could_change_the_answer_is_refused_by_name(herdsim, table, cause):
    assert cause in refusal(herdsim, table)


@pytest.mark.parametrize("table, warning", [
    ("Name,Agouti\nFen,Aa\nFen,Aa\n", "'Fen' has been in an earlier row"),
    ("Name,Agouti\nFen,Aa\nAsh,\n", "Left out 1 row"),
    ("Name,Agouti,Wins\nFen,Aa,4\nAsh,aa,9\n", "'Wins' are ignored"),
    ("Name,Agouti,Notes\nFen,Aa,sold\nAsh,aa,lame\nElm,aa,nCr\n", "'nCr' looks like a result"),
    ("Type,Brindle\ncolt,Brn\nmare,n/n\n", "'Type' is read as the horses' sex"),
])
def test_what_is_in_doubt_gets_a_warning(herdsim, table, warning):
    assert warning in herdsim("tally", herdsim.write("horses.csv", table)).stderr


def test_options_say_what_a_column_or_test_is_or_leave_it_out(herdsim):
    result = tally(herdsim, "Farbe,Anzahl,MYHM,\nAa,45,N/N,Ee\n", "--column", "farbe=agouti", "--column",
                   "Anzahl=count", "--ignore", "MYHM", "--column", "4=Red Factor")
    assert pairs(result) == {"agouti": {"A/a": 45}, "extension": {"E/e": 45}}
    assert result["ignored_columns"] == ["MYHM"]
    result = tally(herdsim, "Horse,Test,Result\nA,Crm,N/Cr\nA,Curly,N/Cu\n", "--column", "Crm=cream", "--ignore", "curly")
    assert pairs(result) == {"matp": {"Cr/N": 1}}


@pytest.mark.parametrize("options, cause", [
    (("--ignore", "Notse"), "no column 'Notse'. Did you mean 'Notes'?"),
    (("--column", "Notes"), "does not say what a column is"),
    (("--column", "Notes=banana"), "does not say what a column is"),
    (("--sex", "1=2"), "a code and its sex"),
])
def test_an_option_that_fits_nothing_is_refused(herdsim, options, cause):
    assert cause in refusal(herdsim, "Agouti,Notes\nAa,\n", *options)


def test_a_founders_table_takes_the_same_options(herdsim, breed):
    herdsim.write("stud.csv", "Sex,Farbe,Anzahl,MYHM\n1,AA,2,N/N\n2,aa,3,N/N\n")
    scenario = {"generations": 1, "replicates": 1, "herd": {"founders": "stud.csv"}}
    assert "columns: {" in herdsim("run", herdsim.write("bare.yaml", scenario), status=2).stderr
    scenario["herd"]["founders"] = {"table": "stud.csv", "columns": {"Farbe": "agouti", "Anzahl": "count"},
                                    "ignore": "MYHM", "sexes": {"1": "stallion", "2": "mare"}}
    assert breed(scenario).of("allele_count", "agouti:A").ravel().tolist() == [4, 5]


def test_an_x_linked_gene_is_not_tested_without_the_sexes(herdsim):
    # These are near balance if the n/n are 15 mares and 15 stallions, and far from it if all are mares.
    brindle = tally(herdsim, "brindle,count\nn/n,30\nBrn/n,10\nBrn/Y,5\n", "--pool", "wild")["genes"]["brindle"]
    assert brindle["hwe_p"] is brindle["pool_p"] is None
    text = herdsim("tally", "horses.csv", "--pool", "wild").stdout
    assert "Cannot tell at brindle" in text and "luck explains" not in text


@pytest.mark.parametrize("founders", [
    "stud.csv", "codes.csv", ["mare Ee aa", "Ee AA (gelding)", "stallion Ee Aa"],
    [{"A": "mare Ee aa"}, {"B": "Gelding Ee AA"}, {"C": "stallion Ee Aa"}],
    ["mare Ee aa", {"sex": "Gelding", "genotype": "Ee AA"}, "stallion Ee Aa"]])
def test_a_gelding_founds_nothing(herdsim, breed, founders):
    herdsim.write("stud.csv", "Name,Sex,Agouti\nA,mare,aa\nB,gelding,AA\nC,stallion,Aa\n")
    herdsim.write("codes.csv", "Name,Genotype\nA,mare aa\nB,gelding AA\nC,stallion Aa\n")
    run = breed({"generations": 1, "replicates": 1, "herd": {"founders": founders}})
    assert (run["horses"].ravel()[0], run.of("allele_count", "agouti:A").ravel()[0]) == (2, 1)
    assert [finding["code"] for finding in run.answer["warnings"]] == ["gelding"]


@pytest.mark.parametrize("heading, cell", [("mymod.x", "{}"), ("genotype", "mymod.x={}")])
def test_tally_and_stable_read_a_locus_of_your_own(herdsim, heading, cell):
    table = f"name,sex,{heading}\nAda,mare,{cell.format('A/a')}\nBo,stallion,{cell.format('a/a')}\n"
    assert pairs(tally(herdsim, table, "--pool", "wild"))["mymod.x"] == {"A/a": 1, "a/a": 1}
    assert herdsim.json("stable", "horses.csv", "--want", "mymod.x has A")["matings"][0]["probability"] == approx(0.5)


@pytest.mark.parametrize("rows, warning", [
    ("Name,Sex,Cream,Pearl\nA,mare,N/N,\nB,colt,N/N,N/Prl\n", "taken to be plain there: matp"),
    ("Name,Sex,Genotype\nA,mare,\nB,colt,Ee Aa\n", "plain at every gene: A"),
])
def test_what_is_assumed_of_founders_is_said(herdsim, rows, warning):
    herdsim.write("stud.csv", rows)
    scenario = herdsim.write("stud.yaml", {"generations": 1, "replicates": 1, "herd": {"founders": "stud.csv"}})
    assert warning in herdsim("run", scenario, "--no-report").stderr


@pytest.mark.parametrize("file, format_name", [("one-site.vcf", "VCF"), ("plink.ped", "PLINK")])
def test_other_programs_files_are_refused_by_name_whatever_they_are_called(herdsim, file, format_name):
    assert f"a {format_name} file" in herdsim("tally", TABLES / file, status=2).stderr
    assert f"a {format_name} file" in refusal(herdsim, (TABLES / file).read_text().replace("\n", "\r\n"), name="x.txt")


@pytest.mark.parametrize("table", ["MC1R ASIP\nh1 1 1 2\nh1 1 2 -9\n", "h1\t1\t101\t103\nh2\t1\t101\t-9\n"])
def test_a_structure_file_is_refused_by_name(herdsim, table):
    assert "a STRUCTURE file" in refusal(herdsim, table, name="x.txt")


def test_a_packed_file_is_refused_by_name_too(herdsim):
    (herdsim.folder / "x.bed").write_bytes(b"\x6c\x1b\x01\xff\x00")
    assert "a PLINK file" in herdsim("tally", "x.bed", status=2).stderr


def test_tally_reads_the_horses_that_a_run_exports(herdsim, breed):
    run = breed({"generations": 2, "replicates": 1, "record": {"horses": True},
                 "herd": {"size": 30, "pool": "plain", "genes": {"agouti": "A/a"}}})
    counted = pairs(tally(herdsim, herdsim("export", run.path, "horses").stdout))["agouti"]
    assert sum(counted.values()) == 30
    assert counted["A/a"] == run.of("pair_count", "agouti:A/a").ravel()[-1]
