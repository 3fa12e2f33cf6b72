"""What reports and summaries say: the lead, variants, off-type foals, folders, words and commands."""
import html
import re
import shlex
import shutil

import h5py
import pytest
from pytest import approx

import games
from conftest import ROOT

SCENARIOS = sorted((ROOT / "scenarios").glob("*.yaml"))
FRAME = {"size": 40, "pool": "plain", "genes": {"ednrb": "O/N"}}
JARGON = {
    "an allele by its key": r"\b[a-z_]+:[A-Za-z]",
    "an allele at a gene's symbol": r"carry \w+ at [A-Z]",
    "a trait's or field's key": r"\b(showing|carrying|hiding)-\w|\bherds?\.[a-z]",
    "a loss by its gene's symbol": r"(all|of them) to [A-Z]",
    "a symbol before its words": r"\b(EDNRB|KIT|MATP|MITF|PAX3) \(",
    "a gene that is missing": r"\bno (agouti|extension|shade)\b",
    "a fraction of a horse": r"\b1 in \d+\.\d",
    "a change that is none": r"(?<![\d.])([\d.]+%)( \(1 in [\d,]+\))?( of [a-z ]{1,12})? (to|→) \1",
    "a word said twice": r"\bof ([a-z ]+) and \1(?![\w ])|from ([a-z ]+): \2\b",
    "a key among the genes that are not drawn": r"want of a painter: [^.]*_",
    "a number that is missing": r"\b(nan|inf)\b|\(null\)",
}


def words(markup):
    """What a reader sees, but for commands and quoted files."""
    markup = re.sub(r"(?s)<(script|style|pre)\b.*?</\1>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def section(page, id):
    return re.search(rf'(?s)<section[^>]* id="{id}".*?</section>', page)[0]


def tables(markup):
    return [[[words(cell) for cell in re.findall(r"(?s)<t[dh]\b.*?</t[dh]>", row)] for row in table.split("</tr>")[:-1]]
            for table in re.findall(r"(?s)<table.*?</table>", markup)]


def column(markup, title):
    """That column of the first table that has it, by the rows' first cells."""
    header, *rows = next(table for table in tables(markup) if title in table[0])
    return {row[0]: row[header.index(title)] for row in rows}


def number(cell):
    return float(re.match(r"[\d,.]+", cell)[0].replace(",", ""))


def pictures(markup):
    """Each picture's alt text and caption."""
    return [(html.unescape(alt), words(caption))
            for alt, caption in re.findall(r'(?s)<img[^>]* alt="([^"]*)".*?<figcaption>(.*?)</figcaption>', markup)]


def commands(page):
    return [shlex.split(html.unescape(line)) for line in re.findall(r"<pre[^>]*>(?:<code>)?herdsim ([^<]*)", page)]


def run(herdsim, scenario, *options):
    """The terminal's summary and the page."""
    path = herdsim.write("stud.yaml", scenario if isinstance(scenario, str) else {"seed": 1, **scenario})
    return herdsim("run", path.name, "-o", "stud.h5", "--force", *options).stdout, (herdsim.folder / "stud.html").read_text()


def validate(herdsim, *arguments, status=0):
    done = herdsim("validate", *arguments, "--founders", 0, "--report", "page.html", "--force", status=status)
    return done.stdout, (herdsim.folder / "page.html").read_text()


def assert_plain(page):
    text = words(page)
    assert {what: text[max(found.start() - 40, 0):found.end() + 20] for what, pattern in JARGON.items()
            if (found := re.search(pattern, text))} == {}
    assert len(pictures(page)) == page.count("<img") > 0 and all(alt for alt, _ in pictures(page))


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
@pytest.mark.long_but("small-stud*", "silent-a*")
def test_a_shipped_scenario_is_told_plainly_in_five_points_and_one_screen(herdsim, monkeypatch, path):
    monkeypatch.delenv("COLUMNS", raising=False)
    (herdsim.folder / "breeds").symlink_to(ROOT / "scenarios/breeds")
    small = re.sub(r"(?m)^replicates: \d+", "replicates: 20", path.read_text()).replace("size: 100000", "size: 5000")
    screen, page = run(herdsim, small)
    assert 0 < section(page, "lead").count("<li") <= 5
    assert len(screen.splitlines()) <= 40
    assert_plain(page)


@pytest.mark.long
def test_the_sample_breeds_are_told_plainly(herdsim, shared):
    _, page = validate(herdsim, shared / "samples/breeds", shared / "samples/more-breeds", status=1)
    assert_plain(page)
    assert len(page.encode()) < 3e6


def test_a_breeds_own_run_is_told_plainly(herdsim):
    herdsim("run", ROOT / "scenarios/breeds/patchwork_trotter.json", "-o", "own.h5", "--seed", 1)
    assert_plain((herdsim.folder / "own.html").read_text())


def test_the_scenarios_own_question_leads_and_all_prints_the_rest(herdsim):
    scenario = {"generations": 10, "replicates": 50, "goal": "not matp has Cr", "traits": {"cream": "matp has Cr"},
                "herd": {**FRAME, "genes": {"ednrb": "O/N", "matp": "Cr/N", "extension": "E/e"}}}
    screen, page = run(herdsim, scenario)
    points = [words(point) for point in re.findall(r"(?s)<li.*?</li>", section(page, "lead"))]
    assert "reach the goal" in points[0] and points[1].startswith("Horses that carry cream (Cr) go from 100%")
    assert all(point in " ".join(screen.split()) for point in points) and screen.count("\n  - ") == len(points) == 5
    later = words(re.search(r"(?s)<li.*?</li>", section(page, "findings"))[0])
    assert later not in " ".join(screen.split()) and "--all" in screen
    assert later in " ".join(run(herdsim, scenario, "--all")[0].split())


def test_every_colour_of_a_wild_herd_is_listed(herdsim, breed):
    scenario = {"generations": 1, "replicates": 20, "herd": {"size": 5000, "pool": "wild"}}
    results = breed(scenario)
    seen = sum(results.of("outcome_frequency", label).sum() > 0
               for label in results.labels("outcome") if label.startswith("colour:"))
    screen, page = run(herdsim, scenario, "--all")
    listed = column(section(page, "colours"), "Colour")
    assert len(listed) == seen > 30 and all(f"\n  {colour}  " in screen for colour in listed)
    named, more = re.search(r"no founder can show: (.*?) and (\d+) more", words(page)).groups()
    assert len(column(page, "What no founder can show")) == named.count(" in ") - named.count("(1 in ") + int(more)


def test_programmes_are_compared_by_deed_goal_cost_and_colour(herdsim):
    herds = {"left": FRAME, "culled": {**FRAME, "keep": "not ednrb has O"}}
    _, page = run(herdsim, {"generations": 1, "replicates": 4000, "herds": herds,
                            "goal": {"share": "not ednrb has O", "reach": "100%", "herd": "left"}})
    compared = section(page, "compared")
    assert column(compared, "What it does") == {
        "left": "nothing more", "culled": "keeping only foals that do not carry frame overo (O)"}
    assert column(compared, "Reach the goal") == {"left": "0%", "culled": "100%"}
    assert column(compared, "Generations to the goal") == {"left": "", "culled": "1"}
    # Of four foals of two carriers, one dies and two carry.
    for title, left, culled in ("Foals bred", 160 / 3, 160), ("Foals lost", 40 / 3, 40), ("Foals sold", 0, 80):
        assert [number(cell) for cell in column(compared, title).values()] == approx([left, culled], rel=0.025)
    assert column(compared, "black") == {"left": "100%", "culled": "100%"}


def test_each_herds_goal_is_in_the_results_file(breed):
    results = breed({"generations": 2, "replicates": 30, "goal": {"share": "not ednrb has O", "herd": "culled"},
                     "herds": {"left": FRAME, "culled": {**FRAME, "keep": "not ednrb has O"}}})
    assert results["goal/herds_by_generations"].tolist() == [[0, 0, 0], [0, 30, 0]]
    assert results["goal/herds_by_foals"][1].tolist() == results["goal/by_foals"].tolist()


def test_a_file_with_one_herds_goal_alone_still_makes_its_page(herdsim):
    run(herdsim, {"generations": 2, "replicates": 30, "goal": {"share": "not ednrb has O", "herd": "culled"},
                  "herds": {"left": FRAME, "culled": {**FRAME, "keep": "not ednrb has O"}}})
    with h5py.File(herdsim.folder / "stud.h5", "r+") as file:
        del file["goal/herds_by_generations"], file["goal/herds_by_foals"]
    herdsim("report", "stud.h5", "-o", "old.html")
    assert column((herdsim.folder / "old.html").read_text(), "Reach the goal") == {"left": "", "culled": "100%"}


@pytest.mark.parametrize("pool", [ROOT / "scenarios/breeds/patchwork_trotter.json", "wild"], ids=["breed", "wild"])
@pytest.mark.long_but("breed")
def test_every_point_of_a_sweep_keeps_its_sections(herdsim, pool):
    _, page = run(herdsim, {"generations": 20, "replicates": 20, "herd": {"size": 40, "pool": str(pool)},
                            "sweep": {"herd.stallions": [1, 2, 4, 8, 16, 20], "herd.mating": ["random", "harem"]}})
    assert list(column(page, "Variety kept"))[:2] == ["1 stallion, random mating", "1 stallion, harem mating"]
    for variant in range(1, 13):
        assert f'href="#herd{variant}"' in page
        assert all(section(page, f"herd{variant}-{topic}") for topic in ("pictures", "colours", "genes"))
    assert len(page.encode()) < 3e6
    herdsim("report", "stud.h5", "--variant", 12)
    assert "20 stallions, harem mating" in words((herdsim.folder / "stud-12.html").read_text())
    assert "has 12" in herdsim("report", "stud.h5", "--variant", 13, status=2).stderr


@pytest.mark.long
def test_sixty_variants_each_keep_their_findings_and_tables(herdsim):
    herd = {"size": 20, "pool": str(ROOT / "scenarios/breeds/patchwork_trotter.json")}
    _, page = run(herdsim, {"generations": 5, "replicates": 5, "herd": herd, "sweep": {"seed": list(range(60))}})
    variants = re.split(r'<div id="herd\d+">', page)[1:]
    assert len(variants) == 60 and len(page.encode()) < 3e6
    assert all("<li" in variant and column(variant, "Colour") for variant in variants)


def test_words_that_start_with_a_number_are_not_set_to_the_right(herdsim):
    herds = {f"of {size}": {"size": size, "pool": "plain"} for size in (10, 20)}
    _, page = run(herdsim, {"generations": 1, "replicates": 2, "herds": herds})
    assert [cell[:11] for cell in column(page, "What it does").values()] == ["10 founders", "20 founders"]
    right = re.findall(r'<td class="number">([^<]*)', page)
    assert "100%" in right and not any("founders" in cell for cell in right)


def test_herds_that_are_kept_differently_are_told_differently(herdsim):
    plain = {"size": 10, "pool": "plain", "mating": "harem"}
    told = {
        "nothing more": {},
        "allowing twins": {"twins": True},
        "with up to 2 mares to a stallion": {"harem_mares": 2},
        "with tobiano set to 25% To/to and 75% to/to": {"genes": {"tobiano": {"To/to": 1, "to/to": 3}}},
        "with stabilizer carrots for 2 mares every generation": {"carrots": [{"feed": "stabilizer", "horses": 2, "sex": "mare"}]},
        "with magnifier carrots for 2 mares every generation": {"carrots": [{"feed": "magnifier", "horses": 2, "sex": "mare"}]},
    }
    herds = {f"h{i}": {**plain, **own} for i, own in enumerate(told.values())}
    _, page = run(herdsim, {"generations": 2, "replicates": 5, "health": {"mode": "off"}, "herds": herds})
    assert list(column(page, "What it does").values()) == list(told)
    assert "with health off" in words(page)


def test_a_mix_and_fresh_stock_are_told_by_what_is_in_them(herdsim):
    herdsim.write("cob.json", games.breed("cob"))
    herdsim.write("fell.json", games.breed("fell"))
    _, page = run(herdsim, {"generations": 1, "replicates": 2, "herd": {"size": 10, "pool": {"cob.json": 1, "fell.json": 3}},
                            "migration": [{"pool": "wild", "horses": 1, "catch": "dun shows"}]})
    assert "from a mix of 25% Cob and 75% Fell" in words(page) and "(caught as horses that show dun)" in words(page)


@pytest.mark.parametrize("field, names", [
    ("herd.twins", {"twins": True, "no twins": False}),
    ("herd.keep", {"keeping all": "all", "keeping those that carry frame overo (O)": "ednrb has O"}),
    ("herd.prefer", {"no preference": "none", "breeding from the 50% with the highest speed": {"best": "speed", "share": "50%"}}),
    ("health.mode", {"full health rules": "full", "no deaths": "no_deaths"}),
    ("herd.genes.tobiano", {"tobiano set to 100% To/To": "To/To", "tobiano set to 100% to/to": "to/to"}),
    ("migration.1.share", {"5% of parents from outside": "5%", "20% of parents from outside": "20%"}),
    ("events.1.size", {"size 10 in event 1": 10, "size 20 in event 1": 20})])
def test_a_sweeps_points_are_named_in_words_by_what_differs(herdsim, field, names):
    _, page = run(herdsim, {"generations": 2, "replicates": 2, "herd": FRAME, "migration": [{"pool": "plain", "share": "1%"}],
                            "events": [{"generation": 2, "size": 30}], "sweep": {field: list(names.values()), "herd.stallions": [4]}})
    assert list(column(page, "Variety kept")) == list(names)


def test_long_names_stay_out_of_the_points(herdsim, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    screen, page = run(herdsim, {"generations": 3, "replicates": 20, "herd": FRAME, "goal": "not ednrb has O", "sweep": {
        "herd.twins": [True, False], "herd.keep": ["all", "not ednrb has O"], "herd.mating": ["random", "harem"]}})
    assert "twins" not in words(section(page, "lead")) and "twins, keeping all" in screen and len(screen.splitlines()) <= 40


def test_a_traits_point_has_its_name_and_says_which_herds_it_counts(herdsim):
    _, page = run(herdsim, {"generations": 4, "replicates": 200, "traits": {"pinto": "tobiano shows"},
                            "herd": {"size": 4, "sexes": "coin", "pool": "plain", "genes": {"tobiano": "To/to"}}})
    assert re.search(r"Horses that show tobiano \('pinto'\) go from 100% [^;]*; [\d.]+% of the herds left end with none", words(page))


def test_a_default_scenarios_traits_keep_their_first_names_and_are_read_in_words(herdsim):
    herdsim.write("cob.json", games.breed("cob", {"ednrb": {"O/N": 1, "N/N": 1}, "manchado": {"ma/Ma": 1}}))
    answer = herdsim.json("run", "cob.json", "-o", "cob.h5")
    assert {"usual-colour", "showing-ednrb", "carrying-ednrb-O", "hiding-manchado-ma"} <= set(answer["herds"][0]["traits"])
    assert {"usual colour", "carrying frame overo (O)"} <= set(column((herdsim.folder / "cob.html").read_text(), "Trait"))


def test_new_combinations_are_listed_and_painted_for_a_breed_and_its_run(herdsim):
    marks = {"tobiano": "To/to", "roan": "Rn/rn"}
    strains = [{"name": key, "weight": 1, "genes": games.breed(key, {key: {pair: 1}})["genes"]} for key, pair in marks.items()]
    path = herdsim.write("cob.json", games.breed("cob", strains=strains))
    # Half of the matings are between strains, and a quarter of their foals get both markings.
    both = "black, tobiano, roan"
    herdsim("run", path, "-o", "cob.h5")
    for page in validate(herdsim, path, "--painted", 0)[1], section((herdsim.folder / "cob.html").read_text(), "off-types"):
        assert any(set(alt.split(", ")) == set(both.split(", ")) and " 12.5%" in caption for alt, caption in pictures(page))


def test_each_kind_of_off_type_foal_is_painted_with_its_rate_and_cause(herdsim):
    genes = {"extension": {"E/e": 1}, "manchado": {"ma/Ma": 1}, "tobiano": {"To/To": 3, "to/to": 1}}
    _, page = validate(herdsim, herdsim.write("cob.json", games.breed("cob", genes)), "--painted", 0)
    painted = {caption: alt for alt, caption in pictures(page) if ", from " in caption}
    # Most foals are tobiano, which would only distract.
    assert painted == {"chestnut 25%, from red": "chestnut", "manchado 25%, from manchado": "black, manchado"}
    assert column(page, "Comes from")["chestnut"] == "red (extension E/e, in 100% of founders)"


def test_a_run_paints_what_no_founder_could_show(herdsim):
    _, page = run(herdsim, {"generations": 1, "replicates": 500, "herd": {**FRAME, "genes": {"extension": "E/e"}}})
    (alt, caption), = pictures(section(page, "off-types"))
    assert alt == "chestnut" and "extension e/e" in caption
    assert number(caption.removeprefix("chestnut about ")) == approx(25, abs=1.5)


@pytest.mark.long
def test_a_page_of_134_breeds_opens_with_a_table_that_links_to_each_and_back(herdsim):
    for i in range(134):
        genes = {"extension": {"E/E": i + 1, "E/e": 134}, "tobiano": {"To/to": 1, "to/to": 1}}
        herdsim.write(f"breeds/{i}.json", games.breed(f"breed_{i}", genes, hardy=True) if i == 99 else games.breed(f"breed_{i}", genes))
    screen, page = validate(herdsim, "breeds", status=1)
    assert len(screen.splitlines()) <= 40 and "'hardy' is an old field" in screen
    assert len(page.encode()) < 3.2e6 and re.search(r'<section[^>]* id="(\w+)"', page)[1] == "ranking"
    links = re.findall(r'<a href="#([\w-]+)">([^<]*)</a>', section(page, "ranking"))
    assert [name for _, name in links] == [f"Breed {i}" for i in [*range(133, 99, -1), *range(98, -1, -1), 99]]
    for id, name in links:
        own = section(page, id)
        assert words(own).startswith(name + " ") and 'href="#ranking"' in own
        assert len(pictures(own)) == 2 and pictures(own)[1][0] == "chestnut"


def test_every_command_on_a_page_runs(herdsim):
    folder = herdsim.folder / "Mairi's $tud"
    shutil.copytree(ROOT / "scenarios/breeds", folder)
    herdsim.write("bundle.json", [games.breed("cob"), games.breed("fell")])
    games.write_jar(herdsim.folder / "game/mods/horses.jar", [games.breed("moss", {"moss": {"Ms/n": 1}})], [games.gene("moss")])
    small = {"generations": 2, "replicates": 5, "herd": FRAME}
    pages = [validate(herdsim, folder.name)[1], validate(herdsim, "bundle.json", status=1)[1],
             validate(herdsim, "--game", "game")[1], run(herdsim, {**small, "sweep": {"herd.size": [10, 20]}})[1]]
    for name, *arguments in ("file", f"{folder.name}/moor_black.json"), ("jar", "moss", "--game", "game"):
        herdsim("run", *arguments, "-o", f"{name}.h5", "--seed", 1)
        pages.append((herdsim.folder / f"{name}.html").read_text())
    assert [len(commands(page)) for page in pages] == [5, 2, 1, 3, 1, 1]
    assert commands(pages[4]) == [["run", f"{folder.name}/moor_black.json", "--seed", "1"]]
    for command in commands("".join(pages)):
        quick = ["--founders", 0, "--painted", 0] if command[0] == "validate" else []
        herdsim(*command, *quick, status=int("bundle.json" in command[1]))


@pytest.mark.long
def test_a_gene_that_has_no_room_on_the_page_has_its_last_alleles_and_a_command(herdsim):
    _, page = run(herdsim, {"generations": 3, "replicates": 5, "herd": {"size": 200, "pool": "wild"}, "sweep": {"seed": list(range(12))}})
    command = next(command for command in commands(page) if command[0] == "export")
    folds = re.findall(r'(?s)<details class="gene".*?</details>', page)
    assert all(column(fold, "Horses that carry it") for fold in folds) and any("herdsim export" in fold for fold in folds)
    assert f",{command[-1]}," in herdsim(*command).stdout
