"""`herdsim cross` of two breeds, against Mendel and the engine; and the pictures of any cross."""
import pytest
from pytest import approx

from pools import breed_file, genes

USUAL = ["f1", "f2", "backcross_to_dam", "backcross_to_sire"]


def crosses(herdsim, dams, sires, *options):
    return herdsim.json("cross", dams, sires, *options)["crosses"]


def shares(answer, field="probability"):
    return [answer[kind][field] for kind in USUAL]


@pytest.fixture
def black_and_chestnut(herdsim):
    return (breed_file(herdsim, "black", genes=genes(extension={"E/E": 1}, agouti={"a/a": 1})),
            breed_file(herdsim, "chestnut", genes=genes(extension={"e/e": 1}, agouti={"A/A": 1})))


def test_two_pure_breeds_give_nine_three_four(herdsim, black_and_chestnut):
    answer = crosses(herdsim, *black_and_chestnut, "--want", "base is bay")
    assert list(answer) == USUAL
    assert shares(answer) == approx([1, 9 / 16, 1 / 2, 1 / 2])
    assert answer["f2"]["colours"] == approx({"bay": 9 / 16, "chestnut": 4 / 16, "black": 3 / 16})
    assert {coat["coat"]: coat["probability"] for coat in answer["backcross_to_dam"]["coats"]} == {"bay": 0.5, "black": 0.5}


def test_a_lethal_that_one_breed_carries_costs_foals_only_after_the_f1(herdsim):
    frames = breed_file(herdsim, genes=genes(ednrb={"O/N": 1}))
    answer = crosses(herdsim, frames, "plain", "--want", "ednrb has O")
    assert [losses["at_birth"] for losses in shares(answer, "losses")] == approx([0, 1 / 16, 1 / 8, 0])
    assert shares(answer) == approx([1 / 2, 6 / 15, 4 / 7, 1 / 4])


def test_an_x_linked_gene_adds_the_reversed_crosses(herdsim):
    brindles = breed_file(herdsim, genes=genes(brindle={"Brn/Brn": 1}))
    answer = crosses(herdsim, brindles, "plain", "--want", "brindle has Brn")
    by_sex = {kind: (entry["among_fillies"], entry["among_colts"]) for kind, entry in answer.items()}
    assert (by_sex["f1"], by_sex["reciprocal_f1"], by_sex["f2"]) == ((1, 1), (1, 0), (1, 0.5))


def test_genes_of_one_strain_stay_together_in_the_f1(herdsim):
    pied = breed_file(herdsim, strains=[{"name": "both", "weight": 1, "genes": genes(tobiano={"To/To": 1}, roan={"Rn/Rn": 1})},
                                        {"name": "neither", "weight": 1, "genes": genes(roan={"rn/rn": 1})}])
    answer = crosses(herdsim, pied, "plain", "--want", "tobiano has To and roan has Rn")
    assert (answer["f1"]["probability"], answer["backcross_to_sire"]["probability"]) == approx((1 / 2, 1 / 8))


@pytest.mark.parametrize("selector", ["colour is buckskin", "ednrb has O and tobiano shows", "healthy", "eye_colour_left is not wild"])
@pytest.mark.long_but("colour*", "ednrb*", "healthy")
def test_the_engine_breeds_the_same_f1_and_f2(herdsim, breed, selector):
    dams = breed_file(herdsim, "dams", genes=genes(extension={"E/e": 1}, agouti={"A/a": 1}, fertility={"sf/sf": 1, "n/n": 1}), strains=[
        {"name": "pied", "weight": 1, "genes": genes(ednrb={"O/N": 1}, tobiano={"To/to": 1})},
        {"name": "gold", "weight": 2, "genes": genes(matp={"Cr/N": 3, "Cr/Cr": 1}, silver={"Z/z": 1})}])
    sires = breed_file(herdsim, "sires", genes=genes(ednrb={"O/N": 1, "N/N": 1}, silver={"Z/z": 1, "z/z": 1}, matp={"Cr/N": 1}))
    size, herds = 10000, 10
    results = breed({"generations": 2, "replicates": herds, "traits": {"wanted": selector}, "herds": {
        "dams": {"size": size, "pool": str(dams)}, "sires": {"size": size, "pool": str(sires)},
        "f1": {"size": size, "dams_from": "dams", "sires_from": "sires"}, "f2": {"size": size, "dams_from": "f1", "sires_from": "f1"}}})
    answer = crosses(herdsim, dams, sires, "--want", selector)
    for generation, kind in enumerate(["f1", "f2"], 1):
        seen = results.of("outcome_count", "trait:wanted")[:, 1 + generation, generation].mean() / size
        assert 0.01 < seen < 0.99
        assert answer[kind]["low"] - 0.01 < seen < answer[kind]["high"] + 0.01


def test_a_coat_that_changes_the_eyes_does_not_stop_the_ranking(herdsim):
    splash = breed_file(herdsim, genes=genes(mitf={"SW1/N": 1}))
    assert [coat["probability"] for coat in crosses(herdsim, splash, "plain")["f1"]["coats"]] == [0.5, 0.5]


def test_each_likely_coat_is_painted_on_a_foal_that_has_it(herdsim, black_and_chestnut):
    answer = herdsim.json("cross", "Ee aa nT", "ee aa", "-o", "foals.png")
    assert sorted(horse["caption"] for horse in answer["horses"]) == [
        "25% black", "25% black, tobiano", "25% chestnut", "25% chestnut, tobiano"]
    assert all(horse["caption"] == "25% " + horse["look"] for horse in answer["horses"])
    assert (herdsim.folder / "foals.png").read_bytes().startswith(b"\x89PNG")
    herdsim("cross", *black_and_chestnut, "-o", "foals.png", status=2)
    answer = herdsim.json("cross", *black_and_chestnut, "-o", "foals.png", "--force")
    assert [horse["look"] for horse in answer["horses"]][:4] == ["bay", "bay", "chestnut", "black"]


@pytest.mark.parametrize("arguments, message", [
    (["bay", "wild"], "wild is a breed, not a horse"), (["wild", "plain", "--dam-carrot", "stabilizer"], "for two horses"),
    (["fjord", "shire"], "For two breeds, give their files"), (["bay", "bay", "-o", "foals.jpg"], "end the name in .png")])
def test_a_muddled_request_is_refused_with_its_fix(herdsim, arguments, message):
    assert message in herdsim("cross", *arguments, status=2).stderr


def test_every_sample_breed_has_coats_to_show(herdsim, shared):
    breeds = sorted((shared / "samples/breeds").glob("*.json"))
    for dams, sires in zip(breeds[::2], breeds[1::2]):
        for cross in crosses(herdsim, dams, sires).values():
            assert cross["coats"] and sum(cross["colours"].values()) == approx(1), (dams, sires)


def test_two_versions_of_one_breed_are_told_apart(herdsim):
    paths = [herdsim.write(f"{name}.json", {"id": "cob", "name": "Cob"}) for name in ("old", "new")]
    assert shares(crosses(herdsim, *paths), "sires") == ["Cob (second)", "F1", "Cob (first)", "Cob (second)"]
