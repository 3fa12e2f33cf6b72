"""`odds --herd` and the pages' rings, against theory, against every herd listed in full, and against `run`."""
import itertools
import math
import os
import re
from collections import Counter

import pytest
from pytest import approx

from conftest import CASES
from pools import breed_file, genes



def ask(herdsim, pool, selector, generation, size, stallions, *options, **more):
    return herdsim.json("odds", pool, selector, "--generation", generation, "--herd", size, "--stallions", stallions,
                        *options, **more)


def words(herdsim, *arguments):
    return " ".join(herdsim("odds", *arguments).stdout.split())


def test_one_sire_and_19_mares_seldom_lose_tobiano_in_one_generation(herdsim):
    answer = ask(herdsim, CASES / "half-tobiano.json", "tobiano has To", 1, 20, 1)
    lost = sum(math.comb(19, dams) / 2 ** 20 * ((1 - dams / 38) * (1 - sire / 2)) ** 20
               for dams in range(20) for sire in range(2))
    assert answer["herd"]["alleles"]["tobiano:To"]["lost"] == approx(lost) == approx(0.004, abs=0.0005)
    assert answer["exact"] and answer["low"] == answer["high"] == answer["probability"] == approx(7 / 16)
    assert answer["herd"]["without"] == approx(lost) and not answer["herd"]["approximate"]


def test_the_headline_is_of_the_herd_that_was_asked_about(herdsim):
    answer = ask(herdsim, "wild", "agouti has A", 50, 40, 1)
    before = inbreeding = 0
    for _ in range(49):
        before, inbreeding = inbreeding, inbreeding + (1 - 2 * inbreeding + before) / (2 * 3.9)
    assert answer["probability"] == approx(0.75 - inbreeding / 4) and answer["exact"]
    assert answer["large_herd"]["probability"] == approx(0.75)
    assert answer["needed_for_95_percent"] is None and answer["one_in"] == approx(1 / answer["probability"])
    text = words(herdsim, "wild", "agouti has A", "--generation", 50, "--herd", 40, "--stallions", 1)
    assert re.match(r"In herds of 40 with 1 stallion, [^%]* 50.1%", text) and "Look at" not in text


def test_founders_may_miss_an_allele_and_drift_fixes_it_at_its_share(herdsim):
    assert ask(herdsim, "wild", "roan shows", 0, 20, 10)["herd"]["alleles"]["roan:Rn"]["lost"] == approx((29 / 30) ** 40)
    assert ask(herdsim, "wild", "roan shows", 5000, 20, 3)["herd"]["alleles"]["roan:Rn"]["fixed"] == approx(1 / 30)
    fate = ask(herdsim, "wild", "roan shows", 5000, 200, 3)["herd"]["alleles"]["roan:Rn"]
    assert fate["fixed_low"] < 1 / 30 < fate["fixed_high"] < fate["fixed_low"] + 0.02


def test_the_herds_own_sexes_weigh_a_share(herdsim):
    assert ask(herdsim, "wild", "brindle shows", 0, 10, 1)["probability"] == approx(0.9 * 0.01)
    assert ask(herdsim, "wild", "stallion", 7, 10, 1)["probability"] == approx(0.1)
    never = ask(herdsim, "wild", "brindle shows", 3, 500, 100, "--given", "stallion")
    assert never["exact"] and never["probability"] == never["high"] == 0


def list_herds(founders, mares, stallions, generations, lethal, x_linked):
    """The chance of every living herd, horse by horse."""
    def draw(tables):
        places = [tables[0].items()] * mares + [tables[1].items()] * stallions
        return {tuple(pair for pair, _ in herd): math.prod(share for _, share in herd)
                for herd in itertools.product(*places)}

    def foals(herd, colt):
        table = Counter()
        for dam, sire in itertools.product(herd[:mares], herd[mares:]):
            for egg, sperm in itertools.product(dam, sire):
                pair = (egg,) if colt and x_linked else tuple(sorted((egg, sperm)))
                if pair != lethal:
                    table[pair] += 0.5 ** [dam, sire].count(("sf", "sf"))
        return {pair: weight / sum(table.values()) for pair, weight in table.items()}

    herds = draw(founders)
    for _ in range(generations):
        before, herds = herds, Counter()
        for herd, chance in before.items():
            for after, share in draw([foals(herd, False), foals(herd, True)]).items():
                herds[after] += chance * share
    return herds


@pytest.mark.parametrize("gene, table, allele, lethal", [
    ("ednrb", {"O/O": 1, "N/O": 2, "N/N": 1}, "O", ("O", "O")),
    ("fertility", {"sf/sf": 2, "n/sf": 1, "n/n": 1}, "sf", None),
    ("matp", {"Cr/prl": 1, "N/N": 3}, "Cr", None),
    ("brindle", {"Brn/Brn": 1, "n/n": 3}, "Brn", None)])
def test_a_tiny_herd_is_exact(herdsim, gene, table, allele, lethal):
    mares = {tuple(sorted(pair.split("/"))): weight / 4 for pair, weight in table.items()}
    stallions = {pair[:1]: share for pair, share in mares.items()} if gene == "brindle" else mares
    herds = list_herds([mares, stallions], 2, 1, 3, lethal, gene == "brindle")
    living = sum(herds.values())

    def mean(measure):
        return approx(sum(chance * measure([allele in pair for pair in herd]) for herd, chance in herds.items()) / living)

    pool = breed_file(herdsim, genes=genes(**{gene: table}))
    answer = ask(herdsim, pool, f"{gene} has {allele}", 3, 3, 1)
    assert answer["exact"] and answer["herd"]["living"] == approx(living)
    assert answer["probability"] == mean(lambda carriers: sum(carriers) / 3)
    assert answer["herd"]["alleles"][f"{gene}:{allele}"]["lost"] == mean(lambda carriers: not any(carriers))
    assert ask(herdsim, pool, f"{gene} has {allele}", 3, 3, 1, "--given", "stallion")["probability"] == mean(
        lambda carriers: carriers[2])


TIED = [{"name": "a", "genes": genes(extension={"e/e": 1}, ednrb={"O/N": 1}, fertility={"sf/sf": 1})}, {"name": "b"}]


@pytest.mark.parametrize("fields, selector, given, allele, size, stallions, exact", [
    ({"genes": genes(agouti={"A/a": 1, "a/a": 3})}, "colour is bay", None, "agouti:A", 30, 2, True),
    ({"genes": genes(ednrb={"O/O": 1, "O/N": 2})}, "ednrb has O", None, "ednrb:O", 4, 1, True),
    ({"genes": genes(ednrb={"O/O": 1, "O/N": 2})}, "ednrb has O", None, "ednrb:O", 200, 20, False),
    ({"genes": genes(brindle={"Brn/n": 1, "n/n": 3})}, "brindle shows", "mare", "brindle:Brn", 150, 10, False),
    ({"genes": genes(fertility={"sf/sf": 1, "sf/n": 1})}, "fertility is sf/sf", None, "fertility:sf", 60, 2, False),
    ({"genes": genes(kit={"W5/W10": 1, "SB1/N": 1, "W20/N": 1})}, "kit has W5", None, "kit:W5", 12, 2, False),
    ({"strains": TIED}, "base is chestnut", None, "extension:e", 12, 1, False),
    ({"strains": TIED}, "ednrb has O", "base is chestnut", "ednrb:O", 12, 3, False),
    ({"genes": genes(roan={"Rn/rn": 1}, ednrb={"O/O": 1, "N/N": 1})}, "roan has Rn", None, "roan:Rn", 3, 1, False)])
@pytest.mark.long_but("fields[0-4]-*")
def test_odds_and_run_agree_on_the_same_herd(herdsim, breed, fields, selector, given, allele, size, stallions, exact):
    pool, among = breed_file(herdsim, **fields), given or "mare or stallion"
    answer = ask(herdsim, pool, selector, 8, size, stallions, *(["--given", given] if given else []))
    results = breed({"generations": 8, "replicates": 6000, "seed": 2,
                     "traits": {"both": f"({selector}) and ({among})", "among": among},
                     "herd": {"size": size, "stallions": stallions, "pool": str(pool)}})
    copies = results.of("allele_count", allele)[:, 0, 8]
    both, looked_at = (results.of("outcome_count", f"trait:{name}")[:, 0, 8] for name in ("both", "among"))
    alive = sum(results.of("allele_count", label)[:, 0, 8] for label in results.labels("allele")) > 0

    def assert_inside(low, high, counts, totals):
        share = counts.sum() / totals.sum()
        error = math.sqrt(((counts - share * totals) ** 2).sum() + 1) / totals.sum()
        assert low - 4 * error <= share <= high + 4 * error and high - low < 0.04

    herd, fate = answer["herd"], answer["herd"]["alleles"][allele]
    assert answer["exact"] == exact
    assert_inside(answer["low"], answer["high"], both, looked_at)
    assert_inside(herd["living_low"], herd["living_high"], alive, alive | True)
    assert_inside(herd["without_low"], herd["without_high"], alive & (both == 0), alive)
    assert_inside(fate["lost_low"], fate["lost_high"], alive & (copies == 0), alive)


def test_the_headline_says_how_many_herds_died_out(herdsim):
    pool = breed_file(herdsim, genes=genes(ednrb={"O/O": 1, "N/N": 1}))
    assert re.match("In herds of 2 with 1 stallion, [^.]* 66.7% [^;]*; that counts only herds that have not died out, which are 75%",
                    words(herdsim, pool, "ednrb has O", "--generation", 1, "--herd", 2))
    pool = breed_file(herdsim, genes=genes(ednrb={"O/O": 1}))
    answer = ask(herdsim, pool, "ednrb has O", 1, 2, 1)
    assert answer["dies_out"] and answer["probability"] is None


def test_any_number_of_threads_gives_the_same_answer(herdsim):
    one, two = (ask(herdsim, "wild", "colour is palomino", 5, 30, 2, env={**os.environ, "OMP_NUM_THREADS": threads})
                for threads in "12")
    assert one == two and not one["exact"]


@pytest.mark.parametrize("options", [[], ["--herd", 10, "--generation", 2]])
def test_an_unknown_gene_leaves_a_colour_in_doubt_but_not_a_pair(herdsim, options):
    inverted = CASES / "unknown-gene.json"
    assert re.match("Cannot tell: [^.]*invert", words(herdsim, inverted, "colour is black", *options))
    assert herdsim.json("odds", inverted, "mare", "--given", "colour is black", *options)["cannot_tell"]
    assert not herdsim.json("odds", inverted, "extension has E", *options)["cannot_tell"]
    assert not herdsim.json("odds", "wild", "colour is black", *options)["cannot_tell"]


def rings(page):
    """The first allele's rings on the page's first chart of losses, as shares read off its axis."""
    chart = page.read_text().split("Chance that a herd has no copy</figcaption>")[1].split("</figure>")[0]
    top = max(map(float, re.findall(r'class="y"[^>]*>([\d.]+)%<', chart))) / 100
    return [(99 - float(y)) / 98 * top for y in re.findall(r'class="ring c0"[^>]* cy="([\d.]+)%"', chart)]


def test_rings_follow_the_runs_health_mode(herdsim, breed):
    results = breed(CASES / "health-off.yaml")
    marks = rings(herdsim.folder / herdsim.json("report", results.path)["report"])
    assert marks == approx((results.of("allele_count", "ednrb:O")[:, 0, 10::10] == 0).mean(axis=0), abs=0.03)
    assert marks[-1] == approx(0.38, abs=0.015)


@pytest.mark.parametrize("allele, size, stallions", [("tobiano:To", 8, 1), ("tobiano:To", 40, 8), ("tobiano:To", 100, 1),
                                                     ("brindle:Brn", 50, 5)])
def test_rings_mark_the_exact_chance_of_loss(herdsim, breed, allele, size, stallions):
    tables = {"tobiano": {"To/To": 1, "to/to": 7}} if "To" in allele else {"brindle": {"Brn/Brn": 1, "n/n": 7}}
    pool = breed_file(herdsim, genes=genes(**tables))
    results = breed({"generations": 12, "replicates": 200,
                     "herd": {"size": size, "stallions": stallions, "pool": str(pool)}})
    exact = [ask(herdsim, pool, allele.replace(":", " has "), generation, size, stallions) for generation in (4, 8, 12)]
    assert all(answer["exact"] for answer in exact)
    assert rings(herdsim.folder / herdsim.json("report", results.path)["report"]) == approx(
        [answer["herd"]["without"] for answer in exact], abs=0.012)
