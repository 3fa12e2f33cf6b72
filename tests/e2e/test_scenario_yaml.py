"""Where YAML would take hand-typed text otherwise than it was meant, the slip is named."""
import pytest

from conftest import ROOT

RUNS = ROOT / "tests/cases/runs"
GOOD = "generations: 5\nherd: {size: 4, pool: wild}\n"


def refusal(herdsim, path):
    return herdsim("run", path, "--dry-run", status=2).stderr


@pytest.mark.parametrize("name, line, words", [
    ("tag.yaml", 5, ["'!' starts a YAML tag", "write 'not'"]),
    ("sweep-comma.yaml", 4, ["did you mean 2,500", "2500", "'2, 500'"]),
    ("apostrophe.yaml", 1, ["apostrophe", "double quotes"]),
])
def test_the_case_is_refused_by_its_cause(herdsim, name, line, words):
    message = refusal(herdsim, RUNS / name)
    assert f"{name}:{line}:" in message and "Indent" not in message
    assert all(word in message for word in words), message


def test_closing_dashes_start_no_second_document(breed):
    assert breed(RUNS / "closing-dashes.yaml").answer["generations"] == 1


@pytest.mark.parametrize("line, cause", [
    ("keep: !dun shows", "tag"),
    ("keep: !(dun shows)", "tag"),
    ("keep: !dun", "tag"),
    ("keep: !dun!grey shows", "tag"),
    ("keep: ! dun shows and ! grey shows", "tag"),
    ("traits: {plain: ! dun shows}", "tag"),
    ("traits: !!map {}", "tag"),
    ("!!str name: Cob", "tag"),
    ("checks: [! {share: mare, expect: 50%}]", "tag"),
    ("sweep: {herd.size: [1,000]}", "1,000 as one number"),
    ("sweep: {herd.size: [500,1,000]}", "1,000 as one number"),
    ("sweep: {herd.size: [2,500, 100]}", "2,500 as one number"),
    ("sweep: {herd.size: [2,500,3,500]}", "2,500 as one number"),
    ("sweep: {herd.size: [10, 1,250,000]}", "Write 1250000"),
    ("sweep: {mutation: [1 in 1,000, 1 in 500]}", "1,000 as one number"),
    ("sweep: {mutation: [0,1, 0,2]}", "Write 0.1"),
    ("sweep: {mutation: [0,01]}", "Write 0.01"),
    ("sweep: {mutation: [1,5%, 3%]}", "Write 1.5%"),
    ("record: {replicates: 2,500}", "Write 2500"),
    ("checks: [{share: mare, expect: 0,5}]", "Write 0.5"),
    ("name: 'Breeders' Cup'", "apostrophe"),
    ("name: 'Tis a cob", "apostrophe"),
    ("traits: {'Rook's': mare}", "apostrophe"),
    ("checks: [{name: 'Rook's foals', share: mare, expect: 50%}]", "apostrophe"),
    ('name: "The "Best" Cob"', "double quote"),
    ('name: "Cob', "no closing"),
    (r'gene_files: "C:\games\genes"', "backslash"),
    (r'name: "Cob\0 two"', "NUL"),
    (r'"name\u0000x": Cob', "NUL"),
    ("name: @home", "cannot start with"),
    ("goal: > 50%", "cannot start with"),
    ("keep: & dun shows", "cannot start with"),
    ("record:\n\tevery: 2", "tab"),
])
def test_a_slip_is_named(herdsim, line, cause):
    message = refusal(herdsim, herdsim.write("slip.yaml", GOOD + line + "\nseed: 1\n"))
    assert f"slip.yaml:{3 + line.count(chr(10))}:" in message and cause in message, message


@pytest.mark.parametrize("values, sizes", [
    ("[50,100,200]", [50, 100, 200]),
    ("[200,100,50]", [200, 100, 50]),
    ("[100, 2, 500]", [100, 2, 500]),
    ("[10, 20,40]", [10, 20, 40]),
    ("['2,500', 2_600]", [2500, 2600]),
    ("\n    - 2,500\n    - 10", [2500, 10]),
])
def test_commas_that_can_be_read_one_way_only_are_taken(herdsim, values, sizes):
    path = herdsim.write("sweep.yaml", GOOD + f"replicates: 1\nsweep:\n  herd.size: {values}\n")
    assert herdsim.json("run", path, "--dry-run")["horses"] == 6 * sum(sizes)


def test_marks_inside_text_are_text(breed):
    results = breed(GOOD + "name: Rook's cobs! 2,500 of them\ntraits: {'!': mare}\n")
    assert results.answer["name"] == "Rook's cobs! 2,500 of them"
