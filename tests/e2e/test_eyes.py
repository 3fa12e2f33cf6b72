"""Eye overwriting, against the game's own figures and a plain simulation of its rules."""
import csv
import functools
import io
import json
import random
import re

import h5py
import pytest
from pytest import approx

from conftest import assert_mean, said

SIDES = ("right", "left")
PLAIN = {"matp": "N", "champagne": "c", "ednrb": "N", "kit": "N", "mitf": "N", "pax3": "N",
         **{f"eye_colour_{side}": "Brn" for side in SIDES}, **{f"eye_sector_{side}": "WT" for side in SIDES}}
SECTORS = "Top Bot Lf Rt UL UR LL LR".split()
WHITE_SCORES = {"ednrb": (0, 0.22, 1), "kit": (0, 0.42, 0.93), "mitf": (0, 0.27, 0.62), "pax3": (0, 0.34, 0.60)}


def roll(rng):
    return dict(priority=rng.random(), eye=rng.random(), spread=rng.random(), first=rng.randrange(2),
                wedge=rng.randrange(12), step=rng.randrange(11), both=rng.random())


def overwrite(horse):
    """A horse maps each gene to two (allele, values). The variants are Cr, Ch, O, SB1, SW1 and SW2."""
    def copies(gene):
        return sum(allele != PLAIN[gene] for allele, _ in horse[gene])

    def shown(gene):
        return max(horse[gene], key=lambda copy: (copy[0] != PLAIN[gene], copy[1] and copy[1]["priority"] or 0))[1]

    def give(locus, allele, sides=SIDES):
        horse.update({f"{locus}_{side}": [(allele, None)] * 2 for side in sides})

    if copies("matp") == 2:
        give("eye_colour", "LBl")
    if copies("champagne"):
        eye = shown("champagne")["eye"]
        give("eye_colour", "Gld" if eye < 0.40 else "Brn" if eye < 0.92 else "Grn")
    score = sum(scores[copies(gene)] for gene, scores in WHITE_SCORES.items())
    for gene in WHITE_SCORES:
        if score < 0.6199 and copies(gene) < (2 if gene == "kit" else 1):
            continue
        own = shown(gene) or dict(spread=0.5, first=0)
        wedges = [8, 8] if own["spread"] < 0.62 else [8] if own["spread"] < 0.84 else [
            own["wedge"], (own["wedge"] + 1 + own["step"]) % 12 if own["both"] < 0.45 else 8]
        for turn, wedge in enumerate(wedges):
            side = [SIDES[own["first"] ^ turn]]
            give(*(("eye_sector", SECTORS[wedge]) if wedge < 8 else ("eye_colour", "MBl")), side)
    return horse


def found(genes, rng):
    horse = {}
    for gene, plain in PLAIN.items():
        table = genes.get(gene, {f"{plain}/{plain}": 1})
        pair, = rng.choices(list(table), list(table.values()))
        horse[gene] = [(allele, None if gene.startswith("eye") else roll(rng)) for allele in pair.split("/")]
    return {gene: [(allele, values if allele != PLAIN[gene] else None) for allele, values in pair]
            for gene, pair in overwrite(horse).items()}


def foal(dam, sire, rng):
    return overwrite({gene: [rng.choice(dam[gene]), rng.choice(sire[gene])] for gene in PLAIN})


def has(horse, gene, pair):
    return sorted(allele for allele, _ in horse[gene]) == sorted(pair.split("/"))


def sector(horse, side):
    (first, _), (second, _) = horse[f"eye_sector_{side}"]
    return first == second != "WT"


BLUE = "eye_colour_left is MBl/MBl and eye_colour_right is MBl/MBl"
TRAITS = {
    BLUE: lambda horse: all(has(horse, f"eye_colour_{side}", "MBl/MBl") for side in SIDES),
    "eye_colour_left is Brn/MBl": lambda horse: has(horse, "eye_colour_left", "Brn/MBl"),
    "eye_colour_right is Gld/Gld": lambda horse: has(horse, "eye_colour_right", "Gld/Gld"),
    "eye_colour_right has LBl": lambda horse: any(allele == "LBl" for allele, _ in horse["eye_colour_right"]),
    "eye_sector_left shows": lambda horse: sector(horse, "left"),
    "eye_colour_left is MBl/MBl and mitf is N/N":
        lambda horse: has(horse, "eye_colour_left", "MBl/MBl") and has(horse, "mitf", "N/N"),
}
MIXED = {"matp": {"Cr/Cr": 1, "Cr/N": 1, "N/N": 2}, "champagne": {"Ch/Ch": 1, "Ch/c": 1, "c/c": 4},
         "kit": {"SB1/N": 1, "N/N": 3}, "mitf": {"SW1/SW1": 1, "SW1/N": 2, "N/N": 9}, "pax3": {"SW2/N": 1, "N/N": 5},
         "eye_colour_right": {"Gld/Brn": 1, "Brn/Brn": 2}}
HORSES = 12000


def shares_of(horses):
    return {selector: sum(map(test, horses)) / len(horses) for selector, test in TRAITS.items()}


@functools.cache
def mixed_herd():
    """The shares in generations 0 to 3."""
    rng = random.Random(1)
    herds = [[found(MIXED, rng) for _ in range(HORSES)]]
    for _ in range(3):
        herds.append([foal(*rng.sample(herds[-1], 2), rng) for _ in range(HORSES)])
    return [shares_of(herd) for herd in herds]


def near(share, generation=0):
    """4.5 standard errors of the plain simulation, which drifts too."""
    return approx(share, abs=4.5 * ((1 + generation) * max(share * (1 - share), 1e-3) / HORSES) ** 0.5)


def pool(herdsim, genes, **fields):
    tables = {f"horsegenetics.{gene}": [{"pair": pair, "weight": weight} for pair, weight in table.items()]
              for gene, table in genes.items()}
    return herdsim.write("eyed.json", {"id": "eyed", "name": "Eyed", "genes": tables, **fields})


def odds(herdsim, genes, selector, *options):
    return herdsim.json("odds", pool(herdsim, genes), selector, *options)


@pytest.mark.parametrize("selector, share", [
    (BLUE, 0.6559),
    (f"not ({BLUE}) and not eye_sector_left shows and not eye_sector_right shows", 0.22),
    ("(eye_sector_left shows and eye_colour_right shows) or (eye_sector_right shows and eye_colour_left shows)", 0.0936),
    ("eye_sector_left shows and eye_sector_right shows", 0.0305)])
def test_one_white_locus_gives_the_games_shares(herdsim, selector, share):
    answer = odds(herdsim, {"ednrb": {"O/N": 1}}, selector)
    assert answer["exact"] and answer["probability"] == approx(share, abs=6e-5)


@pytest.mark.parametrize("genes, selector, share", [
    ({"champagne": "Ch/c"}, "eye_colour_left is Gld/Gld", 0.40),
    ({"champagne": "Ch/Ch"}, "eye_colour_left is Grn/Grn", 0.08),
    ({"matp": "Cr/prl"}, "eye_colour_left is Grn/Grn", 1),
    ({"matp": "sun/sun"}, "eye_colour_left is Gld/Gld", 1),
    ({"matp": "Cr/Cr", "champagne": "Ch/c"}, "eye_colour_left is Brn/Brn", 0.52),
    ({"champagne": "Ch/c", "tiger_eye": "TE1/TE2"}, "eye_colour_left is Gld/Gld", 1),
    ({"mitf": "SW1/N", "zombie": "Zomb/Zomb"}, "eye_colour_left is Blk/Blk and not eye_sector_left shows", 1),
    ({"skeleton": "Skel/Skel"}, "eye_sclera_right is Blk/Blk", 1),
    ({"kit": "SB1/N"}, "eye_colour_left shows", 0),
    # All four white loci ask. One leaves a given iris alone with this chance.
    ({"kit": "SB1/N", "tobiano": "To/To"}, "eye_colour_left is Brn/Brn", (0.11 + 0.08 * (2 / 3) * 1.45) ** 4)])
def test_the_last_gene_to_ask_wins(herdsim, genes, selector, share):
    answer = odds(herdsim, {gene: {pair: 1} for gene, pair in genes.items()}, selector)
    assert answer["exact"] and answer["probability"] == approx(share)


@pytest.mark.parametrize("generation", [0, 1, 3])
def test_the_odds_are_those_of_the_plain_simulation(herdsim, generation):
    for selector, share in mixed_herd()[generation].items():
        answer = odds(herdsim, MIXED, selector, "--generation", generation)
        assert answer["probability"] == near(share, generation), selector
        assert answer["exact"] == (generation == 0) != ("simulated" in said(answer))


def test_a_small_herd_is_simulated_with_its_coat_genes(herdsim):
    """A foal is LBl/LBl with two creams, and no parent has the allele to give."""
    answer = odds(herdsim, {"matp": {"Cr/N": 1}}, "eye_colour_left is LBl/LBl", "--generation", 1, "--herd", 100)
    assert answer["low"] < 0.25 < answer["high"] < 0.26


def mixed_scenario(**fields):
    return {"generations": 3, "replicates": 16, "herd": {"size": 6000, "pool": "plain", "genes": MIXED},
            "traits": {f"t{i}": selector for i, selector in enumerate(TRAITS)}, **fields}


@pytest.mark.parametrize("bloodlines", [False, True])
def test_a_run_is_the_plain_simulation(breed, bloodlines):
    run = breed(mixed_scenario(bloodlines=bloodlines))
    for i, selector in enumerate(TRAITS):
        shares = run.of("outcome_count", f"trait:t{i}")[:, 0].mean(axis=0) / 6000
        assert list(shares) == [near(herd[selector], generation) for generation, herd in enumerate(mixed_herd())]


def test_threads_change_nothing(breed):
    one, two = (breed(mixed_scenario(), "--threads", threads) for threads in (1, 2))
    assert one.everything() == two.everything()


def test_founders_checks_need_no_expectation(breed):
    run = breed({"generations": 0, "replicates": 10, "herd": {"size": 20000, "pool": "plain", "genes": {"ednrb": "O/N"}},
                 "checks": [{"share": BLUE, "within": "3%"}]})
    assert_mean(run.of("allele_count", "eye_colour_left:MBl")[:, 0, 0] / 40000, 0.6559 + (0.22 + 0.0936) / 2)
    assert run.answer["checks"][0]["verdict"] == "pass"


def test_a_keep_rule_can_ask_for_eyes_that_no_parent_has(breed):
    run = breed({"generations": 1, "replicates": 50, "herd": {
        "size": 200, "pool": "plain", "genes": {"matp": "Cr/N"}, "keep": "eye_colour_left is LBl/LBl"}})
    assert (run.of("allele_count", "matp:Cr")[:, 0, 1] == 400).all()


def test_a_band_changes_the_foals_eyes_and_not_the_founders(herdsim, breed):
    path = pool(herdsim, {"champagne": {"Ch/Ch": 1}}, bands={"horsegenetics.champagne": {"eye": [0.95, 1]}})
    run = breed({"generations": 1, "replicates": 20, "herd": {"size": 2000, "pool": str(path)},
                 "traits": {"green": "eye_colour_left is Grn/Grn"}})
    green = run.of("outcome_count", "trait:green")[:, 0] / 2000
    assert_mean(green[:, 0], 0.08)
    assert (green[:, 1] == 1).all()


def want(herdsim, dam, sire, selector, *options):
    return herdsim.json("cross", dam, sire, "--want", selector, *options)


def test_a_foals_plain_white_locus_asks_for_two_blue_eyes(herdsim, breed):
    """Sabino and tobiano ask only together, and then pax3, which is N/N, has the last word."""
    assert want(herdsim, "kit=SB1/N", "tobiano=To/To", BLUE)["probability"] == approx(0.5, abs=0.005)
    herd = {"size": 500, "pool": "plain", "genes": {"kit": "SB1/SB1"}}
    run = breed({"generations": 1, "replicates": 20, "herd": herd, "traits": {"blue": BLUE}})
    blue = run.of("outcome_count", "trait:blue")[:, 0]
    assert (blue[:, 1] == 500).all() and blue[:, 0].sum() < 500 * 20


def test_cream_crosses_are_exact(herdsim):
    answer = want(herdsim, "nCr", "nCr", "eye_colour_left is LBl/LBl")
    assert answer["exact"] and answer["probability"] == approx(0.25)
    genes = herdsim.json("cross", "CrCr", "nCr")["genes"]
    assert genes["eye_colour_left"]["pairs"] == {"LBl/LBl": approx(0.5), "Brn/LBl": approx(0.5)}


@pytest.mark.long
def test_a_cross_is_the_plain_simulation(herdsim):
    dam, sire = {"matp": "Cr/Cr", "mitf": "SW1/N"}, {"matp": "Cr/N", "champagne": "Ch/c", "pax3": "SW2/N"}
    rng = random.Random(1)
    foals = [foal(*(found({gene: {pair: 1} for gene, pair in parent.items()}, rng) for parent in (dam, sire)), rng)
             for _ in range(HORSES)]
    codes = ["-".join(f"{gene}={pair}" for gene, pair in parent.items()) for parent in (dam, sire)]
    for selector, share in shares_of(foals).items():
        answer = want(herdsim, *codes, selector)
        assert answer["probability"] == near(share), selector
        assert not answer["exact"] and "simulated" in said(answer)


def test_a_cross_from_a_pool_is_its_first_generation(herdsim):
    answer = want(herdsim, "mare", "stallion", BLUE, "--pool", pool(herdsim, MIXED))
    assert answer["probability"] == near(mixed_herd()[1][BLUE], 1)


def test_a_parents_eyes_tell_of_its_values(herdsim, breed):
    """Every champagne foal of a green-eyed Ch/c has her copy, unless a carrot rolls it again."""
    dam, green = "champagne=Ch/c-eye_colour_right=Grn/Grn-eye_colour_left=Grn/Grn", "eye_colour_left is Grn/Grn"
    assert want(herdsim, dam, "EE", green)["probability"] == approx(0.5, abs=0.005)
    assert want(herdsim, dam, "EE", green, "--dam-carrot", "epigenetic_splice")["probability"] == approx(0.04, abs=0.003)
    herd = {"founders": [f"mare {dam}", "stallion EE"], "size": 1000}
    for carrots, share in ([], 0.5), ([{"feed": "epigenetic_splice", "share": "100%"}], 0.04):
        run = breed({"generations": 1, "replicates": 50, "herd": {**herd, "carrots": carrots}, "traits": {"green": green}})
        assert_mean(run.of("outcome_count", "trait:green")[:, 0, 1] / 1000, share)


def test_a_splice_passes_a_fresh_copy(herdsim, breed):
    herd = {"founders": ["mare EE", "stallion EE"], "size": 1000,
            "carrots": [{"feed": "known:champagne:hom", "share": 1, "sex": "mare"}]}
    gold = "eye_colour_left is Gld/Gld"
    run = breed({"generations": 1, "replicates": 50, "herd": herd, "traits": {"gold": gold}})
    assert_mean(run.of("outcome_count", "trait:gold")[:, 0, 1] / 1000, 0.4)
    assert want(herdsim, "EE", "EE", gold, "--dam-carrot", "known:champagne:hom")["probability"] == approx(0.4, abs=0.005)


def test_eyes_that_go_with_the_coat_are_no_part_of_a_look(herdsim):
    coats = herdsim.json("cross", "ee CrCr", "ee nCr")["coats"]
    assert sorted(coat["coat"] for coat in coats) == ["cremello", "palomino"]
    verdict = herdsim.json("validate", pool(herdsim, {"champagne": {"Ch/Ch": 1}}), "--founders", 0, "--painted", 0)
    assert verdict["pools"][0]["breeds_true"] == "yes"


def test_a_breeds_own_eyes_count_where_no_coat_gene_asks(herdsim):
    """No founder shows green, and a foal does if it is Grn/Grn and no double cream: 1/4 of 3/4."""
    path = pool(herdsim, {"matp": {"Cr/N": 1}, "eye_colour_left": {"Grn/Brn": 1}})
    answer = herdsim.json("cross", "mare", "stallion", "--pool", path)
    assert sum(coat["probability"] for coat in answer["coats"] if "green" in coat["coat"]) == approx(3 / 16)


def exported(herdsim, path):
    done = herdsim("export", path, "horses")
    return list(csv.DictReader(io.StringIO(done.stdout))), done.stderr


@pytest.mark.parametrize("whole", [False, True])
def test_exported_horses_have_their_eyes(herdsim, breed, whole):
    herd = {"size": 200, "pool": "plain", "genes": {"matp": "Cr/N"}}
    run = breed({"generations": 2, "replicates": 1, "herd": herd, "record": {"horses": whole}})
    horses, notes = exported(herdsim, run.path)
    doubles = [horse["genotype"] for horse in horses if "Cr/Cr" in horse["genotype"]]
    assert doubles and all("eye_colour_left=LBl/LBl" in code for code in doubles)
    assert any("Brn/LBl" in horse["genotype"] for horse in horses) == whole != ("none inherited" in notes)


def test_a_file_from_before_overwriting_says_so(herdsim, breed):
    herd = {"size": 20, "pool": "plain", "genes": {"matp": "Cr/N", "eye_colour_left": "Grn/Brn"}}
    run = breed({"generations": 1, "replicates": 1, "herd": herd})
    assert "did not let coat genes" not in said(run.answer)
    run.file.close()
    with h5py.File(run.path) as new, h5py.File(herdsim.folder / "old.h5", "w") as old:
        old.attrs.update({key: value for key, value in new.attrs.items() if key != "fingerprint"})
        for name in new:
            new.copy(name, old)
    herdsim("report", "old.h5")
    assert "did not let coat genes" in (herdsim.folder / "old.html").read_text()


def test_a_tally_expects_the_overwritten_eyes(herdsim):
    rows = "matp,eye_colour_left\n" + "Cr/Cr,LBl/LBl\n" * 20 + "N/N,Brn/Brn\n" * 20
    done = herdsim("tally", herdsim.write("seen.csv", rows), "--pool", pool(herdsim, {"matp": {"Cr/Cr": 1, "N/N": 1}}))
    text = " ".join(done.stdout.split())
    assert "has no LBl/LBl founder" not in text and "overwrite this locus" in text


def test_plan_and_design_refuse_overwritten_eyes(herdsim):
    path = pool(herdsim, MIXED)
    assert "overwrite" in herdsim("plan", path, "--keep", "eye_colour_right:Gld", "--generations", 5, status=2).stderr
    assert "overwrite" in herdsim("design", path, "--want", "eye_colour_right shows = 20%", "-o", "new.json", status=2).stderr


RED = {f"eye_colour_{side}": {"Red/Red": 1} for side in SIDES}


@pytest.mark.long
def test_an_eye_that_coats_can_give_too_is_named_as_the_other_horses(herdsim):
    """Most SW1/N founders have a blue eye, so it is new only on an N/N foal."""
    path = pool(herdsim, {"mitf": {"SW1/N": 1}, **RED})
    small = herdsim.write("small.yaml", {"generations": 5, "replicates": 20, "herd": {"size": 50, "pool": str(path)}})
    for command in ["validate", path, "--founders", 0, "--painted", 0], ["run", small, "--no-report"]:
        text = herdsim.json(*command)
        assert "mid blue eye (left) without an eye-changing coat" in json.dumps(text)
        assert not re.search(r"blue eye \((left|right)\)(?! without)", said(text))


def test_eyes_that_are_simulated_together_each_get_their_own_share(herdsim):
    path = pool(herdsim, {"kit": {"SB1/SB1": 1, "SB1/N": 1}, **RED})
    verdict = herdsim.json("validate", path, "--founders", 0, "--painted", 0)["pools"][0]
    foals = {row["outcome"]: row["foals"] for row in verdict["outcomes"] if row["gene"] == "eye_colour_left"}
    alone = herdsim.json("odds", path, "eye_colour_left is eye-red-left and not eye_colour_left is eye-mid-blue-left",
                         "--generation", 1)
    assert not alone["exact"] and foals["eye-red-left"] == alone["probability"]
    assert len(foals) == 3 and abs(sum(foals.values()) - 1) < 1e-12


def test_eyes_that_no_horse_of_the_breed_keeps_are_named(herdsim):
    for cream, kept in ("Cr/Cr", False), ("Cr/N", True):
        verdict = herdsim.json("validate", pool(herdsim, {"matp": {cream: 1}, **RED}), "--founders", 0, "--painted", 0)
        assert ("lists Red at eye_colour_right and Red at eye_colour_left" in said(verdict)) != kept


def test_following_eyes_leaves_the_founder_copies_whole(breed):
    herd = {"size": 30, "pool": "plain", "genes": {"mitf": "SW1/N"}}
    run = breed({"generations": 1, "replicates": 3, "herd": herd, "bloodlines": True, "record": {"horses": True}})
    assert (run["number_value"][:, 0, 0, run.labels("number").index("founder-copies")] == 60).all()
