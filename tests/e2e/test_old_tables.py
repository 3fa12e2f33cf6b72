"""0.1.0 wrote tests/data/tables-0.1.0.h5 from tables that today's reader refuses or reads otherwise. Never write it again.

Its herds: `lab` has unknown tests, numbers, a mare as a sire, a row named Sum, and stray quotes that hide a row;
`n` has 3, 7 and 9 under N; `tests` has one test to a row. 0.1.0 bred each from three founders.
"""
import csv
import io
import re

from conftest import ROOT

STORED = ROOT / "tests/data/tables-0.1.0.h5"


def test_each_herd_has_the_founders_that_it_was_bred_from(herdsim):
    herdsim("report", STORED, "-o", "page.html")
    page = (herdsim.folder / "page.html").read_text()
    assert set(re.findall(r"(\d+) listed founders \((\d+) stallion", page)) == {("3", "1"), ("3", "2")}


def test_it_exports(herdsim):
    rows = csv.DictReader(io.StringIO(herdsim("export", STORED, "alleles").stdout))
    assert {row["herd"] for row in rows} == {"lab", "n", "tests"}
