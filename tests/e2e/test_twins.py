"""Twins come, match and die at the game's rates, whatever else a scenario does."""
import numpy as np
import pytest

from conftest import CASES, assert_mean

# Living foals from one pregnancy of a tw/tw dam, and the share of them that have a living twin.
LIVING = 0.75 + 0.25 * (2 * 0.75 + 0.20)
TWINNED = 0.25 * 2 * 0.75 / LIVING
LOCI = {f"m.l{number}": "A/B" for number in range(20)}


def large_herd(breed, top={}, genes={}, **fields):
    """So many parents that foals of one couple are twins."""
    return breed({"generations": 1, "replicates": 12, "twins": True, "record": {"pedigree": True, "horses": True}, **top,
                  "herd": {"size": 4000, "founders": 20000, "pool": "plain",
                           "genes": {"fertility": "tw/tw", **LOCI, **genes}, **fields}})


def siblings(run):
    """The replicate and the two places of each two foals of one couple."""
    size = int(run["horses"][0, 0, 1])
    ids = run["pedigree/ids"][:, 0, 1, :size].astype(np.int64)
    couples = ids[..., 0] << 32 | ids[..., 1]
    order = couples.argsort(1)
    replicate, rank = np.nonzero(np.diff(np.take_along_axis(couples, order, 1)) == 0)
    return replicate, order[replicate, rank], order[replicate, rank + 1]


def twinned(run):
    """By replicate, the share of horses that have one."""
    return 2 * np.bincount(siblings(run)[0], minlength=len(run["replicate"])) / run["horses"][:, 0, 1]


def identical(run):
    """Those siblings who match at every neutral locus."""
    replicate, first, second = siblings(run)
    pairs = run["final/pairs"][:, 0][..., [gene.startswith("m.") for gene in run.labels("final/gene")]]
    alike = (pairs[replicate, first] == pairs[replicate, second]).all(-1)
    return replicate[alike], first[alike], second[alike]


def test_twins_come_and_die_as_the_game_says(breed):
    run = large_herd(breed)
    assert_mean(run["lost_at_birth"][:, 0, 1] / 4000, 0.25 * (0.20 + 2 * 0.05) / LIVING)
    assert_mean(twinned(run), TWINNED)


def test_twins_die_only_in_the_full_health_mode(breed):
    run = breed(CASES / "twins-health-off.yaml")
    assert run["lost_at_birth"].sum() == run.answer["herds"][0]["foals"]["lost_at_birth"] == 0
    run = large_herd(breed, {"health": "no_deaths"})
    assert run["lost_at_birth"].sum() == 0
    assert_mean(twinned(run), 0.25 * 2 / 1.25)


def test_one_stabilized_sire_takes_no_twins_from_the_others(breed):
    # In a herd of 40, the last place cannot hold both of two twins.
    assert twinned(breed(CASES / "twins-stabilizer.yaml")).mean() == pytest.approx(0.31, abs=0.015)


@pytest.mark.parametrize("fields", [
    {"stallions": "5%"}, {"sexes": "coin"},
    {"carrots": [{"feed": "stabilizer", "share": 0.5, "sex": "stallion"}], "genes": {"dun": "D/d2"}},
    {"carrots": [{"feed": "magnifier", "share": 0.5, "sex": "stallion"}], "sexes": "coin"}],
    ids=["few colts", "coin", "stabilizer", "magnifier by coin"])
def test_twins_are_as_common_whatever_decides_their_sex(breed, fields):
    run = large_herd(breed, **fields)
    assert_mean(twinned(run), TWINNED)
    if "carrots" not in fields:
        assert len(identical(run)[0]) / len(siblings(run)[0]) == pytest.approx(0.1, abs=0.015)


def test_a_stabilized_sires_twins_are_both_fillies(breed):
    run = large_herd(breed, carrots=[{"feed": ["stabilizer", "known:tobiano:To:To"], "share": 0.5, "sex": "stallion"}])
    carriers = run["final/pairs"][:, 0, :, run.labels("final/gene").index("tobiano")] == run.labels("pair").index("tobiano:To/to")
    assert not carriers[:, :2000].any() and carriers[:, 2000:].mean() > 0.6


def test_identical_twins_share_what_a_carrot_gave(breed):
    run = breed(CASES / "twins-carrot.yaml")
    replicate, first, second = identical(run)
    pairs = run["final/pairs"][:, 0]
    assert len(replicate) > 700 and (pairs[replicate, first] == pairs[replicate, second]).all()


def test_identical_twins_share_their_mutations_and_values(breed):
    run = large_herd(breed, {"bloodlines": {"drift": True}, "mutation": [
        {"rate": 0.5, "genes": ["voided"]}, {"gene": "tobiano", "from": "to", "to": "To", "rate": 0.3}]},
                     {"hued_pangare": "Hpa/n"}, carrots=[{"feed": "epigenetic_splice", "share": 0.5}])
    replicate, first, second = identical(run)
    assert len(replicate) > 500 and ((first < 2000) == (second < 2000)).all()
    for name in ("final/pairs", "final/values"):
        np.testing.assert_array_equal(run[name][replicate, 0, first], run[name][replicate, 0, second])
