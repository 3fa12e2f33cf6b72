"""`survival` in scenarios, against the theory of viability selection."""
import csv
import io
import re

import pytest

from conftest import assert_mean, said
from viability import HALF, living_foals, share_of, x_linked

SIZE = 20000


def scenario(survival, generations=1, genes=None, size=SIZE, replicates=16, **top):
    return {"generations": generations, "replicates": replicates, **top,
            "herd": {"size": size, "pool": "plain", "genes": genes or {"my.x": HALF}, "survival": survival}}


def share(run, label, generation, size=SIZE):
    copies = 2 if label.count("/") == 0 and not label.startswith("trait:") else 1
    kind = "outcome" if label.startswith("trait:") else "pair" if "/" in label else "allele"
    return run.of(f"{kind}_count", label)[:, 0, generation] / (copies * size)


def lost(run, generation):
    """Of the foals born."""
    dead = run["lost_at_birth"][:, 0, generation]
    return dead / (dead + SIZE + run["sold"][:, 0, generation])


@pytest.mark.parametrize("dominance", [0, 0.5, 1])
def test_an_allele_falls_as_the_recursion_says(breed, dominance):
    s, q = 0.3, 0.5
    run = breed(scenario({"my.x is A/a": 1 - dominance * s, "my.x is a/a": 1 - s}, 10))
    for generation in range(1, 11):
        load = 2 * q * (1 - q) * dominance * s + q * q * s
        q = (q * (1 - q) * (1 - dominance * s) + q * q * (1 - s)) / (1 - load)
        assert_mean(share(run, "my.x:a", generation), q)
        assert_mean(lost(run, generation), load)


@pytest.mark.parametrize("start", [{"A/A": 9, "A/a": 1}, {"a/a": 9, "A/a": 1}])
def test_heterozygote_advantage_balances_from_either_side(breed, start):
    run = breed(scenario({"my.x is A/A": "80%", "my.x is a/a": "4 in 10"}, 80, {"my.x": start}, size=5000))
    assert_mean(share(run, "my.x:a", 80, 5000), 0.2 / (0.2 + 0.6))


def test_entries_multiply_and_may_join_two_loci(breed):
    run = breed(scenario({"both": 0.3, "my.x is a/a": 0.8}, 6, {"my.x": HALF, "my.y": HALF},
                         traits={"both": "my.x has a and my.y has a"}))
    foals = living_foals(dict.fromkeys(["AA", "Aa", "aA", "aa"], 0.25),
                         lambda x, y: (0.3 if x and y else 1) * (0.8 if x == 2 else 1), 6)
    assert_mean(share(run, "trait:both", 6), share_of(foals, lambda x, y: x and y))
    assert_mean(share(run, "my.y:a/a", 6), share_of(foals, lambda x, y: y == 2))


def test_an_x_linked_recessive_is_selected_in_every_colt(breed):
    run = breed(scenario({"brindle is Brn/Y or brindle is Brn/Brn": 0.5}, 5, {"brindle": {"Brn/Brn": 1, "n/n": 1}}))
    in_mares, in_stallions = x_linked([1, 1, 0.5], [1, 0.5], 5)
    assert_mean(2 * share(run, "brindle:Brn/Y", 5), in_stallions)
    assert_mean(2 * share(run, "brindle:Brn/Brn", 5) + share(run, "brindle:Brn/n", 5), in_mares)


@pytest.mark.parametrize("mode, lethal", [("full", 0.25), ("no_deaths", 0), ("off", 0)])
def test_it_acts_after_lethal_pairs_and_before_keep_in_every_mode(breed, mode, lethal):
    run = breed(scenario({"ednrb has O": "50%"}, genes={"ednrb": "O/N", "my.x": "A/a"}, keep="my.x has A",
                         health={"mode": mode}))
    foals = run.answer["herds"][0]["foals"]
    counts = {**foals["lost_by_gene"], "sold": foals["sold"]}
    died = (0.75 - lethal) / 2
    for cause, expected in {"ednrb": lethal, "survival": died, "sold": (1 - lethal - died) / 4}.items():
        assert counts.get(cause, 0) / foals["born"] == pytest.approx(expected, abs=0.003)


def test_founders_are_spared_and_events_start_and_end_it(breed):
    run = breed({**scenario({"my.x is a/a": 0}, 5), "events": [
        {"generation": 2, "survival": "none"}, {"generation": 3, "until": 3, "survival": {"my.x is A/A": "0%"}},
        {"generation": 5, "survival": "all"}]})
    assert_mean(share(run, "my.x:a/a", 0), 0.25)
    assert share(run, "my.x:a/a", 1).sum() == share(run, "my.x:A/A", 3).sum() == 0
    assert_mean(share(run, "my.x:a/a", 3), (1 / 9) / (5 / 9))
    assert (run["lost_at_birth"][:, 0].sum(0) > 0).tolist() == [False, True, False, True, False, False]


def test_a_herd_dies_out_where_no_foal_can_live_and_gives_up_where_too_few_do(breed):
    assert breed(scenario({"my.x has A": 0, "my.x is a/a": 0}, size=10)).answer["herds"][0]["died_out"] == 16
    assert breed(scenario({"stallion": 0}, size=10)).answer["herds"][0]["died_out"] == 16
    assert breed(scenario({"stallion": "1 in 1000000"}, size=10, max_foals=100)).answer["herds"][0]["gave_up"] == 16


def test_it_sees_eyes_that_a_coat_gene_sets(breed):
    run = breed(scenario({"eye_colour_left is LBl/LBl": 0}, genes={"matp": "Cr/N"}))
    assert share(run, "matp:Cr/Cr", 1).sum() == 0


def test_full_survival_changes_no_number(breed):
    plain, full = (breed(scenario(survival, 5, size=30)) for survival in ("none", {"my.x has a": "100%"}))
    assert (plain["pair_count"] == full["pair_count"]).all() and full.labels("cause") == []


@pytest.mark.parametrize("size, replicates", [(37, 50), (9000, 2)])
def test_threads_and_kernels_breed_the_same(breed, size, replicates):
    text = scenario({"my.x has a": 0.7, "mare and my.x is a/a": 0.3}, 6, size=size, replicates=replicates, twins=True)
    first, *others = (breed(text, *options) for options in (("--threads", 1), ("--threads", 3), ("--kernel", "plain")))
    for other in others:
        assert all((first[name] == other[name]).all() for name in ("pair_count", "lost_by_gene", "lost_at_birth"))


def test_the_losses_are_told_and_exported(herdsim, breed):
    run = breed(scenario({"dun shows": "9 in 10"}, genes={"dun": "D/D"}, size=1000))
    assert "with 90% survival of foals that show dun" in said(run.answer)
    assert "all to low survival at birth" in said(run.answer)
    assert run.answer["herds"][0]["losses"]["by_gene"]["survival"]["at_birth"] == pytest.approx(0.1, abs=0.01)
    [row] = csv.DictReader(io.StringIO(herdsim("export", run.path, "losses").stdout))
    assert (row["gene"], row["stage"], int(row["lost"])) == ("survival", "birth", run["lost_at_birth"].sum())


def test_a_sweep_sets_the_share_of_one_selector(breed):
    text = scenario("none", size=2000, sweep={"survival.my.x is a/a": ["100%", "50%", 0]})
    del text["herd"]["survival"]
    run = breed(text)
    found = [point["herds"]["herd"]["losses"]["at_birth"] for point in run.answer["points"]]
    assert found == pytest.approx([0, 0.125, 0.25], abs=0.01)
    assert "50% survival of foals that" in str(run.answer["summary"])


def test_checks_know_of_it(herdsim, breed):
    check = {"allele": "my.x:a", "generation": 2}
    herdsim.write("theory.yaml", scenario({"my.x is a/a": 0.5}, 2, checks=[check]))
    assert "needs 'expect'" in herdsim("run", "theory.yaml", status=2).stderr
    run = breed(scenario({"my.x is a/a": 0}, size=10, checks=[{"share": "my.x is a/a", "expect": 0}]))
    assert run.answer["checks"][0]["verdict"] == "pass"


@pytest.mark.parametrize("survival, message", [
    ("{dun shows: 110%}", "give the others under 100%"), ("{dun shows: 90}", "Did you mean 90%?"),
    ("{dun shows: -5%}", "is not a share"), ("{dun shows: }", "a share such as"), ("90%", "as in {grey shows: 90%}"),
    ("{dunn shows: 90%}", "dun")])
def test_a_bad_entry_is_refused_with_its_line_and_fix(herdsim, survival, message):
    herdsim.write("bad.yaml", f"generations: 1\nherd: {{size: 10, pool: plain}}\nsurvival: {survival}\n")
    error = " ".join(herdsim("run", "bad.yaml", status=2).stderr.split())
    assert "bad.yaml:3" in error and message in error


def test_the_summary_leads_with_what_becomes_of_the_selected_allele(breed):
    """A recessive lethal falls from q to q / (1 + tq)."""
    run = breed(scenario({"my.x is a/a": 0, "mare": 0.5}, 3))
    lead = re.search(r"With selection, the a allele of my.x goes from (\S+)% of copies to about (\S+)% in the average herd by "
                     r"generation 3\. We cannot tell what the herd looks like", said(run.answer))
    assert [float(number) for number in lead.groups()] == pytest.approx([50, 20], abs=0.4)


def test_the_summary_names_only_the_genes_that_a_colour_moves(breed):
    run = breed(scenario({"colour is palomino": 0.5}, 3, {"extension": "e/e", "matp": {"Cr/N": 1, "N/N": 1}}, size=1000))
    assert re.findall(r"the (\S+) allele of", said(run.answer)) == ["Cr"]


def test_herds_and_points_are_compared_by_one_selected_allele(breed):
    herd = scenario("none")["herd"]
    run = breed({"generations": 3, "replicates": 4, "sweep": {"herds.hill.survival.my.x is a/a": [1, 0]},
                 "herds": {"hill": herd | {"survival": {"my.x is a/a": 1}}, "dale": herd}})
    found = [[point["herds"][name]["allele:my.x:a"] for name in ("hill", "dale")] for point in run.answer["points"]]
    assert sum(found, []) == pytest.approx([0.5, 0.5, 0.2, 0.5], abs=0.01)
