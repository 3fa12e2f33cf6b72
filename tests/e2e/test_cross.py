"""`herdsim cross` against Mendel and the game's carrots."""
import pytest
from pytest import approx

from pools import breed_file, genes


def wanted(herdsim, dam, sire, selector, *options):
    return herdsim.json("cross", dam, sire, "--want", selector, *options)["probability"]


def pairs(answer, key):
    return answer["genes"][key]["pairs"]


def test_two_classic_hued_pangares_throw_one_two_one(herdsim):
    answer = herdsim.json("cross", "hued_pangare=Hpa/n", "horsegenetics.hued_pangare=n/Hpa")
    assert pairs(answer, "hued_pangare") == {"Hpa/Hpa": 0.25, "Hpa/n": 0.5, "n/n": 0.25}
    assert answer["genes"]["hued_pangare"]["outcomes"] == {"extreme": 0.25, "classic": 0.5, "wild": 0.25}


def test_two_frames_lose_a_quarter_at_birth(herdsim):
    answer = herdsim.json("cross", "ednrb=O/N", "nO", "--want", "ednrb is frame-overo")
    assert (answer["lost_at_conception"], answer["lost_at_birth"]) == (0, 0.25)
    assert answer["probability"] == approx(2 / 3)
    assert "ednrb O/N" in answer["sire"]["read_as"]


def test_an_embryo_lost_early_is_not_lost_again_at_birth(herdsim):
    horse = "ednrb=O/N-kit=W5/N-fertility=sf/sf"
    answer = herdsim.json("cross", horse, horse)
    assert [answer[key] for key in ("not_conceived", "lost_at_conception", "lost_at_birth")] == [0.75, 0.25, 0.1875]
    assert answer["lost_by_gene"]["kit"]["at_conception"] == 0.25


def test_no_colt_is_ever_brindle(herdsim):
    answer = herdsim.json("cross", "brindle=Brn/Brn", "brindle=Brn/Y", "--want", "brindle shows and stallion")
    assert answer["probability"] == 0
    assert answer["genes"]["brindle"]["fillies"]["outcomes"] == {"brindle": 1}
    assert answer["genes"]["brindle"]["colts"]["pairs"] == {"Brn/Y": 1}


def test_a_one_in_sixteen_foal_takes_11_tries_for_an_even_chance(herdsim):
    answer = herdsim.json("cross", "Ee Aa", "Ee Aa", "--want", "extension is e/e and agouti is a/a")
    assert (answer["needed_for_even_chance"], answer["needed_for_95_percent"]) == (11, 47)


def test_whole_coats_come_likeliest_first_and_flaxen_only_on_chestnut(herdsim):
    answer = herdsim.json("cross", "extension=E/e-flaxen=Fl1/Fl1-roan=Rn/rn", "extension=E/e-roan=Rn/rn")
    assert [(coat["coat"], coat["probability"]) for coat in answer["coats"]] == [
        ("black, roan", 9 / 16), ("black", 3 / 16), ("chestnut, mild flaxen, roan", 3 / 16),
        ("chestnut, mild flaxen", 1 / 16)]


def test_parents_heterozygous_at_60_loci_get_an_exact_answer(herdsim):
    catalogue = [gene for gene in herdsim.json("genes")["genes"]
                 if not gene["key"].startswith("eye_") and gene["key"] not in ("sex", "brindle")]
    alleles = {gene["key"]: gene["alleles"] for gene in catalogue}
    horse = "-".join(f"{key}={tokens[0]}/{tokens[-1]}" for key, tokens in alleles.items())
    answer = herdsim.json("cross", horse, horse, "--want", "roan is Rn/Rn and tobiano is to/to")
    assert len(answer["genes"]) >= 60 and len(answer["coats"]) == 8
    assert answer["probability"] == approx(1 / 16)


def test_a_bay_of_unknown_genes_hides_e_two_times_in_three(herdsim):
    answer = herdsim.json("cross", "E_ A_", "ee aa", "--pool", "wild", "--want", "base is chestnut")
    assert answer["dam"]["hides"]["extension"] == approx({"E/E": 1 / 3, "E/e": 2 / 3})
    assert answer["probability"] == approx(1 / 3)
    assert "--pool" in herdsim("cross", "E_", "ee", status=2).stderr


def test_what_a_parent_shows_hints_at_its_strain_and_so_at_what_it_hides(herdsim):
    pool = breed_file(herdsim, strains=[{"name": "a", "genes": genes(extension={"E/e": 1}, roan={"Rn/rn": 1})},
                                        {"name": "b"}])
    assert wanted(herdsim, "extension=E/_", "ee", "base is chestnut", "--pool", pool) == approx(0.25)
    assert wanted(herdsim, "extension=E/_-roan=Rn/rn", "ee", "base is chestnut", "--pool", pool) == approx(0.5)
    assert "matp" in herdsim("cross", "matp=Cr/_", "ee", "--pool", pool, status=2).stderr


def test_a_stallion_hides_one_x(herdsim):
    selector = "brindle has Brn and mare"
    assert wanted(herdsim, "brindle=n/n", "brindle=_/_", selector, "--pool", "wild") == approx(0.05)
    assert wanted(herdsim, "EE", "brindle=Brn/_", selector) == approx(0.5)


@pytest.mark.parametrize("token", ["known:hued_pangare:Hpa:n", "known:horsegenetics.hued_pangare:het"])
def test_a_known_gene_carrot_passes_hpa_half_the_time_even_from_a_homozygote(herdsim, token):
    answer = herdsim.json("cross", "hued_pangare=Hpa/Hpa", "EE", "--dam-carrot", token, "--sire-carrot", token)
    assert pairs(answer, "hued_pangare") == {"Hpa/Hpa": 0.25, "Hpa/n": 0.5, "n/n": 0.25}


def test_a_stabilised_sire_gives_fillies_his_earlier_alleles_and_a_magnified_one_colts(herdsim):
    assert wanted(herdsim, "ee", "Ee", "mare and extension is E/e", "--sire-carrot", "stabilizer") == 1
    assert wanted(herdsim, "ee", "Ee", "stallion and extension is e/e", "--sire-carrot", "magnifier") == 1
    assert wanted(herdsim, "Ee", "ee", "stallion and extension is e/e", "--dam-carrot", "magnifier") == 0.5


@pytest.mark.parametrize("theme, keys", [
    ("dilution", "flaxen mushroom dun matp champagne grey tiger_eye"),
    ("white", "roan tobiano leopard kit manchado mitf pax3 patn1 patn2"),
    ("marking", "brindle sooty pangare markings natural_zebra rabicano eye_colour_left eye_colour_right "
                "eye_sclera_left eye_sclera_right eye_sector_left eye_sector_right "
                "eye_sector_colour_left eye_sector_colour_right"),
    ("performance", "pdk4 ckm ryr2 lcorl")])
def test_a_themed_splice_picks_from_the_games_list(herdsim, theme, keys):
    answer = herdsim.json("cross", "EE", "EE", "--dam-carrot", f"gene_splice:{theme}")
    assert set(answer["genes"]) - {"extension", "agouti"} == set(keys.split())


def test_a_gene_splice_changes_one_safe_gene(herdsim):
    white = herdsim.json("cross", "EE", "EE", "--dam-carrot", "gene_splice:white",
                         "--want", "roan has Rn and tobiano has To")
    assert white["probability"] == 0 and white["lost_at_birth"] == 0
    assert pairs(white, "roan")["Rn/rn"] == approx(0.5 / 9)
    answer = herdsim.json("cross", "EE", "EE", "--dam-carrot", "gene_splice")
    assert {"grey", "fertility", "mitf", "leopard", "magic_speed"} <= set(answer["genes"])
    assert not {"silver", "ednrb", "mstn", "magic_health", "acan", "ryr1"} & set(answer["genes"])
    assert "Dbld/n" not in pairs(answer, "diet") and "Dbone/n" in pairs(answer, "diet")


def test_extension_has_no_carrot(herdsim):
    done = herdsim("cross", "EE", "EE", "--dam-carrot", "known:extension:e:e")
    assert "does nothing" in done.stderr and "E/E 100%" in done.stdout


def test_lethal_parents_throw_no_living_foal(herdsim):
    answer = herdsim.json("cross", "ednrb=O/O", "ednrb=O/O", "--want", "mare")
    assert answer["probability"] is None and answer["lost_at_birth"] == 1


@pytest.mark.parametrize("arguments, cause", [
    (["stallion Ee", "Ee"], "dam comes first"),
    (["Ee", "Cr"], "Cr/Cr"),
    (["Ee", "Ee", "--dam-carrot", "stabilizer", "--dam-carrot", "magnifier"], "crafted together"),
    (["Ee", "Ee", "--dam-carrot", "known:roan:het", "--dam-carrot", "known:roan:hom"], "crafted together"),
    (["Ee", "Ee", "--sire-carrot", "gene_splice:whit"], "white"),
    (["Ee", "Ee", "--sire-carrot", ""], "The carrots are")])
def test_a_mating_that_cannot_be_is_refused_with_the_cause(herdsim, arguments, cause):
    assert cause in " ".join(herdsim("cross", *arguments, status=2).stderr.split())


def test_all_gives_the_rest_of_every_list(herdsim):
    brief, full = (" ".join(herdsim("cross", "bay tobiano", "palomino", "--pool", "wild", *more).stdout.split())
                   for more in ([], ["--all"]))
    answer = herdsim.json("cross", "bay tobiano", "palomino", "--pool", "wild")
    assert "more (--all lists them)" in brief and "--all" not in full
    assert full.split("By colour alone: ")[1].split("%. ")[0].count("%") + 1 == len(answer["colours"])
    assert "silver dapple (silver): " in full and "silver dapple (silver): " not in brief
    assert "all others" in brief.split("Lost to")[1] and "all others" not in full.split("Lost to")[1]


def test_all_lists_sixteen_coats_of_four_mixed_genes(herdsim):
    coats = herdsim.json("cross", "Ee aa nCr nT roan=Rn/rn", "ee aa", "--all")["coats"]
    assert [coat["probability"] for coat in coats] == approx([1 / 16] * 16)


def test_genes_and_outcomes_are_named_in_words(herdsim):
    text = " ".join(herdsim("cross", "ee ednrb=O/N", "ee").stdout.split())
    assert "frame overo (ednrb): O/N 50%, N/N 50%. Outcomes: frame overo 50%" in text


@pytest.mark.parametrize("shade, is_said", [("ShD/Sh", True), ("Sh/Sh", False)])
def test_the_middle_shade_does_not_pass_for_all_bays(herdsim, shade, is_said):
    """Three foals in four have E, and all have A."""
    answer = herdsim.json("cross", *[f"Ee AA shade={shade}"] * 2)
    assert str(answer["summary"]).count("'bay' is only the middle shade. In all shades, 75% are bay.") == is_said
