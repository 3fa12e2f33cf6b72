"""Every row of the genes that are not natural coat genes, against the game's figures."""
import itertools

import pytest
from pytest import approx

BIRTH, CONCEPTION = "dies at birth", "lost at conception"


def rows(table):
    return [pytest.param(*line.split(), id=line.split()[0]) for line in table.strip().splitlines()]


def assert_gene(herdsim, key, priority, phase, alleles, default, founders, outcomes, otherwise="wild"):
    """`founders` are percentages, less the default pair's; `outcomes` lists pairs by outcome. Returns the page."""
    page = herdsim.json("genes", key)["genes"][0]
    alleles = alleles.split()
    assert (page["priority"], page["phase"], page["alleles"], page["default"]) == (int(priority), phase, alleles, default)
    expected = {f"{default}/{default}": 100 - sum(founders.values()), **founders}
    assert {row["pair"]: 100 * row["share"] for row in page["founders"]} == approx(expected, rel=1e-5)
    expected = dict.fromkeys(map("/".join, itertools.combinations_with_replacement(alleles, 2)), otherwise)
    expected.update({pair: outcome for outcome, pairs in outcomes.items() for pair in pairs.split()})
    assert {pair: outcome["id"] for outcome in page["outcomes"] for pair in outcome["pairs"]} == expected
    return page


def effects(page):
    """By pair: its fate, if it has one, and its numbers."""
    found = {}
    for effect in page["effects"]:
        parts = effect["effect"].split(", ")
        numbers = {part.split()[0]: part.split()[1] for part in parts if len(part.split()) == 2}
        found.update(dict.fromkeys(effect["pairs"], {**numbers, **{part: True for part in parts if part in (BIRTH, CONCEPTION)}}))
    return found


def cost(fate, health, speed, jump, size="1"):
    numbers = {stat: f"{float(n):+g}" for stat, n in dict(health=health, speed=speed, jump=jump).items() if float(n)}
    return {**numbers, **({"size": f"x{size}"} if size != "1" else {}),
            **{"lives": {}, "birth": {BIRTH: True}, "conception": {CONCEPTION: True}}[fate]}


@pytest.mark.parametrize("key, priority, v, carriers, outcome, fate, health, speed, jump, size", rows("""
    b4galt7 87 d 4.0 friesian-dwarfism lives -5 -0.02 -0.10 0.75
    plod1 88 ffs 2.6 fragile-foal-syndrome birth -13 -0.05 -0.20 1
    rapgef5 89 efih 1.4 efih birth -15 -0.06 -0.25 1
    st14 90 nfs 1.8 naked-foal-syndrome birth -13 -0.04 -0.15 1
    shox 91 sa 2.0 skeletal-atavism birth -11 -0.06 -0.30 0.9
    met 92 met 3.0 met-embryonic-lethal conception -19 0 0 1
    ppib 95 herda 3.4 herda lives -7 -0.025 -0.15 1
    prkdc 96 scid 2.8 scid birth -17 -0.03 -0.12 1
    myo5a 97 lfs 2.2 lavender-foal-syndrome birth -16 -0.05 -0.25 1
    toe1 98 ca 2.4 cerebellar-abiotrophy lives -8 -0.045 -0.30 1
    cvm 99 cvm 1.6 cervical-malformation birth -15 -0.05 -0.28 1
    gbe1 100 gbed 2.0 gbed birth -18 -0.06 -0.25 1
    megaesophagus 101 meg 1.7 megaesophagus birth -14 -0.03 -0.10 1
    slc5a3 102 fis 0.8 foal-immunodeficiency-syndrome birth -12 -0.04 -0.15 1
    lamc2 103 jeb 0.8 junctional-epidermolysis-bullosa-lamc2 birth -13 -0.06 -0.20 1
    lama3 104 jeb 1.0 junctional-epidermolysis-bullosa-lama3 birth -13 -0.06 -0.20 1"""))
def test_a_recessive_disorder_costs_its_carriers_nothing(herdsim, key, priority, v, carriers, outcome, fate, health,
                                                         speed, jump, size):
    page = assert_gene(herdsim, key, priority, "natural", f"{v} N", "N", {f"{v}/N": float(carriers)},
                       {outcome: f"{v}/{v}", f"{key}-carrier": f"{v}/N"})
    assert effects(page) == {f"{v}/{v}": cost(fate, health, speed, jump, size)}
    assert [entry["id"] for entry in page["outcomes"] if entry["shows"]] == [outcome]


@pytest.mark.parametrize("key, priority, v, share, one, two", [
    ("scn4a", 93, "H", 1.2, "hypp lives -6 -0.04 -0.18", "hypp-lethal birth -16 -0.07 -0.30"),
    ("gys1", 94, "P", 2.5, "pssm1 lives -3 -0.015 -0.06", "pssm1-severe lives -6 -0.03 -0.12"),
    ("ryr1", 105, "MH", 1.0, "malignant-hyperthermia lives 0 0 0", "malignant-hyperthermia-severe lives -6 -0.03 -0.10")])
def test_a_dominant_disorder_is_worse_with_two_copies(herdsim, key, priority, v, share, one, two):
    forms = {f"{v}/N": one.split(), f"{v}/{v}": two.split()}
    page = assert_gene(herdsim, key, priority, "natural", f"{v} N", "N", {f"{v}/N": share},
                       {form[0]: pair for pair, form in forms.items()})
    assert effects(page) == {pair: cost(*form[1:]) for pair, form in forms.items()}


def test_any_two_acan_variants_make_a_dwarf_and_two_d1_kill(herdsim):
    carriers = [f"D{i}/N" for i in range(1, 6)]
    page = assert_gene(herdsim, "acan", 86, "natural", "D1 D2 D3 D4 D5 N", "N", dict.fromkeys(carriers, 0.8 / 1.02),
                       {"acan-lethal": "D1/D1", "acan-carrier": " ".join(carriers), "wild": "N/N"}, "acan-dwarf")
    dwarfs = {f"D{a}/D{b}": cost("lives", -6, -0.03, -0.12, "0.7") for a in range(1, 6) for b in range(a, 6)}
    assert effects(page) == {**dwarfs, "D1/D1": cost("birth", -14, -0.06, -0.28, "0.62")}


@pytest.mark.parametrize("key, priority, v, n, p, two, one, none, speed, jump, health, size", rows("""
    dmrt3 68 A C 0.05 dmrt3-gaited dmrt3-carrier dmrt3-plain 0 0 0 0
    mstn 80 C T 0.35 sprinter middle-distance stayer 0.02 0 -2 0
    pdk4 81 A G 0.25 pdk4-fast pdk4-mixed pdk4-plain 0.018 0 0 0
    ckm 82 T C 0.20 ckm-fast ckm-mixed ckm-plain 0.015 0 0 0
    ryr2 83 J n 0.20 jumper jumper-mixed jumper-plain 0 0.09 0 0
    lcorl 84 L n 0.30 lcorl-tall lcorl-mixed lcorl-plain 0.01 0.02 0 0.05
    hmga2 85 p N 0.25 pony pony-mixed pony-plain -0.008 -0.02 2 -0.06"""))
def test_a_performance_gene_adds_by_the_copy(herdsim, key, priority, v, n, p, two, one, none, speed, jump, health, size):
    p = float(p)
    page = assert_gene(herdsim, key, priority, "natural", f"{v} {n}", n,
                       {f"{v}/{v}": 100 * p * p, f"{v}/{n}": 200 * p * (1 - p)}, {two: f"{v}/{v}", one: f"{v}/{n}"}, none)
    adds = {stat: float(x) for stat, x in dict(speed=speed, jump=jump, health=health, size=size).items() if float(x)}
    for pair, copies in ((f"{v}/{v}", 2), (f"{v}/{n}", 1), (f"{n}/{n}", 0)):
        assert effects(page).get(pair, {}) == {stat: f"{copies * x:+g}" for stat, x in adds.items() if copies}


def test_fertility_sets_twins_and_the_chance_of_a_foal(herdsim):
    page = assert_gene(herdsim, "fertility", 3, "natural", "tw n sf", "n", {"n/sf": 6, "tw/n": 5, "tw/tw": 1},
                       {"subfertile": "sf/sf", "twin-prone": "tw/n tw/sf", "twinning": "tw/tw"})
    told = {pair: effect["effect"] for effect in page["effects"] for pair in effect["pairs"]}
    for pair, twins in {"n/n": 2, "n/sf": 2, "sf/sf": 2, "tw/n": 10, "tw/sf": 10, "tw/tw": 25}.items():
        assert f"twins in {twins}%" in told[pair] and ("x0.5" in told[pair]) == (pair == "sf/sf")
    assert page["values"] == {"fertility": normal(1, 0.05, 0.7)}


def normal(mean, deviation, floor):
    return f"about {mean}, give or take {deviation}, and at least {floor}"


def each(pairs, share):
    return dict.fromkeys(pairs.split(), share)


@pytest.mark.parametrize("key, priority, alleles, founders, outcomes", [
    ("dhampir", 105, "Dhmp n", {"Dhmp/n": 3}, {"dhampir": "Dhmp/Dhmp", "dhampir-trace": "Dhmp/n"}),
    ("magic_white", 105, "Wm n", {"Wm/n": 3}, {"magic-white": "Wm/Wm", "magic-white-carrier": "Wm/n"}),
    ("hued_pangare", 254, "Hpa n", {"Hpa/Hpa": 0.006, "Hpa/n": 0.114}, {"extreme": "Hpa/Hpa", "classic": "Hpa/n"}),
    ("fielded", 600, "Fld Flk Flw n",
     {"Fld/Fld": 0.006, "Fld/n": 0.114, **each("Fld/Flk Fld/Flw Flk/Flk Flk/Flw Flk/n Flw/Flw", 0.008)},
     {"white": "Fld/Fld Fld/Flk Fld/Flw Fld/n", "black": "Flk/Flk Flk/Flw Flk/n", "coloured": "Flw/Flw"}),
    ("yalia", 601, "Yal Ylk Ylc Ylo n",
     {"Yal/Yal": 0.004, "Yal/n": 0.076,
      **each("Yal/Ylk Yal/Ylc Yal/Ylo Ylk/Ylk Ylk/Ylc Ylk/Ylo Ylk/n Ylc/Ylc Ylc/Ylo Ylo/Ylo Ylo/n", 0.002909)},
     {"white": "Yal/Yal Yal/Ylk Yal/Ylc Yal/Ylo Yal/n", "black": "Ylk/Ylk Ylk/Ylc Ylk/Ylo Ylk/n",
      "coloured": "Ylc/Ylc Ylc/Ylo", "outline": "Ylo/Ylo Ylo/n"}),
    ("opalized", 609, "Opl Opb n", {**each("Opl/Opl Opb/Opb", 0.002), "Opl/Opb": 0.004, **each("Opl/n Opb/n", 0.038)},
     {"opalized": "Opl/Opl Opl/Opb Opl/n", "opalized-black": "Opb/Opb Opb/n"}),
    ("voided", 610, "Vd n", {"Vd/Vd": 0.004, "Vd/n": 0.076}, {"voided": "Vd/Vd Vd/n"}),
    ("extreme_white_dominant", 690, "EWD n", {"EWD/EWD": 100 / 320**2, "EWD/n": 200 * 319 / 320**2},
     {"white-dominant": "EWD/EWD EWD/n"})])
def test_no_magical_coat_but_a_full_dhampir_changes_the_body(herdsim, key, priority, alleles, founders, outcomes):
    page = assert_gene(herdsim, key, priority, "magical", alleles, "n", founders, outcomes)
    assert effects(page) == ({"Dhmp/Dhmp": {"health": "x3", "speed": "x1.5", "jump": "x2"}} if key == "dhampir" else {})
    if key == "hued_pangare":
        assert page["values"] == {"hue": "0 to 360", "expression": "-0.4 to 0.4"}


@pytest.mark.parametrize("key, priority, up, down, vampires, share, more, less, mean, deviation, floor", rows("""
    body_size 140 Big Small 0 40 giant tiny 0.1 0.07 0.01
    magic_speed 141 Swift Sluggish 2 40 more less 0.1 0.07 0.01
    magic_health 142 Hardy Frail 2 40 more less 0.1 0.07 0.01
    magic_jump 143 Springy Leaden 2 40 more less 0.1 0.07 0.01
    magic_pull 149 Strong Weak 0 40 more less 0.5 0.35 0.05
    magic_heat 183 Htol Hsen 0 8 tolerant sensitive 0.2 0.1 0.02
    magic_cold 184 Ctol Csen 0 8 tolerant sensitive 0.2 0.1 0.02"""))
def test_a_body_or_climate_locus_pushes_up_or_down(herdsim, key, priority, up, down, vampires, share, more, less, mean,
                                                   deviation, floor):
    alleles, founders = f"{up} {down} n", each(f"{up}/n {down}/n", float(share))
    outcomes = {more: f"{up}/n", f"double-{more}": f"{up}/{up}", less: f"{down}/n", f"double-{less}": f"{down}/{down}",
                "balanced": f"{up}/{down}"}
    if int(vampires):
        alleles, founders["Vmp/n"] = f"{up} {down} Vmp n", int(vampires)
        outcomes.update({"vampiric": "Vmp/n", "vampiric-more": f"{up}/Vmp", "vampiric-less": f"{down}/Vmp",
                         "double-vampiric": "Vmp/Vmp"})
    page = assert_gene(herdsim, key, priority, "magical", alleles, "n", founders, outcomes)
    climate = {"speed_share": "0 to 1"} if more == "tolerant" else {}
    assert page["values"] == {"delta": normal(mean, deviation, floor), **climate} and not page["effects"]


HUES = dict(Brn="brown", Grn="green", Gld="gold", DBl="dark-blue", MBl="mid-blue", LBl="light-blue", Wht="white",
            Red="red", Cha="chaos", Inv="invisible", Blk="black")
SHAPES = dict(UL="upper-left", Top="top", UR="upper-right", Rt="right", LR="lower-right", Bot="bottom", LL="lower-left",
              Lf="left", URLL="upper-right-lower-left", ULLR="upper-left-lower-right")


def assert_eye(herdsim, key, priority, default, shares, stem, shown):
    founders = {f"{a}/{v}": times * x for v, x in shares.items() for a, times in ((v, 1), (default, 3)) if x}
    outcomes = {"wild": f"{default}/{default}", f"{stem}-carrier": " ".join(f"{default}/{v}" for v in shares),
                **{shown(v): f"{v}/{v}" for v in shares}}
    page = assert_gene(herdsim, key, priority, "natural" if priority < 100 else "magical",
                       " ".join([default, *shares]), default, founders, outcomes, f"{stem}-mismatched")
    assert {entry["id"] for entry in page["outcomes"] if entry["shows"]} == set(map(shown, shares))


@pytest.mark.parametrize("side", ["right", "left"])
@pytest.mark.parametrize("key, priority, default, shares, stem, shown", [
    ("eye_colour", 61, "Brn", dict(Grn=1.2, Gld=1.2, DBl=0.6, MBl=0.6, LBl=0.4, Wht=0.15, Red=0.05, Cha=0.08, Inv=0.05, Blk=0),
     "eye-colour", "eye"),
    ("eye_sector", 63, "WT", dict.fromkeys(SHAPES, 0.12), "eye-sector", "eye-sector"),
    ("eye_sector_colour", 65, "MBl", dict(Grn=0.2, Gld=0.2, DBl=0.15, Brn=0.15, LBl=0.12, Wht=0.08, Cha=0.05),
     "eye-sector-colour", "eye-sector"),
    ("eye_sclera", 67, "Wht", dict(Blk=0.3, Inv=0.1, Cha=0.06), "eye-sclera", "eye-sclera"),
    ("eye_glow_iris", 121, "WT", dict(Glo=0.18), "eye-glow", "eye-glow"),
    ("eye_glow_sclera", 123, "WT", dict(Glo=0.18), "eye-glow", "eye-glow")])
def test_an_eye_variant_shows_only_as_a_matched_pair(herdsim, side, key, priority, default, shares, stem, shown):
    words = {**HUES, **SHAPES, "Glo": key.split("_")[-1]}
    assert_eye(herdsim, f"{key}_{side}", priority + (side == "left"), default, shares, stem,
               lambda v: f"{shown}-{words[v]}-{side}")


def test_a_third_eye_has_four_forms(herdsim):
    forms = dict(Lft="left", Rgt="right", Mix="mix", Def="defined")
    assert_eye(herdsim, "eye_third", 125, "WT", dict.fromkeys(forms, 0.05), "third-eye", lambda v: f"third-eye-{forms[v]}")


def test_a_diet_shows_only_as_a_matched_pair_and_bone_is_never_wild(herdsim):
    diets = dict(Dany="anything", Dmeat="raw-meat", Dfish="fish", Dveg="raw-vegetables", Dwht="wheat", Dhum="human-food",
                 Dcake="cake", Dpot="potion", Dlava="lava", Dwat="water", Ding="ingot", Dgem="gem", Dbld="blood", Dbone="bone")
    assert_gene(herdsim, "diet", 5, "natural", " ".join([*diets, "n"]), "n",
                {**{f"{v}/{v}": 1 for v in list(diets)[:12]}, "Dbld/n": 3}, {name: f"{v}/{v}" for v, name in diets.items()})
