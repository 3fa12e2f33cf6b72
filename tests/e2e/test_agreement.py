"""Every command is asked the same questions of the same pool. test_carrots.py does so for carrots."""
import csv
import io
import random
import re
from collections import Counter

import pytest
from pools import breed_file, chance, genes, sample_breeds
from pytest import approx

PAIRS = {
    "extension": "E/E E/e e/e", "agouti": "A/A A/a a/a", "shade": "ShD/ShD ShD/Sh Sh/ShL", "silver": "Z/Z Z/z z/z",
    "matp": "Cr/N Cr/Cr prl/N N/N", "grey": "G3/N N/N", "dun": "D/d2 d1/d2 d2/d2", "sooty": "S1/s s/s",
    "flaxen": "Fl2/f f/f", "tobiano": "To/to to/to", "ednrb": "O/N N/N", "kit": "W4/N W5/N SB1/N N/N",
    "mitf": "SW1/N SW3/N N/N", "pax3": "SW2/N N/N", "leopard": "LP/lp lp/lp", "patn1": "PATN1/n n/n",
    "brindle": "Brn/n Brn/Brn n/n", "voided": "Vd/n n/n", "magic_white": "Wm/n Wm/Wm n/n",
    "hued_pangare": "Hpa/n n/n", "acan": "D1/N D2/N N/N", "body_size": "Small/n Big/Big n/n"}
HERDS, SIZE = 20, 2000


def random_pool(herdsim, seed):
    """Few enough genes and pairs that 20,000 founders hold every look that a founder can have."""
    draw = random.Random(seed)
    *keys, grouped, also_grouped = draw.sample(sorted(PAIRS), 8)

    def tables(names):
        return genes(**{key: {pair: draw.choice([1, 2]) for pair in draw.sample(PAIRS[key].split(), draw.choice([1, 2]))}
                        for key in names})

    group = {"counts": draw.choice([[1, 1], [0, 1], [1, 0, 1]]),
             "loci": {f"horsegenetics.{key}": PAIRS[key].split()[0] for key in (grouped, also_grouped)}}
    strains = [{"name": str(number), "genes": tables(draw.sample(keys, 3))} for number in range(draw.choice([2, 3]))]
    return breed_file(herdsim, genes=tables(keys[:2]), strains=strains, count_groups=[group])


def horses_of(herdsim, results):
    return list(csv.DictReader(io.StringIO(herdsim("export", results.path, "horses").stdout)))


def assert_share(count, total, expected):
    """Each herd's founders move its foals too, which twice the binomial error covers."""
    error = 2 * max(total * expected * (1 - expected), 0) ** 0.5
    assert abs(count - total * expected) <= (5 * error + 3 if error > 1e-3 else 1e-3), (count / total, expected)


def without_eyes(coat):
    """Eyes that a foal inherits from a parent's coat are in its name, but make no look of the breed."""
    return re.sub(r", (?!tiger)[\w ]+ (eye|sector|sclera)s?( \(\w+\))?(?=,|$)", "", coat)


def assert_commands_agree(herdsim, breed, pool):
    old = pool.stem in ("cleveland_bay", "exmoor_pony")
    verdict = herdsim.json("validate", pool, "--founders", 0, "--painted", 0, status=int(old))["pools"][0]
    run = breed({"generations": 1, "replicates": HERDS, "herd": {"size": SIZE, "pool": str(pool)},
                 "traits": {"harmed": "not healthy"}, "record": {"horses": True, "replicates": 2}})
    odds = herdsim.json("odds", pool, "not healthy", "--generation", 1)
    cross = herdsim.json("cross", "extension=_/_", "extension=_/_", "--pool", pool, "--want", "not healthy")
    design = herdsim.json("design", pool, "--max-lost", "100%")["breed"]

    told = run.answer["herds"][0]["breed"]
    assert told == {field: verdict[field] for field in told}
    # A design turns an old file's height into a rounded size.
    assert design == {**told, "game_loads": True, "off_size": approx(told["off_size"], abs=0.002 * old),
                      "off_size_standard_error": approx(told["off_size_standard_error"], rel=0.05 * old)}

    foals = HERDS * SIZE
    off_type = run.of("outcome_frequency", "look:off-type")[0]
    assert off_type[0] == 0
    assert_share(off_type[1] * foals, foals, verdict["off_type"])
    assert_share(run.of("outcome_frequency", "trait:harmed")[0, 1] * foals, foals, verdict["unhealthy"])
    assert [odds["probability"], cross["probability"]] == approx([verdict["unhealthy"]] * 2, abs=1e-9)

    lost = Counter()
    for gene, count in zip(run.labels("cause"), run["lost_by_gene"][0, 1].tolist()):
        lost[gene] += count * (gene != "fertility")
    for gene in {*lost, *verdict["lost_by_gene"]}:
        assert_share(lost[gene], foals + lost.total(), verdict["lost_by_gene"].get(gene, 0))
    for stage in ("lost_at_conception", "lost_at_birth"):
        assert cross[stage] == approx(verdict[stage])

    colour = verdict["outcomes"][0]
    assert chance(herdsim, pool, f"colour is {colour['outcome']}", 1) == approx(colour["foals"])
    assert_share(run.answer["herds"][0]["colours"][colour["outcome"]]["end"] * foals, foals, colour["foals"])

    horses = horses_of(herdsim, run)
    names = Counter(horse["coat"] for horse in horses)
    if not any("eye" in coat["coat"] for coat in cross["coats"]):
        names = Counter(without_eyes(horse["coat"]) for horse in horses)
    for coat in cross["coats"]:
        assert_share(names[coat["coat"]], len(horses), coat["probability"])
    for horse in (horses[0], horses[-1]):
        assert herdsim.json("paint", horse["genotype"], "-o", "horse.png", "--force")["horses"][0]["coat"] == horse["coat"]
    return run, horses


@sample_breeds("*breeds")
@pytest.mark.long_but("american_paint", "cleveland_bay", "dhampir")
def test_commands_agree_on_a_sample_breed(herdsim, breed, path):
    assert_commands_agree(herdsim, breed, path)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.long_but("[0-1]")
def test_commands_agree_on_a_random_pool_and_off_type_is_a_name_that_no_founder_has(herdsim, breed, seed):
    pool = random_pool(herdsim, seed)
    run, foals = assert_commands_agree(herdsim, breed, pool)
    founders = breed({"generations": 0, "replicates": 1, "herd": {"size": 20000, "pool": str(pool)},
                      "record": {"horses": True}})
    looks = {horse["coat"] for horse in horses_of(herdsim, founders)}
    off_type = sum(without_eyes(foal["coat"]) not in looks for foal in foals)
    assert off_type == run.of("outcome_count", "look:off-type")[:, 0, 1].sum()


def test_listed_founders_are_the_type_of_their_herd(herdsim, breed):
    founders = ["mare EE Aa To/to", "mare ee aa Rn/rn", "stallion Ee aa nCr"]
    run = breed({"generations": 2, "replicates": 1, "herd": {"founders": founders, "size": 500},
                 "record": {"horses": True}})
    looks = {"bay, tobiano", "chestnut, roan", "smoky black"}
    off_type = sum(horse["coat"] not in looks for horse in horses_of(herdsim, run))
    assert 0 < off_type < 500 and run.of("outcome_count", "look:off-type")[0, 0].tolist()[::2] == [0, off_type]


def test_founders_with_too_many_looks_give_no_off_type_share(breed):
    keys = ["tobiano=To/to", "roan=Rn/rn", "dun=D/d2", "matp=Cr/N", "champagne=Ch/c", "grey=G3/N", "markings=M1/m",
            "leopard=LP/lp", "mitf=SW1/N", "rabicano=Rb/rb", "natural_zebra=Zeb/Zeb"]
    founders = [("mare", "stallion")[number % 2] + " " + "-".join(
        ["extension=E/E"] + [key for bit, key in enumerate(keys) if number >> bit & 1]) for number in range(2 ** len(keys))]
    run = breed({"generations": 1, "replicates": 1, "herd": {"founders": founders}})
    assert "look:off-type" not in run.labels("outcome") and run.answer["herds"][0]["off_type"] is None
