"""Input past a limit gets a quick, clear refusal, and what is within them is right."""
import re
import resource
import shutil

import h5py
import pytest

from conftest import ROOT, SANITIZED

HERD = {"size": 10, "pool": "plain"}
BASE = {"generations": 1, "herd": HERD}
not_sanitized = pytest.mark.skipif(SANITIZED, reason="too large, or too much address space, under the sanitizers")


def laughs():
    lines = ["a0: &a0 [x, x, x, x, x, x, x, x, x, x]"]
    return "\n".join(lines + [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)])


PAST_THE_LIMIT = {
    "file size": ("# " + "x" * 2**22, "4"),
    "nesting": ("herd: " + "[" * 65 + "]" * 65, "64"),
    "aliases": (laughs(), "100,000"),
    "genes": ({**BASE, "herd": {**HERD, "genes": {f"x.g{n}": "A/a" for n in range(1024)}}}, "1,024"),
    "alleles": ({**BASE, "herd": {**HERD, "genes": {"x.g": {f"A{n}/n": 1 for n in range(128)}}}}, "128"),
    "selector": ({**BASE, "traits": {"long": " or ".join(["mare"] * 1025) + " or mare"}}, "8,192"),
    "herd": ({**BASE, "herd": {**HERD, "size": 10**8 + 1}}, "100,000,000"),
    "all herds": ({"generations": 1, "herds": {name: {**HERD, "size": 6 * 10**7} for name in "ab"}}, "100,000,000"),
    "herds": ({"generations": 1, "herds": {f"h{n}": HERD for n in range(257)}}, "256"),
    "generations": ({**BASE, "generations": 10**6 + 1}, "1,000,000"),
    "replicates": ({**BASE, "replicates": 10**9 + 1}, "1,000,000,000"),
    "replicates of a huge herd": ({**BASE, "replicates": 462, "herd": {**HERD, "size": 10**8}}, "461"),
    "sweep points": ({**BASE, "sweep": {"herd.size": list(range(2, 42)), "generations": list(range(26))}}, "1,000"),
    "records": ({**BASE, "generations": 10**6, "record": {"every": 1}, "sweep": {"herd.size": list(range(2, 12))}}, "10,000,000"),
    "checks": ({**BASE, "checks": [{"share": "mare", "expect": 0.5}] * 1001}, "1,000"),
    "traits": ({**BASE, "traits": {f"t{n}": "mare" for n in range(1001)}}, "1,000"),
    "events": ({**BASE, "events": [{"generation": 1, "size": 4}] * 1001}, "1,000"),
    "mutation": ({**BASE, "mutation": 1e-10}, "100,000,000"),
    "max_foals": ({**BASE, "max_foals": 10**8 + 1}, "100,000,000"),
}


@pytest.mark.parametrize("name", PAST_THE_LIMIT)
def test_input_past_a_limit_is_refused_with_the_limit_that_the_manual_states(herdsim, name):
    scenario, limit = PAST_THE_LIMIT[name]
    message = herdsim("run", herdsim.write("big.yaml", scenario).name, status=2).stderr
    assert len(message.splitlines()) == 1 and len(message) < 400 and "big.yaml" in message
    assert limit.replace(",", "") in re.findall(r"\d+", message.replace(",", ""))
    assert limit in (ROOT / "docs/performance.md").read_text()
    assert [path.name for path in herdsim.folder.iterdir()] == ["big.yaml"]


def test_a_dry_run_tells_the_cost_and_writes_nothing(herdsim, breed):
    scenario = {"generations": 100, "replicates": 300, "herd": {"size": 300, "pool": "wild"}}
    estimate = herdsim.json("run", herdsim.write("s.yaml", scenario), "--dry-run")
    assert [path.name for path in herdsim.folder.iterdir()] == ["s.yaml"]
    assert estimate["horses"] == 300 * 300 * 101 and estimate["seconds"] > 0
    assert breed(scenario).path.stat().st_size == pytest.approx(estimate["file_bytes"], rel=0.02)


def test_a_file_that_cannot_fit_is_refused_at_once(herdsim):
    path = herdsim.write("s.yaml", {"generations": 1000, "replicates": 10**9, "record": {"replicates": "all"},
                                    "herd": {"size": 40, "pool": "wild"}})
    message = herdsim("run", path, status=3).stderr
    assert "of disk" in message and "record:" in message


@not_sanitized
@pytest.mark.parametrize("size, cause", [(10**8, "Lower the herd's 'size'"), (14 * 10**6, "")])
def test_running_out_of_memory_is_one_line_and_status_3(herdsim, size, cause):
    path = herdsim.write("s.yaml", {"generations": 1, "herd": {"size": size, "pool": "wild"}})
    message = herdsim("run", path, "-o", "out.h5", "--threads", 1, status=3,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9,) * 2)).stderr
    assert cause in message and len(message.splitlines()) == 1 and not (herdsim.folder / "out.h5").exists()


@not_sanitized
@pytest.mark.long
def test_counts_are_right_past_2_to_the_32(breed):
    run = breed({"generations": 0, "replicates": 4400, "record": {"replicates": 0},
                 "herd": {"size": 10**6, "pool": "plain", "genes": {"agouti": "A/A"}},
                 "checks": [{"allele": "agouti:A", "expect": 1}, {"share": "mare", "expect": 0.5, "within": "0.1%"}]})
    assert run["total_horses"][0, 0] == 44 * 10**8 > 2**32
    assert run["checks/count"].tolist() == [88 * 10**8, 22 * 10**8]
    assert [check["verdict"] for check in run.answer["checks"]] == ["pass", "pass"]
    assert run.of("allele_frequency", "agouti:A")[0, 0] == 1 and run.of("allele_spread", "agouti:A")[0, 0] == 0


@pytest.mark.parametrize("fault, cause", [
    ("truncated", "cut short"), ("text", "not a herdsim results file"), ("empty", "not a herdsim results file"),
    ("foreign", "not a herdsim results file"), ("newer", "newer herdsim"), ("gutted", "damaged")])
def test_a_bad_results_file_gets_one_clear_line(herdsim, fault, cause):
    path = herdsim.folder / "bad.h5"
    shutil.copy(ROOT / "tests/data/format-1.h5", path)
    if fault in ("truncated", "text", "empty"):
        path.write_bytes({"truncated": path.read_bytes()[:50000], "text": b"generations: 5\n", "empty": b""}[fault])
    else:
        with h5py.File(path, "w" if fault == "foreign" else "r+") as file:
            file.attrs["format_version"] = 2 if fault == "newer" else 1
            if fault == "gutted":
                del file["point/1/allele_frequency"]
    for command in (("report", path), ("export", path, "alleles")):
        message = herdsim(*command, status=2).stderr
        assert cause in message and "bad.h5" in message and len(message.splitlines()) == 1
    assert not (herdsim.folder / "bad.html").exists()
