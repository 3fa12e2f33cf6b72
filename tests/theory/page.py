"""The tables of docs/theory.md."""
import math
import re
import sys
from pathlib import Path

import numpy as np

from comparisons import COMPARISONS, GENERATIONS, Row, Stud, buri_bred, buri_flies

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/theory.md"
FLIES = ROOT.parent / "shared/reference/buri-1956.csv"
BURI = "Buri's flies"
NOT_SHARES = {"The time to fixation", "Islands"}
Table = list[list[str]]


def cells(row: Row, is_share: bool) -> list[str]:
    """To the first digit of the standard error."""
    scale, unit = (100, "%") if is_share else (1, "")
    decimals = max(0, -math.floor(math.log10(scale * row.error)))
    theory, bred, error = (f"{scale * value:.{decimals}f}{unit}" for value in (row.theory, row.bred, row.error))
    return [*row.case, theory, f"{bred} ± {error}"]


def buri_table(stud: Stud) -> Table:
    flies, herds = buri_flies(FLIES), [buri_bred(stud, 8, 8), buri_bred(stud, 4, 5)]
    return [[name, str(generation), form.format(flies[generation][figure]),
             *(" to ".join(map(form.format, np.quantile(herd[generation][figure], [0.025, 0.975]))) for herd in herds)]
            for figure, (name, form) in enumerate([("Heterozygosity", "{:.3f}"), ("Lines with one allele", "{:.0f}")])
            for generation in GENERATIONS]


def all_tables(stud: Stud) -> tuple[dict[str, Table], list[Row]]:
    """By heading, and the rows that disagree with theory."""
    rows = {heading: list(compare(stud)) for heading, compare in COMPARISONS.items()}
    tables = {heading: [cells(row, heading not in NOT_SHARES) for row in found] for heading, found in rows.items()}
    if FLIES.exists():
        tables[BURI] = buri_table(stud)
    else:
        print(f"Buri's table stays as it is: his counts are not at {FLIES}.", file=sys.stderr)
    return tables, [row for found in rows.values() for row in found if not row.agrees()]


def with_tables(page: str, tables: dict[str, Table]) -> str:
    """Replaces the rows of the first table under each heading."""
    for heading, table in tables.items():
        found = re.search(rf"^## {re.escape(heading)}\n(?:.*\n)*?\|-.*\n((?:\|.*\n)*)", page, re.M)
        if found is None:
            raise ValueError(f"the page has no table under '{heading}'")
        page = page[:found.start(1)] + "".join(f"| {' | '.join(row)} |\n" for row in table) + page[found.end(1):]
    return page
