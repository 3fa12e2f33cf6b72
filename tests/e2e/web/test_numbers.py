"""The browser edition gives what the native program gives."""
import numpy
import pytest

from conftest import ROOT, Results
from edition import BREEDS, any_page, files_under, in_chromium_alone, page  # noqa: F401

SCENARIOS = ROOT / "scenarios"


def same(native, ours):
    """Counts are equal. The two C libraries may round a logarithm's last bit differently."""
    if numpy.asarray(native).dtype.kind == "f":
        return numpy.allclose(native, ours, rtol=1e-12, atol=0, equal_nan=True)
    return numpy.array_equal(native, ours)


def assert_same_run(herdsim, page, source, files, *options):
    for name, content in files.items():
        (herdsim.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (herdsim.folder / name).write_bytes(content)
    arguments = ["run", source, "-o", "run.h5", "--force", "--threads", "1", "--all", *options]
    said = herdsim(*arguments).stdout
    outcome = page.run(*arguments, files=files)
    assert outcome["status"] == 0, outcome["stderr"]
    (herdsim.folder / "browser.h5").write_bytes(outcome["files"]["run.h5"])
    with Results(herdsim.folder / "run.h5", None).file as native, Results(herdsim.folder / "browser.h5", None).file as ours:
        names = []
        native.visit(names.append)
        datasets = [name for name in names if hasattr(native[name], "shape")]
        assert len(datasets) > 20
        assert [name for name in datasets if not same(native[name][()], ours[name][()])] == []
    assert outcome["stdout"] == said


@in_chromium_alone
@pytest.mark.parametrize("scenario", sorted(path.name for path in SCENARIOS.glob("*.yaml")))
def test_a_shipped_scenario(herdsim, page, scenario):
    assert_same_run(herdsim, page, scenario, files_under(SCENARIOS))


def test_our_breeds_and_the_samples(herdsim, page, shared):
    samples = shared / "samples"
    genes = {f"genes/{path.name}": path.read_bytes() for path in samples.glob("*genes/*.json")}
    for path in [*BREEDS.glob("*.json"), *samples.glob("*breeds/*.json")]:
        scenario = f"seed: 1\ngenerations: 20\nreplicates: 100\nbloodlines: true\nherd: {{size: 40, pool: {path.name}}}"
        files = {path.name: path.read_bytes(), "breed.yaml": scenario.encode(), **genes}
        assert_same_run(herdsim, page, "breed.yaml", files, "--genes", "genes")
        arguments = ["validate", path.name, "--genes", "genes", "--seed", 1, "--all", "--painted", 20]
        outcome = page.run(*arguments, files=files)
        assert outcome["stdout"] == herdsim(*arguments, status=outcome["status"]).stdout != ""
