"""The comparisons of docs/theory.md hold, and the page shows them as they come out."""
import sys

import pytest

from conftest import PROGRAM, ROOT

sys.path.append(str(ROOT / "tests/theory"))
from comparisons import COMPARISONS, Stud
from page import BURI, NOT_SHARES, PAGE, buri_table, cells, with_tables


def assert_on_page(heading, table):
    page = PAGE.read_text(encoding="utf-8")
    assert with_tables(page, {heading: table}) == page, "run tests/theory/run"


@pytest.mark.parametrize("heading", COMPARISONS)
@pytest.mark.long_but("A balanced polymorphism", "Islands")
def test_herdsim_agrees_with_theory(tmp_path, heading):
    rows = list(COMPARISONS[heading](Stud(PROGRAM, tmp_path)))
    assert rows and [row for row in rows if not row.agrees()] == []
    assert_on_page(heading, [cells(row, heading not in NOT_SHARES) for row in rows])


def test_buris_flies_end_like_4_and_5_parents_and_not_like_8_and_8(tmp_path, shared):
    table = buri_table(Stud(PROGRAM, tmp_path))
    last = [row[2:] for row in table if row[1] == "19"]
    assert [flies for flies, _, _ in last] == ["0.162", "58"]
    for flies, *spans in last:
        ends = [[float(end) for end in span.split(" to ")] for span in spans]
        assert [low <= float(flies) <= high for low, high in ends] == [False, True]
    assert_on_page(BURI, table)
