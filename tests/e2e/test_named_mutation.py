"""Mutation from one named allele to another, against theory."""
import re

import numpy as np
import pytest
from conftest import assert_mean, said


def scenario(mutation, genes=None, size=1000, generations=1, replicates=100, herd={}, **top):
    return {"generations": generations, "replicates": replicates, "mutation": mutation,
            "herd": {"size": size, "pool": "plain", "genes": genes or {"my.x": "A/A"}, **herd}, **top}


def step(source, target, rate, gene="my.x", **more):
    return {"gene": gene, "from": source, "to": target, "rate": rate, **more}


def shares(run, allele, size=1000):
    return run.of("allele_count", allele)[:, 0] / (2 * size)


def test_two_way_mutation_follows_its_recursion_to_the_balance(breed):
    u, v = 0.03, 0.01
    run = breed(scenario(step("A", "a", u, back=v), generations=300, record={"every": 5}))
    for generation in 5, 20, 50, 300:
        assert_mean(shares(run, "my.x:A")[:, generation // 5], v / (u + v) + u / (u + v) * (1 - u - v) ** generation)
    assert run.answer["herds"][0]["named_mutation"]["my.x"]["balance"] == pytest.approx(0.75)
    assert "from A to a (3% of copies passed on) and from a to A (1% of copies)" in said(run.answer)
    assert "Mutation alone would settle it at 75%." in said(run.answer)


def test_a_rare_mutation_comes_at_its_rate_for_each_copy(breed):
    run = breed(scenario(step("A", "a", "1 in 10000"), size=100000, herd={"founders": 2}))
    assert_mean(run.of("allele_count", "my.x:a")[:, 0, 1], 20)


def test_a_recessive_lethal_balances_mutation(breed):
    """Among the living, q' = m / (1 + m), where m = q + u(1 - q). That settles at sqrt(u) / (1 + sqrt(u))."""
    run = breed(scenario(step("A", "a", 0.01), size=10000, generations=60, replicates=20, herd={"keep": "not my.x is a/a"}))
    assert_mean(shares(run, "my.x:a", 10000)[:, 60], 0.1 / 1.1)


def test_a_lethal_that_no_founder_has_costs_foals(breed):
    run = breed(scenario({"from": "ednrb:N", "to": "ednrb:O", "rate": "20%"}))
    assert_mean(run["lost_at_birth"][:, 0, 1] / 1000, 0.04 / 0.96)


def test_copies_genes_and_the_games_kind_mutate_independently(breed):
    mutation = [step("b", "c", 0.5), step("A", "b", 0.1), step("A", "d", 0.3), step("n", "y", 0.2, gene="my.y"),
                {"rate": 0.3, "genes": "hued_pangare"}]
    run = breed(scenario(mutation, generations=2, traits={"all": "my.x is b/d and my.y has y and hued_pangare has Hpa"}))
    assert_mean(run.of("outcome_count", "trait:all")[:, 0, 1] / 1000, 2 * 0.1 * 0.3 * (1 - 0.8**2) * 0.3)
    assert not shares(run, "my.x:c")[:, 1].any()
    for allele, share in {"A": 0.36, "b": 0.11, "c": 0.05, "d": 0.48}.items():
        assert_mean(shares(run, f"my.x:{allele}")[:, 2], share)


def test_a_colt_has_one_x_to_mutate(breed):
    run = breed(scenario(step("n", "Brn", 0.2, gene="brindle"), traits={
        "colts": "stallion and brindle has Brn", "fillies": "mare and brindle has Brn"}))
    assert_mean(run.of("outcome_count", "trait:colts")[:, 0, 1] / 500, 0.2)
    assert_mean(run.of("outcome_count", "trait:fillies")[:, 0, 1] / 500, 0.36)
    assert_mean(run.of("allele_count", "brindle:Brn")[:, 0, 1] / 1500, 0.2)


def test_a_herd_can_be_filled_by_mutants_alone(breed):
    run = breed(scenario(step("A", "a", 0.01), size=10, replicates=20, herd={"keep": "my.x has a"}))
    assert run["living_herds"][0, 1] == 20


def test_a_mutant_starts_a_line_of_its_own(breed):
    run = breed(scenario(step("n", "Hpa", "100%", gene="hued_pangare"), size=10, replicates=4, bloodlines=True))
    assert run.answer["herds"][0]["bloodlines"]["hue-lines"]["end"] == 20


def test_a_sweep_over_the_rate_may_start_from_none(breed):
    run = breed(scenario(step("A", "a", 0, back=0.5), sweep={"mutation.rate": [0, "10%"]}))
    assert "mutation 10%" in str(run.answer["summary"])
    assert [point["herds"]["herd"]["allele:my.x:a"] for point in run.answer["points"]] == [0, pytest.approx(0.1, abs=0.003)]


def test_spellings_and_threads_give_the_same_herds(breed):
    spellings = [step("a", "A", 0.1, gene="agouti", back=0.2), {"from": "agouti:a", "to": "A", "rate": "1 in 10", "back": "20%"},
                 [{"from": "agouti:a", "to": "agouti:A", "rate": 0.1}, step("A", "a", 0.2, gene="agouti")]]
    first, *others = [breed(scenario(mutation, {"agouti": "a/a"}, size=9000, generations=3, replicates=1), "--threads", 1 + i)["pair_count"]
                      for i, mutation in enumerate(spellings)]
    assert all(np.array_equal(first, other) for other in others)


def test_an_allele_that_no_horse_has_is_said_never_to_mutate(breed):
    assert "so it never mutates to prl" in said(breed(scenario(step("Cr", "prl", 0.1, gene="matp"), size=4)).answer)


def test_theory_does_not_answer_a_check_on_a_mutating_gene(herdsim):
    path = herdsim.write("s.yaml", scenario(step("A", "a", 0.1), checks=[{"allele": "my.x:A"}]))
    assert "needs 'expect'" in herdsim("run", path, status=2).stderr


@pytest.mark.parametrize("mutation, words", [
    ({"from": "A", "to": "a", "rate": 0.1}, "say which gene"), ({"gene": "my.x", "rate": 0.1}, "'from' and 'to'"),
    ({"gene": "my.x", "from": "A", "to": "a"}, "rate"), (step("A", "A", 0.1), "both A"), (step("B", "a", 0.1), "'B'"),
    (step("A", "q", 0.1, gene="agouti"), "'q'"), (step("A", "a", 0.1, gene="my.z"), "my.z"), (step("A", "a/a", 0.1), "one allele"),
    ({"from": "agouti:A", "to": "extension:e", "rate": 0.1}, "name one gene"), (step("X", "Y", 0.1, gene="sex"), "cannot mutate"),
    ([step("A", "a", 0.1, back=0.1), step("a", "A", 0.1)], "twice"), ([step("A", "a", 0.6), step("A", "b", 0.6)], "more than 100%"),
    (step("A", "a", 0.1, back=1e-9), "lowest rate"), (["game", {"rate": 0.1}], "only one entry")])
def test_a_slip_is_refused_with_its_line(herdsim, mutation, words):
    path = herdsim.write("s.yaml", scenario(mutation))
    assert re.search(rf"s\.yaml:\d+.*{words}", herdsim("run", path, status=2).stderr, re.S)
