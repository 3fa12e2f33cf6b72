"""Breed files and questions that the tests of odds and designs share."""
import pytest

from conftest import ROOT


def sample_breeds(folders):
    """Runs a test with each of the game's sample breeds in those folders as `path`."""
    absent = pytest.mark.skip(reason="the game's sample files are not beside the project")
    paths = sorted((ROOT.parent / "shared/samples").glob(f"{folders}/*.json"))
    return pytest.mark.parametrize("path", [pytest.param(path, id=path.stem) for path in paths] or
                                   [pytest.param(None, marks=absent)])


def genes(**tables):
    return {f"horsegenetics.{key}": [{"pair": pair, "weight": weight} for pair, weight in table.items()]
            for key, table in tables.items()}


def breed_file(herdsim, name="test", **fields):
    return herdsim.write(f"{name}.json", {"id": name.split("/")[-1], "name": name, **fields})


def chance(herdsim, pool, selector, generation=0, *options):
    answer = herdsim.json("odds", pool, selector, "--generation", generation, *options)
    assert answer["exact"]
    return answer["probability"]


def assert_large_herd_agrees(breed, pool, expected):
    """`expected` maps a selector and a generation to a share."""
    size, herds = 20000, 24
    names = {selector: f"t{i}" for i, (selector, _) in enumerate(expected)}
    results = breed({"generations": max(generation for _, generation in expected), "replicates": herds,
                     "herd": {"size": size, "pool": str(pool)},
                     "traits": {name: selector for selector, name in names.items()}})
    for (selector, generation), share in expected.items():
        seen = results.of("outcome_count", f"trait:{names[selector]}")[:, 0, generation] / size
        error = max(seen.std(ddof=1), (share * (1 - share) / size) ** 0.5) / herds ** 0.5
        slack = 3 / (size * herds) if 0 < share < 1 else 0
        assert abs(seen.mean() - share) <= 5.5 * error + slack, (pool, selector, generation, share)
