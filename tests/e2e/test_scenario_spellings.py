"""The several ways of writing one scenario breed the same horses."""
import pytest

START = "seed: 1\ngenerations: 4\nreplicates: 30\n"
HERD = "herd: {size: 20, pool: plain, genes: {dun: D/d2, ednrb: O/N}}\n"
GOAL = "goal: {share: dun shows, reach: 90%}"
COUPLE = "herd: {size: 6, founders: {Rook: stallion Ee, Dawn: mare ee}}"


@pytest.mark.parametrize("usual, other", [
    (GOAL, "goal: dun shows = 90%"), (GOAL, "goal: dun shows\nshare: 90%"), (GOAL, "goal: {dun shows: 90%}"),
    (GOAL, "goal: {selector: dun shows, share: 0.9}"),
    ("traits: {striped: dun shows}\n" + GOAL, "traits: {striped: dun shows}\ngoal: striped = 90%"),
    ("health: {mode: no_deaths}", "health.mode: No deaths"),
    ("record: {every: 2, horses: true}", "record.every: 2\nrecord.horses: yes"),
    ("mating: avoid-kin", "mating: avoid_kin"), ("", "mutation: off"),
    ("mutation: {rate: 0.1, genes: [voided]}", "mutation: {rate: 10%, genes: voided}"),
    ("migration: [{pool: wild, horses: 2}]", "migration: {from: wild, horses: 2}"),
    ("carrots: [{feed: magnifier, horses: 2}]", "carrots: {carrot: magnifier, horses: 2}"),
    ("events: [{generation: 2, until: 3, size: 6}]", "events: {generations: 2-3, size: 6}"),
    (COUPLE, "herd: {size: 6, founders: [Rook: stallion Ee, Dawn: mare ee]}"),
    (COUPLE, "herd: {size: 6, founders: [{sex: male, code: Ee}, {sex: filly, code: ee}]}"),
    ("herd: {size: 6, founders: 2, pool: wild, catch: dun shows, sexes: coin}\nhealth: off",
     "herd: {size: 6, founders: {horses: 2, pool: wild, catch: dun shows}, sex: coin, health: off}")])
def test_another_spelling_breeds_the_same_horses(breed, usual, other):
    runs = [breed(START + ("" if text.startswith("herd:") else HERD) + text) for text in (usual, other)]
    for dataset in ("pair_count", "lost_at_birth", "stallions"):
        assert runs[0][dataset].tolist() == runs[1][dataset].tolist()
    assert runs[0].answer.get("goal") == runs[1].answer.get("goal")


@pytest.mark.parametrize("text, cause", [
    (HERD + "health: {mode: off}\nhealth.mode: full", "given twice"),
    (HERD + "share: 90%", "belongs to a goal"), (HERD + "goal: dun shows = 90%\nreach: 80%", "belongs to a goal"),
    (HERD + "carrots: [{feed: magnifier, horses: 2, generations: 3}]", "'generation'"),
    ("herds:\n  a: {size: 4, pool: plain, sires_from: f1}\n  f1: {size: 4, sires_from: a, dams_from: a}",
     "'f1' has no horses yet"),
    ("herds:\n  a: {size: 4, sires_from: b, dams_from: b}\n  b: {size: 4, sires_from: a, dams_from: a}", "never start"),
    (HERD + "replace: 50%\nchecks: [{allele: dun:D, among: dun shows, generation: 1}]", "needs 'expect'")])
def test_what_has_no_single_meaning_is_refused(herdsim, text, cause):
    herdsim.write("s.yaml", START + text)
    assert cause in herdsim("run", "s.yaml", status=2).stderr
