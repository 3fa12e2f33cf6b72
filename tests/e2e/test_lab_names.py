"""The labs' names for tests and results, which every command takes."""
import pytest
from test_tables import TABLES, pairs, tally


def test_every_test_of_a_colour_panel_is_read(herdsim):
    result = herdsim.json("tally", TABLES / "vgl-panel.csv")
    assert result["ignored_columns"] == ["Name"] and not result["warnings"]
    assert result["genes"]["grey"]["partly_read"] == 1
    assert pairs(result) == {
        "extension": {"E/e": 1, "e/e": 1}, "agouti": {"A/a": 1, "a/a": 1}, "matp": {"Cr/N": 1, "prl/N": 1},
        "silver": {"Z/z": 1, "z/z": 1}, "dun": {"d1/d2": 1, "D/d2": 1}, "champagne": {"c/c": 1, "Ch/c": 1},
        "ednrb": {"O/N": 1, "N/N": 1}, "kit": {"W20/N": 1, "SB1/N": 1}, "mitf": {"SW1/N": 1, "N/N": 1},
        "pax3": {"N/N": 1, "SW2/N": 1}, "tobiano": {"To/to": 1, "to/to": 1}, "leopard": {"LP/lp": 1, "lp/lp": 1},
        "patn1": {"PATN1/n": 1, "n/n": 1}, "grey": {"N/N": 1}}


def test_every_test_of_a_health_panel_is_read(herdsim):
    assert pairs(herdsim.json("tally", TABLES / "five-panel-headings.csv")) == {
        "scn4a": {"H/N": 1, "N/N": 1}, "gys1": {"P/N": 1, "N/N": 1}, "ryr1": {"MH/N": 1, "N/N": 1},
        "agouti": {"A/a": 1, "a/a": 1}}
    assert pairs(herdsim.json("tally", TABLES / "gbed.csv")) == {"gbe1": {"gbed/N": 1, "N/N": 1}}


RESULTS = [
    ("HERDA", "N/HRD", "ppib=herda/N"), ("ACAN", "N/D3*", "acan=D3/N"), ("RFactor", "E/e", "extension=E/e"),
    ("Hereditary Equine Regional Dermal Asthenia (HERDA)", "n/hrd", "ppib=herda/N"),
    ("Polysaccharide Storage Myopathy Type 1", "n/P1", "gys1=P/N"), ("WFFS", "Carrier", "plod1=ffs/N"),
    ("CA", "N/CA", "toe1=ca/N"), ("LFS", "Not detected", "myo5a=N/N"), ("JEB1", "N/J", "lamc2=jeb/N"),
    ("Cream Dilution", "nCr", "matp=Cr/N"), ("Cream/Pearl", "Cr/Prl", "matp=Cr/prl"),
    ("Dominant White (W5, W10, W20, W22)", "W20/W22", "kit=W22/W20"), ("Splash White 2", "N/SW2", "pax3=SW2/N"),
    ("Splashed White", "SW1/SW2", "mitf=SW1/N pax3=SW2/N"), ("Appaloosa Pattern\u20131", "N/PATN1", "patn1=PATN1/n"),
    ("Coat Color Gray", "Absent", "grey=N/N"), ("LP", "N/LP", "leopard=LP/lp"),
    ("Sabino 1", "homozygous", "kit=SB1/SB1"), ("Dominant White 20", "het", "kit=W20/N"),
    ("Splashed White (SW1/SW3)", "N/SW1", "mitf=SW1/N"), ("GBED", "N/G (Carrier)", "gbe1=gbed/N"),
]


def test_a_test_reads_alike_as_a_heading_as_a_row_and_as_a_pasted_line(herdsim):
    for test, result, code in RESULTS:
        expected = {gene: {pair: 1} for gene, pair in (part.split("=") for part in code.split())}
        for table in (f'"{test}",Name\n{result},A\n', f'Test,Result\n"{test}",{result}\n',
                      f'Genotype,Name\n"{test}: {result}",A\n', f'Genotype,Name\n"{test} {result}",A\n'):
            assert pairs(tally(herdsim, table)) == expected, table


PASTED = ["Ee Aa", "Ee Aa kit=SB1/N", "Ee Aa ednrb=O/N", "Ee Aa kit=W20/N", "Ee Aa mitf=SW1/N pax3=N/N",
          "Ee Aa patn1=PATN1/n", "Ee Aa scn4a=N/N", "Ee Aa gys1=N/N", "Ee aa"]


@pytest.mark.parametrize("line, code", list(zip((TABLES / "pasted-reports.txt").read_text().splitlines(), PASTED)))
def test_a_pasted_report_is_the_pair_after_each_tests_name(herdsim, line, code):
    assert herdsim("cross", line, "ee aa").stdout == herdsim("cross", code, "ee aa").stdout


@pytest.mark.parametrize("line, cause", [
    ("Ee Aa JEB N/J", "covers lamc2 and lama3"),
    ("Ee Aa Splashed White positive", "covers mitf and pax3"),
    ("Ee Aa Lethal White Overo N/Q", "not a pair of ednrb"),
    ("Ee Aa Sabino 1", "'Sabino 1' does not say how many copies"),
])
def test_a_result_in_doubt_is_refused(herdsim, line, cause):
    assert cause in herdsim("cross", line, "ee aa", status=2).stderr


@pytest.mark.parametrize("typed, keyed", [
    (("genes", "Cream"), ("genes", "matp")),
    (("genes", "Red Factor"), ("genes", "extension")),
    (("odds", "wild", "lethal white overo has LWO and HERDA is N/HRD"), ("odds", "wild", "ednrb has O and ppib is N/herda")),
    (("odds", "wild", "cream shows"), ("odds", "wild", "matp has Cr")),
    (("cross", "Ee Aa", "ee aa", "--dam-carrot", "known:pearl:het"), ("cross", "Ee Aa", "ee aa", "--dam-carrot", "known:matp:prl:N")),
    (("cross", "Ee Aa", "ee aa", "--dam-carrot", "known:Tobiano:TO:N"), ("cross", "Ee Aa", "ee aa", "--dam-carrot", "known:tobiano:To:to")),
])
def test_every_command_takes_the_same_names(herdsim, typed, keyed):
    def numbers(value):
        if isinstance(value, (dict, list)):
            return [n for item in (value.values() if isinstance(value, dict) else value) for n in numbers(item)]
        return [value] if isinstance(value, float) else []
    ours, theirs = (numbers({k: v for k, v in herdsim.json(*words).items() if k != "summary"}) for words in (typed, keyed))
    assert ours and ours == pytest.approx(theirs)


def test_a_scenario_takes_them_too(breed):
    run = breed({"generations": 0, "replicates": 1, "herd": {"size": 10, "pool": "plain", "genes": {"HERDA": "N/HRD", "Cream": {"nCr": 1}}},
                 "checks": [{"allele": "Cream:CR", "expect": "50%", "within": "40%"}]})
    assert run.of("allele_count", "ppib:herda").sum() == run.of("allele_count", "matp:Cr").sum() == 10


def test_a_name_for_two_genes_or_for_a_coat_is_not_guessed_at(herdsim):
    assert "mitf or pax3" in herdsim("genes", "Splashed White", status=2).stderr
    assert "base is black" in herdsim("odds", "wild", "black shows", status=2).stderr
