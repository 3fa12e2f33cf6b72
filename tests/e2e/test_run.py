"""`herdsim run`: checks, the results file and the summary."""
import os
import pty
import resource
import subprocess

import h5py
import numpy as np
import pytest

from conftest import PROGRAM, ROOT, SANITIZED, Results


STUD = {"generations": 10, "replicates": 100, "herd": {"size": 40, "stallions": 8, "pool": "wild"}}


def check(breed, herd, replicates=1, generations=0, status=0, options=(), **fields):
    scenario = {"generations": generations, "replicates": replicates, "herd": herd, "checks": [fields]}
    return breed(scenario, *options, status=status).answer["checks"][0]


@pytest.mark.long
def test_wild_horses_turn_up_as_the_wiki_says(breed):
    checks = breed(ROOT / "scenarios/wild-pool.yaml").answer["checks"]
    assert [c["verdict"] for c in checks] == ["pass"] * 11
    wiki = [0.0012, 0.00114, 0.00006, 0.0012596031, 0.5, 0.75, 0, 0.15, 0.6089, 0.1867, 0.0544]
    for found, share in zip(checks, wiki):
        assert found["low"] <= share + 5e-5 * (share > 0.05) and share - 5e-5 * (share > 0.05) <= found["high"]


@pytest.mark.parametrize("path", [p for p in sorted(ROOT.glob("scenarios/*.yaml")) if p.stem != "wild-pool"],
                         ids=lambda path: path.stem)
@pytest.mark.long_but("silent-a", "small-stud", "hued-pangare")
def test_shipped_scenarios_ask_a_question_and_pass(breed, path):
    assert "?" in path.read_text().splitlines()[0]
    assert all(c["verdict"] == "pass" for c in breed(path, "--strict").answer["checks"])


@pytest.mark.long
def test_every_sample_breed_runs_and_passes_its_self_test(breed, shared):
    files = sorted(shared.glob("samples/breeds/*.json"))
    assert len(files) >= 18
    for path in files:
        run = breed({"generations": 2, "replicates": 1, "herd": {"size": 200000, "pool": str(path)}})
        assert run.answer["checks"] == []
        assert run["horses"].tolist() == [[[200000] * 3]]


def test_a_wrong_claim_fails(breed):
    one_in_833 = {"hued_pangare": {"Hpa/n": 12, "n/n": 9988}}
    found = check(breed, {"size": 5000000, "pool": "plain", "genes": one_in_833}, status=1,
                  share="hued_pangare shows", expect="1 in 700", within="4%")
    assert found["verdict"] == "fail" and found["high"] < 0.96 / 700 and found["p_value"] < 1e-9


def test_a_true_claim_on_500_horses_is_inconclusive_and_says_what_would_settle_it(breed):
    claim = {"share": "hued_pangare shows", "expect": "1 in 833", "within": "20%"}
    found = check(breed, {"size": 500, "pool": "wild"}, **claim)
    assert found["verdict"] == "inconclusive" and "horses in all) would settle it" in found["explanation"]
    check(breed, {"size": 500, "pool": "wild"}, status=1, options=["--strict"], **claim)
    again = check(breed, {"size": 500, "pool": "wild"}, int(found["replicates_needed"]), **claim)
    assert again["verdict"] == "pass"


def test_relatives_are_judged_by_the_replicate(breed):
    herd = {"size": 40, "pool": "plain", "genes": {"silver": {"Z/z": 1, "z/z": 19}}}
    claim = {"generations": 20, "allele": "silver:Z", "expect": 0.025, "within": "50%"}
    assert check(breed, herd, 1, **claim)["verdict"] == "inconclusive"
    few = check(breed, herd, 500, **claim)
    assert few["verdict"] == "inconclusive" and "replicates would settle it" in few["explanation"]
    assert check(breed, herd, int(few["replicates_needed"]), **claim)["verdict"] == "pass"
    assert check(breed, herd, 500, status=1, **{**claim, "expect": 0.5})["verdict"] == "fail"


def test_a_claim_of_none_needs_the_rules_or_a_bound(breed):
    wild = {"size": 10000, "pool": "wild"}
    assert check(breed, wild, generations=1, share="brindle shows", among="stallion", expect=0)["verdict"] == "pass"
    assert check(breed, wild, status=1, share="tobiano shows", expect=0)["verdict"] == "fail"
    rare = {"share": "hued_pangare is extreme and voided shows", "expect": "0%"}
    assert check(breed, wild, **rare)["verdict"] == "inconclusive"
    assert check(breed, wild, at_most="1 in 1000", **rare)["verdict"] == "pass"
    assert check(breed, wild, at_most="1 in 5000", **rare)["verdict"] == "inconclusive"
    nobody = check(breed, {"size": 100, "pool": "plain"}, share="agouti shows", among="base is chestnut", expect=0)
    assert nobody["verdict"] == "inconclusive"


def test_theory_supplies_a_missing_expect_only_where_it_is_exact(breed, herdsim):
    herd = {"size": 10, "stallions": 2, "pool": "wild"}
    assert check(breed, herd, share="brindle has Brn")["expected"] == pytest.approx(0.2 * 0.1 + 0.8 * 0.19)
    assert check(breed, herd, lost="tobiano:To")["expected"] == pytest.approx(0.98 ** 20)
    assert check(breed, herd, generations=1, share="hued_pangare shows")["expected"] == pytest.approx(0.0012596031)
    assert check(breed, herd, generations=9, allele="agouti:A")["expected"] == pytest.approx(0.5)
    for asked in ({"share": "agouti has A"}, {"allele": "ednrb:O"}, {"share": "ednrb has O", "generation": 1}):
        path = herdsim.write("bad.yaml", {"generations": 9, "herd": herd, "checks": [asked]})
        assert "needs 'expect'" in herdsim("run", path, status=2).stderr


BUSY = """
    generations: 6
    replicates: {replicates}
    bloodlines: {{drift: true}}
    mutation: 1%
    twins: true
    herds:
      a: {{size: {size}, pool: wild, sexes: coin, prefer: {{dun shows: 3}}, replace: 70%, mating: harem}}
      b:
        size: {size}
        pool: wild
        keep: not grey shows
        mating: avoid-kin
        carrots: [{{feed: gene_splice, share: 10%}}]
    migration: [{{from: a, to: b, share: 10%}}, {{pool: wild, to: a, horses: 3, every: 2}}]
    events: [{{generation: 3, herd: b, prefer: {{best: speed, share: 50%}}}}]
    goal: {{share: dun shows, reach: 20%, herd: a}}
    record: {{pedigree: true, horses: true}}
    """


@pytest.mark.parametrize("scenario", [
    STUD, {"generations": 3, "replicates": 1, "record": {"every": 2}, "herd": {"size": 30000, "pool": "wild"}},
    BUSY.format(size=30, replicates=70), BUSY.format(size=9000, replicates=1)],
    ids=["studs", "large", "busy studs", "busy large"])
@pytest.mark.long_but("studs", "large", "busy studs")
def test_any_thread_count_and_kernel_gives_the_same_numbers(breed, herdsim, scenario):
    first = breed(scenario, "--threads", 1).everything()
    assert breed(scenario, "--threads", 2).everything() == first
    assert breed(scenario, "--threads", 7).everything() == first
    assert breed(scenario, "--kernel", "plain").everything() == first
    if "avx2" in open("/proc/cpuinfo").read():
        assert breed(scenario, "--kernel", "avx2").everything() == first


def test_a_replicate_is_the_same_however_many_others_there_are(breed):
    alone = breed({**STUD, "replicates": 1})["pair_count"][0]
    assert (breed({**STUD, "replicates": 600})["pair_count"][0] == alone).all()


def test_seeds_that_differ_only_above_bit_32_give_different_herds(breed):
    runs = [breed(STUD, "--seed", seed) for seed in (1, 1 + 2**32, 1 + 2**63)]
    assert len({run["allele_count"].tobytes() for run in runs}) == 3
    assert runs[2].file.attrs["seed"] == runs[2].answer["seed"] == 1 + 2**63


def test_a_drawn_seed_is_printed_and_repeats_the_run(herdsim, breed):
    path = herdsim.write("stud.yaml", STUD)
    printed = herdsim("run", path, "-o", "drawn.h5").stdout
    drawn = Results(herdsim.folder / "drawn.h5", None)
    assert f"seed {drawn.file.attrs['seed']}" in printed
    assert (breed(path, "--seed", drawn.file.attrs["seed"])["pair_count"] == drawn["pair_count"]).all()


@pytest.mark.parametrize("size", [2, 1000000])
@pytest.mark.long_but("2")
def test_a_herd_with_no_viable_foal_dies_out_at_once(breed, size):
    run = breed({"generations": 1000, "replicates": 1, "max_foals": 100000000,
                 "herd": {"size": size, "pool": "plain", "genes": {"ednrb": "O/O"}}})
    assert run["living_herds"][0].tolist() == [1] + [0] * 1000
    assert run["died_out"][0, 1] == 1 and run["gave_up"].sum() == 0
    assert np.isnan(run["allele_frequency"][0, 1:]).all()


def test_the_file_has_the_designed_layout(breed, herdsim):
    run = breed({**STUD, "record": {"every": 4}, "traits": {"silent": "base is chestnut and agouti has A"},
                 "checks": [{"name": "half", "allele": "agouti:A", "generation": 3, "expect": 0.5}]})
    assert run["generation"].tolist() == [0, 3, 4, 8, 10] and run.labels("herd") == ["herd"]
    assert {"agouti:seal-brown", "base:bay", "colour:palomino", "trait:silent"} <= set(run.labels("outcome"))
    assert "agouti:A/a" in run.labels("pair") and "ednrb:O/O" not in run.labels("pair")
    assert not any(label.startswith("eye_") or label == "brindle:Y" for label in run.labels("allele"))
    counts = run.file["allele_count"]
    assert counts.dtype == np.uint8 and counts.compression is None
    assert [axis[0].name for axis in counts.dims] == ["/replicate", "/herd", "/generation", "/allele"]
    assert (run.of("allele_count", "brindle:Brn") + run.of("allele_count", "brindle:n") == 72).all()
    copies = run.of("allele_count", "agouti:A")
    assert np.allclose(run.of("allele_frequency", "agouti:A"), copies.mean(0) / 80)
    assert np.allclose(run.of("allele_spread", "agouti:A"), copies.std(0) / 80)
    rare = run.of("allele_count", "silver:Z")
    assert (run.of("allele_lost", "silver:Z") == (rare == 0).sum(0)).all()
    assert (run.of("allele_fixed", "silver:z") == (rare == 0).sum(0)).all()
    lost = run["lost_at_conception"].astype(int) + run["lost_at_birth"]
    assert (run["lost_by_gene"].sum(-1) == lost.sum(0)).all() and lost.sum() > 0
    assert run.labels("checks/name") == ["half"] and run["checks/count"][0] == copies[:, 0, 1].sum()
    assert all(b"horsegenetics.agouti" in code or b"sex=" in code for code in run["sample/genotype"].flat)
    assert run.file.attrs["format_version"] == 1
    assert run.file.attrs["scenario"] == (herdsim.folder / "run0.yaml").read_text()


def test_averages_cover_replicates_that_the_file_does_not_keep(breed):
    whole, cut = breed(STUD), breed({**STUD, "record": {"replicates": 13}})
    assert (cut["pair_count"] == whole["pair_count"][:13]).all()
    assert (cut["pair_frequency"] == whole["pair_frequency"]).all()


@pytest.mark.long
def test_a_large_file_keeps_what_fits_in_100_mb_and_says_so(breed):
    run = breed({**STUD, "generations": 200, "replicates": 1000})
    kept = sum(run.group[f"{kind}_count"].nbytes for kind in ("allele", "pair", "outcome"))
    assert 90e6 < kept <= 100e6 and len(run["replicate"]) < 1000
    assert "keeps only the first" in str(run.answer["summary"])
    assert (run["horses"] == 40).all()


def test_results_are_never_replaced_without_force(herdsim):
    path = herdsim.write("stud.yaml", {"generations": 1, "replicates": 2, "herd": {"size": 4, "pool": "plain"}})
    assert [herdsim.json("run", path)["file"] for _ in "ab"] == ["results/stud.h5", "results/stud-2.h5"]
    mine = herdsim.write("mine.h5", "precious")
    assert "--force" in herdsim("run", path, "-o", mine, status=2).stderr
    assert mine.read_text() == "precious"
    assert "made from" in herdsim("run", path, "-o", path, "--force", status=2).stderr
    herdsim("run", path, "-o", mine, "--force")
    assert h5py.is_hdf5(mine) and not list(herdsim.folder.rglob("*.parts"))


def test_the_summary_tells_looks_losses_and_rates_in_plain_words(herdsim):
    path = herdsim.write("frame.yaml", {
        "seed": 1, "generations": 30, "replicates": 2000,
        "herd": {"size": 20, "pool": "plain", "genes": {"ednrb": {"O/N": 1, "N/N": 49}, "extension": "e/e"}},
        "checks": [{"share": "ednrb shows", "generation": 0, "expect": "1 in 50", "within": "30%"}]})
    text = " ".join(herdsim("run", "--all", path).stdout.split())
    for part in ("chestnut 100% 100%", "frame overo (O)", "of the foals conceived were lost", "the frame overo gene at birth",
                 "PASS", "2% (1 in 50) expected", "results/frame.h5"):
        assert part in text


def test_a_progress_bar_shows_only_on_a_terminal(herdsim):
    path = herdsim.write("long.yaml", {"generations": 1000000, "record": {"every": 1000000},
                                       "herd": {"size": 100000, "pool": "wild"}})
    ours, theirs = pty.openpty()
    with subprocess.Popen([PROGRAM, "run", path], cwd=herdsim.folder, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        while b"left" not in shown:
            shown += os.read(ours, 100)
        process.kill()
    assert b"%" in shown
    assert herdsim("run", herdsim.write("short.yaml", STUD)).stderr == ""


@pytest.mark.skipif(SANITIZED, reason="the sanitizers reserve terabytes of address space")
@pytest.mark.long
def test_ten_million_wild_horses_breed_in_4_gb(herdsim):
    path = herdsim.write("huge.yaml", {"generations": 1, "herd": {"size": 10000000, "pool": "wild"}})
    answer = herdsim.json("run", path, "--threads", 2, "--no-report",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9,) * 2))
    assert answer["herds"][0]["foals"]["born"] >= 10000000
