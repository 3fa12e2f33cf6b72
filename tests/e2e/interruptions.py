"""Starting real runs, and stopping them part of the way."""
import atexit
import functools
import os
import signal
import subprocess
import tempfile
import time

from conftest import PROGRAM, ROOT, SANITIZED

PONY = str(ROOT / "scenarios/breeds/fen_pony.json")
# Each of these runs for most of a second, sanitized or not.
SCALE = 1 if SANITIZED else 8

SCENARIOS = {
    "one long replicate": {"generations": 250 * SCALE, "replicates": 1, "record": {"every": 7},
                           "herd": {"size": 50000, "pool": PONY}},
    "many replicates": {"generations": 100, "replicates": 3000 * SCALE, "record": {"every": 9, "replicates": 2000},
                        "herd": {"size": 40, "pool": PONY}},
    "a busy sweep": {
        "generations": 30, "replicates": 40 * SCALE, "bloodlines": {"drift": True}, "twins": True,
        "herds": {"a": {"size": 30, "pool": PONY, "sexes": "coin", "replace": "60%", "mating": "least-kinship"},
                  "b": {"size": 30, "pool": "wild", "keep": "not grey shows", "mating": "avoid-kin"}},
        "migration": [{"from": "a", "to": "b", "share": "10%"}, {"pool": "wild", "to": "a", "horses": 1, "every": 4}],
        "goal": {"share": "hued_pangare shows", "reach": "60%", "herd": "b"},
        "checks": [{"allele": "agouti:A", "herd": "a", "generation": 10, "expect": "40%"}],
        "record": {"every": 4, "pedigree": True, "horses": True, "replicates": 50},
        "sweep": {"herds.a.size": [4, 20, 30, 40]}},
    "many small points": {"generations": 100, "replicates": 80 * SCALE, "record": {"every": 9},
                          "herd": {"size": 40, "pool": PONY}, "sweep": {"herd.size": list(range(20, 50))}},
}


def start(herdsim, *arguments, launcher=(), **options):
    return subprocess.Popen([*launcher, PROGRAM, "run", "--no-report", *map(str, arguments)], cwd=herdsim.folder,
                            text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)


def saved_points(herdsim):
    found = set()
    for path in herdsim.folder.glob("out.h5.parts/point-*.part-?"):
        try:
            found.add((path.name, path.stat().st_mtime_ns))
        except FileNotFoundError:
            pass
    return found


def wait_for_a_save(herdsim, process, before=frozenset()):
    """Whether the run was still going when it had saved something new."""
    while process.poll() is None and not saved_points(herdsim) - before:
        time.sleep(0.002)
    return process.poll() is None


@functools.cache
def built_shim():
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    shim = f"{folder.name}/shim.so"
    subprocess.run([os.environ.get("CC", "cc"), "-shared", "-fPIC", "-o", shim, ROOT / "tests/e2e/file_system_shim.c"],
                   check=True)
    return shim


def shim_variables(**settings):
    """What file_system_shim.c needs in the environment, with `lacks` as SHIM_LACKS and so on."""
    return {"LD_PRELOAD": built_shim(), "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0",
            **{f"SHIM_{name.upper()}": str(value) for name, value in settings.items()}}


def shimmed(**settings):
    return {**os.environ, **shim_variables(**settings)}


def kill_before_naming(herdsim, name, *arguments, spares=0):
    herdsim("run", *arguments, env=shimmed(kill_at=name, spares=spares), status=-signal.SIGKILL)
