"""Every figure of a run has a standard error that matches its scatter, and text shows the known digits."""
import csv
import io
import math
import re
import statistics

import pytest

SUFFIX = "_standard_error"
GENES = {"ednrb": {"O/N": 1, "N/N": 2}, "matp": {"Cr/Cr": 1, "Cr/N": 1, "N/N": 4}}
# Small herds that may die out, with foals lost and sold, a goal and bloodlines.
STUD = {
    "generations": 8, "replicates": 100, "bloodlines": True,
    "herd": {"size": 12, "sexes": "coin", "pool": "plain", "genes": GENES, "keep": "not matp is Cr/Cr"},
    "traits": {"cream": "matp has Cr"},
    "goal": {"share": "not ednrb has O", "reach": "80%"},
    "checks": [{"share": "matp has Cr", "generation": 8, "expect": 0.2, "within": "99%"}],
}
ISLANDS = {
    "generations": 5, "replicates": 60,
    "herds": {name: {"size": 16, "pool": "plain", "genes": GENES} for name in ("fen", "moor")},
}
FOUNDERS = {"generations": 0, "replicates": 1, "herd": {"size": 3000, "pool": "plain", "genes": GENES}}

# Settings, the counts behind a check, and what is worked out exactly.
NOT_ESTIMATED = re.compile(
    r"^/(seed|generations|replicates(_recorded)?|summary/.*)$|/points/\d+/replicates$"
    r"|/(balance|stored_replicates|measured_until)$|/breed/"
    r"|/checks/\d+/(expected|low|high|p_value|tolerance|count|total|replicates(_needed)?|generation|point)$")


def numbers(node, path=""):
    """Every number or null of an answer, by its path. A map of errors is read as if each stood beside its figure."""
    if isinstance(node, (dict, list)):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(child, dict) and str(key).endswith(SUFFIX):
                yield from ((f"{path}/{key.removesuffix(SUFFIX)}/{name}{SUFFIX}", error) for name, error in child.items())
            else:
                yield from numbers(child, f"{path}/{key}")
    elif not isinstance(node, (str, bool)):
        yield path, node


def table(herdsim, run, name):
    return list(csv.DictReader(io.StringIO(herdsim("export", run.path, name).stdout)))


def words(run):
    return " ".join(part.get("text", "") for part in run.answer["summary"])


@pytest.mark.parametrize("scenario", [
    STUD, ISLANDS, FOUNDERS,
    {**STUD, "sweep": {"herd.size": [12, 20]}},
    {"generations": 3, "replicates": 40, "mutation": "1 in 50", "herd": {"size": 20, "pool": "wild"}},
])
def test_every_simulated_figure_has_its_error(breed, scenario):
    found = dict(numbers(breed(scenario).answer))
    figures = [path for path, value in found.items()
               if value is not None and not path.endswith(SUFFIX) and not NOT_ESTIMATED.search(path)]
    assert len(figures) > 5
    assert [path for path in figures if path + SUFFIX not in found] == []
    if scenario["replicates"] > 1:
        assert [path for path in figures if found[path + SUFFIX] is None] == []


def test_every_exported_share_and_mean_has_its_error(herdsim, breed):
    run = breed(STUD)
    mains = {"alleles": "frequency", "pairs": "frequency", "outcomes": "frequency", "checks": "observed",
             "losses": "share", "bloodlines": "mean"}
    for name, main in mains.items():
        rows = table(herdsim, run, name)
        assert rows and all((row[main] == "") == (row["standard_error"] == "") for row in rows), name
        columns = list(rows[0])
        assert all(column.endswith(SUFFIX) for column in columns[columns.index("standard_error") + 1:])


def test_the_founders_caught_in_packs_have_their_errors(breed, shared):
    caught = breed({"generations": 0, "replicates": 400, "herd": {
        "size": 1, "sexes": "coin", "pool": str(shared / "samples/breeds"), "biome": "plains"}}).answer["herds"][0]["caught"]
    # A herd of one horse is of one breed, so each share is binomial.
    assert len(caught["breeds"]) > 1 and caught["breeds_per_herd" + SUFFIX] == 0
    assert caught["breeds" + SUFFIX] == pytest.approx(
        {id: math.sqrt(share * (1 - share) / 399) for id, share in caught["breeds"].items()})


@pytest.mark.parametrize("scenario", [STUD, ISLANDS, FOUNDERS])
@pytest.mark.long_but("scenario0")
def test_figures_scatter_among_seeds_as_their_errors_say(breed, scenario):
    runs = [dict(numbers(breed({**scenario, "seed": seed}, "--threads", 1).answer)) for seed in range(40)]
    ratios = {}
    for path in runs[0]:
        values, errors = ([run.get(key) for run in runs] for key in (path, path + SUFFIX))
        # A time in whole generations has too few values for a standard deviation.
        if None not in values + errors and len(set(values)) > 8 and statistics.stdev(values) > 1e-4:
            ratios[path] = statistics.stdev(values) / math.sqrt(statistics.fmean(e * e for e in errors))
    assert len(ratios) > 5
    # 40 seeds tell a standard deviation to 11%, so these are 4 of its own errors.
    assert {path: ratio for path, ratio in ratios.items() if not 0.55 < ratio < 1.45} == {}


def test_an_alleles_error_is_that_of_drift(herdsim, breed):
    run = breed({"generations": 20, "replicates": 2000,
                 "herd": {"size": 20, "pool": "plain", "genes": {"matp": {"Cr/N": 1}}}})
    last = [row for row in table(herdsim, run, "alleles") if row["allele"] == "Cr"][-1]
    # The variance is pq F, and the first foals of heterozygotes already drift.
    drift = 1 - (1 - 1 / 41) ** 20
    assert float(last["standard_error"]) == pytest.approx(math.sqrt(0.25 * drift / 2000), rel=0.06)


def test_a_common_x_linked_allele_is_as_sure_as_the_rare_one(herdsim, breed):
    run = breed({"generations": 1, "replicates": 200, "herd": {
        "size": 50, "sexes": "coin", "pool": "plain", "genes": {"brindle": {"Brn/n": 1, "n/n": 200}}}})
    rare, common = [float(row["standard_error"]) for row in table(herdsim, run, "alleles")
                    if row["gene"] == "brindle" and row["generation"] == "1"]
    assert rare == pytest.approx(common)


def test_listed_founders_are_known_exactly(breed):
    run = breed({"generations": 2, "replicates": 5,
                 "herd": {"size": 10, "founders": {"Rook": "stallion EE aa", "Dawn": "mare ee AA nCr"}}})
    cream = run.answer["herds"][0]["alleles"]["matp:Cr"]
    assert (cream["start"], cream["start" + SUFFIX]) == (0.25, 0)
    assert cream["end" + SUFFIX] > 0


def test_one_herd_cannot_tell_its_foals_error(breed):
    cream = breed({**FOUNDERS, "generations": 2}).answer["herds"][0]["alleles"]["matp:Cr"]
    # A founder has 2, 1 or 0 copies with the chances 1/6, 1/6 and 4/6.
    assert cream["start" + SUFFIX] == pytest.approx(math.sqrt((5 / 6 - 1 / 4) / 4 / 3000), rel=0.1)
    assert cream["end" + SUFFIX] is None


def test_a_share_that_was_never_seen_is_not_known_to_be_none(breed):
    run = breed({"generations": 0, "replicates": 50, "traits": {"cream": "matp has Cr"},
                 "herd": {"size": 20, "pool": "plain", "genes": {"matp": {"Cr/N": 1, "N/N": 10**9}}}})
    assert run.answer["herds"][0]["traits"]["cream"] == {
        "start": 0, "start" + SUFFIX: 1 / 1000, "end": 0, "end" + SUFFIX: 1 / 1000}
    assert "0% of the herd (none of 1,000 horses)" in words(run)


def test_a_dozen_horses_give_one_digit_and_say_so(herdsim, breed):
    run = breed({"generations": 0, "replicates": 400, "traits": {"cream": "matp has Cr"},
                 "herd": {"size": 1000, "pool": "plain", "genes": {"matp": {"Cr/N": 1, "N/N": 39999}}}})
    horses = round(run.answer["herds"][0]["traits"]["cream"]["end"] * 400_000)
    rounded = r"0\.00\d% \(1 in \d0+,000\)"
    assert re.search(rf"about {rounded} of the herd \(seen in only {horses} horses\)", words(run))
    herdsim("report", run.path, "-o", "page.html")
    page = (herdsim.folder / "page.html").read_text()
    assert re.search(rounded, page) and not re.search(r"1 in \d+,(?!000)\d{3}", page)


def test_a_headline_says_when_its_few_horses_are_of_one_herd(breed):
    # Two founders have four copies, so each herd soon has one allele, and 1 herd in 20 has cream.
    run = breed({"generations": 60, "replicates": 40, "traits": {"cream": "matp has Cr"},
                 "herd": {"size": 2, "pool": "plain", "genes": {"matp": {"Cr/N": 1, "N/N": 9}}}})
    herds = 40 - int(run.of("outcome_lost", "trait:cream")[0, -1])
    assert f"seen in only {2 * herds} horses of {herds} herd" in words(run)


def test_herds_side_by_side_say_which_share_rests_on_few_horses(breed):
    run = breed({"generations": 0, "replicates": 400, "traits": {"cream": "matp has Cr"}, "herds": {
        name: {"size": 100, "pool": "plain", "genes": {"matp": {"Cr/N": 1, "N/N": rest}}}
        for name, rest in (("fen", 3999), ("moor", 3))}})
    horses = round(run.answer["comparison"]["fen"]["trait:cream"] * 40_000)
    assert f"(fen; seen in only {horses} horses) and 25% (moor)." in re.sub(r"2[45]\.\d%", "25%", words(run))


@pytest.mark.long
def test_exported_tallies_scatter_among_seeds_as_their_errors_say(herdsim, breed):
    scenario = {"generations": 4, "replicates": 200, "herd": {**STUD["herd"], "size": 4}}
    rows = [table(herdsim, breed({**scenario, "seed": seed}, "--threads", 1), "herds")[-1] for seed in range(40)]
    for column in ("living_herds", "died_out", "born", "sold"):
        values, errors = ([float(row[key]) for row in rows] for key in (column, column + SUFFIX))
        assert statistics.stdev(values) == pytest.approx(statistics.fmean(errors), rel=0.45), column


@pytest.mark.parametrize("genes, look, blamed", [
    ({"sooty": "S1/s", "agouti": "A/A"}, "faint sooty", False),  # only the 2% that end with two creams hide it
    ({"sooty": "s/s", "agouti": "A/A"}, "bay", True),
])
def test_mutation_is_blamed_only_for_a_look_that_it_moves(breed, genes, look, blamed):
    run = breed({"generations": 50, "replicates": 400, "herd": {"size": 30, "pool": "plain", "genes": genes},
                 "mutation": [{"gene": "matp", "from": "N", "to": "Cr", "rate": "0.1%"}]})
    assert ("mutation" in re.search(rf"The share of {look} moves (?:mainly )?because ([^.]*)", words(run))[1]) == blamed


def test_the_slider_reads_only_known_digits(herdsim, breed):
    run = breed({"generations": 30, "replicates": 10,
                 "herd": {"size": 10, "pool": "plain", "genes": {"matp": {"Cr/Cr": 1, "N/N": 1}}}})
    herdsim("report", run.path, "-o", "page.html")
    page = (herdsim.folder / "page.html").read_text()
    values = re.findall(r'data-series="\d+"[^>]*>([^<]*%)<[^%]{0,80}copies are this allele', page)
    assert values and all(re.fullmatch(r"\d0%", value) for value in values)


def test_compared_runs_give_both_errors(herdsim, breed):
    old = breed(STUD)
    new = breed({**STUD, "herd": {**STUD["herd"], "genes": {"matp": {"Cr/N": 1}}}})
    changes = {change["what"]: change for change in herdsim.json("compare", old.path, new.path)["changes"]}
    change = changes["the trait cream, among founders"]
    assert change["old" + SUFFIX] == pytest.approx(math.sqrt(2 / 9 / 1200), rel=0.25)
