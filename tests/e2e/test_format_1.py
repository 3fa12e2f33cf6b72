"""A stored results file of format 1 opens, whole. Never write tests/data/format-1.h5 again."""
import csv
import io

import h5py
import pytest

from conftest import ROOT, Results

STORED = ROOT / "tests/data/format-1.h5"


def names(file):
    found = {}
    file.visititems(lambda name, item: found.update({name: (item.dtype, item.ndim)})
                    if isinstance(item, h5py.Dataset) else None)
    return found


def test_a_new_file_still_has_every_dataset_of_format_1(herdsim, breed):
    with h5py.File(STORED) as stored:
        for path, text in zip(stored.attrs["file_paths"], stored.attrs["file_texts"]):
            herdsim.write(path, text)
        fresh = breed(herdsim.folder / stored.attrs["scenario_path"]).file
        assert names(stored).items() <= names(fresh).items() and set(stored.attrs) <= set(fresh.attrs)


def test_the_stored_file_gives_a_report(herdsim):
    herdsim("report", STORED, "-o", "page.html")
    page = (herdsim.folder / "page.html").read_text()
    assert "Format 1, with every optional dataset" in page and "all are bay" in page and "data:image/png" in page


@pytest.mark.parametrize("table", ["alleles", "pairs", "outcomes", "checks", "horses", "pedigree"])
def test_the_stored_file_exports(herdsim, table):
    rows = list(csv.DictReader(io.StringIO(herdsim("export", STORED, table).stdout)))
    assert {row["herds.stud.size"] for row in rows} == {"4", "8"}


def test_the_stored_file_holds_what_its_scenario_says():
    point = Results(STORED, None, "/point/1")
    assert point["horses"][0].tolist() == [[8] * 4, [0, 6, 6, 6]]
    assert point.of("allele_frequency", "ednrb:O")[0, 0] == 0.5
    assert (point["line_hue"][:, 0, :, 0] == 200).all() and point.labels("checks/verdict") == ["pass"]
