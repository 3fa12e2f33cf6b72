"""The shortest way to a wanted horse, against waiting times worked out by hand."""
import re
import shlex

import pytest
from pytest import approx

from conftest import said
from games import breed, write_game

CARRIERS = ["Ash,mare,Ee", "Birch,stallion,Ee"]
CHESTNUT = "extension is e/e"


@pytest.fixture
def ask(herdsim):
    """In the plain pool nothing hides, and no foal is lost but to the genes that are named."""
    def run(rows, wish, *options, pool="plain", column="genotype"):
        table = herdsim.write("horses.csv", "\n".join([f"name,sex,{column}", *rows]) + "\n")
        answer = herdsim.json("stable", table, "--want", wish, "--pool", pool, *options)
        return answer["plan"], said(answer)
    return run


def test_two_carriers_take_four_foals(ask):
    plan, text = ask(CARRIERS, CHESTNUT)
    assert [(step["dam"], step["sire"]) for step in plan["steps"]] == [("Ash", "Birch")]
    assert plan["expected_foals"] == approx(4) and plan["proven_best"]
    # 1 - 0.75^n passes a half at 3 and 95% at 11. Four pregnancies have three days between them.
    assert (plan["typical_foals"], plan["bad_luck_foals"], plan["days"]) == (3, 11, approx(7))
    for words in ("1. Breed Ash with Birch", "typically 3", "more than 11", "7 game days", "read each foal's genotype"):
        assert words in text
    assert "may not be the best" not in text


def test_a_true_breeding_pair_keeps_the_first_chestnut_of_either_sex(ask):
    # One foal in 4 is chestnut. Bred back to a carrier, 1 in 4 is a chestnut of the other sex.
    plan, _ = ask(CARRIERS, CHESTNUT, "--true-breeding")
    assert plan["expected_foals"] == approx(8)
    kept = {plan["foals"][keep["foal"]]["sex"]: keep["probability"] for keep in plan["steps"][0]["keep"]}
    assert kept == approx({"mare": 1 / 8, "stallion": 1 / 8})


def test_an_x_linked_pair_goes_through_the_stallions_daughter(ask):
    # Every filly carries it. Bred to her sire, half of her fillies have it twice.
    plan, _ = ask(["Ash,mare,brindle=n/n", "Birch,stallion,brindle=Brn/Y"], "brindle is Brn/Brn")
    assert [step["expected_foals"] for step in plan["steps"]] == approx([2, 4])
    assert plan["steps"][1]["sire"] == "Birch"
    # Six pregnancies, four waits for a heat, and a day for the filly to grow up.
    assert (plan["expected_foals"], plan["days"]) == approx((6, 11))


@pytest.mark.parametrize("mare, stallion", [("ednrb=O/N", "ednrb=O/N"), ("milk=Watr/n", "milk=Lava/n")])
def test_lost_foals_count(ask, mare, stallion):
    # A quarter are lost, and all the rest match.
    plan, _ = ask([f"Ash,mare,EE {mare}", f"Birch,stallion,ee {stallion}"], "extension is E/e")
    assert plan["expected_foals"] == approx(4 / 3)


def test_a_mate_without_the_lethal_is_preferred(ask):
    plan, _ = ask(["Ash,mare,Ee milk=Watr/n", "Birch,stallion,Ee milk=Lava/n", "Cedar,stallion,Ee"], CHESTNUT)
    assert (plan["steps"][0]["sire"], plan["expected_foals"]) == ("Cedar", approx(4))


@pytest.mark.parametrize("rows, wish, options, status, words", [
    (["Ash,mare,ednrb=O/N", "Birch,stallion,ednrb=O/N"], "ednrb is O/O", [], "impossible", "No living horses"),
    (["Ash,mare,ednrb=O/N", "Birch,stallion,EE"], "ednrb has O", ["--true-breeding"], "unreachable", "lethal in two copies"),
    (["Ash,mare,Ee", "Beech,mare,Ee"], CHESTNUT, [], "lacks-a-sex", "both a mare and a stallion"),
    (["Ash,mare,Ee", "Birch,gelding,Ee"], CHESTNUT, [], "lacks-a-sex", "both a mare and a stallion"),
    (["Ash,mare,Ee", "Birch,stallion,brindle=Brn/Y"], "brindle shows", ["--true-breeding"], "impossible", "only mares show"),
    ([*CARRIERS, "Cedar,gelding,tobiano=To/to"], "tobiano has To", [], "lacks-alleles", "none of your horses that can breed"),
    (CARRIERS, "tobiano has To", [], "lacks-alleles", "none of your horses carries To at tobiano")])
def test_where_there_is_no_plan_it_says_why(ask, rows, wish, options, status, words):
    plan, text = ask(rows, wish, *options)
    assert (plan["status"], plan["steps"], plan["expected_foals"], plan["days"]) == (status, [], None, None)
    assert words in text


def test_a_missing_allele_is_traced_to_a_biome_and_a_breed(ask, herdsim):
    game = write_game(herdsim.folder / "game", [
        breed("dune_pinto", {"tobiano": {"To/to": 1}}, biomes=["minecraft:desert"]),
        breed("meadow_cob", {"tobiano": {"to/to": 1}})])
    plan, text = ask(CARRIERS, f"tobiano has To and {CHESTNUT}", "--game", game)
    assert [(need["gene"], need["allele"]) for need in plan["lacks"]] == [("tobiano", "To")]
    assert "desert" in text and "Dune Pinto" in text
    assert "desert" in herdsim(*shlex.split(re.search(r"herdsim (biome .*? --game \S+)", text)[1])).stdout


def test_a_carrot_brings_a_missing_allele_in(ask):
    plan, text = ask(CARRIERS, "tobiano is To/To", "--carrots")
    (step,) = plan["steps"]
    assert step["dam_carrots"] == step["sire_carrots"] == ["known:tobiano:To:To"]
    assert plan["expected_foals"] == 1 and "bad luck" not in text


def test_a_wish_that_is_met_takes_no_foal(ask):
    rows = ["Ash,mare,ee", "Birch,stallion,Ee", "Cedar,stallion,ee"]
    for options, have in ([], ["Ash"]), (["--true-breeding"], ["Ash", "Cedar"]):
        plan, text = ask(rows, CHESTNUT, *options)
        assert (plan["have"], plan["steps"], plan["expected_foals"], plan["days"]) == (have, [], 0, 0)
        assert text.startswith("You already have")


def test_a_look_meets_a_wish_that_no_single_gene_settles(ask):
    plan, text = ask(["Ash,mare,bay", "Birch,stallion,seal brown"], "agouti is seal-brown", pool="wild", column="look")
    assert plan["have"] == ["Birch"] and text.startswith("You already have")


def test_a_horse_that_may_hide_something_is_not_said_to_match(ask, herdsim):
    pool = herdsim.write("cob.json", breed("cob", {"silver": {"Z/z": 1, "z/z": 49}}))
    for options, chance in ([], 0.98), (["--true-breeding"], 0.98 ** 2):
        plan, text = ask(CARRIERS, "silver is z/z", *options, pool=pool)
        assert plan["probability"] == approx(chance, abs=0.019) and text.startswith("You may already have")


def test_a_plan_that_counts_on_a_hidden_allele_says_so_first(ask):
    # Of wild horses a half are E/e and a quarter E/E.
    plan, text = ask(["Ash,mare,E_", "Birch,stallion,EE"], CHESTNUT, pool="wild")
    assert plan["probability"] == approx(2 / 3, abs=0.02)
    assert "if Ash carries e at extension" in text.split(". ")[0]
    assert "If none of five foals gets e at extension from Ash" in text


def test_no_plan_is_built_on_a_long_shot(ask):
    plan, text = ask(CARRIERS, "silver has Z", pool="wild")
    assert plan["status"] == "lacks-alleles" and text.startswith("You may need new blood")


def test_a_colour_assumes_nothing_of_the_genes_that_it_rules_out(ask):
    plan, text = ask(["Ash,mare,ee", "Birch,stallion,Ee nCr"], "colour is palomino", pool="wild")
    assert (plan["status"], plan["assumes"]) == ("planned", [])


def test_each_line_says_all_that_its_foal_needs(ask):
    plan, text = ask(["Ash,mare,Ee Aa", "Birch,stallion,Ee Aa"], "colour is black", "--true-breeding", "--all", pool="wild")
    # Two bays' foal can only be one of a true-breeding black pair if it is a/a and not grey.
    ends = re.findall(r"(?:a|any) (?:colt|filly)([^:]*): s?he and", text)
    assert ends and all("agouti a/a" in needs and "grey N/N" in needs for needs in ends)


@pytest.mark.parametrize("looks, wish, options", [
    (["bay", "smoky black"], "buckskin", ["--true-breeding", "--carrots"]),
    (["bay", "bay"], "black", ["--true-breeding"]),
    (["grullo", "palomino"], "buckskin", [])])
def test_every_step_is_led_to_and_has_two_parents(ask, looks, wish, options):
    plan, _ = ask([f"Ash,mare,{looks[0]}", f"Birch,stallion,{looks[1]}"], f"colour is {wish}", *options, pool="wild", column="look")
    steps = plan["steps"]
    assert {keep["next"] for step in steps for keep in step["keep"]} == {None, *range(2, len(steps) + 1)}
    assert all(step["dam"] and step["sire"] for step in steps)


@pytest.mark.parametrize("rows, column, wish, pool", [
    (["Ash,mare,silver black,SCID carrier", "Birch,stallion,cremello,"], "look,genotype", "black", "wild"),
    (["Ash,mare,bay", "Birch,stallion,smoky black"], "look", "buckskin", "wild"),
    (["Ash,mare,Ee Aa nCr", "Birch,stallion,Ee Aa"], "genotype", "smoky-black", "plain")])
def test_allowing_carrots_never_costs_a_sure_plan(ask, rows, column, wish, pool):
    plan, _ = ask(rows, f"colour is {wish}", "--true-breeding", "--carrots", pool=pool, column=column)
    assert plan["status"] == "planned" and plan["probability"] > 0.97


@pytest.mark.parametrize("rows, column, pool", [
    (["Ash,mare,Ee aa", "Birch,stallion,ee Aa"], "genotype", "plain"),
    (["Ash,mare,bay", "Birch,stallion,black"], "look", "wild")])
def test_carrots_found_both_lines_of_a_true_breeding_heterozygote(ask, rows, column, pool):
    """Only a carrot can bring cream, and one line needs it from both parents."""
    plan, text = ask(rows, "colour is buckskin", "--true-breeding", "--carrots", pool=pool, column=column)
    assert plan["status"] == "planned" and plan["probability"] > 0.97
    assert plan["steps"][0]["dam_carrots"] == plan["steps"][0]["sire_carrots"] == ["known:matp:Cr:Cr"]
    assert "a carrot of cream / pearl (matp) Cr/Cr" in text


def test_a_steps_foals_count_those_lost_to_lethals_outside_the_wish(ask):
    both = "silver=Z/z prkdc=scid/N gbe1=gbed/N"
    plan, _ = ask([f"Ash,mare,Ee Aa ednrb=O/N {both}", f"Birch,stallion,ee aa nCr {both}"], "colour is buckskin", "--carrots")
    assert sum(step["reached"] * step["expected_foals"] for step in plan["steps"]) == approx(plan["expected_foals"], rel=0.05)


def test_a_sires_stabilizer_is_said_to_be_unconfirmed(ask):
    _, text = ask(["Ash,mare,Ee Aa", "Birch,stallion,Ee Aa"], f"{CHESTNUT} and agouti is a/a and mare", "--carrots")
    assert "unconfirmed in play" in text and "research papers" not in text


def test_a_true_breeding_pair_that_loses_foals_says_so(ask):
    plan, text = ask(["Ash,mare,ednrb=O/N", "Birch,stallion,ednrb=O/N"], "healthy", "--true-breeding")
    assert (plan["status"], plan["pair_loses"]) == ("already-owned", approx(1 / 4))
    assert "living foals" in text.split(". ")[0] and "25% of their foals would be lost" in text


def test_a_planned_pair_that_loses_foals_says_so(ask):
    # Any living colt will do as Ash's mate, and two in three of them carry frame as she does.
    plan, text = ask(["Ash,mare,ednrb=O/N", "Birch,stallion,ednrb=O/N brindle=Brn/Y"], "not brindle has Brn", "--true-breeding")
    assert plan["pair_loses"] == approx(2 / 3 / 4, abs=0.005) and "Such a pair loses about 16.7%" in text


def test_a_pair_known_by_looks_may_breed_true_already(ask):
    def pair_of(look):
        return ask([f"Ash,mare,{look}", f"Birch,stallion,{look}"], f"colour is {look}", "--true-breeding", pool="wild", column="look")
    # Only if both hide magic white, as 3% do, can two chestnuts have another colour.
    plan, _ = pair_of("chestnut")
    assert (plan["status"], plan["probability"]) == ("already-owned", approx(1 - 0.03 ** 2, abs=0.003))
    # Two blacks breed true unless both are E/e, as two in three are.
    _, text = pair_of("black")
    assert int(re.search(r"may breed true already, with a chance of about (\d+)%", text)[1]) == approx(500 / 9, abs=4)


def test_nobody_waits_for_a_foal_that_is_not_bred(ask):
    plan, _ = ask(["Ash,mare,ee nCr", "Birch,stallion,ee nCr"], "colour is palomino", "--true-breeding")
    assert {(step["dam"], step["sire"]) for step in plan["steps"]} == {("Ash", "Birch")}
    assert plan["days_by_golden_carrots"] == approx((plan["expected_foals"] - 1) / 4)


def test_magic_white_stays_out_of_a_plan_from_looks(ask):
    _, text = ask(["Ash,mare,palomino", "Birch,stallion,palomino"], "colour is palomino", "--true-breeding", pool="wild", column="look")
    assert "cream / pearl (matp) Cr/Cr" in text and "magic_white" not in text


def test_a_lacking_allele_may_be_in_one_of_many_horses(ask, herdsim):
    pool = herdsim.write("cob.json", breed("cob", {"silver": {"Z/z": 1, "z/z": 9}}))
    _, text = ask([f"Mare{i},mare,Ee" for i in range(9)] + ["Birch,stallion,Ee"], "silver has Z", pool=pool)
    assert int(re.search(r"at least one of them does is about (\d+)%", text)[1]) == approx(100 * (1 - 0.9 ** 10), abs=4)


def test_past_its_limits_the_search_says_so(ask):
    pairs = {"silver": "Z", "champagne": "Ch", "tobiano": "To", "roan": "Rn"}
    plain = {"Z": "z", "Ch": "c", "To": "to", "Rn": "rn"}
    rows = [f"{gene},{'mare' if i % 2 else 'stallion'},{gene}={allele}/{plain[allele]}"
            for i, (gene, allele) in enumerate(pairs.items())]
    wish = " and ".join(f"{gene} is {allele}/{allele}" for gene, allele in pairs.items())
    plan, text = ask(rows, wish, "--true-breeding")
    assert not plan["proven_best"] and "may not be the best" in text
    # The text follows one way through the branches.
    assert text.count(". Breed ") < 15 < len(plan["steps"])
    assert sum(step["reached"] * step["expected_foals"] for step in plan["steps"]) == approx(plan["expected_foals"], rel=0.03)


def test_a_wish_on_thirteen_genes_gets_no_plan(ask):
    genotype = ("extension=E/e agouti=A/a silver=Z/z champagne=Ch/c tobiano=To/to roan=Rn/rn dun=D/d2 matp=Cr/N "
                "hued_pangare=Hpa/n leopard=LP/lp mushroom=mu/Mu grey=G3/N mitf=SW1/N")
    wish = " and ".join(f"{gene} is {allele}/{allele}" for gene, allele in re.findall(r"(\w+)=(\w+)", genotype))
    plan, text = ask([f"Ash,mare,{genotype}", f"Birch,stallion,{genotype}"], wish)
    assert plan["status"] == "past-limits" and "Ask for part of it first" in text
