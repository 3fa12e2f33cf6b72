"""A damaged results file or saved point gives one clear line, or the right output."""
import os
import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import h5py
import numpy as np
import pytest

from conftest import PROGRAM, ROOT, SANITIZED
from interruptions import kill_before_naming

OLD = ROOT / "tests/data/format-1.h5"
# Herds shrink and some die out, which leaves places that no horse fills.
STUDS = {"seed": 1, "generations": 4, "replicates": 20, "bloodlines": True, "sweep": {"herd.size": [4, 8]},
         "herd": {"size": 8, "pool": "plain", "genes": {"ednrb": "O/N"}, "sexes": "coin"},
         "events": [{"generation": 3, "size": 3}], "record": {"pedigree": True, "horses": True}}
RUN = ("run", "s.yaml", "-o", "out.h5", "--no-report", "--threads", "1")


def damage(data, dice):
    data = bytearray(data)
    # Both ends hold what a reader trusts first.
    at = dice.choice([dice.randrange(len(data))] * 6 + [dice.randrange(min(len(data), 96)),
                                                        len(data) - 1 - dice.randrange(min(len(data), 40))])
    kind = dice.choice(["bit", "bit", "bit", "zeros", "zeros", "noise", "cut"])
    if kind == "bit":
        data[at] ^= 1 << dice.randrange(8)
    elif kind == "cut":
        del data[at:]
    else:
        size = dice.choice([512, 4096])
        sector = slice(at - at % size, at - at % size + size)
        data[sector] = bytes(len(data[sector])) if kind == "zeros" else dice.randbytes(len(data[sector]))
    return data


def attempt(folder, *arguments):
    """What it printed, or None after a refusal of one line."""
    capped = [] if SANITIZED else ["prlimit", f"--as={2 * 10**9}"]
    done = subprocess.run([*capped, PROGRAM, *arguments], cwd=folder, capture_output=True, timeout=120)
    if done.returncode == 0:
        return done.stdout
    assert done.returncode in (2, 3) and len(done.stderr.splitlines()) == 1 and b"out.h5" in done.stderr, (folder, done)
    return None


@pytest.fixture(params=[(0, 0.1), pytest.param((0.1, 1), marks=pytest.mark.long)][:1 if SANITIZED else 2], ids=str)
def part(request):
    """The stretch of a test's seeds to try."""
    return request.param


def try_seeds(herdsim, count, part, trial):
    """Returns the share of the trials that were refused."""
    def in_own_folder(seed):
        folder = herdsim.folder / f"seed-{seed}"
        folder.mkdir()
        refused = trial(folder, random.Random(seed))
        shutil.rmtree(folder)
        return refused

    seeds = range(*(round(count * end) for end in part))
    with ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), 4)) as pool:
        return sum(pool.map(in_own_folder, seeds)) / len(seeds)


@pytest.fixture
def whole(herdsim):
    herdsim.write("s.yaml", STUDS)
    herdsim(*RUN)
    data = (herdsim.folder / "out.h5").read_bytes()
    (herdsim.folder / "out.h5").unlink()
    return data


def stop_in_the_second_point(herdsim):
    kill_before_naming(herdsim, "point-1.part-0", *RUN[1:], "--save-every", 0, spares=7)
    return herdsim.folder / "out.h5.parts"


def test_600_damages_to_a_results_file(herdsim, whole, part):
    (herdsim.folder / "out.h5").write_bytes(whole)
    right = attempt(herdsim.folder, "export", "out.h5", "horses")

    def trial(folder, dice):
        damaged = damage(whole, dice)
        (folder / "out.h5").write_bytes(damaged)
        output = attempt(folder, "export", "out.h5", "horses")
        # The last 32 bytes are the checksum, so a file that is cut within those has lost nothing.
        assert output == (right if output is not None and damaged.startswith(whole[:-32]) else None), folder
        return output is None

    assert right is not None and try_seeds(herdsim, 600, part, trial) > 2 / 3


def test_400_damages_to_a_stopped_run(herdsim, whole, part):
    parts = stop_in_the_second_point(herdsim)
    files = sorted(path.name for path in parts.iterdir() if path.stat().st_size > 0 and not path.suffix[1:].isdigit())

    def trial(folder, dice):
        shutil.copy(herdsim.folder / "s.yaml", folder)
        file = shutil.copytree(parts, folder / parts.name) / dice.choice(files)
        file.write_bytes(damage(file.read_bytes(), dice))
        refused = attempt(folder, *RUN, "--resume") is None
        assert not (folder / "out.h5").exists() if refused else (folder / "out.h5").read_bytes() == whole, folder
        return refused

    assert 0.5 < try_seeds(herdsim, 400, part, trial) < 1


def test_damage_to_a_file_of_0_1_0_neither_crashes_nor_hangs(herdsim, part):
    def trial(folder, dice):
        (folder / "out.h5").write_bytes(damage(OLD.read_bytes(), dice))
        return attempt(folder, "report", "out.h5") is None

    assert try_seeds(herdsim, 40, part, trial) > 0


@pytest.mark.long
def test_a_zeroed_heap_on_which_hdf5_would_loop_is_refused(herdsim):
    data = bytearray(OLD.read_bytes())
    start = data.index(b"GCOL") + 16
    data[start:start + 512] = bytes(512)
    (herdsim.folder / "out.h5").write_bytes(data)
    assert attempt(herdsim.folder, "report", "out.h5") is None


@pytest.mark.parametrize("dataset, value, refused", [
    ("horses", 12, True), ("generation", 7, True), ("allele_frequency", 1e300, True), ("living_herds", 255, True),
    ("number_mean", 1e308, False), ("number_mean", np.inf, False), ("number_value", 5e-324, False),
    ("number_spread", -1e308, False), ("fst", 1e308, False), ("total_born", 2**62, False)])
def test_numbers_that_cannot_be_right_are_refused_or_charted_in_time(herdsim, dataset, value, refused):
    with h5py.File(shutil.copy(OLD, herdsim.folder / "out.h5"), "r+") as file:
        file["point/1"][dataset][...] = value
    command = ("export", "out.h5", "pair-counts") if dataset == "horses" else ("report", "out.h5")
    assert (attempt(herdsim.folder, *command) is None) == refused


@pytest.mark.parametrize("note", [
    lambda file: None, lambda file: file.attrs.create("note", "for the spring sale"),
    lambda file: file.create_dataset("mine/weights", data=range(10000))], ids=["opened", "attribute", "dataset"])
def test_a_file_that_was_annotated_in_h5py_opens_with_a_warning(herdsim, whole, note):
    (herdsim.folder / "out.h5").write_bytes(whole)
    before = herdsim("export", "out.h5", "alleles")
    with h5py.File(herdsim.folder / "out.h5", "r+") as file:
        note(file)
    after = herdsim("export", "out.h5", "alleles")
    assert after.stdout == before.stdout and "checksum" not in before.stderr and "checksum" in after.stderr
    assert "checksum" in herdsim("report", "out.h5").stderr
    assert "checksum" not in herdsim("export", OLD, "alleles").stderr


def test_nothing_relies_on_what_an_unwritten_place_holds(herdsim, whole):
    # Killed before its first saved point, the run is vouched for by nothing but its layout.
    kill_before_naming(herdsim, "point-0.part-0", *RUN[1:], "--save-every", 0)
    draft = herdsim.folder / "out.h5.parts/draft"
    for file in (draft, draft.with_name("draft-texts")):
        file.write_bytes(b"\xab" * 2 * len(whole))
    herdsim(*RUN, "--resume")
    assert (herdsim.folder / "out.h5").read_bytes() == whole


def test_sealing_that_was_cut_short_is_done_again(herdsim, whole):
    kill_before_naming(herdsim, "out.h5", *RUN[1:], "--save-every", 0)
    os.truncate(herdsim.folder / "out.h5.parts/draft", len(whole) - 1000)
    herdsim(*RUN, "--resume")
    assert (herdsim.folder / "out.h5").read_bytes() == whole


def test_resuming_refuses_a_herdsim_with_other_built_in_genes(herdsim, whole):
    stop_in_the_second_point(herdsim)
    gene = (ROOT / "core/genes/ednrb.yaml").read_bytes()
    program = open(PROGRAM, "rb").read()
    assert gene in program
    other = herdsim.folder / "other"
    other.write_bytes(program.replace(gene, gene.replace(b"white", b"WHITE", 1)))
    other.chmod(0o755)
    done = subprocess.run([other, *RUN, "--resume"], cwd=herdsim.folder, text=True, capture_output=True)
    assert done.returncode == 2 and "herdsim itself has changed" in done.stderr
