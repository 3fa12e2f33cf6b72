"""Several ranks under real Open MPI, on this machine alone."""
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from conftest import PROGRAM, Results
from interruptions import SCENARIOS, start, wait_for_a_save

needs_mpi = pytest.mark.usefixtures("mpi")
STUD = {"generations": 5, "replicates": 300, "herd": {"size": 40, "pool": "wild"}}
# Open MPI keeps memory to the end, which the leak checker would hold against us.
ENVIRONMENT = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
CORES = os.sched_getaffinity(0)


def mpirun(ranks):
    """Ranks talk through shared memory, and with the launcher over loopback."""
    is_version_4 = " 4." in subprocess.check_output(["mpirun", "--version"], text=True)
    loopback = ["--mca", "oob_tcp_if_include"] if is_version_4 else ["--pmixmca", "ptl_base_if_include"]
    # hwloc's "gl" would knock at every X display in search of graphics cards.
    return ["env", "HWLOC_COMPONENTS=-gl", "mpirun", "--oversubscribe", "--mca", "btl", "self,vader",
            "--mca", "pml", "ob1", *loopback, "lo", *(["--allow-run-as-root"] if os.geteuid() == 0 else []), "-n", str(ranks)]


def launch(herdsim, ranks, *words, status=0):
    done = subprocess.run([*mpirun(ranks), *map(str, words)], cwd=herdsim.folder, text=True, capture_output=True,
                          timeout=600, env=ENVIRONMENT)
    assert done.returncode == status, done.stderr
    return done


def together(herdsim, ranks, *arguments, status=0):
    return launch(herdsim, ranks, PROGRAM, "run", *arguments, status=status)


@needs_mpi
@pytest.mark.parametrize("scenario", [
    STUD, SCENARIOS["a busy sweep"], {**STUD, "replicates": 150, "sweep": {"herd.size": list(range(10, 30))}},
    {**STUD, "replicates": 1, "sweep": {"herd.size": [10, 20000, 30]}}],
    ids=["replicates", "a busy sweep", "many small points", "points of one replicate"])
@pytest.mark.long_but("points of one replicate")
def test_four_ranks_write_the_file_of_one_process(herdsim, breed, scenario):
    path = herdsim.write("s.yaml", scenario)
    answer = json.loads(together(herdsim, 4, path, "--json", "--threads", 2).stdout)
    alone = breed(path, "--seed", answer["seed"])
    assert Results(herdsim.folder / answer["file"], None).everything() == alone.everything()
    assert sorted(file.name for file in (herdsim.folder / "results").iterdir()) == ["s.h5", "s.html"]


@needs_mpi
@pytest.mark.parametrize("victim, ranks_after", [(0, 4), (2, 2), (1, 1)])
@pytest.mark.long_but("2-2")
def test_a_killed_rank_loses_nothing_that_was_saved(herdsim, breed, victim, ranks_after):
    path = herdsim.write("s.yaml", {"seed": 3, **SCENARIOS["many replicates"]})
    with start(herdsim, path, "-o", "out.h5", "--save-every", 0.01, launcher=mpirun(3), env=ENVIRONMENT) as job:
        assert wait_for_a_save(herdsim, job)
        children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text().split()
        os.kill(int(sorted(children, key=int)[victim]), signal.SIGKILL)
        assert job.wait(120) != 0
    assert not (herdsim.folder / "out.h5").exists()
    together(herdsim, ranks_after, path, "-o", "out.h5", "--resume", "--no-report")
    assert Results(herdsim.folder / "out.h5", None).everything() == breed(path).everything()


@needs_mpi
def test_bad_input_and_a_failed_check_are_told_once_with_their_status(herdsim):
    assert together(herdsim, 3, "missing.yaml", status=2).stderr.count("missing.yaml") == 1
    wrong = herdsim.write("s.yaml", {**STUD, "checks": [{"share": "mare", "generation": 0, "expect": "10%"}]})
    assert together(herdsim, 3, wrong, "--no-report", status=1).stdout.count("FAIL") == 1


@needs_mpi
def test_a_rank_that_fails_alone_ends_the_others(herdsim):
    herdsim.write("0.yaml", STUD)
    herdsim.write("1.yaml", {**STUD, "generations": 6})
    # The shell outlives its rank, so that no exit tells the launcher to end the job.
    script = '"$0" run $OMPI_COMM_WORLD_RANK.yaml -o out.h5; sleep 60; touch outlived'
    assert "rank 1 has another scenario" in launch(herdsim, 2, "sh", "-c", script, PROGRAM, status=2).stderr
    assert not {"out.h5", "outlived"} & {path.name for path in herdsim.folder.iterdir()}


@needs_mpi
@pytest.mark.skipif(len(CORES) < 2, reason="there is only one core")
@pytest.mark.long
def test_ranks_that_are_bound_to_too_few_cores_are_warned_once(herdsim):
    def warnings(ranks, binding, *options):
        return launch(herdsim, ranks, "--bind-to", binding, PROGRAM, "run", herdsim.write("s.yaml", STUD), "--dry-run",
                      *options).stderr.count("--bind-to none")

    assert warnings(2, "hwthread:overload-allowed", "--threads", 2) == 1
    assert warnings(2, "hwthread:overload-allowed", "--threads", 1) == 0
    assert warnings(2, "none", "--threads", 2) == 0
    assert warnings(1, "hwthread") == 1


def test_a_run_by_itself_never_loads_mpi(herdsim):
    done = herdsim("run", herdsim.write("s.yaml", STUD), env={**os.environ, "LD_DEBUG": "files"})
    assert "libglib" in done.stderr and "libmpi" not in done.stderr


def test_a_build_without_mpi_refuses_to_run_as_copies(herdsim):
    alone = shutil.copy(PROGRAM, herdsim.folder)
    launched = {"cwd": herdsim.folder, "env": {**os.environ, "SLURM_STEP_NUM_TASKS": "4"}, "text": True,
                "capture_output": True}
    path = herdsim.write("s.yaml", STUD)
    refused = subprocess.run([alone, "run", path], **launched)
    assert refused.returncode == 3 and "no MPI" in refused.stderr
    assert subprocess.run([alone, "run", path, "--no-mpi"], **launched).returncode == 0
