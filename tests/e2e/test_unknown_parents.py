"""`herdsim cross` for parents of whom not all is known, against sums over every couple."""
import itertools
from collections import Counter

import pytest
from pytest import approx

from pools import breed_file, chance, genes


def cross(herdsim, dam, sire, want, *options):
    return herdsim.json("cross", dam, sire, "--want", want, *options)


def headline(answer):
    return next(part["text"] for part in answer["summary"] if part["kind"] == "sentence")


def needed(answer):
    return [answer["needed_for_even_chance"], answer["needed_for_95_percent"]]


def needed_by(couples):
    """`couples` maps a couple's chance of the foal to the share of such couples."""
    return [next((foals for foals in range(1, 3000)
                  if sum(share * (1 - (1 - p) ** foals) for p, share in couples.items()) >= goal), None)
            for goal in (0.5, 0.95)]


def test_no_number_of_foals_is_sure_when_a_third_of_such_mares_cannot(herdsim):
    answer = cross(herdsim, "E_ A_", "ee aa", "base is chestnut", "--pool", "wild")
    assert needed(answer) == [2, None]
    assert answer["never"] == approx(1 / 3) and answer["needed_exact"]
    assert len(herdsim("cross", "E_ A_", "ee aa", "--pool", "wild").stdout.splitlines()) < 70


def test_an_even_chance_is_never_reached_when_just_half_of_the_couples_can(herdsim):
    pool = breed_file(herdsim, genes=genes(extension={"E/E": 1, "E/e": 1}))
    assert needed(cross(herdsim, "E_", "ee", "base is chestnut", "--pool", pool)) == [None, None]


def test_wild_bays_throw_seal_browns_from_their_unnamed_shade(herdsim):
    answer = cross(herdsim, "E_ A_", "E_ A_", "agouti is seal-brown", "--pool", "wild")
    assert answer["probability"] == approx(0.039, abs=0.0005)


def test_two_cream_carriers_get_each_case_of_extension(herdsim):
    answer = cross(herdsim, "nCr", "nCr", "colour is palomino")
    assert answer["probability"] == 0
    assert "depends on extension," in headline(answer)
    red = {"E/E": 0, "E/e": 0.5, "e/e": 1}
    assert answer["cases"] == [{"dam": {"extension": dam}, "sire": {"extension": sire},
                                "probability": red[dam] * red[sire] / 2} for dam in red for sire in red]


def test_cases_are_only_of_what_was_left_out_and_matters(herdsim):
    answer = cross(herdsim, "EE aa nCr", "aa", "colour is smoky-black")
    assert "cases" not in answer and answer["probability"] == 0.5
    answer = cross(herdsim, "EE aa nCr", "matp=N/N", "colour is buckskin")
    assert "agouti, which was not given for the sire" in headline(answer)
    assert [(case["sire"], case["probability"]) for case in answer["cases"]] == [
        ({"agouti": "A/A"}, 0.5), ({"agouti": "A/a"}, 0.25), ({"agouti": "a/a"}, 0)]


@pytest.mark.parametrize("horse, want, keys", [
    ("EE AA", "agouti is seal-brown", ["shade"]),
    ("nTo", "colour is palomino", ["extension", "matp"]),
    ("EE", "colour is palomino", None),
    ("EE", "brindle shows and stallion", None)])
def test_the_headline_names_the_unnamed_genes_that_make_it_none(herdsim, horse, want, keys):
    answer = cross(herdsim, horse, horse, want)
    assert answer["probability"] == 0 and answer.get("needs_unnamed") == keys
    assert all(key in headline(answer) for key in keys or [])


def test_a_grey_breed_throws_greys_unless_the_parents_are_whole_codes(herdsim):
    pool = breed_file(herdsim, genes=genes(grey={"G3/G3": 1}))
    mare, stallion = "horsegenetics.sex=X/X-horsegenetics.extension=E/e", "horsegenetics.sex=X/Y"
    for dam, sire, share in [("Ee Aa", "EeAa", 1), (mare, "ee", 1), (mare, stallion, 0), ("Gg", stallion, 0.5)]:
        assert cross(herdsim, dam, sire, "colour is grey", "--pool", pool)["probability"] == share


STRAINS = [(3, dict(extension={"E/e": 1, "e/e": 3}, ednrb={"O/N": 3, "N/N": 1}, roan={"Rn/rn": 1, "rn/rn": 1})),
           (1, dict(extension={"E/E": 1, "E/e": 4}, ednrb={"O/N": 1, "O/O": 1}, roan={"Rn/rn": 1, "rn/rn": 9}))]


def living_founders(roan):
    horses = Counter()
    for weight, tables in STRAINS:
        for rows in itertools.product(*(table.items() for table in tables.values())):
            share = weight
            for (_, count), table in zip(rows, tables.values()):
                share *= count / sum(table.values())
            if rows[1][0] != "O/O" and roan in (None, rows[2][0]):
                horses[rows[0][0], rows[1][0]] += share
    return {horse: share / sum(horses.values()) for horse, share in horses.items()}


@pytest.mark.parametrize("carrot", [[], ["--dam-carrot", "magnifier"]])
def test_strains_lethals_and_carrots_agree_with_a_sum_over_every_couple(herdsim, carrot):
    couples, wanted, living = Counter(), 0, 0
    for (dam, a), (sire, b) in itertools.product(living_founders("Rn/rn").items(), living_founders(None).items()):
        eggs = [pair.split("/")[bool(carrot):] for pair in dam]
        foals = list(itertools.product(*eggs, *(pair.split("/") for pair in sire)))
        alive = [foal for foal in foals if not foal[1] == foal[3] == "O"]
        hits = sum(foal[0] == foal[2] == "e" or "O" in foal for foal in alive)
        couples[hits / len(alive)] += a * b
        wanted += a * b * hits / len(foals)
        living += a * b * len(alive) / len(foals)
    pool = breed_file(herdsim, strains=[{"name": str(weight), "weight": weight, "genes": genes(**tables)}
                                        for weight, tables in STRAINS])
    answer = cross(herdsim, "roan=Rn/rn", "stallion", "base is chestnut or ednrb has O", "--pool", pool, *carrot)
    assert answer["probability"] == approx(wanted / living)
    assert answer["lost_at_birth"] == approx(1 - living)
    assert needed(answer) == needed_by(couples) and answer["never"] == approx(couples[0])


def test_a_sample_of_half_a_million_couples_is_close_to_their_sum(herdsim):
    alleles = dict(roan=("Rn", "rn"), tobiano=("To", "to"), dun=("D", "d2"), matp=("Cr", "N"),
                   extension=("e", "E"), agouti=("A", "a"))
    passes = {1: 0.5, 0.5: 0.45, 0: 0.05}
    couples = {1: 1}
    for _ in alleles:
        before, couples = couples, Counter()
        for (p, share), dam, sire in itertools.product(before.items(), passes, passes):
            couples[p * (1 - (1 - dam) * (1 - sire))] += share * passes[dam] * passes[sire]
    pool = breed_file(herdsim, genes=genes(**{key: {f"{a}/{a}": 50, f"{a}/{b}": 45, f"{b}/{b}": 5}
                                              for key, (a, b) in alleles.items()}))
    want = " and ".join(f"{key} has {a}" for key, (a, _) in alleles.items())
    answer = cross(herdsim, "mare", "stallion", want, "--pool", pool)
    assert not answer["needed_exact"] and answer["never"] == approx(couples[0], abs=0.005)
    assert needed(answer) == approx(needed_by(couples), abs=1)


def test_a_large_count_group_stays_exact_at_the_loci_asked_about(herdsim):
    loci = {f"demo.horn{i}": "H/H" for i in range(30)} | {"horsegenetics.roan": "Rn/Rn", "horsegenetics.dun": "D/D"}
    pool = breed_file(herdsim, count_groups=[{"counts": [0, 1], "loci": loci}])
    answer = cross(herdsim, "mare", "stallion", "roan has Rn and dun has D", "--pool", pool)
    assert answer["probability"] == approx(2 / 32 ** 2)


def test_an_unknown_gene_leaves_a_foals_colour_in_doubt(herdsim):
    pool = breed_file(herdsim, genes=genes(invert={"Inv/Inv": 1}))
    doubt = "Cannot tell: herdsim does not know invert"
    assert headline(cross(herdsim, "EE", "EE", "colour is black", "--pool", pool)).startswith(doubt)
    assert headline(cross(herdsim, "EE aa invert=Inv/n", "EE aa", "colour is black")).startswith(doubt)
    assert headline(cross(herdsim, "EE", "EE", "extension is E/E", "--pool", pool)).startswith("Of the")
    assert cross(herdsim, "invert=n/n", "invert=n/n", "colour is black", "--pool", pool)["unknown_genes"] == []


@pytest.mark.long
def test_any_two_founders_of_a_sample_breed_throw_its_first_generation(herdsim, shared):
    want = "colour is bay or colour is grey or ednrb has O"
    for pool in ["wild", *sorted(shared.glob("samples/*breeds/*.json"))]:
        answer = cross(herdsim, "mare", "stallion", want, "--pool", pool)
        assert answer["probability"] == approx(chance(herdsim, pool, want, 1)), pool
        assert answer["coats"], pool


def test_a_parent_that_no_founder_fits_is_named(herdsim):
    pool = herdsim.write("black.json", {"id": "black", "name": "Black"})
    assert "No founder of Black is like the dam at extension" in herdsim("cross", "ee", "EE", "--pool", pool).stdout
    assert "No founder" not in herdsim("cross", "mare EE", "stallion EE", "--pool", pool).stdout


def test_the_foals_come_first_and_wild_habits_only_if_asked_for(herdsim):
    text = herdsim("cross", "palomino", "bay").stdout
    assert text.startswith("The likeliest coats") and text.index("Foals lost") < text.index("The parents")
    assert "Behaviour" not in text and "Behaviour" in herdsim("cross", "palomino", "bay", "--all").stdout
