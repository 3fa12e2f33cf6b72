"""A bad scenario gets status 2, its place, the cause and no results file."""
import pytest

GOOD = "generations: 5\nherd:\n  size: 40\n  pool: wild\n"
FEW = GOOD + "replicates: 5\n"

CASES = [
    (GOOD + "replicats: 10\n", 5, "replicates"),
    (GOOD + "  stalions: 4\n", 5, "stallions"),
    (GOOD + "  stallions: 41\n", 5, "do not fit"),
    (GOOD + "  stallions: 0\n", 5, "no stallions"),
    (GOOD.replace("40", "forty"), 3, "forty"),
    (GOOD.replace("40", "-3"), 3, "-3"),
    (GOOD.replace("40", "4.5"), 3, "4.5"),
    (GOOD.replace("40", "1e12"), 3, "100,000,000"),
    (GOOD.replace("wild", "breeds/none.json"), 4, "breeds/none.json"),
    (GOOD.replace("  pool: wild\n", ""), 2, "'pool' is missing"),
    (GOOD.replace("generations: 5\n", ""), 1, "generations"),
    ("generations: 5\n", 1, "'herd'"),
    (GOOD + "  genes: {agouty: {A/a: 1}}\n", 5, "agouti"),
    (GOOD + "  genes: {horsegenetics.moss: {A/a: 1}}\n", 5, "moss"),
    (GOOD + "  genes:\n    agouti:\n      A/b: 1\n", 7, "'b'"),
    (GOOD + "  genes: {agouti: {A/a: -1}}\n", 5, "weight"),
    (GOOD + "  genes: {agouti: {A/a: 0}}\n", 5, "above 0"),
    (GOOD + "  mating: harems\n", 5, "harem"),
    (GOOD + "  keep: agouti iz bay\n", 5, "iz"),
    (GOOD + "  replace: 150%\n", 5, "150%"),
    (GOOD + "  prefer: {best: sped, share: 20%}\n", 5, "speed"),
    (GOOD + "  carrots: [{feed: stabiliser_x, share: 1}]\n", 5, "stabilizer"),
    (GOOD + "checks:\n  - {share: mare, allele: 'agouti:A', expect: 0.5}\n", 6, "exactly one"),
    (GOOD + "checks:\n  - {share: mare, generation: 6, expect: 0.5}\n", 6, "past the last"),
    (GOOD + "checks:\n  - {share: mare, expect: 75}\n", 6, "75"),
    (GOOD + "migration: [{from: north, share: 10%}]\n", 5, "north"),
    (GOOD + "migration: [{pool: wild, share: 60%}, {pool: plain, share: 60%}]\n", 5, "more than 100%"),
    (GOOD + "events: [{size: 10}]\n", 5, "generation"),
    (GOOD + "sweep: {herd.sise: [1, 2]}\n", 5, "size"),
    (GOOD + "sweep: {herd.size: [10, many]}\n", 5, "many"),
    (GOOD + "generations: 6\n", 5, "generations"),
    (GOOD + "  Size: 41\n", 5, "ize"),
    ("generations: 5\nherd: {founders: [Ee Aa]}\n", 2, "mare or a stallion"),
    ("- just\n- a list\n", 1, "not a scenario"),
]


@pytest.mark.parametrize("text, line, cause", CASES, ids=[case[2] for case in CASES])
def test_a_bad_scenario_names_its_line_and_cause(herdsim, text, line, cause):
    message = herdsim("run", herdsim.write("bad.yaml", text).name, status=2).stderr
    assert f"bad.yaml:{line}:" in message and cause in message
    assert [path.name for path in herdsim.folder.iterdir()] == ["bad.yaml"]


def test_a_bad_breed_file_names_its_own_line(herdsim):
    herdsim.write("pony.json", '{"id": "pony",\n "name": "Pony",\n "comonness": "rare"}')
    message = herdsim("run", herdsim.write("s.yaml", GOOD.replace("wild", "pony.json")), status=2).stderr
    assert "pony.json:3:" in message and "commonness" in message


def test_a_catch_that_no_horse_can_match_is_refused(herdsim):
    path = herdsim.write("s.yaml", GOOD.replace("wild", "plain") + "  catch: dun shows\n")
    assert "catch" in herdsim("run", path, status=2).stderr


def test_a_breeds_unknown_gene_is_bred_and_its_unknown_allele_dropped(herdsim, breed):
    herdsim.write("pony.json", {"id": "pony", "name": "Pony", "genes": {
        "horsegenetics.moss": [{"pair": "Ms/n"}], "horsegenetics.agouti": [{"pair": "A/A"}, {"pair": "A/b"}]}})
    run = breed(GOOD.replace("wild", "pony.json"))
    assert {"moss:Ms", "moss:n"} <= set(run.labels("allele")) and "moss:Ms/n" in run.labels("pair")
    assert run.of("allele_frequency", "agouti:A")[0, 0] == 1
    assert len(run.answer["warnings"]) == 2


def test_field_names_and_words_are_read_in_any_case(breed):
    typed = "Replicates: 5\nGenerations: 5\nHERD:\n  Size: '40'\n  Pool: Wild\n  Mating: Random\n"
    assert (breed(typed)["pair_count"] == breed(FEW)["pair_count"]).all()


def test_a_scenario_copied_from_a_web_page_reads_the_same(breed):
    assert (breed("seed: 1\n" + FEW.replace(" ", "\u00a0"))["pair_count"] == breed(FEW)["pair_count"]).all()
