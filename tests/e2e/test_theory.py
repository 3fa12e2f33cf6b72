"""The engine against population genetics."""
import csv

import numpy as np
import pytest

from conftest import assert_mean

HALF = {"A/A": 1, "A/a": 2, "a/a": 1}


def herd(size, genes, **fields):
    return {"size": size, "pool": "plain", "genes": genes, **fields}


def neutral(count, table=HALF):
    return {f"bench.l{number:02}": table for number in range(count)}


def heterozygosity(run, size):
    """By replicate and generation, over the neutral loci."""
    columns = [i for i, label in enumerate(run.labels("pair")) if label.endswith(":A/a")]
    return run["pair_count"][:, 0][..., columns].mean(-1) / size


def inbreeding_series(stallions, mares, generations):
    """Wright's recursion for two sexes, from unrelated founders."""
    shared = (1 / stallions + 1 / mares) / 4
    series = [0, 0]
    while len(series) <= generations:
        series.append(shared * (1 + series[-2]) / 2 + (1 - shared) * series[-1])
    return series


@pytest.mark.parametrize("stallions, mares", [(10, 10), (2, 38), (1, 19)])
def test_heterozygosity_decays_as_two_sex_theory_says(breed, stallions, mares):
    size = stallions + mares
    run = breed({"generations": 20, "replicates": 2000, "herd": herd(size, neutral(16), stallions=stallions)})
    series = inbreeding_series(stallions, mares, 20)
    for generation in (1, 2, 5, 20):
        assert_mean(heterozygosity(run, size)[:, generation], 0.5 * (1 - series[generation]))


def test_genes_are_unlinked_across_words_and_fields(breed):
    genes = {**neutral(70, "A/a"), "kit": "W20/W35", "matp": "Cr/prl"}
    run = breed({"generations": 1, "replicates": 30, "herd": herd(10000, genes), "traits": {
        "neighbours": "bench.l00 is A/A and bench.l01 is A/A", "apart": "bench.l00 is A/A and bench.l64 is A/A",
        "wide": "kit is W20/W20 and matp is Cr/Cr"}})
    for trait in ("neighbours", "apart", "wide"):
        assert_mean(run.of("outcome_count", f"trait:{trait}")[:, 0, 1] / 10000, 1 / 16)


def test_a_birth_lethal_falls_as_q_over_one_plus_q(breed):
    run = breed({"generations": 8, "replicates": 20, "herd": herd(100000, {"ednrb": "O/N"})})
    for generation in range(1, 9):
        before = 0.5 / (1 + (generation - 1) * 0.5)
        assert_mean(run.of("allele_count", "ednrb:O")[:, 0, generation] / 200000, before / (1 + before))
        assert_mean(run["lost_at_birth"][:, 0, generation] / 100000, before**2 / (1 - before**2))
    assert run["lost_at_conception"].sum() == 0 and run.labels("cause") == ["ednrb"]


@pytest.mark.parametrize("mode, at_conception, at_birth", [
    ("FULL", 1 - 0.75**2, 0.75**2 / 4), ("no_deaths", 0, 0), ("off", 0, 0)])
def test_foals_are_lost_only_in_the_full_health_mode(breed, mode, at_conception, at_birth):
    run = breed({"generations": 1, "replicates": 20, "health": {"mode": mode},
                 "herd": herd(10000, {"ednrb": "O/N", "met": "met/N", "kit": "W5/N"})})
    lives = 1 - at_conception - at_birth
    assert_mean(run["lost_at_conception"][:, 0, 1] / 10000, at_conception / lives)
    assert_mean(run["lost_at_birth"][:, 0, 1] / 10000, at_birth / lives)
    for pair in ("ednrb:O/O", "met:met/met", "kit:W5/W5"):
        if lives == 1:
            assert_mean(run.of("pair_count", pair)[:, 0, 1] / 10000, 1 / 4)
        else:
            assert pair not in run.labels("pair")


def test_subfertile_parents_leave_half_as_many_foals(breed):
    run = breed({"generations": 1, "replicates": 30, "herd": herd(100000, {"fertility": {"sf/sf": 1, "n/n": 1}})})
    assert_mean(run.of("allele_count", "fertility:sf")[:, 0, 1] / 200000, 1 / 3)
    assert_mean(run["lost_at_conception"][:, 0, 1] / 100000, 1 / 0.75**2 - 1)


def test_a_brindle_sire_gives_it_to_every_filly_and_no_colt(breed):
    run = breed({"generations": 2, "replicates": 50, "herd": {
        "size": 1000, "founders": ["stallion brindle=Brn/Y", "mare brindle=n/n"]}})
    assert (run.of("pair_count", "brindle:Brn/n")[:, 0, 1] == 500).all()
    assert (run.of("pair_count", "brindle:n/Y")[:, 0, 1] == 500).all()
    assert_mean(run.of("pair_count", "brindle:Brn/Y")[:, 0, 2], 250)
    assert run.of("pair_count", "brindle:Brn/Brn").sum() == 0


@pytest.mark.parametrize("stallions, mares, inside", [(8, 8, False), (4, 5, True)])
def test_buris_flies_drifted_like_4_and_5_parents_not_8_and_8(breed, shared, stallions, mares, inside):
    with open(shared / "reference/buri-1956.csv") as file:
        lines = np.array(list(csv.reader(file))[-1][1:], float)
    share = np.arange(33) / 32
    flies = [(lines * 2 * share * (1 - share)).sum() / 107, lines[0] + lines[-1]]
    assert flies == [pytest.approx(0.1616, abs=5e-5), 58]

    size, experiments = stallions + mares, 4000
    run = breed({"generations": 19, "replicates": 107 * experiments, "record": {"every": 19},
                 "herd": herd(size, neutral(1, "A/a"), stallions=stallions)})
    p = run.of("allele_count", "bench.l00:A")[:, 0, -1].reshape(experiments, 107) / (2 * size)
    tail = 0.025 if inside else 0.0005
    for simulated, seen in zip([(2 * p * (1 - p)).mean(1), ((p == 0) | (p == 1)).sum(1)], flies):
        low, high = np.quantile(simulated, [tail, 1 - tail])
        assert (low <= seen <= high) == inside


def test_culling_a_recessive_gives_q_over_one_plus_tq(breed):
    run = breed({"generations": 6, "replicates": 20,
                 "herd": herd(100000, {"extension": "E/e"}, keep="not base is chestnut")})
    for t in range(1, 7):
        assert_mean(run.of("allele_count", "extension:e")[:, 0, t] / 200000, 0.5 / (1 + t * 0.5))
    assert_mean(run["sold"][:, 0, 1] / 100000, 1 / 3)


def test_a_preferred_parent_counts_by_its_weight(breed):
    for mating, expected in (("random", 3 / 4), ("pairs", 3 / 4), ("harem", 3 / 4)):
        run = breed({"generations": 1, "replicates": 20, "herd": herd(
            100000, {"dun": {"D/D": 1, "d2/d2": 1}}, mating=mating, prefer={"dun shows": 3})})
        assert_mean(run.of("allele_count", "dun:D")[:, 0, 1] / 200000, expected)


@pytest.mark.parametrize("size, replicates", [(25, 4000), (20000, 20)])
def test_one_way_migration_closes_the_gap_by_its_share(breed, size, replicates):
    run = breed({"generations": 8, "replicates": replicates,
                 "herds": {"a": herd(size, {"agouti": "A/A"}), "b": herd(size, {"agouti": "a/a"})},
                 "migration": [{"from": "a", "to": "b", "share": "10%"}]})
    shares = run.of("allele_count", "agouti:A") / (2 * size)
    assert (shares[:, 0] == 1).all() and run["fst"][0] == pytest.approx(1)
    for t in (1, 2, 8):
        assert_mean(shares[:, 1, t], 1 - 0.9**t)


def test_full_sib_mating_follows_the_textbook_series(breed):
    run = breed({"generations": 6, "replicates": 20000, "bloodlines": True, "herd": herd(2, {}, mating="pairs")})
    for generation, expected in enumerate([0, 0, 0.25, 0.375, 0.5, 0.59375, 0.671875]):
        assert_mean(run.of("number_value", "inbreeding")[:, 0, generation], expected)
    copies = run.of("number_value", "founder-copies")[:, 0]
    assert (copies[:, 0] == 4).all()
    assert_mean(copies[:, 1], 3)


def test_a_harem_herd_has_the_effective_size_of_its_few_sires(breed):
    run = breed({"generations": 20, "replicates": 2000, "bloodlines": True, "herd": herd(40, {}, mating="harem")})
    # Twenty mares fill five harems: 4 x 5 x 20 / 25 = 16.
    assert_mean(run.of("number_value", "inbreeding")[:, 0, 20], inbreeding_series(5, 20, 20)[20])
    assert run["effective_size"][0, 20] == pytest.approx(16, abs=0.3)


@pytest.mark.parametrize("size", [2, 4, 20])
def test_an_ideal_herd_has_its_own_size_as_its_effective_size(breed, size):
    run = breed({"generations": 10, "replicates": 20000, "bloodlines": True, "herd": herd(size, {})})
    assert run["effective_size"][0, [2, 3, 10]] == pytest.approx([size] * 3, rel=0.015)


def test_herds_that_drift_apart_reach_the_fst_of_their_inbreeding(breed):
    run = breed({"generations": 10, "replicates": 2000, "herds": {name: herd(20, neutral(16)) for name in "abc"}})
    # The coancestry within a herd is its next generation's inbreeding.
    assert run["fst"][10] == pytest.approx(inbreeding_series(10, 10, 11)[11], abs=0.004)


def test_sex_by_coin_can_leave_a_tiny_herd_without_a_sex(breed):
    run = breed({"generations": 5, "replicates": 20000, "herd": herd(4, {"agouti": "A/a"}, sexes="coin")})
    assert_mean(run["stallions"][:, 0, 0].astype(float), 2)
    assert_mean((run["horses"][:, 0, 5] > 0).astype(float), (7 / 8) ** 5)
    assert run["died_out"][0, 5] + run["living_herds"][0, 5] == 20000
    assert run.of("allele_frequency", "agouti:A")[0, 5] == pytest.approx(0.5, abs=0.015)


def test_founders_stay_as_long_as_replace_lets_them(breed):
    for sexes in ("fixed", "coin"):
        run = breed({"generations": 3, "replicates": 2000, "record": {"pedigree": True},
                     "herd": herd(30, {}, replace="25%", sexes=sexes)})
        assert_mean((run["pedigree/ids"][:, 0, 3, :, 0] == 0).mean(-1), 0.75**3)


def test_a_known_gene_carrot_passes_hpa_half_the_time(breed):
    for own in ("n/n", "Hpa/Hpa"):
        run = breed({"generations": 1, "replicates": 20, "herd": herd(
            10000, {"hued_pangare": own}, carrots=[{"feed": "known:hued_pangare:Hpa:n", "share": "100%"}])})
        for pair, share in (("Hpa/Hpa", 0.25), ("Hpa/n", 0.5), ("n/n", 0.25)):
            assert_mean(run.of("pair_count", f"hued_pangare:{pair}")[:, 0, 1] / 10000, share)


def test_mutation_is_off_unless_a_rate_is_given(breed):
    scenario = {"generations": 1, "replicates": 30, "herd": herd(100000, {})}
    assert breed(scenario).labels("allele") == []
    run = breed({**scenario, "mutation": {"rate": "1%", "genes": ["hued_pangare", "voided"]}})
    assert_mean(run.of("pair_count", "hued_pangare:Hpa/n")[:, 0, 1], 100000 * 0.01 / 2 * 0.99)
