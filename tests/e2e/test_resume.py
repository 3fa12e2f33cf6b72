"""Nothing is lost when a run is stopped, killed or out of disk."""
import os
import random
import resource
import signal
import struct
import subprocess
import time

import h5py
import pytest

from conftest import Results
from interruptions import SCENARIOS, saved_points, start, wait_for_a_save

TINY = {"generations": 1, "replicates": 1, "herd": {"size": 2, "pool": "plain"}}
ENDLESS = {"seed": 1, "generations": 1000000, "record": {"every": 100000}, "herd": {"size": 20000, "pool": "wild"}}
OFTEN = ("--save-every", 0.02)


def stop_part_way(herdsim, path, *options, how=signal.SIGKILL):
    before = saved_points(herdsim)
    with start(herdsim, path, "-o", "out.h5", *OFTEN, *options) as process:
        assert wait_for_a_save(herdsim, process, before)
        process.send_signal(how)
        return process.stderr.read()


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.long_but("a busy sweep")
def test_a_run_killed_again_and_again_ends_with_the_same_numbers(herdsim, breed, name):
    path = herdsim.write("s.yaml", {"seed": 5, **SCENARIOS[name]})
    older = herdsim.write("out.h5", "an older result")
    dice = random.Random(name)
    kills = 0
    while kills < 6:
        before = saved_points(herdsim)
        with start(herdsim, path, "-o", "out.h5", "--force", "--resume", *OFTEN, "--threads", dice.randint(1, 3)) as process:
            wait_for_a_save(herdsim, process, before)
            time.sleep(dice.uniform(0, 0.03))
            process.send_signal(dice.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT, signal.SIGTERM]))
        if h5py.is_hdf5(older):
            break
        assert older.read_text() == "an older result"
        kills += 1
    assert kills > 0
    if not h5py.is_hdf5(older):
        herdsim("run", path, "-o", "out.h5", "--force", "--resume", "--no-report")
        assert not (herdsim.folder / "out.h5.parts").exists()
    assert Results(older, None).everything() == breed(path).everything()


@pytest.mark.long
def test_resuming_goes_on_from_the_saved_point_not_from_the_start(herdsim):
    # Stopping after each generation, a run that always began afresh would never end.
    path = herdsim.write("s.yaml", {"generations": 12, "replicates": 1, "herd": {"size": 200000, "pool": "wild"}})
    runs = 0
    while not (herdsim.folder / "out.h5").exists():
        before = saved_points(herdsim)
        with start(herdsim, path, "-o", "out.h5", "--resume", "--save-every", 0) as process:
            if wait_for_a_save(herdsim, process, before):
                process.kill()
        runs += 1
        assert runs <= 20
    assert runs > 1
    resumed = Results(herdsim.folder / "out.h5", None)
    herdsim("run", path, "-o", "whole.h5", "--no-report", "--seed", resumed.file.attrs["seed"])
    assert resumed.everything() == Results(herdsim.folder / "whole.h5", None).everything()


def test_ctrl_c_saves_at_once_and_says_how_to_go_on(herdsim):
    path = herdsim.write("s.yaml", ENDLESS)
    assert "--resume" in stop_part_way(herdsim, path, how=signal.SIGINT)
    assert sorted(p.name for p in herdsim.folder.iterdir()) == ["out.h5.parts", "s.yaml"]


def test_ctrl_c_ends_a_generation_that_would_take_hours(herdsim):
    genes = {f"x.g{number}": "A/a" for number in range(20)}
    path = herdsim.write("s.yaml", {"generations": 1, "max_foals": 100000000, "herd": {
        "size": 4000, "pool": "plain", "genes": genes, "keep": " and ".join(f"{key} is A/A" for key in genes)}})
    with start(herdsim, path, "-o", "out.h5", "--save-every", 0) as process:
        assert wait_for_a_save(herdsim, process)
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT


def test_resuming_refuses_a_changed_scenario_breed_or_seed(herdsim):
    pony = {"id": "pony", "name": "Pony"}
    scenario = {**ENDLESS, "herd": {"size": 20000, "pool": "pony.json"}}
    herdsim.write("pony.json", pony)
    stop_part_way(herdsim, herdsim.write("s.yaml", scenario))
    saved = saved_points(herdsim)
    resume = ("run", "s.yaml", "-o", "out.h5", "--resume")
    assert "seed has changed" in herdsim(*resume, "--seed", 2, status=2).stderr
    herdsim.write("pony.json", {**pony, "stats": {"speed": 9}})
    assert "has changed" in herdsim(*resume, status=2).stderr
    herdsim.write("pony.json", pony)
    herdsim.write("s.yaml", {**scenario, "generations": 2})
    assert "has changed" in herdsim(*resume, status=2).stderr
    assert saved_points(herdsim) == saved
    assert "started afresh" in herdsim(*resume[:-1]).stderr


def test_another_run_throws_long_work_away_only_by_force(herdsim):
    stop_part_way(herdsim, herdsim.write("s.yaml", ENDLESS))
    # As if it had bred for an hour before its first save.
    os.utime(herdsim.folder / "out.h5.parts/lock", (time.time() - 3600,) * 2)
    saved = saved_points(herdsim)
    other = ("run", herdsim.write("t.yaml", TINY), "-o", "out.h5", "--no-report")
    assert "--force" in herdsim(*other, status=2).stderr
    assert saved_points(herdsim) == saved
    assert "started afresh" in herdsim(*other, "--force").stderr


def test_work_that_0_1_0_saved_is_refused_and_kept_until_it_is_forced_out(herdsim):
    files = {"manifest": struct.pack("65sQQ", b"f" * 64, 1, 1), "draft": b"\x89HDF", "point-0.part-0": b"herds"}
    folder = herdsim.folder / "out.h5.parts"
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    run = ("run", herdsim.write("t.yaml", TINY), "-o", "out.h5", "--no-report")
    for options in ((), ("--resume",), ("--resume", "--force")):
        assert "an older herdsim" in herdsim(*run, *options, status=2).stderr
        assert {name: (folder / name).read_bytes() for name in files} == files
    herdsim(*run, "--force")
    assert not folder.exists()


def test_resuming_with_nothing_to_resume_starts_afresh(breed):
    scenario = {"generations": 3, "replicates": 20, "herd": {"size": 40, "pool": "wild"}}
    assert breed(scenario, "--resume").everything() == breed(scenario).everything()


def test_a_damaged_saved_point_is_refused(herdsim):
    path = herdsim.write("s.yaml", ENDLESS)
    stop_part_way(herdsim, path)
    part = herdsim.folder / "out.h5.parts/point-0.part-0"
    os.truncate(part, part.stat().st_size - 1)
    assert "damaged" in herdsim("run", path, "-o", "out.h5", "--resume", status=3).stderr


def test_two_runs_aimed_at_one_output_cannot_harm_each_other(herdsim):
    quick = herdsim.write("quick.yaml", {"generations": 1, "replicates": 2, "herd": {"size": 4, "pool": "plain"}})
    with start(herdsim, herdsim.write("s.yaml", ENDLESS), "-o", "out.h5", *OFTEN) as first:
        assert wait_for_a_save(herdsim, first)
        for options in ((), ("--force",), ("--resume",)):
            assert "another run" in herdsim("run", quick, "-o", "out.h5", *options, status=2).stderr
        assert wait_for_a_save(herdsim, first, saved_points(herdsim))
        first.kill()

    racers = [start(herdsim, quick, "-o", "race.h5", "--seed", seed) for seed in range(6)]
    statuses = [racer.wait() for racer in racers]
    assert sorted(statuses) == [0, 2, 2, 2, 2, 2], [racer.stderr.read() for racer in racers]
    assert Results(herdsim.folder / "race.h5", None).file.attrs["seed"] == statuses.index(0)
    assert [racer.wait() for racer in [start(herdsim, quick) for _ in range(4)]] == [0] * 4
    assert len(list(herdsim.folder.glob("results/*.h5"))) == 4


@pytest.mark.parametrize("limit", [1000, 300000, 3000000])
@pytest.mark.long_but("300000")
def test_a_cap_on_file_size_leaves_the_older_result(herdsim, limit):
    # The results take about 0.3 MB, and a saved point over 6 MB.
    path = herdsim.write("s.yaml", {"generations": 10, "herd": {"size": 200000, "pool": "wild"}})
    older = herdsim.write("out.h5", "an older result")
    done = herdsim("run", path, "-o", older, "--force", "--save-every", 0, status=3,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert len(done.stderr.splitlines()) == 1 and older.read_text() == "an older result"
    herdsim("run", path, "-o", older, "--force", "--resume", "--no-report")
    assert Results(older, None)["horses"].min() == 200000


@pytest.mark.long
def test_a_disk_that_fills_up_stops_the_run_which_resumes_when_there_is_room(herdsim, breed):
    disk = herdsim.folder / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=10m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("a small file system cannot be mounted here")
    try:
        path = herdsim.write("s.yaml", {"seed": 1, "generations": 10, "herd": {"size": 200000, "pool": "wild"}})
        run = ("run", path, "-o", disk / "out.h5", "--no-report")
        # There is room for one saved point, but not for the next beside it.
        assert "--resume" in herdsim(*run, "--save-every", 0, status=3).stderr
        assert not (disk / "out.h5").exists()
        herdsim(*run, "--resume", "--save-every", 3600)
        resumed = Results(disk / "out.h5", None)
        assert resumed.everything() == breed(path).everything()
        resumed.file.close()
        large = herdsim.write("large.yaml", {"generations": 99, "replicates": 999, "herd": {"size": 9, "pool": "wild"}})
        assert "of disk" in herdsim("run", large, "-o", disk / "large.h5", status=3).stderr
        assert [file.name for file in disk.iterdir()] == ["out.h5"]
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)
