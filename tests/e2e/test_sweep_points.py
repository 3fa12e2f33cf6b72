"""The points of a sweep share work, threads and room in the file, and each is still its own scenario."""
import itertools
import json

import h5py
import pytest
import xarray

from conftest import ROOT, Results
from interruptions import shimmed

POOLS = [str(ROOT / "scenarios/breeds" / name) for name in ("fen_pony.json", "patchwork_trotter.json")]
# The same pairs can occur with either catch, but other looks are off-type.
CATCHES = ["base is bay", "base is black"]


def datasets(group):
    found = {}
    for name, item in group.items():
        found[name] = datasets(item) if isinstance(item, h5py.Group) else repr(item[()].tolist())
    return found


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.long_but("3")
def test_each_point_has_the_numbers_of_its_scenario_run_alone(breed, threads):
    scenario = {"generations": 3, "replicates": 70}
    sweep = {"herd.size": [6, 7, 8, 9, 2500], "herd.catch": CATCHES, "herd.pool": POOLS}
    swept = breed({**scenario, "herd": {"size": 6, "pool": "wild"}, "sweep": sweep}, "--threads", threads)
    for point, (size, catch, pool) in enumerate(itertools.product(*sweep.values())):
        if size >= 9:
            alone = breed({**scenario, "herd": {"size": size, "catch": catch, "pool": pool}})
            assert datasets(swept.file[f"point/{point}"]) == datasets(alone.file)


def test_the_first_point_that_cannot_be_bred_is_the_one_that_is_named(herdsim):
    path = herdsim.write("s.yaml", {"generations": 1, "herd": {"size": 6, "pool": "plain"}, "sweep": {
        "herd.catch": ["not grey shows", "grey shows", *["tobiano shows"] * 20]}})
    assert "'catch: grey shows'" in herdsim("run", path, "--threads", 3, status=2).stderr


def stored_bytes(herdsim, points, **fields):
    """What the forecast puts down to single replicates."""
    scenario = {"generations": 200, "replicates": 10000, "herd": {"size": 40, "pool": POOLS[1]},
                "sweep": {"seed": list(range(points))}}
    whole, none = (herdsim.json("run", herdsim.write("s.yaml", {**scenario, **more}), "--dry-run")["file_bytes"]
                   for more in (fields, {"record": {"replicates": 0}}))
    return whole - none


@pytest.mark.parametrize("points", [1, 4, 30])
def test_the_points_share_100_mb_of_single_replicates(herdsim, points):
    assert 97e6 < stored_bytes(herdsim, points) < 100.1e6


def test_each_of_very_many_points_still_stores_20_replicates(herdsim):
    assert stored_bytes(herdsim, 150) == stored_bytes(herdsim, 150, record={"replicates": 20}) > 100e6


def test_every_axis_of_a_point_is_attached_to_that_points_own_scale(breed):
    results = breed({"generations": 2, "replicates": 3, "bloodlines": True, "herd": {"size": 6, "pool": POOLS[0]},
                     "record": {"horses": True, "pedigree": True}, "sweep": {"generations": [2, 4]}})
    point = Results(results.path, None, "point/1").group
    names = []
    point.visit(names.append)
    tables = [point[name] for name in names if isinstance(point[name], h5py.Dataset)
              and not h5py.h5ds.is_scale(point[name].id)]
    assert len(tables) > 50
    for table in tables:
        for level, (scale,) in enumerate(axis.values() for axis in table.dims):
            # HDF5 looks for the link from both ends.
            assert h5py.h5ds.is_attached(table.id, scale.id, level)
            assert scale.name.startswith("/point/1/") and len(scale) == table.shape[level]
    with xarray.open_dataset(results.path, group="point/1") as run:
        assert run.allele_count.dims == ("replicate", "herd", "generation", "allele")
        assert list(run.generation) == [0, 1, 2, 3, 4]


def test_the_summary_of_a_fresh_sweep_is_that_of_its_file_read_again(herdsim):
    """A run reads its own file in place and on several threads; --resume of a finished one goes through HDF5."""
    herd = {"size": 6, "pool": POOLS[0], "keep": "not base is black"}
    path = herdsim.write("s.yaml", {
        "seed": 1, "generations": 6, "replicates": 40, "bloodlines": True, "herds": {"a": herd, "b": herd},
        "sweep": {"herds.a.size": [4, 5, 6, 300], "herds.b.size": [5, 9]}})
    command = ("run", path, "-o", "s.h5", "--no-report", "--json", "--threads", 3)
    fresh, again = (json.loads(herdsim(*command, *more).stdout) for more in ([], ["--resume"]))
    assert [warning["code"] for warning in again.pop("warnings")][-1] == "already-bred"
    fresh.pop("warnings")
    assert len(fresh["points"]) >= 8 and fresh == again


def test_the_forecast_of_memory_counts_every_points_labels(herdsim):
    """The wild has some 9,000 labels, and a point keeps at least a number and a name for each."""
    def forecast(points):
        path = herdsim.write("s.yaml", {"generations": 2, "replicates": 2, "herd": {"size": 6, "pool": "wild"},
                                        "sweep": {"seed": list(range(points))}})
        return json.loads(herdsim("run", path, "--dry-run", "--json", "--threads", 1).stdout)["memory_bytes"]

    assert forecast(4) - forecast(2) > 2 * 9000 * 100


def test_a_sweep_that_cannot_claim_its_space_stops_the_threads_that_had_started(herdsim, tmp_path):
    path = herdsim.write("s.yaml", {"generations": 2, "replicates": 8, "herd": {"size": 6, "pool": "plain"},
                                    "sweep": {"seed": list(range(40))}})
    done = herdsim("run", path, "-o", tmp_path / "s.h5", "--threads", 3, env=shimmed(lacks="space"), status=3)
    assert "cannot write the results" in done.stderr and not list(tmp_path.glob("s.h5*"))
