"""Exported tables hold the file's numbers, and the manual's examples open the file."""
import csv
import io
import re
import shutil
import subprocess
import sys
from collections import Counter

import h5py
import pytest
import xarray

from conftest import need_optional
from pools import genes

HERD = {"size": 12, "pool": "plain",
        "genes": {"agouti": {"A/a": 1, "a/a": 1}, "ednrb": {"O/N": 1, "N/N": 1}, "extension": "E/e"}}
STUD = {"generations": 5, "replicates": 30, "herd": HERD}


@pytest.fixture
def table(herdsim):
    return lambda results, *words: list(csv.DictReader(io.StringIO(herdsim("export", results.path, *words).stdout)))


@pytest.mark.parametrize("kind", ["allele", "pair", "outcome"])
def test_every_share_and_count_is_exported_exactly(breed, table, kind):
    results = breed(STUD)
    labels = results.labels(kind)
    shares, lost, counts = (results[f"{kind}_{name}"] for name in ("frequency", "lost", "count"))
    rows = table(results, f"{kind}s")
    assert len(rows) == 6 * len(labels)
    for row in rows:
        at = 0, int(row["generation"]), labels.index(f"{row['gene']}:{row[kind]}")
        assert (float(row["frequency"]), int(row["herds_without"])) == (shares[at], lost[at])
    rows = table(results, f"{kind}-counts")
    assert len(rows) == 30 * 6 * len(labels)
    for row in rows:
        at = int(row["replicate"]), 0, int(row["generation"]), labels.index(f"{row['gene']}:{row[kind]}")
        assert int(row["count"]) == counts[at]


def test_rows_of_a_sweep_carry_its_values_and_their_herd(breed, table):
    results = breed({"generations": 2, "replicates": 1, "herds": {"cob": HERD, "pony": HERD},
                     "sweep": {"herds.pony.size": [6, 20]}})
    rows = table(results, "herds", "--generation", "last")
    assert [(row["herds.pony.size"], row["herd"], row["generation"], row["horses"]) for row in rows] == [
        ("6", "cob", "2", "12"), ("6", "pony", "2", "6"), ("20", "cob", "2", "12"), ("20", "pony", "2", "20")]


def test_a_quarter_of_two_frame_overos_foals_are_exported_as_lost(breed, table):
    results = breed({"generations": 1, "replicates": 1,
                     "herd": {"size": 30000, "pool": "plain", "genes": {"ednrb": "O/N"}}})
    (row,) = table(results, "losses")
    assert (row["gene"], row["stage"]) == ("ednrb", "birth")
    assert int(row["conceived"]) - int(row["lost"]) == 30000
    assert int(row["lost"]) / int(row["conceived"]) == pytest.approx(0.25, abs=0.01)


def test_a_kept_last_generation_has_the_pairs_that_were_counted(breed, table, herdsim):
    results = breed({**STUD, "bloodlines": True, "record": {"horses": True, "pedigree": True}})
    rows = table(results, "horses")
    assert {row["source"] for row in rows} == {"whole"} and len(rows) == 30 * 12
    carriers = Counter(int(row["replicate"]) for row in rows if "horsegenetics.agouti=A/a" in row["genotype"])
    assert [carriers[replicate] for replicate in range(30)] == list(results.of("pair_count", "agouti:A/a")[:, 0, -1])
    assert all("agouti:shade=" in row["shown_values"] for row in rows if "agouti=A" in row["genotype"])
    last = table(results, "pedigree", "--generation", "last")
    assert [(row["place"], row["sex"]) for row in last] == [(row["place"], row["sex"]) for row in rows]
    assert herdsim("paint", rows[0]["genotype"], "-o", "horse.png").stderr == ""


def test_without_kept_horses_the_export_says_it_is_a_sample(breed, herdsim, table):
    results = breed(STUD)
    assert "sample" in herdsim("export", results.path, "horses").stderr
    for stage, generation in enumerate(["0", "5"]):
        rows = table(results, "horses", "--generation", generation)
        assert {(row["source"], row["generation"]) for row in rows} == {("sample", generation)}
        assert [row["genotype"] for row in rows] == list(results.file["sample/genotype"].asstr()[0, stage])


def test_every_foal_of_a_pedigree_has_a_stallion_and_a_mare_for_parents(breed, table):
    rows = table(breed({**STUD, "replicates": 1, "record": {"pedigree": True}}), "pedigree")
    horses = {row["horse"]: (row["sex"], int(row["generation"])) for row in rows}
    assert len(horses) == 6 * 12
    assert {(row["sire"], row["dam"]) for row in rows[:12]} == {("", "")}
    for row in rows[12:]:
        before = int(row["generation"]) - 1
        assert (horses[row["sire"]], horses[row["dam"]]) == (("stallion", before), ("mare", before))


def test_founders_are_exported_as_not_inbred(breed, table):
    results = breed({**STUD, "bloodlines": True})
    means = [float(row["mean"]) for row in table(results, "bloodlines") if row["number"] == "inbreeding"]
    assert means[0] == 0 and means == list(results["number_mean"][0, :, results.labels("number").index("inbreeding")])


def test_names_stay_text_in_a_spreadsheet_and_a_wiki(breed, table, herdsim):
    names = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", 'a "b", c; d', "<script>|"]
    results = breed({**STUD, "checks": [{"name": name, "share": "grey shows", "expect": 0} for name in names]})
    rows = table(results, "checks")
    assert [row["name"] for row in rows] == ["'" + name for name in names[:4]] + names[4:]
    assert {row["verdict"] for row in rows} == {"pass"}
    assert [row["name"] for row in herdsim.json("export", results.path, "checks")["rows"]] == names
    assert r"| \<script\>\| |" in herdsim("export", results.path, "checks", "--markdown").stdout


def test_a_wiki_table_gives_pair_outcome_and_share(breed, herdsim):
    results = breed({"generations": 0, "herd": {"founders": {
        "a": "mare ee", "b": "mare Ee", "c": "stallion Ee", "d": "stallion Ee"}}})
    text = herdsim("export", results.path, "pairs", "--markdown", "--gene", "extension").stdout
    assert "| e/e | Chestnut | 25% |\n" in text


@pytest.mark.parametrize("words, message", [
    (["genes"], "The tables are alleles, pairs"),
    (["pedigree"], "record: {pedigree: true}"),
    (["bloodlines"], "bloodlines: true"),
    (["alleles", "--gene", "aguti"], "agouti"),
    (["alleles", "--generation", "9"], "generations 0 to 5"),
    (["horses", "--generation", "3"], "generation 0 and of the last"),
    (["checks", "--gene", "agouti"], "cannot be narrowed"),
])
def test_a_table_that_cannot_be_given_says_why(breed, herdsim, words, message):
    done = herdsim("export", breed(STUD).path, *words, status=2)
    assert message in done.stderr and done.stdout == ""


def test_a_file_that_lacks_its_counts_gives_an_error_not_zeros(breed, herdsim):
    results = breed(STUD)
    results.file.close()
    with h5py.File(results.path, "r+") as file:
        del file["allele_frequency"], file["pair_count"]
    for command in (["export", results.path, "alleles"], ["export", results.path, "pair-counts"],
                    ["report", results.path]):
        done = herdsim(*command, status=2)
        assert "damaged" in done.stderr and done.stdout == ""


def test_xarray_reads_the_verdicts_and_the_sampled_horses(breed):
    results = breed({**STUD, "checks": [{"share": "grey shows", "expect": 0}]})
    results.file.close()
    with xarray.open_dataset(results.path, group="checks") as checks:
        assert list(checks.verdict.values) == ["pass"]
    with xarray.open_dataset(results.path, group="sample") as sample:
        assert all("extension=" in code for code in sample.genotype.sel(stage="founders").values.flat)


@pytest.mark.parametrize("tool", ["h5py", "xarray", "R"])
def test_the_manual_opens_a_results_file_in(breed, herdsim, tool):
    if tool == "R":
        need_optional("r", shutil.which("Rscript") and
                      subprocess.run(["Rscript", "-e", "library(rhdf5)"], capture_output=True).returncode == 0)
    results = breed(STUD)
    shutil.copy(results.path, herdsim.folder / "stud.h5")
    manual = (herdsim.root / "docs" / "results.md").read_text()
    code = herdsim.write("example", re.search(rf"### {tool}\n.*?```\w+\n(.*?)```", manual, re.S)[1])
    printed = subprocess.check_output(["Rscript" if tool == "R" else sys.executable, code], cwd=herdsim.folder)
    expected = [results.of("allele_frequency", "agouti:A")[0, -1], results.of("allele_count", "agouti:A")[0, 0, -1] / 24]
    assert [float(word) for word in printed.split()] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("kept", [True, False])
def test_the_horses_sizes_and_scores_average_to_the_herds(breed, table, kept):
    results = breed({"generations": 3, "replicates": 1, "bloodlines": True, "record": {"horses": kept}, "herd": {"size": 24, "pool": "wild"}})
    rows = table(results, "horses")
    assert len(rows) == 24 and all(row["stats"] == "bred" and row["look"] == row["coat"] for row in rows)
    for stat in "size", "speed", "jump", "health", "pull":
        mean = results["number_mean"][0, -1, results.labels("number").index(stat)]
        assert sum(float(row[stat]) for row in rows) / 24 == pytest.approx(mean, rel=1e-4)


def test_without_bloodlines_sizes_are_drawn_from_the_breed_or_left_empty(breed, herdsim, table):
    pony = str(herdsim.write("pony.json", {"id": "pony", "name": "Pony", "stats": {"size": [0.8, 0.9]},
                                           "genes": genes(lcorl={"n/n": 1}, hmga2={"N/N": 1})}))
    results = breed({"generations": 2, "replicates": 1, "record": {"horses": True}, "herd": {"size": 2000, "pool": pony}})
    assert all(0.8 <= float(row["size"]) <= 0.9 for row in table(results, "horses", "--generation", "0"))
    # Founders have one copy each, so a quarter of their descendants have none, and a quarter two.
    rows = table(results, "horses")
    sizes = [float(row["size"]) for row in rows]
    assert (sum(sizes) / 2000, sum(size < 0.8 for size in sizes) / 2000) == pytest.approx((0.85, 0.25), abs=0.04)
    assert {(row["stats"], row["size"] == "1") for row in rows} == {("drawn", False), ("bred", True)}
    mixed = breed({"generations": 1, "replicates": 1, "herds": {"a": {"size": 4, "pool": pony}, "b": {"size": 4, "pool": pony}}})
    assert {(row["stats"], row["size"]) for row in table(mixed, "horses", "--generation", "0")} == {("unknown", "")}
