"""The game's class genes: their tables, their parts in the look, and their behaviour."""
import csv
import functools
import io
import json
import re
from itertools import combinations_with_replacement

import pytest
from pytest import approx

from class_genes import GENES
from conftest import CASES, ROOT, Herdsim, said
from pools import assert_large_herd_agrees, breed_file, chance, genes

BAY = {"agouti": {"A/A": 1}}
QUICK = "--founders", 0, "--painted", 0


@functools.cache
def page(key):
    return Herdsim(ROOT).json("genes", key)["genes"][0]


def coats(herdsim, dam, sire=None):
    answer = herdsim.json("cross", dam, sire or dam)
    return {coat["coat"]: coat["probability"] for coat in answer["coats"]}


def test_the_sheets_hold_85_genes():
    assert len(GENES) == 85


@pytest.mark.parametrize("key", GENES)
def test_every_pair_has_the_sheets_outcome_and_wild_rate(key):
    tokens, founders, outcome_of = GENES[key]
    gene = page(key)
    assert gene["alleles"] == tokens and gene["phase"] == "magical"
    assert {pair: outcome["id"] for outcome in gene["outcomes"] for pair in outcome["pairs"]} == {
        "/".join(pair): outcome_of(*pair) for pair in combinations_with_replacement(tokens, 2)}
    assert {row["pair"]: 100 * row["share"] for row in gene["founders"]} == approx(
        {"/".join(pair): percent for pair, percent in founders.items() if percent > 1e-9}, rel=1e-5)


def test_names_priorities_and_values_are_the_sheets(shared):
    sheets = " ".join(" ".join(path.read_text().split()) for path in (shared / "game").glob("magical-genes-*.md"))
    sheets = sheets.replace("**", "")
    for key in GENES:
        gene = page(key)
        assert re.search(rf"\b({key}|{re.escape(gene['name'])})\b[^.]{{0,50}}\b{gene['priority']}\b", sheets), key
        for name, text in gene["values"].items():
            if ends := re.fullmatch(r"(\S+) to (\S+)", text):
                written = re.findall(rf"`{name}`(?:, `\w+`)* \(?(-?[\d./]+)(?: to |-)(-?\d+(?:\.\d+)?)", sheets)
                ranges = [(1 / 3 if low == "1/3" else float(low), float(high)) for low, high in written]
                assert text == "0 to 255" or approx(tuple(map(float, ends.groups())), rel=1e-5) in ranges, (key, name)
            elif last := re.fullmatch(r"a whole number, 0 to (\d+)", text):
                assert f"`{name}` cat {int(last[1]) + 1}" in sheets, (key, name)


@pytest.mark.long
def test_no_sample_breed_names_an_unknown_class_gene_or_band(herdsim, shared):
    folders = [shared / "samples" / name for name in ("breeds", "more-breeds")]
    answer = herdsim.json("validate", *folders, "--all", *QUICK, status=1)
    unknown = {key for pool in answer["pools"] for key in pool["cannot_tell"]}
    assert unknown == {"flying", "barred_wing", "emberveins", "cracked_porcelain", "dust", "fawn"}  # all gene files
    assert {pool["name"] for pool in answer["pools"] if not pool["game_loads"]} == {"Exmoor Pony", "Cleveland Bay"}  # old forms
    assert [finding for finding in answer["findings"] if re.search("band|value", finding["code"])] == []
    banded = 0
    for path in (path for folder in folders for path in folder.glob("*.json")):
        breed = json.loads(path.read_text())
        for holder in breed, *breed.get("strains", []):
            for key, bands in holder.get("bands", {}).items():
                if key.partition(".")[2] in GENES:
                    assert set(bands) <= set(page(key)["values"])
                    banded += 1
    assert banded >= 5


def test_a_foal_with_water_and_lava_is_never_born(herdsim):
    answer = herdsim.json("cross", "milk=Watr/n", "milk=Lava/n")
    assert answer["lost_at_conception"] == approx(1 / 4)


def test_a_splice_never_gives_the_undead_milk_or_sun_sensitivity(herdsim):
    given = set(herdsim.json("cross", "Ee", "Ee", "--dam-carrot", "gene_splice:magical")["genes"])
    assert set(GENES) - given == {"milk", "sun_sensitivity", "skeleton", "zombie"}


@pytest.mark.parametrize("token", ["lut:Blupnk:n", "zombie:Zomb:n", "skeleton:Skel:n"])
def test_three_genes_have_no_carrot(herdsim, token):
    assert "has no carrot" in herdsim("cross", "Ee", "Ee", "--dam-carrot", "known:" + token).stderr


@pytest.mark.parametrize("code, look", [
    ("unicorn_horn=Horn/Horn", "bay, white unicorn horn"),
    ("unicorn_horn=Horn/Horn-horn_colour=Red/Red-horn_glow=Glw/Glw", "bay, glowing red unicorn horn"),
    ("horn_colour=Red/Red-horn_glow=Glw/Glw-antler_form=Pal/Pal", "bay"),
    ("antlers=Ant/Ant-antler_form=Pal/Pal-antler_crystal=Cry/Cry", "bay, crystal palmate antlers"),
    ("particle=Rflm/Rflm-fireproof=Frp/Frp", "bay, flame trail"),
    ("lut=Blupnk/Blupnk", "bay, blue-pink palette"),
    ("skeleton=Skel/Skel-tobiano=To/To", "bay, tobiano, skeleton"),
    ("zombie=Zomb/Zomb-tobiano=To/To-grey=G3/G3-lut=Blupnk/Blupnk", "zombie"),
    ("zombie=Zomb/Zomb-magic_zebra=Mzeb/Mzeb-dorsal_spines=Dsp/Dsp", "zombie, magic zebra, white dorsal spines"),
    ("zombie=Zomb/Zomb-magic_white=Wm/Wm", "magic white"),
    ("magic_white=Wm/Wm-ear_fins=Efn/Efn-ear_fin_colour=Blu/Blu", "magic white, blue ear fins")])
def test_a_look_names_what_can_be_seen(herdsim, code, look):
    (name, share), = coats(herdsim, "agouti=A/A-" + code).items()
    assert name == look and share == approx(1)


def test_only_colts_grow_a_stallions_horns(herdsim):
    pool = breed_file(herdsim, genes=genes(ram_horns={"Rhm/Rhm": 1}))
    assert chance(herdsim, pool, "ram_horns is ram-horns-stallion") == approx(1)
    for selector in "horned", "ram_horns shows", "ram_horn_form shows", "horned and stallion", "hornless and mare":
        assert chance(herdsim, pool, selector) == approx(1 / 2)


def test_wild_horses_are_horned_as_their_five_genes_give(herdsim):
    others = (1 - 0.0025) ** 2 * (1 - 0.001)  # unicorn and dragon horns; a narwhal's
    hornless = others * ((1 - 0.004) ** 2 + (1 - 0.0014) ** 2) / 2  # antlers and ram horns, by sex
    assert chance(herdsim, "wild", "horned") == approx(1 - hornless)
    assert chance(herdsim, "wild", "horn_glow shows") == approx(0.0025 * 0.125)
    assert "have the genes for" in said(herdsim.json("odds", "wild", "horn_colour is horn-red"))
    assert "Did you mean 'horned'?" in herdsim("odds", "wild", "horn shows", status=2).stderr


def test_every_command_says_whether_the_foals_are_horned(herdsim, breed):
    pool = breed_file(herdsim, genes=genes(**BAY, dragon_horns={"Drg/n": 1}, antlers={"Ant/n": 1},
                                           dragon_horn_colour={"Red/Red": 1}))
    verdict = herdsim.json("validate", pool, *QUICK)
    assert verdict["pools"][0]["off_type"] == approx(1 - 3 / 4 * 3 / 4)
    table = next(part for part in verdict["summary"] if part["kind"] == "table")
    assert sorted(row[0] for row in table["rows"]) == ["a horse without antlers", "dragon horns"]
    horned = 1 - 3 / 4 * 1 / 4
    assert chance(herdsim, pool, "horned", 1) == approx(horned)
    assert herdsim.json("cross", "mare", "stallion", "--pool", pool, "--want", "horned")["probability"] == approx(horned)
    assert_large_herd_agrees(breed, pool, {("horned", 1): horned, ("dragon_horn_colour shows", 1): 1 / 4})
    answer = breed({"generations": 1, "replicates": 20, "herd": {"size": 5000, "pool": str(pool)}}).answer
    assert answer["herds"][0]["off_type"] == approx(7 / 16, abs=0.01)
    assert re.search(r"antlers (goes )?from 100% to 7\d", said(answer)) and "spike antlers" not in said(answer)


def test_a_colour_without_its_part_breeds_true(herdsim):
    pool = breed_file(herdsim, genes=genes(horn_colour={"Red/Blu": 1}, horn_glow={"Glw/n": 1}))
    assert herdsim.json("validate", pool, *QUICK)["pools"][0]["breeds_true"] == "yes"


def test_behaviour_is_told_but_makes_no_foal_off_type(herdsim, breed):
    pool = breed_file(herdsim, genes=genes(fireproof={"Frp/Frp": 1}, base_alarm={"Alm/n": 1}, guardian={"Grd/n": 1}))
    expected = {"fireproof": (1, 1), "base_alarm": (1, 3 / 4), "guardian": (0, 1 / 4)}
    verdict = herdsim.json("validate", pool, *QUICK)
    assert verdict["pools"][0]["breeds_true"] == "yes"
    mating = herdsim.json("cross", "mare", "stallion", "--pool", pool)
    run = breed({"generations": 1, "replicates": 20, "herd": {"size": 5000, "pool": str(pool)}}).answer
    for answer, data in (verdict, verdict["pools"][0]), (mating, mating), (run, run["herds"][0]):
        assert {row["gene"]: (row["before"], row["after"]) for row in data["behaviour"]} == {
            key: approx(shares, abs=0.01) for key, shares in expected.items()}
        assert re.search(r"Rarer: alarm [^:]*Kept: fireproof \(100%\)\. New: guardian", said(answer))


def test_a_cross_loses_a_recessive_behaviour(herdsim, breed):
    assert "Lost: fireproof" in said(herdsim.json("cross", "fireproof=Frp/Frp", "Ee"))
    herds = {"fiery": {"size": 10, "pool": "plain", "genes": {"fireproof": "Frp/Frp"}}, "other": {"size": 10, "pool": "plain"},
             "f1": {"size": 10, "dams_from": "fiery", "sires_from": "other"}}
    assert "Lost: fireproof (100% to 0%)" in said(breed({"generations": 1, "replicates": 2, "herds": herds}).answer)


def test_zombies_are_zombies_and_breed_true(herdsim):
    assert chance(herdsim, CASES / "zombie.json", "colour is zombie", 1) == 1
    assert chance(herdsim, CASES / "zombie.json", "colour is black") == 0
    assert herdsim.json("validate", CASES / "zombie.json", *QUICK)["pools"][0]["breeds_true"] == "yes"


def test_what_is_seen_and_not_painted_is_named(herdsim):
    code = "zombie=Zomb/Zomb-unicorn_horn=Horn/Horn-horn_colour=Red/Red-particle=Soul/Soul-antlers=Antm/n-fireproof=Frp/Frp"
    assert herdsim.json("paint", code, "-o", "a.png")["not_drawn"] == ["particle"]


def test_the_wilds_pages_stay_short(herdsim):
    for command, most in (["genes"], 130), (["genes", "spawner"], 130), (["validate", "wild", *QUICK], 260):
        assert herdsim(*command).stdout.count("\n") < most


def test_an_owners_notes_are_not_taken_for_class_genes(herdsim):
    herdsim.write("horses.csv", "Name,Extension,Mane colour,Guardian,Fireproof\nA,Ee,red,yes,Frp/n\nB,ee,black,no,n/n\n")
    done = herdsim("tally", "horses.csv")
    assert "at 2 genes" in done.stdout and "Fireproof" in done.stdout and "Did you mean" not in done.stderr


def test_a_gene_file_cannot_replace_a_class_gene(herdsim):
    herdsim.write("g/light.json", {"key": "horsegenetics.light", "phase": "magical", "alleles": [{"token": "Glim"}, {"token": "n"}],
                                   "expressions": [{"id": "wild", "wildType": True}], "founders": {"n/n": 100}})
    done = herdsim("genes", "light", "--genes", "g")
    assert "Lthf" in done.stdout and re.search("light.json.*ignored.*one of the game's own", done.stderr)


def test_results_of_0_1_0_keep_their_unknown_genes_and_their_own_gene_file(herdsim):
    """Its founders were Zomb/Zomb, lycan Aly/n and Watr/Lava, as plain loci, and Glim/Glim at a file's own `light`."""
    stored = ROOT / "tests/data/class-genes-0.1.0.h5"
    herdsim("report", stored, "-o", "page.html")
    text = (herdsim.folder / "page.html").read_text()
    assert "does not know lycan, milk and zombie" in text and "Glimmer" in text
    rows = list(csv.DictReader(io.StringIO(herdsim("export", stored, "outcomes").stdout)))
    assert {"black", "glimmer"} <= {row["outcome"] for row in rows} and "zombie" not in {row["outcome"] for row in rows}
    assert "Aly/n" in herdsim("export", stored, "horses").stdout
