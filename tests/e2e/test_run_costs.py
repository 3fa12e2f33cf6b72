"""What a run will take is known beforehand and shown meanwhile, and does not grow with its length."""
import csv
import re
import subprocess
import sys

import h5py
import pytest

from conftest import PROGRAM, ROOT, SANITIZED, Results
from interruptions import kill_before_naming
from terminal import on_terminal

RARE_CATCH = ROOT / "tests/cases/runs/rare-catch.yaml"
LONG_SMALL = ROOT / "tests/cases/runs/long-small.yaml"
# Two A/a parents have an A/a foal half of the time, so one foal in 256 is like them at all eight.
LOCI = {f"x.g{number}": "A/a" for number in range(8)}
FUSSY = {"pool": "plain", "genes": LOCI, "keep": " and ".join(f"{key} is A/a" for key in LOCI)}


def estimate(herdsim, scenario):
    path = herdsim.write("s.yaml", scenario) if isinstance(scenario, dict) else scenario
    return herdsim.json("run", path, "--dry-run", "--threads", 1)


def peak_megabytes(herdsim, *arguments):
    """A child starts with its parent's peak, so a small Python stands between."""
    script = "import os, sys; _, status, used = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0); " \
             "print(status, used.ru_maxrss)"
    status, peak = subprocess.check_output([sys.executable, "-Sc", script, PROGRAM, *map(str, arguments)],
                                           cwd=herdsim.folder).split()[-2:]
    assert int(status) == 0
    return 0 if SANITIZED else int(peak) / 1000


@pytest.mark.long
def test_the_estimate_of_a_rare_catch_counts_the_horses_that_are_let_go(herdsim):
    share = next(outcome["share"] for outcome in herdsim.json("genes", "voided")["genes"][0]["outcomes"]
                 if outcome["id"] != "wild" and outcome["share"] < 0.01)
    rare = estimate(herdsim, RARE_CATCH)
    assert rare["let_go"] == pytest.approx(10**6 / share, rel=0.5) and rare["horses"] == 6 * 10**6
    assert rare["seconds"] > 100 * estimate(herdsim, {"generations": 5, "replicates": 1,
                                                      "herd": {"size": 10**6, "pool": "wild"}})["seconds"]


@pytest.mark.parametrize("scenario, places", [
    ({"generations": 1000, "herd": {"size": 10**5, **FUSSY}}, 10**8),
    ({"generations": 3, "herd": {"size": 10, **FUSSY}}, 30),
    ({"generations": 40, "herd": {"size": 10**5, **FUSSY}, "events": [{"generation": 1, "replace": "10%"}]}, 4 * 10**5)])
def test_the_estimate_of_a_rare_keep_counts_the_foals_that_are_sold(herdsim, scenario, places):
    assert estimate(herdsim, {**scenario, "replicates": 50})["let_go"] == pytest.approx(50 * 255 * places, rel=0.3)


def test_the_default_number_of_replicates_allows_for_tries_that_fail(herdsim):
    scenario = {"generations": 49, "herd": {"size": 100, **FUSSY}}
    replicates = estimate(herdsim, scenario)["horses"] / 5000
    assert replicates == pytest.approx(10**8 / (49 * 100 * 255), rel=0.2)
    assert estimate(herdsim, {**scenario, "seed": 9})["horses"] == 5000 * replicates
    assert estimate(herdsim, {**scenario, "replicates": 4000})["horses"] == 5000 * 4000


@pytest.mark.long
def test_the_bar_moves_while_rare_founders_are_caught(herdsim):
    seen = set()
    path = herdsim.write("s.yaml", RARE_CATCH.read_text().replace("1000000", "30000" if SANITIZED else "1000000"))
    with on_terminal(herdsim, "run", path, "-o", "out.h5", "--threads", 1) as pieces:
        for piece in pieces:
            seen |= {int(share) for share in re.findall(rb"(\d+)%  about", piece)}
            if len(seen) >= 3:
                break
    # Only catching the founders takes any time, and that is one generation.
    assert len(seen) >= 3 and min(seen) < 50


@pytest.mark.long
def test_a_long_run_records_a_thousand_generations(herdsim):
    assert peak_megabytes(herdsim, "run", LONG_SMALL, "-o", "out.h5", "--threads", 2) < 200
    run = Results(herdsim.folder / "out.h5", None)
    assert run["generation"].tolist() == list(range(0, 100001, 100)) and run.path.stat().st_size < 3 * 10**8


@pytest.mark.long
def test_recording_every_generation_takes_disk_and_not_memory(herdsim, breed):
    # In memory, its sums would take over 200 MB for each thread.
    scenario = {"seed": 1, "generations": 2000, "replicates": 3, "herd": {"size": 10, "pool": "wild"}}
    path = herdsim.write("s.yaml", {**scenario, "record": {"every": 1}})
    kill_before_naming(herdsim, "point-0.part-0", path, "-o", "out.h5", "--threads", 2, "--save-every", 0.01, spares=1)
    assert peak_megabytes(herdsim, "run", path, "-o", "out.h5", "--threads", 2, "--resume") < 200
    every, some = Results(herdsim.folder / "out.h5", None), breed(scenario)
    for name in ("allele_frequency", "pair_spread", "outcome_lost", "total_horses"):
        assert (every.group[name][:, ::2] == some[name]).all()
    assert every["lost_by_gene"].sum() == some["lost_by_gene"].sum() > 0
    for generation in (0, 20, 2000):
        tables = [herdsim("export", run.path, "pairs", "--generation", generation).stdout for run in (every, some)]
        assert tables[0] == tables[1]
    rows = herdsim("export", every.path, "alleles", "--gene", "agouti").stdout.splitlines()
    shares = [float(row.split(",")[4]) for row in rows if ",agouti,A," in row]
    assert shares == pytest.approx(every.of("allele_frequency", "agouti:A")[0].tolist())
    every.path.unlink()


def test_a_run_that_is_read_in_blocks_exports_the_files_numbers(herdsim, breed):
    """Past 2,000 records, a file is read by strips of generations and by columns of labels."""
    herd = {"size": 10, "pool": "plain", "genes": {"agouti": "A/a", "dun": "D/d1"}}
    run = breed({"generations": 2010, "replicates": 2, "record": {"every": 1}, "herds": {"a": herd, "b": herd},
                 "mutation": {"rate": 0.05, "genes": ["agouti", "dun"]}})
    shares, labels = run["allele_frequency"], run.labels("allele")
    for options, generations in ((("--gene", "dun"), 2011), (("--generation", 2009), 1)):
        rows = list(csv.DictReader(herdsim("export", run.path, "alleles", *options).stdout.splitlines()))
        assert len({(row["herd"], row["generation"]) for row in rows}) == 2 * generations
        assert [float(row["frequency"]) for row in rows] == [
            shares["ab".index(row["herd"]), int(row["generation"]), labels.index(f"{row['gene']}:{row['allele']}")]
            for row in rows]


def test_a_stored_scenario_keeps_the_meaning_that_0_1_0_gave_it(herdsim, breed):
    run = breed("generations: 2500\nreplicates: 1\nherd: {size: 4, pool: plain}\nrecord: {every: 1}")
    run.file.close()
    with h5py.File(run.path, "r+") as file:
        text = file.attrs["scenario"].replace("record: {every: 1}", "mutation: {rate: 1e-12, genes: [dun]}")
        file.attrs.create("file_texts", [text], dtype=h5py.string_dtype())
        del file.attrs["fingerprint"]
    herdsim("report", run.path)
    assert len(herdsim("export", run.path, "herds").stdout.splitlines()) == 1 + 2501
    assert "in steps of 1." in herdsim("export", run.path, "herds", "--generation", 2501, status=2).stderr
