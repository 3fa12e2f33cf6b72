"""What is known of a partly known horse is told as known, and the rest as one guess."""
import pytest


@pytest.mark.parametrize("replicates", [1, 10, 50])
def test_what_every_founder_is_known_to_have_has_no_error(herdsim, breed, replicates):
    run = breed({"generations": 1, "replicates": replicates, "traits": {"carrier": "extension has e"},
                 "herd": {"size": 20, "pool": "wild", "founders": ["mare Ee", "mare EE", "stallion EE", "stallion EE"]}})

    def founders(table, gene):
        return herdsim.json("export", run.path, table, "--generation", 0, "--gene", gene)["rows"]

    assert [(row["frequency"], row["standard_error"]) for row in founders("alleles", "extension")] == [(0.875, 0), (0.125, 0)]
    assert [(row["frequency"], row["standard_error"]) for row in founders("outcomes", "trait")] == [(0.25, 0)]
    assert {row["standard_error"] for row in founders("pairs", "extension")} == {0}
    assert 0 not in {row["standard_error"] for row in founders("alleles", "agouti")}


@pytest.mark.parametrize("horse, opening", [("bay", "One that fits: "), ("Ee Aa", "")])
def test_a_horse_painted_from_its_look_is_captioned_as_one_of_many(herdsim, horse, opening):
    [picture] = herdsim.json("paint", horse, "--seed", 1, "-o", "horses/")["pictures"]
    assert picture["caption"] == opening + picture["look"]
