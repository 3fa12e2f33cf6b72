"""The program in a made-up container, whose control group allows less than the machine has."""
import os
import re
import subprocess

import pytest

from conftest import PROGRAM, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizers need the real /proc")

STUD = {"generations": 2, "replicates": 2000, "herd": {"size": 40, "pool": "plain"}}


@pytest.fixture
def contained(herdsim):
    """Runs the program with a /proc of its own, which puts it in a group with these files."""
    hide_proc = ["unshare", "-rm", "sh", "-c", 'mount --bind proc /proc && exec "$@"', "sh"]
    herdsim.write("proc/self/cgroup", "0::/job\n")
    herdsim.write("proc/self/mountinfo", f"30 24 0:26 / {herdsim.folder}/groups rw - cgroup2 cgroup2 rw\n")
    if subprocess.run([*hide_proc, "true"], cwd=herdsim.folder, capture_output=True).returncode:
        pytest.skip("this system does not let a test give one process another /proc")

    def run(limits, *arguments, **variables):
        for name, text in limits.items():
            herdsim.write(f"groups/job/{name}", text)
        return subprocess.run([*hide_proc, PROGRAM, *map(str, arguments)], cwd=herdsim.folder, text=True,
                              capture_output=True, timeout=600, env={"PATH": os.environ["PATH"], **variables})

    return run


@pytest.mark.parametrize("quota, words, variables, threads", [
    (100000, ["run", "s.yaml"], {}, 1),
    (150000, ["run", "s.yaml"], {}, min(2, len(os.sched_getaffinity(0)))),
    (100000, ["run", "s.yaml", "--threads", 3], {}, 3),
    (100000, ["run", "s.yaml"], {"OMP_NUM_THREADS": "3"}, 3),
    (100000, ["validate", "wild", "--founders", 1000, "--painted", 8], {}, 1),
    (100000, ["validate", "wild", "--founders", 1000, "--painted", 8], {"OMP_NUM_THREADS": "3"}, 3),
])
def test_threads_follow_the_groups_share_of_time_unless_they_are_given(herdsim, contained, quota, words, variables,
                                                                       threads):
    herdsim.write("s.yaml", STUD)
    done = contained({"cpu.max": f"{quota} 100000\n"}, *words, OMP_DISPLAY_AFFINITY="true",
                     OMP_AFFINITY_FORMAT="team of %N", **variables)
    assert done.returncode == 0, done.stderr
    assert max(map(int, re.findall(r"team of (\d+)", done.stdout + done.stderr)), default=1) == threads


def test_a_run_that_the_groups_memory_cannot_hold_is_refused(herdsim, contained):
    path = herdsim.write("s.yaml", {"generations": 1, "replicates": 1, "herd": {"size": 20000000, "pool": "wild"}})
    done = contained({"memory.max": "100000000\n"}, "run", path, "--dry-run")
    assert done.returncode == 3 and re.search(r"room for 100\.0.MB", done.stderr)
