"""herdsim validate, on breeds whose answers follow from Mendel."""
import json

import pytest
from pytest import approx


def pools(**genes):
    return {f"horsegenetics.{key}": [{"pair": pair, "weight": weight} for pair, weight in rows.items()]
            for key, rows in genes.items()}


def breed(fields=None, **genes):
    return {"id": "fen", "name": "Fen Pony", "genes": pools(**genes), **(fields or {})}


def validate(herdsim, content, *options, status=0):
    herdsim.write("fen.json", content)
    return herdsim.json("validate", "fen.json", "--founders", 0, "--painted", 0, *options, status=status)


def problems(answer):
    return [finding["code"] for finding in answer["findings"]
            if finding["severity"] != "note"]


def by_outcome(entries):
    return {(entry["gene"], entry["outcome"]): entry for entry in entries}


def test_a_fixed_black_breed_breeds_true(herdsim):
    answer = validate(herdsim, breed({"stats": {"size": 0.8}}, extension={"E/E": 1}))
    assert answer["pools"][0]["breeds_true"] == "yes"
    assert answer["pools"][0]["off_type"] == 0
    assert problems(answer) == []
    assert "It breeds true" in herdsim("validate", "fen.json", "--founders", 0).stdout


def test_red_carriers_throw_chestnuts_in_a_black_breed(herdsim):
    pool = validate(herdsim, breed(extension={"E/E": 60, "E/e": 40}))["pools"][0]
    assert pool["breeds_true"] == "no"
    assert pool["off_type"] == approx(0.2 ** 2)
    chestnut = by_outcome(pool["off_types"])["colour", "chestnut"]
    assert chestnut["cause"] == "red (extension E/e, in 40% of founders)"


def test_two_off_types_in_one_foal_count_once(herdsim):
    pool = validate(herdsim, breed(extension={"E/e": 1}, manchado={"ma/Ma": 1}))["pools"][0]
    assert pool["off_type"] == approx(1 - 0.75 ** 2)


def test_two_true_strains_throw_a_new_colour_only_in_the_second_generation(herdsim):
    strains = [{"name": "red", "genes": pools(extension={"e/e": 1})},
               {"name": "grullo", "genes": pools(dun={"D/D": 1})}]
    pool = validate(herdsim, breed({"strains": strains}))["pools"][0]
    assert pool["off_type"] == 0
    assert pool["breeds_true"] == "no"
    assert by_outcome(pool["off_types"])["colour", "black"]["foals"] == 0


def test_frame_carriers_lose_foals_but_throw_no_living_off_type(herdsim):
    pool = validate(herdsim, breed(ednrb={"O/N": 50, "N/N": 50}))["pools"][0]
    assert pool["lost_at_birth"] == approx(1 / 16)
    assert pool["lost_by_gene"] == {"ednrb": approx(1 / 16)}
    assert pool["breeds_true"] == "yes"
    assert by_outcome(pool["outcomes"])["ednrb", "frame-overo"]["foals"] == approx(6 / 15)


def test_a_breed_of_lethal_whites_has_no_living_foal(herdsim):
    answer = validate(herdsim, breed(ednrb={"O/O": 1}, extension={"E/e": 1}))
    assert answer["pools"][0]["off_types"] == []
    assert answer["pools"][0]["breeds_true"] == "no"
    assert answer["pools"][0]["lost_at_birth"] == approx(1)


@pytest.mark.parametrize("rows, verdict", [
    ({"Bw/n": 1}, "cannot tell"), ({"Bw/Bw": 1}, "cannot tell"), ({"n/n": 1}, "yes")])
def test_an_unknown_gene_leaves_the_verdict_open_if_any_founder_has_it(herdsim, rows, verdict):
    assert validate(herdsim, breed(barred_wing=rows))["pools"][0]["breeds_true"] == verdict


def test_extreme_hued_pangare_all_but_vanishes_in_wild_foals(herdsim):
    pool = herdsim.json("validate", "wild", "--founders", 0, "--painted", 0)["pools"][0]
    extreme = by_outcome(pool["outcomes"])["hued_pangare", "extreme"]
    assert 1 / extreme["founders"] == approx(16667, abs=1)
    assert 1 / extreme["foals"] == approx(2519526, abs=1)


@pytest.mark.parametrize("content, code", [
    (breed(ednrb={"O/O": 5, "N/N": 95}), "lethal-pair"),
    (breed(kit={"W5/W5": 5, "N/N": 95}), "impossible-pair"),
    (breed(roan={"Rn/rn": 5, "rn/rn": 950}), "odd-weight"),
    (breed(roan={"Rn/rn": 5}), "odd-weight"),
    (breed(roan={"Rn/rn": 25, "rn/rn": 57}, dun={"D/D": 100}), "odd-weight"),
    (breed(roan={"Rn/rn": 50, "rn/Rn": 50}), "repeated-pair"),
    (breed(flaxen={"Fl2/Fl2": 1}), "never-shows"),
    (breed(patn1={"PATN1/n": 1}), "never-shows"),
    (breed(brindle={"Brn/n": 1}), "sex-linked-pool"),
    (breed({"stats": {"size": [0.8, 1.3]}}), "range-cut"),
    (breed({"stats": {"jump": [6, 9]}}), "range-cut"),
    (breed({"bands": {"horsegenetics.roan": {"density": [0, 50]}}}, roan={"Rn/Rn": 1}), "range-cut"),
    (breed({"bands": {"horsegenetics.roan": {"density": 0.1}}}), "idle-band"),
    (breed({"stats": {"speed": 70}}), "odd-score"),
    (breed({"hardy": True}), "old-field"),
    ('{"id": "a", "name": "A", "genes": {},\n"genes": {}}', "repeated-field"),
])
def test_a_slip_that_the_game_lets_pass_is_found(herdsim, content, code):
    answer = validate(herdsim, content, "--strict", status=1)
    assert problems(answer) == [code]
    assert answer["findings"][0]["where"].startswith("fen.json:")


@pytest.mark.parametrize("content", [
    breed(roan={"Rn/rn": 1, "rn/rn": 3}, dun={"D/D": 100}),
    breed(roan={"Rn/rn": 0.25, "rn/rn": 0.75}),
    breed(roan={"Rn/rn": 1, "rn/rn": 999}),
    breed(roan={"Rn/Rn": 33.3, "Rn/rn": 33.3, "rn/rn": 33.3}),
    breed(flaxen={"Fl2/Fl2": 1}, extension={"E/e": 1}),
])
def test_ratios_and_genes_that_show_in_foals_are_no_slip(herdsim, content):
    assert problems(validate(herdsim, content, "--strict")) == []


def test_every_reason_to_reject_a_breed_is_listed_at_once(herdsim):
    answer = validate(herdsim, breed({"kind": "wild", "stats": {"sped": 3}}, dun={"DD": 1}), status=2)
    assert problems(answer) == ["rejected"] * 3
    assert not answer["pools"][0]["loaded"]


def test_a_folder_is_compared_even_when_one_file_is_broken(herdsim):
    herdsim.write("breeds/a.json", breed(extension={"E/e": 1}))
    herdsim.write("breeds/b.json", "{\n// soon\n}")
    herdsim.write("breeds/c.JSON", breed({"name": "Fen Again"}))
    done = herdsim("validate", "breeds", "--founders", 1000, status=2)
    assert "breeds/b.json:2:1" in done.stderr
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    first = rows.index("Fen Pony not true 25% 0% 0% 0% 0")
    assert rows[first + 1:first + 3] == ["Fen Again does not load 0% 0% 0% 0% 1", "b.json does not load 1"]
    assert rows[0].startswith("The game will not load 2 of these 3 breeds: b.json and Fen Again.")
    assert "already used" in done.stdout


def test_a_bundles_bad_breed_is_skipped_and_the_others_can_be_named(herdsim):
    bundle = [breed(), {"id": "nameless"}, breed({"id": "red"}, extension={"e/e": 1})]
    answer = validate(herdsim, bundle, status=1)
    assert [pool["id"] for pool in answer["pools"]] == ["fen", "red"]
    assert problems(answer) == ["bundle", "skipped-breed"]
    assert herdsim.json("validate", "fen.json#red", "--founders", 0, status=1)["pools"][0]["id"] == "red"


def test_drawn_founders_fit_a_breed_with_strains_and_a_count_group(herdsim):
    group = {"counts": [2, 1, 1], "loci": {"horsegenetics.roan": "Rn/rn", "horsegenetics.dun": "D/D"}}
    strains = [{"name": "a", "genes": pools(brindle={"Brn/n": 1})}, {"name": "b", "weight": 3}]
    herdsim.write("fen.json", breed({"count_groups": [group], "strains": strains}))
    checks = herdsim.json("validate", "fen.json", "wild", "--founders", 200000)["checks"]
    assert [(check["verdict"], check["horses"]) for check in checks] == [("pass", 200000)] * 2


def test_tobiano_cannot_be_seen_on_a_dominant_white_breed(herdsim):
    answer = validate(herdsim, breed(tobiano={"To/To": 1}, kit={"W4/W4": 1}), "--painted", 20)
    assert problems(answer) == ["seldom-seen"]
    assert "tobiano" in answer["findings"][0]["message"]


def test_a_silent_gene_is_blamed_on_the_gene_that_blocks_it(herdsim):
    answer = validate(herdsim, breed(extension={"e/e": 1}, agouti={"A/A": 1}, shade={"ShD/Sh": 1}))
    assert problems(answer) == ["never-shows"] * 2
    assert all("at extension." in finding["message"] for finding in answer["findings"])


def test_a_breed_reads_the_same_as_windows_saves_it(herdsim):
    content = breed({"name": "Poney écossais"}, extension={"E/e": 1})
    text = json.dumps(content, indent="\t", ensure_ascii=False)
    assert validate(herdsim, text.replace("\n", "\r\n")) == validate(herdsim, content)
    marked = validate(herdsim, "\ufeff" + text, status=1)["pools"][0]
    assert marked == {**validate(herdsim, content)["pools"][0], "game_loads": False}
    (herdsim.folder / "fen.json").write_bytes(text.encode("utf-16"))
    assert "UTF-8" in herdsim("validate", "fen.json", status=2).stderr


def test_every_sample_breed_is_judged(herdsim, shared):
    answer = herdsim.json("validate", shared / "samples/breeds", "--founders", 10000, status=1)
    judged = {pool["id"]: pool for pool in answer["pools"]}
    assert len(judged) == len(list((shared / "samples/breeds").glob("*.json")))
    assert by_outcome(judged["fjord"]["outcomes"])["extension", "chestnut"]["foals"] == approx(1 / 64)
    assert {check["verdict"] for check in answer["checks"]} == {"pass"}
    assert {key for key, pool in judged.items() if not pool["game_loads"]} == {"cleveland_bay", "exmoor_pony"}
    assert {finding["code"] for finding in answer["findings"] if finding["severity"] == "fault"} == {"old-field"}
