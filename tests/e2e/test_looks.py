"""Horses given by their look, their breed or the game's horse file, in every command that takes a horse."""
import itertools
from math import comb

import pytest
from conftest import assert_mean, said
from pools import breed_file, genes
from pytest import approx

PLAIN_STALLION = "horsegenetics.sex=X/Y-horsegenetics.extension=e/e-horsegenetics.agouti=a/a"
WILD = {"extension": {"E/E": 1 / 4, "E/e": 1 / 2, "e/e": 1 / 4},
        "agouti": {"A/A": 1 / 4, "A/a": 1 / 2, "a/a": 1 / 4},
        "shade": {"ShD/ShD": .07, "ShL/ShL": .09, "ShD/ShL": .15, "ShD/Sh": .22, "Sh/ShL": .27, "Sh/Sh": .20}}


def wild_seal_browns():
    """Each gene's pairs among them, by brute force from the wiki's score."""
    found = {key: {} for key in WILD}
    for pairs in itertools.product(*WILD.values()):
        extension, agouti, shade = pairs
        score = (extension == "E/E") + (agouti == "A/a") / 2 + 1.5 * (shade.count("ShD") - shade.count("ShL"))
        if "E" in extension and "A" in agouti and score > 3:
            share = WILD["extension"][extension] * WILD["agouti"][agouti] * WILD["shade"][shade]
            for key, pair in zip(WILD, pairs):
                found[key][pair] = found[key].get(pair, 0) + share
    return {key: {pair: share / sum(shares.values()) for pair, share in shares.items()}
            for key, shares in found.items()}


def hides(herdsim, mare, *options):
    return herdsim.json("cross", mare, PLAIN_STALLION, *options)["dam"]["hides"]


def chance(herdsim, dam, sire, want, *options):
    return herdsim.json("cross", dam, sire, "--want", want, *options)["probability"]


def paint(herdsim, horse, *options):
    return herdsim.json("paint", horse, "-o", "a.png", "--force", "--scale", 1, *options)["horses"][0]


def pairs_of(painted):
    return dict(part.removeprefix("horsegenetics.").split("=") for part in painted["code"].split("-"))


def study(founders, replicates=4000, herd=None, **fields):
    return {"generations": 1, "replicates": replicates, "record": {"replicates": "all"},
            "herd": {"size": 10, "founders": founders, **(herd or {})}, **fields}


def counts(results, trait, generation=0):
    return results.of("outcome_count", f"trait:{trait}")[:, 0, generation]


@pytest.fixture
def two_strains(herdsim):
    """Half of its dark strain are black, and an eighth of its light one. Only the light carries pearl."""
    return breed_file(herdsim, "strains", strains=[
        {"name": "dark", "weight": 1, "genes": genes(agouti={"a/a": 1, "A/A": 1})},
        {"name": "light", "weight": 1, "genes": genes(agouti={"a/a": 1, "A/A": 7}, matp={"prl/N": 1})}])


@pytest.fixture
def heron(herdsim):
    return herdsim.write("horses/Heron.json", {
        "format": 1, "name": {"first": "Quiet", "last": "Heron"}, "sex": "STALLION",
        "genotype": "horsegenetics.sex=X/Y-horsegenetics.extension=E/e-horsegenetics.agouti=A/a",
        "epigenome": "horsegenetics.agouti=p:81234,shade:-0.31,leg_jitter:[1.02|0.9|1.1|0.97]/-"})


@pytest.mark.parametrize("options", [[], ["--pool", "wild"]])
def test_a_wild_bay_and_black_throw_one_chestnut_in_nine(herdsim, options):
    assert chance(herdsim, "bay", "black", "base is chestnut", *options) == approx(1 / 9)
    assert chance(herdsim, "bay", "black", "base is black", *options) == approx(8 / 9 / 3)


def test_genes_that_share_a_look_are_taken_together(herdsim):
    found = hides(herdsim, "seal brown")
    for key, shares in wild_seal_browns().items():
        assert found[key] == approx(shares)


def test_a_look_names_all_that_is_seen(herdsim):
    assert hides(herdsim, "palomino")["tobiano"] == {"to/to": 1}
    assert hides(herdsim, "palomino tobiano")["tobiano"] == approx({"To/To": 1 / 99, "To/to": 98 / 99})
    assert hides(herdsim, "bay")["brindle"] == approx({"Brn/n": 18 / 99, "n/n": 81 / 99})


@pytest.mark.parametrize("typed, read", [
    ("Seal-Brown", "seal brown"), ("tobiano PALOMINO", "palomino, tobiano"), ("sorrel", "chestnut"),
    ("blue roan", "black, roan"), ("gray", "grey"), ("Aa bay", "agouti A/a; bay"),
    ("palomino Aa", "agouti A/a; palomino"), ("mare palomino, Aa", "agouti A/a, mare; palomino"),
    ("bay with four white socks", "bay, face or leg white"), ("chestnut, white star", "chestnut, face or leg white"),
    ("black and white tobiano", "black, tobiano"), ("Chestnut, double dilute", "cremello"),
    ("Liver bay, dun, single cream, tobiano", "buckskin dun (liver bay base), tobiano"),
    ("Chestnut, classic pearl", "chestnut pearl"), ("Black, dun, champagne", "classic champagne dun"),
    ("silver black dun", "silver grullo"), ("bay dun, dorsal stripe", "bay dun, primitive markings"),
])
def test_a_look_is_read_as_people_write_it(herdsim, typed, read):
    assert sorted(herdsim.json("cross", typed, "black")["dam"]["read_as"].replace(";", ",").split(", ")) == \
        sorted(read.replace(";", ",").split(", "))


@pytest.mark.parametrize("typed", ["black Ee", "Black, E/e"])
def test_a_test_that_is_named_like_a_colour_stays_a_test(herdsim, typed):
    assert herdsim.json("cross", typed, "ee aa")["dam"]["read_as"] == "extension E/e"
    assert "put it last" in herdsim("cross", typed, "ee aa").stderr


@pytest.mark.parametrize("typed, cause", [
    ("palamino", "Did you mean 'palomino'"), ("mare bay tobaino", "Did you mean 'tobiano'"),
    ("dark bay", "'liver bay' or 'seal brown'"), ("ee buckskin", "pairs at extension"),
    ("bay Cr", "how many copies"), ("bay black", "not one colour"),
    ("black and white", "Say what the white is"), ("bay stallion", "dam comes first"),
    ("Splashed White positive", "mitf and pax3"), ("pinto, blaze, appaloosa", "Name its colour"), ("lost.json", "no such file"),
])
def test_a_horse_that_cannot_be_read_names_its_cause(herdsim, typed, cause):
    assert cause in herdsim("cross", typed, "black", status=2).stderr


def test_a_look_does_not_make_its_written_mate_wild(herdsim, breed):
    want = "tobiano shows"
    assert chance(herdsim, "bay", "ee aa", want) == 0
    assert chance(herdsim, "bay", "ee aa", want, "--pool", "wild") == approx(1 / 50)
    founders = ["mare bay", "stallion ee aa"]
    assert not counts(breed(study(founders, traits={"t": want})), "t").any()
    assert_mean(1 - counts(breed(study(founders, herd={"pool": "wild"}, traits={"t": want})), "t"), (49 / 50) ** 2)


def test_every_command_takes_a_look_as_a_clue_to_the_strain(herdsim, breed, two_strains):
    light = (1 / 8) / (1 / 8 + 1 / 2)
    assert hides(herdsim, "black", "--pool", two_strains)["matp"]["prl/N"] == approx(light)
    herdsim.write("horses.csv", "name,sex,look,breed\nInk,mare,black,strains.json\nAsh,stallion,bay,plain\n")
    assert herdsim.json("stable", "horses.csv")["horses"]["Ink"]["genes"]["matp"]["prl/N"] == approx(light)
    results = breed(study("horses.csv", 8000, traits={"pearl": "matp has prl"}))
    assert_mean(counts(results, "pearl"), light)
    painted = [pairs_of(paint(herdsim, "black", "--pool", two_strains, "--seed", seed)) for seed in range(40)]
    assert {pairs.get("agouti", "a/a") for pairs in painted} == {"a/a"}
    assert 1 <= sum(pairs.get("matp") == "prl/N" for pairs in painted) <= 18


def test_a_look_settles_a_count_group(herdsim, breed):
    """A founder has one of three, so one that is not roan has each of the hidden two half of the time."""
    loci = {"horsegenetics.roan": "Rn/Rn", "horsegenetics.matp": "prl/N", "horsegenetics.extension": "E/e"}
    pool = breed_file(herdsim, count_groups=[{"counts": [0, 1], "loci": loci}])
    assert hides(herdsim, "black", "--pool", pool)["matp"] == approx({"prl/N": 1 / 2, "N/N": 1 / 2})
    assert hides(herdsim, "black roan", "--pool", pool)["matp"] == {"N/N": 1}
    results = breed(study(["mare black", PLAIN_STALLION], herd={"pool": str(pool)},
                          traits={"pearl": "mare and matp has prl", "red": "mare and extension has e"}))
    assert_mean(counts(results, "pearl"), 1 / 2)
    assert (counts(results, "pearl") + counts(results, "red") == 1).all()


def test_a_horse_unlike_its_breed_has_as_few_foreign_copies_as_will_do(herdsim):
    herdsim.write("horses.csv", "name,sex,look\nFen,mare,bay\n")
    answer = herdsim.json("cross", "bay", "black", "--pool", "plain")
    assert answer["dam"]["hides"]["agouti"] == {"A/a": 1} and "No founder of Plain" in said(answer)
    assert herdsim.json("stable", "horses.csv", "--pool", "plain")["horses"]["Fen"]["genes"]["agouti"]["A/a"] == approx(1)
    assert pairs_of(paint(herdsim, "bay", "--pool", "plain"))["agouti"] == "A/a"


def hidden_in_stable(herdsim, look, *options):
    herdsim.write("horses.csv", f'name,sex,look\nFen,mare,"{look}"\n')
    return herdsim.json("stable", "horses.csv", *options)["horses"]["Fen"]["genes"]


def test_foreign_alleles_are_as_likely_as_in_the_wild(herdsim):
    cream, pearl, sunshine, snowdrop = 1 / 30, 1 / 300, 1 / 3000, 1 / 3500
    double_dilutes = (cream + snowdrop) * (cream + snowdrop + 2 * pearl + 2 * sunshine)
    for found in hides(herdsim, "smoky cream", "--pool", "plain"), hidden_in_stable(herdsim, "smoky cream", "--pool", "plain"):
        assert found["matp"]["Cr/Cr"] == approx(cream ** 2 / double_dilutes, rel=1e-3)


@pytest.mark.parametrize("look", ["black pinto", "black, blaze", "black splash", "seal brown, overo"])
def test_commands_agree_on_a_general_word_that_the_breed_lacks(herdsim, look):
    crossed, stabled = hides(herdsim, look, "--pool", "plain"), hidden_in_stable(herdsim, look, "--pool", "plain")
    varying = [key for key, shares in crossed.items() if len(shares) > 1]
    assert varying
    for key in varying:
        assert crossed[key] == approx(stabled[key], abs=1e-8)


def test_a_look_that_no_one_strain_has_takes_the_likelier_foreign_allele(herdsim):
    """Each strain lacks one of the two, so they stand as the wild's cream (1 in 30) to its tobiano (1 in 50)."""
    pool = breed_file(herdsim, strains=[
        {"name": "pied", "weight": 1, "genes": genes(tobiano={"To/To": 1})},
        {"name": "pale", "weight": 1, "genes": genes(matp={"Cr/N": 1})}])
    look = "smoky black tobiano", "--pool", pool
    for found in hides(herdsim, *look), hidden_in_stable(herdsim, *look):
        assert found["tobiano"]["To/To"] == approx(50 / 80, rel=1e-3)


def test_a_foreign_splash_is_one_copy_by_the_wild_rates(herdsim, breed):
    """Of wild horses, 7% have a splash allele at MITF and 3.5% one at PAX3."""
    assert hides(herdsim, "black splash", "--pool", "plain")["pax3"]["N/N"] == approx(2 / 3, rel=1e-3)
    results = breed(study(["mare black splash", PLAIN_STALLION], herd={"pool": "plain"}, traits={"t": "mitf shows"}))
    assert_mean(counts(results, "t"), 2 / 3)
    assert "splash" in paint(herdsim, "black splash", "--pool", "plain")["coat"]


def test_minimal_splash_is_a_blaze_and_socks_and_no_pinto(herdsim):
    pool = breed_file(herdsim, genes=genes(mitf={"SW1/N": 1, "N/N": 1}, tobiano={"To/to": 1, "to/to": 1}))
    assert hides(herdsim, "black, blaze, socks", "--pool", pool)["mitf"] == {"SW1/N": 1}
    assert hides(herdsim, "piebald", "--pool", pool)["tobiano"] == {"To/to": 1}


def test_a_marking_that_the_game_lists_on_a_coat_that_hides_it_gives_its_pair(herdsim):
    assert hides(herdsim, "Bay, trace pangare")["pangare"] == {"Pa1/pa": 1}
    assert hides(herdsim, "Black, faint sooty")["sooty"] == {"S1/s": 1}


def test_a_look_without_a_colour_favours_none(herdsim):
    found = hidden_in_stable(herdsim, "tobiano")
    for key in "extension", "agouti":  # but for rare magical markings that only some coats show
        assert found[key] == approx(WILD[key], rel=1e-3)


@pytest.mark.parametrize("heading", ["Colour", "color", "Coat", "Phenotype", "Appearance"])
def test_a_stables_colours_are_looks_beside_genotypes_too(herdsim, heading):
    herdsim.write("horses.csv", f"Horse,Sex,{heading},Genotype\nAda,mare,Palomino,Aa\nBo,stallion,Black,EE\n")
    best = herdsim.json("stable", "horses.csv", "--want", "base is bay and matp has Cr")["matings"][0]
    assert best["probability"] == approx(1 / 4)


@pytest.mark.parametrize("command", ["stable", "tally"])
def test_a_colour_that_cannot_be_read_is_an_error(herdsim, command):
    herdsim.write("horses.csv", "Name,Sex,Colour\nA,mare,dark bay\nB,stallion,muddy\nC,mare,black\n")
    told = herdsim(command, "horses.csv", status=2).stderr
    assert "horses.csv:2" in told and "'dark bay'" in told and "--ignore 'Colour'" in told


@pytest.mark.parametrize("table", ["Name,Sex,Colour,Genotype\nB,stallion,bay,Ee Aa\nA,mare,chestnut,\n",
                                   "Name,Colour,Genotype\nB,bay,Ee Aa\nA,chestnut,\n"])
def test_a_colour_is_no_note_on_a_horse_without_a_genotype(herdsim, table):
    herdsim.write("horses.csv", table)
    assert "--column 'Colour=look'" in herdsim("tally", "horses.csv", status=2).stderr
    assert herdsim.json("tally", "horses.csv", "--column", "Colour=look")["looks"]["chestnut"]["horses"] == 1


def test_a_bad_epigenome_costs_a_horse_file_only_that(herdsim):
    herdsim.write("odd.json", {"genotype": PLAIN_STALLION, "epigenome": "junk"})
    assert "odd.json" in herdsim("paint", "odd.json", "-o", "odd.png", "--seed", 3).stderr
    herdsim("paint", PLAIN_STALLION, "-o", "typed.png", "--seed", 3)
    assert (herdsim.folder / "odd.png").read_bytes() == (herdsim.folder / "typed.png").read_bytes()


def test_a_pair_of_the_other_sex_is_fitted_with_a_note(herdsim):
    herdsim.write("odd.json", {"genotype": PLAIN_STALLION + "-horsegenetics.brindle=Brn/n"})
    assert "brindle Brn/n as Brn/Y" in herdsim("cross", "ee aa", "odd.json").stderr


def test_tally_says_that_a_horse_file_is_no_table(herdsim, heron):
    assert "not a horse file" in herdsim("tally", heron, status=2).stderr


@pytest.mark.parametrize("look", ["seal brown", "palomino, tobiano", "grey (born black)", "black, red eyes"])
def test_a_painted_horse_has_the_look_that_was_asked_for(herdsim, look):
    horses = [paint(herdsim, look, "--seed", seed) for seed in range(4)]
    assert {horse["coat"] for horse in horses} == {look}
    assert len({horse["code"] for horse in horses}) == 4


def test_each_replicate_draws_its_founders_anew(breed):
    results = breed(study({"Fen": "mare bay", "Ash": "stallion black"}, 8000,
                          traits={"red": "base is chestnut", "carrier": "extension is E/e", "bay": "colour is bay"}))
    assert (counts(results, "bay") == 1).all()
    assert_mean(counts(results, "carrier") == 2, 4 / 9)
    assert_mean(counts(results, "red", 1) / 10, 1 / 9)


def test_founders_of_one_row_are_drawn_apart_and_beside_known_ones(breed):
    founders = [{"sex": "mare", "look": "seal brown", "count": 3}, "mare ee AA", "stallion bay"]
    results = breed(study(founders, 8000, traits={"pure": "mare and extension is E/E", "known": "extension is e/e",
                                            "brindle": "stallion and brindle has Brn"}))
    assert_mean(counts(results, "pure") == 0, (1 - wild_seal_browns()["extension"]["E/E"]) ** 3)
    assert_mean(1 - counts(results, "brindle"), 0.9)
    assert (counts(results, "known") == 1).all()


def test_a_partly_known_founder_keeps_the_eyes_that_are_written(breed):
    founders = ["mare eye_colour_left=Red/Red CrCr cremello", "stallion CrCr cremello"]
    results = breed(study(founders, 50, traits={"red": "mare and eye_colour_left is Red/Red",
                                                "blue": "eye_colour_right is LBl/LBl"},
                          herd={"pool": "plain"}))
    assert (counts(results, "red") == 1).all() and (counts(results, "blue") == 2).all()


def test_threads_do_not_change_what_is_drawn(breed):
    founders = [{"sex": "mare", "look": "bay pinto", "count": 30}, "mare Ee Aa", "stallion grey", "stallion E_ A_"]
    scenario = study(founders, 300, bloodlines=True, record={"horses": True})
    one, three = (breed(scenario, "--threads", threads) for threads in (1, 3))
    for name in ("allele_count", "outcome_count"):
        assert (one[name] == three[name]).all()


@pytest.mark.parametrize("table, cause", [
    ("name,sex,look,dam\nFen,mare,bay,\nAsh,stallion,chestnut,Fen\n", "related to another through 'Fen'"),
    ("name,sex,look,breed\nFen,mare,bay,Arab\nAsh,stallion,bay,\n", "horses.csv:2: Fen: The breed 'Arab'"),
    ("name,sex,look,genotype\nFen,mare,bay,\nAsh,stallion,bay,ee\n", "horses.csv:3: Ash: The look 'bay'"),
])
def test_founders_that_cannot_be_drawn_are_refused_by_name(herdsim, table, cause):
    herdsim.write("horses.csv", table)
    assert cause in herdsim("run", herdsim.write("s.yaml", study("horses.csv")), status=2).stderr


def test_colour_and_breed_beside_genotypes_are_only_notes(herdsim, breed):
    herdsim.write("noted.csv", "name,sex,colour,breed,genotype\nFen,mare,bay,Arab,Ee Aa nCr\nAsh,stallion,black,Cob,Ee aa\n")
    herdsim.write("bare.csv", "name,sex,genotype\nFen,mare,Ee Aa nCr\nAsh,stallion,Ee aa\n")
    assert (breed(study("noted.csv", 20))["allele_count"] == breed(study("bare.csv", 20))["allele_count"]).all()
    assert "looks" not in herdsim.json("tally", "noted.csv")


def test_a_horse_file_is_a_whole_horse(herdsim, breed, heron):
    assert chance(herdsim, "bay", heron, "base is chestnut") == approx(1 / 6)
    assert chance(herdsim, "bay", heron, "tobiano shows", "--pool", "wild") == 0
    assert "dam comes first" in herdsim("cross", heron, "bay", status=2).stderr
    results = breed(study({"Fen": "mare ee aa", "Heron": "horses/Heron.json"}, traits={"red": "base is chestnut"}))
    assert_mean(counts(results, "red", 1) / 10, 1 / 2)


def test_a_horse_file_is_painted_with_its_own_epigenome(herdsim, heron):
    herdsim("paint", heron, "-o", "file.png")
    herdsim("paint", "stallion Ee Aa", "-o", "typed.png", "--epigenome",
            "agouti=p:81234,shade:-0.31,leg_jitter:[1.02|0.9|1.1|0.97]/-")
    assert (herdsim.folder / "file.png").read_bytes() == (herdsim.folder / "typed.png").read_bytes()


def test_tally_tests_looks_against_the_pool(herdsim):
    pool = breed_file(herdsim, genes=genes(extension={"E/E": 1, "e/e": 1}))
    herdsim.write("horses.csv", "look,count\nchestnut,2\nsorrel,1\nblack,17\n")
    answer = herdsim.json("tally", "horses.csv", "--pool", pool)
    assert answer["looks"]["chestnut"] == {"horses": 3, "share": approx(3 / 20)}
    assert answer["seen"]["chestnut"]["pool_expected"] == approx(10)
    assert answer["seen"]["chestnut"]["pool_p"] == approx(2 * sum(comb(20, k) for k in range(4)) / 2 ** 20)
    assert "Too few show chestnut" in said(answer)


def test_tally_blames_no_pool_for_what_a_look_leaves_open(herdsim):
    pool = breed_file(herdsim, genes=genes(agouti={"A/A": 1}, shade={"ShD/ShD": 1}))
    herdsim.write("horses.csv", "look,count\nbay,50\n")
    seal = herdsim.json("tally", "horses.csv", "--pool", pool)["seen"]["seal brown"]
    assert (seal["fewest"], seal["most"], seal["pool_p"]) == (0, 50, approx(1))


def test_tally_counts_no_pair_against_a_look(herdsim):
    herdsim.write("horses.csv", "look,genotype\npalomino,ee\nbuckskin,Ee Aa nCr\nchestnut,ee\n")
    cream = herdsim.json("tally", "horses.csv")["genes"]["matp"]
    assert (cream["horses"], cream["assumed_plain"]) == (2, 1)
    herdsim.write("horses.csv", "look,genotype\nbay,Ee\nbay,ee\n")
    assert "line 3" in herdsim("tally", "horses.csv").stderr
