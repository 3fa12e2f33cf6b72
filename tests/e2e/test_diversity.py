"""Variety gene by gene, Fst, the fates of alleles and effective size, against theory."""
import csv
import math

import numpy as np
import pytest
from pytest import approx

from conftest import ROOT, said
from test_theory import HALF, herd, inbreeding_series, neutral

TABLES = ("diversity", "fates", "fate-times", "effective-size")


@pytest.fixture
def table(herdsim):
    """The rows of an export that have those cells."""
    def rows(run, name, *options, **cells):
        found = herdsim.json("export", getattr(run, "path", run), name, *options)["rows"]
        return [row for row in found if all(row[key] == value for key, value in cells.items())]

    return rows


def assert_known(row, column, expected, within, slack=0):
    """The figure is within four standard errors of theory, and those are within a share of it."""
    error = row.get(f"{column}_standard_error", row.get("standard_error"))
    assert abs(row[column] - expected) <= 4 * error + slack, (row, expected)
    assert 0 < error <= within * abs(expected), (row, expected)


def listed(counts):
    """Founders from the lower triangle of pair counts, with a stallion among them."""
    alleles = ("N", "Cr", "prl")
    pairs = [f"matp={alleles[a]}/{alleles[b]}" for b in range(3) for a in range(b + 1)]
    groups = [(pair, int(count)) for pair, count in zip(pairs, counts.split()) if int(count) > 0]
    return {"founders": {f"H{i}": {"sex": "mare" if i else "stallion", "genotype": pair, "count": count}
                         for i, (pair, count) in enumerate(groups)}}


@pytest.mark.parametrize("reference", csv.DictReader((ROOT / "tests/reference/fst-weir-cockerham.csv").open()),
                         ids=lambda row: row["genotype_counts"])
def test_listed_herds_have_the_f_statistics_of_the_reference_table(breed, table, reference):
    herds = {f"h{i}": listed(counts) for i, counts in enumerate(reference["genotype_counts"].split("|"))}
    run = breed({"generations": 0, "replicates": 1, "herds": herds})
    [row] = table(run, "fst", "--gene", "matp", herd="all")
    assert row["fst"] == approx(float(reference["fst"]), rel=1e-9)
    assert row["fis"] == (None if reference["fis"] == "NaN" else approx(float(reference["fis"]), rel=1e-9))


def test_counted_founders_have_their_exact_variety(breed, herdsim):
    run = breed({"generations": 0, "replicates": 3, "herd": listed("5 2 3")})
    [row] = csv.DictReader(herdsim("export", run.path, "diversity", "--gene", "matp").stdout.splitlines())
    assert list(row)[:7] == ["herd", "generation", "gene", "observed", "expected", "fis", "alleles"]
    # Of the 180 ways to take two copies from different horses, 12 * 8 - 2 differ.
    assert [float(cell) for cell in list(row.values())[3:]] == approx([0.2, 0.48, 1 - 0.2 * 180 / 94, 2, 0, 0, 0, 0])


def test_variety_decays_as_wright_says_with_few_replicates_stored(breed, table):
    run = breed({"generations": 12, "replicates": 4000, "record": {"replicates": 300},
                 "herd": herd(20, neutral(1), stallions=2)})
    series = inbreeding_series(2, 18, 13)
    for row in table(run, "diversity", gene="bench.l00")[1::5]:
        now, later = (0.5 * (1 - series[row["generation"] + step]) for step in (0, 1))
        assert_known(row, "observed", now, 0.03)
        # Two copies in different horses differ as often as those of the next generation's foals.
        assert_known(row, "expected", later * 19 / 20 + now / 40, 0.03)
        assert_known(row, "fis", 1 - now / later, 0.1)


@pytest.mark.parametrize("sexes", [{"stallions": 3}, {"sexes": "coin"}])
def test_on_the_x_only_mares_have_pairs_and_every_copy_is_variety(breed, table, sexes):
    run = breed({"generations": 6, "replicates": 200, "herd": {"size": 10, **sexes, "founders": {
        "Sire": "stallion brindle=Brn/Y", "Dam": "mare brindle=Brn/n"}}})
    living = run["status"][:, 0, -1] == 0
    horses, stallions = (run[name][living, 0, -1].astype(float) for name in ("horses", "stallions"))
    share = run.of("allele_count", "brindle:Brn")[living, 0, -1] / (2 * horses - stallions)
    [row] = table(run, "diversity", gene="brindle", generation=6)
    assert row["observed"] == approx(run.of("pair_count", "brindle:Brn/n")[living, 0, -1].sum() / (horses - stallions).sum())
    assert row["expected"] == approx((2 * share * (1 - share)).mean())
    assert row["alleles"] == approx(1 + ((0 < share) & (share < 1)).mean())


def test_a_fixed_gene_has_no_fis_and_a_herd_that_has_not_started_no_figures(breed, table):
    run = breed({"generations": 2, "replicates": 5, "herds": {
        "red": herd(10, {"bench.l00": "A/A"}), "black": herd(14, {"bench.l00": "a/a"}),
        "cross": {"size": 6, "sires_from": "red", "dams_from": "black"}}})
    figures = {(row["herd"], row["generation"]): [row[key] for key in ("observed", "expected", "fis", "alleles")]
               for row in table(run, "diversity", gene="bench.l00")}
    assert figures["red", 2] == [0, 0, None, 1] and figures["cross", 0] == [None] * 4
    assert figures["cross", 1] == approx([1, 0.5, -1, 2])
    apart = {(row["herd"], row["other_herd"]): row["fst"] for row in table(run, "fst", "--gene", "all", generation=0)}
    assert apart == {("all", ""): approx(1), ("red", "black"): approx(1), ("red", "cross"): None, ("black", "cross"): None}


def test_each_two_herds_drift_apart_by_their_own_inbreeding(breed, table):
    sizes = {"small": 10, "twin": 10, "large": 60}
    run = breed({"generations": 6, "replicates": 600, "record": {"replicates": 400},
                 "herds": {name: herd(size, neutral(8)) for name, size in sizes.items()}})
    rows = table(run, "fst", "--generation", "last")
    [overall] = [row for row in rows if row["herd"] == row["gene"] == "all"]
    assert overall["fst"] == run["fst"][-1] and overall["replicates"] == 600
    twins = [row for row in rows if row["other_herd"] == "twin"]
    assert len(twins) == 9 and {row["replicates"] for row in twins} == {400}
    for row in twins:
        assert_known(row, "fst", inbreeding_series(5, 5, 7)[7], 0.1)
    assert all(row["fst"] < twins[0]["fst"] for row in rows if row["other_herd"] == "large" and row["gene"] == "all")


def test_fst_of_one_herd_is_refused(breed, herdsim):
    run = breed({"generations": 1, "replicates": 2, "herd": herd(10, neutral(1))})
    assert "has one herd, and Fst compares several" in herdsim("export", run.path, "fst", status=2).stderr


def test_two_horses_lose_an_allele_when_the_exact_chain_says(breed, table):
    """A stallion and a mare: the state is the copies of A in each."""
    states = [(sire, dam) for sire in range(3) for dam in range(3)]

    def foal(sire, dam):
        return np.convolve([1 - sire / 2, sire / 2], [1 - dam / 2, dam / 2])

    step = np.array([np.outer(foal(*state), foal(*state)).ravel() for state in states])
    lost_by = np.array([np.linalg.matrix_power(step, t)[states.index((1, 1)), 0] for t in range(61)])
    run = breed({"generations": 60, "replicates": 20000, "record": {"replicates": 0}, "herd": herd(2, neutral(1, "A/a"))})
    rows = table(run, "fates", allele="A")
    for generation in (1, 3, 8):
        for fate in ("lost", "fixed"):
            assert_known(rows[generation], f"{fate}_by", lost_by[generation], 0.05)
            assert_known(rows[generation], f"{fate}_in", np.diff(lost_by)[generation - 1], 0.05)
    for row in table(run, "fate-times", allele="A"):
        assert_known(row, "chance", 0.5, 0.01)
        assert_known(row, "mean", 2 * np.diff(lost_by) @ np.arange(1, 61), 0.01)
        assert abs(row["median"] - np.argmax(lost_by >= 0.25)) <= 1 and abs(row["q90"] - np.argmax(lost_by >= 0.45)) <= 1


def test_absorption_takes_as_long_as_in_the_reference_table(breed, table, shared):
    rows = csv.DictReader((shared / "reference/wright-fisher-absorption.csv").open())
    [reference] = [row for row in rows if (row["two_n"], row["start_copies"]) == ("32", "16")]
    run = breed({"generations": 500, "replicates": 4000, "record": {"every": 100}, "herd": herd(16, neutral(1, "A/a"))})
    for row in table(run, "fate-times", allele="A"):
        assert_known(row, "chance", float(reference["p_eventual_fixation"]), 0.02)
        # The table's herd has one sex. Two add half a horse, and founders that are all A/a a generation.
        assert_known(row, "mean", float(reference["mean_generations_to_absorption"]) * 16.5 / 16 + 0.5, 0.02, slack=0.5)


@pytest.mark.parametrize("replicates", [3, 50])
def test_fates_do_not_depend_on_how_often_a_run_records(breed, table, replicates):
    genes = {"matp": {"N/Cr": 1, "Cr/prl": 1}, "bench.l00": HALF, "dun": "D/D", "brindle": {"Brn/n": 1, "Brn/Y": 1}}
    often, seldom = (breed({"generations": 40, "replicates": replicates, "record": {"every": every}, "herd": herd(6, genes)})
                     for every in (1, 15))
    for name in ("fates", "fate-times"):
        assert table(often, name) == table(seldom, name)
    assert sum(row["herds"] for row in table(seldom, "fate-times", gene="matp", fate="fixed")) > replicates / 2


def dying_herds(record):
    """Most run out of a sex, or of fertile horses."""
    return {"generations": 12, "replicates": 2000, "record": record,
            "herd": {"size": 4, "pool": "plain", "sexes": "coin", "genes": {"fertility": {"sf/n": 2, "sf/sf": 1, "n/n": 1}}}}


def test_where_herds_end_the_times_are_those_of_the_herds_that_last(breed, table):
    run = breed(dying_herds({"replicates": "all"}))
    lasting = run["horses"][:, 0, -1] > 0
    assert 50 < lasting.sum() < 1000
    copies = run.of("allele_count", "fertility:sf")[lasting, 0]
    times = np.argmax(copies[(copies[:, 0] > 0) & (copies[:, -1] == 0)] == 0, axis=1)
    [row] = table(run, "fate-times", allele="sf", fate="lost")
    assert (row["herds"], row["mean"]) == approx((len(times), times.mean()))
    assert row["median"] == np.quantile(times, 0.5, method="inverted_cdf")
    assert f"'mean': {row['mean']}," in str(run.answer)


@pytest.mark.parametrize("record", [{"every": 6}, {"replicates": 0}])
def test_where_herds_end_times_that_the_file_cannot_tell_are_empty(breed, herdsim, record):
    answer = herdsim.json("export", breed(dying_herds(record)).path, "fate-times")
    assert {row["mean"] for row in answer["rows"]} == {None} and "Run again with" in str(answer["warnings"])


def test_the_timeline_has_the_fixations_of_the_whole_wild_pool(breed):
    often, seldom = (breed({"generations": 12, "replicates": 20, "record": {"every": every, "replicates": 0},
                            "herd": {"size": 6, "pool": "wild"}}) for every in (1, 6))
    np.testing.assert_array_equal(seldom["timeline/allele_fixed"], often["allele_fixed"])


def test_undecided_herds_are_counted_and_named(breed, herdsim, table):
    run = breed({"generations": 10, "replicates": 500, "herd": herd(10, neutral(1, {"A/a": 1, "a/a": 4}))})
    lost, fixed = table(run, "fate-times", allele="A")
    assert lost["chance"] + fixed["chance"] + lost["undecided"] == approx(1)
    assert_known(lost, "at_start", 0.8**10, 0.2)
    assert lost["herds"] == round(500 * (lost["chance"] - lost["at_start"])) and 1 < lost["mean"] < 10
    assert "still undecided" in herdsim("export", run.path, "fate-times").stderr


def test_an_allele_that_can_come_back_has_no_times(breed, table):
    stud = {"generations": 30, "replicates": 50}
    fresh = breed({**stud, "herds": {"stud": herd(6, neutral(1))},
                   "migration": [{"pool": "plain", "genes": neutral(1), "to": "stud", "horses": 1, "every": 20}]})
    assert {row["mean"] for row in table(fresh, "fate-times")} == {None}
    one_way = breed({**stud, "herd": herd(6, neutral(1)), "mutation": [{"gene": "bench.l00", "from": "A", "to": "a", "rate": 0.01}]})
    timed = {(row["allele"], row["fate"]) for row in table(one_way, "fate-times") if row["mean"] is not None}
    assert timed == {("A", "lost"), ("a", "fixed")}


@pytest.mark.parametrize("every", [1, 4])
@pytest.mark.parametrize("bloodlines", [False, True])
def test_few_stallions_give_wrights_effective_size(breed, table, every, bloodlines):
    run = breed({"generations": 8, "replicates": 1500, "bloodlines": bloodlines, "record": {"every": every},
                 "herd": herd(40, neutral(12), stallions=4)})
    rows = table(run, "effective-size")
    assert rows[0]["variance"] is None and rows[0]["inbreeding"] is None
    for row in rows[1:]:
        # Two sexes add up to half a horse.
        assert_known(row, "variance", 4 * 4 * 36 / 40 + 0.25, 0.03, slack=0.25)
        if row["generation"] > 1:
            assert_known(row, "inbreeding", 4 * 4 * 36 / 40 + 0.25, 0.15, slack=0.25)


def test_a_few_stallions_unlike_their_mares_are_no_drift(breed, herdsim, table):
    cross = {"size": 40, "stallions": 4, "founders": {
        "Sire": {"sex": "stallion", "genotype": "agouti=A/A extension=E/E matp=Cr/Cr", "count": 4},
        "Dam": {"sex": "mare", "genotype": "agouti=a/a extension=e/e", "count": 36}}}
    run = breed({"generations": 20, "replicates": 400, "herd": cross})
    # The first foals are all alike, and the second drift as 80 copies do. Then it is Wright's.
    kept = (1 - 1 / 80) * (1 - 1 / (2 * 14.65)) ** 18
    assert_known(run.answer["herds"][0]["drift"], "variance_effective_size", 0.5 / (1 - kept ** (1 / 20)), 0.05, slack=0.25)
    few = breed({"generations": 2, "replicates": 5, "herd": cross})
    assert [row["variance"] is None for row in table(few, "effective-size")] == [True, True, False]


def test_a_noisy_size_is_within_two_of_its_errors_or_has_none(breed, herdsim, table):
    run = breed({"generations": 10, "replicates": 150, "herds": {f"h{i}": herd(20, neutral(4)) for i in range(20)}})
    rows = [row for row in table(run, "effective-size") if row["inbreeding"]]
    told = [row for row in rows if row["inbreeding_standard_error"]]
    assert 30 < len(told) < len(rows)
    assert sum(abs(row["inbreeding"] - 20.5) > 2 * row["inbreeding_standard_error"] for row in told) < 0.06 * len(rows)
    assert "mostly luck" in herdsim("export", run.path, "effective-size").stderr


def test_a_bottleneck_shows_in_its_generations(breed, table):
    run = breed({"generations": 10, "replicates": 1000, "herd": herd(100, neutral(12)),
                 "events": [{"generation": 4, "until": 5, "size": 6}]})
    rows = table(run, "effective-size")
    assert [row["generation"] for row in rows[1:] if row["variance"] < 10] == [4, 5]
    assert [row["generation"] for row in rows if (row["inbreeding"] or math.inf) < 10] == [6, 7]
    assert_known(rows[9], "variance", 100, 0.03, slack=0.5)


def test_genes_under_selection_are_left_out_of_the_effective_size(breed, herdsim, table):
    selected = {"ednrb": "O/N", "grey": "G/N", "my.weak": "A/a"}
    rules = {"generations": 3, "replicates": 400, "prefer": {"grey shows": 1.2}, "survival": {"my.weak is a/a": 0.9}}
    [row] = table(breed({**rules, "herd": herd(200, {**selected, **neutral(4)})}), "effective-size", generation=3)
    assert row["genes"] == 4
    assert_known(row, "variance", 200, 0.05, slack=2)
    run = breed({**rules, "herd": herd(20, selected)})
    assert {row["variance"] for row in table(run, "effective-size")} == {None}
    assert "my.marker" in herdsim("export", run.path, "effective-size").stderr


def test_a_sweep_of_lone_replicates_has_figures_but_no_errors(breed, table):
    run = breed({"generations": 3, "replicates": 1, "herd": herd(20, neutral(4)), "sweep": {"herd.size": [20, 30]}})
    for name in TABLES:
        rows = table(run, name)
        assert {row["herd.size"] for row in rows} == {"20", "30"}
        assert {cell for row in rows for key, cell in row.items() if key.endswith("standard_error")} == {None}
    assert all(row["variance"] > 0 for row in table(run, "effective-size", generation=3))


@pytest.mark.parametrize("name", ["format-1.h5", "tables-0.1.0.h5"])
def test_files_of_the_first_version_have_the_tables(table, name):
    path = ROOT / "tests/data" / name
    assert all(table(path, each) for each in TABLES)
    assert any(0 < (row["expected"] or 0) < 1 for row in table(path, "diversity"))


def test_a_file_of_the_first_version_has_fst_by_gene(table):
    """Two herds are all N/N, and the third has one of each pair: Weir and Cockerham's three parts are each 1/18."""
    [row] = table(ROOT / "tests/data/tables-0.1.0.h5", "fst", herd="all", gene="matp", generation=0)
    assert (row["fst"], row["fis"]) == approx((1 / 3, 1 / 2))


def test_the_summary_and_report_tell_the_same_figures_in_words(breed, herdsim, table):
    run = breed({"generations": 20, "replicates": 400, "herd": herd(40, neutral(12), stallions=8)})
    drift = run.answer["herds"][0]["drift"]
    assert_known(drift, "variance_effective_size", 4 * 8 * 32 / 40 + 0.25, 0.03, slack=0.25)
    for key, gene in drift["genes"].items():
        [row] = table(run, "diversity", "--gene", key, generation=20)
        assert all(gene[column] == row[column] for column in ("observed", "expected", "fis", "alleles"))
    label, fates = next(iter(drift["fates"].items()))
    for row in table(run, "fate-times", gene=label.split(":")[0], allele=label.split(":")[1]):
        assert all(row[column] == value for column, value in fates[row["fate"]].items())
    herdsim("report", run.path)
    for text in (said(run.answer), run.path.with_suffix(".html").read_text()):
        assert "drifts like an ideal herd of about 2" in text and "400 stored replicates" in text
    assert "ideal herd" not in herdsim("run", "run0.yaml", "--no-report").stdout


def test_a_herd_is_sized_while_it_has_variety_and_only_if_it_is_closed(breed):
    run = breed({"generations": 80, "replicates": 400, "migration": [{"from": "closed", "to": "open", "share": 0.2}],
                 "herds": {name: herd(10, neutral(6)) for name in ("closed", "open", "other")}})
    closed, fed, _ = (own["drift"] for own in run.answer["herds"])
    assert_known(closed, "variance_effective_size", 10.25, 0.05, slack=0.25)
    assert fed["variance_effective_size"] is None and fed["fates"] == {}
    nearest = run.answer["apart"]["pairs"][-1]
    assert (nearest["herd"], nearest["other_herd"]) == ("closed", "open")


def test_a_sweep_sets_the_effective_sizes_side_by_side(breed):
    run = breed({"generations": 10, "replicates": 200, "herd": herd(40, neutral(12)), "sweep": {"herd.stallions": [2, 20]}})
    for point, stallions in zip(run.answer["points"], (2, 20)):
        assert_known(point["herds"]["herd"], "variance_effective_size", 4 * stallions * (40 - stallions) / 40 + 0.25, 0.05, slack=0.25)


@pytest.mark.parametrize("replicates", [2, 200])
def test_herds_of_different_colours_are_not_said_to_end_alike(breed, replicates):
    run = breed({"generations": 2, "replicates": replicates,
                 "herds": {"red": herd(20, {"extension": "e/e"}), "dark": herd(20, {"extension": "E/E", "agouti": "a/a"})}})
    assert "They differ in colour" in said(run.answer) and "No clear difference" not in said(run.answer)


@pytest.mark.parametrize("replicates", [2, 200])
def test_herds_that_differ_in_hidden_genes_are_told_what_was_compared(breed, replicates):
    text = said(breed({"generations": 2, "replicates": replicates,
                       "herds": {"one": herd(20, neutral(1, "A/A")), "other": herd(20, neutral(1, "a/a"))}}).answer)
    assert "No clear difference shows in their colours" in text and "under 'traits'" in text
    assert ("so few replicates" in text) == (replicates == 2)
