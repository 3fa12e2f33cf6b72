"""The genes command, and the game's gene files."""
import pytest
from pytest import approx

SHOWN = {"id": "moss", "when": ["Ms/Ms"], "layers": [{"op": {"type": "TOWARD"}}]}
WILD = {"id": "wild", "wildType": True}
MOSS = {"key": "demo.moss", "phase": "magical", "priority": 260,
        "alleles": [{"token": "Ms"}, {"token": "n"}], "expressions": [SHOWN, WILD],
        "founders": {"Ms/Ms": 10, "n/n": 90}}


def shares(herdsim, key, *options):
    answer = herdsim.json("genes", key, *options)
    page = answer["genes"][0] if answer["genes"] else answer
    return {outcome["id"]: outcome["share"] for outcome in page["outcomes"]}


def test_one_wild_horse_in_833_shows_hued_pangare(herdsim):
    text = herdsim("genes", "hued_pangare").stdout
    for figure in ("1 in 833", "0.114%", "1 in 877", "0.006%", "1 in 16,667", "99.88%"):
        assert figure in text


def test_wild_bays_split_four_ways(herdsim):
    found = shares(herdsim, "agouti")
    split = [100 * found[bay] / 0.5625 for bay in ("blood-bay", "bay", "liver-bay", "seal-brown")]
    assert split == approx([15.0, 60.9, 18.7, 5.4], abs=0.05)
    assert shares(herdsim, "base") == approx({"chestnut": 0.25, "bay": 0.5625, "black": 0.1875})


@pytest.mark.parametrize("key, outcome, share", [
    ("silver", "silver", 1 - (59 / 60) ** 2), ("mushroom", "mushroom", 1 / 34 ** 2),
    ("flaxen", "extreme-flaxen", 0.25 * 0.01), ("brindle", "brindle", 0.005),
    ("brindle", "brindle-carrier", 0.14), ("ednrb", "frame-overo", 2 / 56),
    ("ednrb", "lethal-white", 0), ("leopard", "leopard", 78 / 1600 * 0.38 * 0.84),
    ("acan", "acan-carrier", 0.04 / 1.02), ("tiger_eye", "tiger-eye-yellow", (0.6 / 70) ** 2),
    ("grey", "grey-fast", 2 / 18 / 70), ("mstn", "sprinter", 0.35 ** 2), ("shox", "wild", 0.98),
    ("eye_colour_left", "wild", 0.8268), ("eye_third", "wild", 0.992), ("diet", "wild", 0.88),
    ("magic_speed", "vampiric", 0.02)])
def test_wild_founders_follow_the_games_tables(herdsim, key, outcome, share):
    assert shares(herdsim, key)[outcome] == approx(share)


def test_genes_sort_by_priority_then_key(herdsim):
    genes = herdsim.json("genes")["genes"]
    order = [(gene["priority"], gene["key"]) for gene in genes]
    assert order == sorted(order) and len(order) == 170
    families = {gene["key"]: gene["family"] for gene in genes}
    assert [families[key] for key in ("agouti", "dun", "kit", "hued_pangare", "voided")] == [
        "coat", "dilution", "white", "fields", "modifiers"]


def test_the_stack_runs_from_the_modifiers_down_to_agouti(herdsim):
    stack = [gene["key"] for gene in herdsim.json("genes", "--paint-order")["genes"]]
    assert set(stack[:5]) == {"shadowcreature", "voided", "opalized", "yalia", "fielded"}
    assert stack[-1] == "agouti" and "extreme_white_dominant" not in stack
    assert stack.index("hued_pangare") < stack.index("dhampir") < stack.index("kit")


def test_a_gene_outside_its_band_is_warned_of_and_paints_with_its_phase(herdsim):
    herdsim.write("g/moss.json", {**MOSS, "priority": 5.9})
    assert "outside that phase's band" in herdsim("genes", "--genes", "g").stderr
    stack = herdsim.json("genes", "--paint-order", "--genes", "g")["genes"]
    place = [gene["key"] for gene in stack].index("demo.moss")
    assert stack[place]["priority"] == 5 and stack[place + 1]["key"] == "pax3"


def test_gene_files_give_the_same_horses_in_any_order(herdsim):
    needy = {**SHOWN, "id": "deep", "masks": True, "needs": {"demo.zinc": {"Ms": 2}}}
    never = {**SHOWN, "id": "never", "needs": {"demo.absent": {"A": 1}}}
    genes = [{**MOSS, "expressions": [WILD, SHOWN, never, needy]}, {**MOSS, "key": "demo.zinc"}]
    for folder, order in (("one", genes), ("two", genes[::-1])):
        for number, gene in enumerate(order):
            herdsim.write(f"{folder}/{number}.json", gene)
        assert shares(herdsim, "demo.moss", "--genes", folder) == approx(
            {"deep": 0.01, "never": 0, "moss": 0.09, "wild": 0.9})
    assert herdsim("genes", "--genes", "one").stdout == herdsim("genes", "--genes", "two").stdout
    assert shares(herdsim, "colour", "--genes", "one")["white"] == approx(
        0.01 + 0.99 * shares(herdsim, "colour")["white"])


def test_format_2_counts_knobs_and_odd_totals_are_read(herdsim):
    shown = {**SHOWN, "when": {"Ms": 1}, "layers": [{"op": {"type": "TOWARD", "hue": {"min": 3, "max": 4}}}]}
    herdsim.write("g/moss.json", {
        **MOSS, "format": 2, "expressions": [shown, WILD], "founders": {"n/Ms": 1, "Ms/Ms": 3},
        "knobs": [{"name": "sock", "min": 1, "max": 2, "per": "leg", "spread": 0.5}]})
    done = herdsim("genes", "demo.moss", "--genes", "g")
    assert "0.5 to 3, for each leg" in done.stdout and "3 to 4" in done.stdout
    assert "adds up to 4" in done.stderr and "format 3" in done.stderr
    assert shares(herdsim, "demo.moss", "--genes", "g")["moss"] == approx(0.25)


@pytest.mark.parametrize("change, cause", [
    ({"format": 1}, "format 1"), ({"key": "Moss"}, "one dot"), ({"priorty": 3}, "'priority'"),
    ({"phase": "natural"}, "op for magical"), ({"alleles": [{"token": "n"}]}, "from 2"),
    ({"alleles": [{"token": "n"}] * 2}, "twice"), ({"founders": {"n/n": 0}}, "adds up to 0"),
    ({"alleles": [{"token": "a-b"}, {"token": "n"}]}, "'a-b'"),
    ({"founders": {"n/x": 1}}, "no allele 'x'"), ({"expressions": [SHOWN]}, "covers Ms/n"),
    ({"expressions": [SHOWN, {**SHOWN, "id": "b"}, WILD]}, "in both"),
    ({"expressions": [WILD, {**WILD, "id": "b"}]}, "catch-all"),
    ({"expressions": [{**SHOWN, "when": []}, WILD]}, "'when'"),
    ({"expressions": [{**SHOWN, "when": {"Ms": 2, "n": 1}}, WILD]}, "matches no pair"),
    ({"expressions": [{**SHOWN, "wildType": True}, WILD]}, "either"),
    ({"expressions": [{**WILD, "needs": {"a.b": {"A": 1}}}]}, "'when' too"),
    ({"knobs": [{"name": "a", "type": "seed", "dial": True}]}, "dial"),
    ({"preview": {"expression": "fern"}}, "'fern'")])
def test_what_the_game_rejects_is_refused_with_its_place(herdsim, change, cause):
    herdsim.write("g/moss.json", {**MOSS, **change})
    message = herdsim("genes", "--genes", "g", status=2).stderr
    assert "moss.json:" in message and cause in message


def test_the_games_own_files_load_and_known_keys_are_ignored(herdsim, shared):
    options = ("--genes", shared / "samples" / "genes")
    assert herdsim("genes", *options).stderr.count("already loaded") == 4
    assert shares(herdsim, "accretion", *options)["top"] == approx(0.00134 * 0.26)
    assert shares(herdsim, "flying", *options)["true_flight"] == approx(0.000005)
    assert shares(herdsim, "fielded", *options) == shares(herdsim, "fielded")
