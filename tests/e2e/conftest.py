"""Fixtures that run the built program as a user would."""
import fnmatch
import hashlib
import itertools
import json
import os
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests/cases/answers"
PROGRAM = os.environ.get("HERDSIM", str(ROOT / "build" / "herdsim"))
SANITIZED = os.environ.get("HERDSIM_SANITIZED") == "ON"
os.environ.pop("HERDSIM_GAME", None)


def pytest_configure(config):
    config.addinivalue_line("markers", "long: left out of the quick run")
    config.addinivalue_line("markers", "long_but(*patterns): long, but for the cases whose ids match")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        quick = item.get_closest_marker("long_but")
        # A case that stands for missing files has to be seen to skip.
        if quick and not item.get_closest_marker("skip"):
            if not any(fnmatch.fnmatchcase(item.callspec.id, pattern) for pattern in quick.args):
                item.add_marker("long")


class Herdsim:
    """Runs the program in a scratch folder and asserts its exit status."""

    program = PROGRAM
    root = ROOT

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, text=True,
                              capture_output=True, timeout=600, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def write(self, name, content):
        """Writes text, or anything else as JSON (which is YAML too)."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
        return path


@pytest.fixture
def herdsim(tmp_path):
    return Herdsim(tmp_path)


@pytest.fixture
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the game's sample files and the published data are not beside the project")
    return folder


def need_optional(name, present):
    """Skips the test where packages/NAME.txt could not be installed, unless those are required, as in CI."""
    if not present:
        stop = pytest.fail if os.environ.get("HERDSIM_REQUIRE_OPTIONAL") else pytest.skip
        stop(f"packages/{name}.txt is not installed")


@pytest.fixture
def mpi():
    need_optional("mpi", (Path(PROGRAM).parent / "herdsim-mpi.so").exists() and shutil.which("mpirun"))


class Results:
    """A results file, read by label."""

    def __init__(self, path, answer, group="/"):
        import h5py  # It takes as long to load as pytest, and half of the suites do without.

        self.path, self.answer = path, answer
        self.file = h5py.File(path, "r")
        self.group = self.file[group]

    def __getitem__(self, name):
        return self.group[name][()]

    def labels(self, name):
        return list(self.group[name].asstr()[()])

    def of(self, dataset, label):
        """One label's slice of a dataset such as allele_count."""
        kind = dataset.split("_")[0]
        return self[dataset][..., self.labels(kind).index(label)].astype(float)

    def everything(self):
        """Each dataset's shape and a digest of its values, by name."""
        found = {}

        def add(name, item):
            if hasattr(item, "dtype"):
                values = item[...]
                data = repr(values.tolist()).encode() if values.dtype.hasobject else values.tobytes()
                found[name] = values.shape, hashlib.sha1(data).hexdigest()

        self.file.visititems(add)
        return found


@pytest.fixture
def breed(herdsim):
    """Runs a scenario, given as text or as a dict, with seed 1 unless it has its own."""
    numbers = itertools.count()

    def run(scenario, *options, status=0):
        name = f"run{next(numbers)}"
        if isinstance(scenario, dict):
            scenario = {"seed": 1, **scenario}
        elif not isinstance(scenario, Path) and "seed:" not in scenario:
            scenario = "seed: 1\n" + textwrap.dedent(scenario)
        path = scenario if isinstance(scenario, Path) else herdsim.write(f"{name}.yaml", scenario)
        answer = herdsim.json("run", path, "-o", f"{name}.h5", "--no-report", *options, status=status)
        return Results(herdsim.folder / f"{name}.h5", answer)

    return run


def said(answer):
    """The sentences and items of a --json answer, without its headings and tables."""
    return " ".join(part["text"] for part in answer["summary"] if part["kind"] in ("sentence", "item"))


def assert_mean(samples, expected):
    """The replicates' mean is within 4.5 standard errors of theory, and tight enough to mean something."""
    error = samples.std(ddof=1) / len(samples) ** 0.5
    assert abs(samples.mean() - expected) <= 4.5 * error + 1e-12, (samples.mean(), expected, error)
    assert error <= 0.03 * max(abs(expected), 0.01), error
