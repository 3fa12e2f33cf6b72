"""Each job of the browser edition, with Mendel's figures."""
import csv
import io
import json

import h5py
import pytest
from selenium.webdriver import ActionChains, Keys

from browsers import each, serious_findings
from edition import BREEDS, any_page, in_chromium_alone, page  # noqa: F401
from games import breed, gene, write_jar

MARKUP = '<img src=x onerror="alert(1)"></script><b>'
COB = breed("cob", {"extension": {"E/E": 25, "E/e": 50, "e/e": 25}, "agouti": {"a/a": 100}})
SCENARIO = "name: Cobs\nseed: 1\ngenerations: 5\nreplicates: 200\nherd: {size: 40, pool: cob.json}\n"


def text_of(content):
    return json.dumps(content, indent=1)


def colours(page):
    """{colour: [founders, first foals]}"""
    rows = each(page.browser, "#odds > div tr:has(td)", "[...item.cells].map(cell => cell.textContent)")
    return {row[0]: row[1:] for row in rows}


def weight(pair):
    return f"#weights fieldset:first-of-type label:nth-of-type({['E/E', 'E/e', 'e/e'].index(pair) + 1}) input"


def shares_of_e(page):
    """By generation, in the scenario that was run."""
    rows = csv.DictReader(io.StringIO(page.download("Download that table").read_text()))
    return [float(row["frequency"]) for row in rows if (row["gene"], row["allele"]) == ("extension", "e")]


@pytest.fixture
def cob(page):
    return page.drop({"cob.json": text_of(COB)})


def test_a_dropped_breed_is_judged_painted_and_reported(cob):
    assert "Loads in the game" in cob.text("#verdict") and "breeds true" in cob.text("#verdict")
    assert colours(cob) == {"black": ["75%", "75%"], "chestnut": ["25%", "25%"]}
    for panel in "#founders", "#foals":
        assert len(cob.pictures(panel)) == 8 and set(cob.pictures(panel)) <= {"black", "chestnut"}
    assert "In short" in cob.report("#breed-report")
    assert "<title>Cob" in cob.download("Download the report").read_text()
    assert "plains" in cob.download("Download a page for players").read_text().lower()


def test_a_breed_can_be_picked_pasted_or_one_of_ours(page):
    page.find("#breed-file").send_keys(str(BREEDS / "ember_cob.json"))
    page.wait(lambda: "Ember Cob" in page.text("#verdict"))
    page.choose("#breed-choice", "Moor Black")
    assert set(page.pictures("#founders")) == {"black"}
    page.browser.execute_script("""const clipboardData = new DataTransfer();
        clipboardData.setData("text", arguments[0]);
        document.body.dispatchEvent(Object.assign(new Event("paste", {bubbles: true}), {clipboardData}));""", text_of(COB))
    assert colours(page.settle())["chestnut"] == ["25%", "25%"]


def test_a_weight_is_changed_compared_downloaded_and_undone(cob):
    cob.type(weight("e/e"), "0")
    # E/e is now two founders in three, so e is a third of the copies.
    assert colours(cob) == {"black": ["100%", "88.9%"], "chestnut": ["0%", "11.1%"]}
    assert set(cob.pictures("#founders")) == {"black"}
    assert "chestnut" in cob.text("#changes") and "25%" in cob.text("#changes")
    assert cob.download("Download the breed file").read_text() == '"weight": 0'.join(text_of(COB).rsplit('"weight": 25', 1))
    assert colours(cob.press("Undo"))["chestnut"] == ["25%", "25%"] and cob.text("#changes").strip() == ""
    assert colours(cob.press("Redo"))["chestnut"] == ["0%", "11.1%"]


def test_whether_a_file_loads_is_said_once(cob):
    assert "will load" not in cob.text("#verdict")
    assert cob.drop({"old.json": text_of({**COB, "hardy": True})}).text("#verdict").count("'hardy' is an old field") == 1


def test_the_answer_of_design_is_in_sight(page):
    page.drop([BREEDS / "patchwork_trotter.json"]).press("Ask for the shares you want")
    page.type("#targets [name=selector]", "palomino").type("#targets [name=share]", "70").press("Work out the weights")
    assert "cannot all hold" in page.text("#designed")
    assert page.browser.execute_script("""const line = arguments[0], {x, y} = line.getBoundingClientRect();
        return line.contains(document.elementFromPoint(x + 5, y + 5))""", page.find("#designed > div:last-child p"))


def test_design_gives_the_share_that_is_asked_for(cob):
    cob.press("Ask for the shares you want").choose("#targets .picker", "chestnut").type("#targets [name=share]", "36")
    assert colours(cob.press("Work out the weights"))["chestnut"] == ["36%", "36%"]
    rows = json.loads(cob.download("Download the breed file").read_text())["genes"]["horsegenetics.extension"]
    total = sum(row["weight"] for row in rows)
    assert {row["pair"]: row["weight"] / total for row in rows} == pytest.approx({"E/E": .16, "E/e": .48, "e/e": .36}, abs=1e-3)
    assert colours(cob.press("Back to the file as it was"))["chestnut"] == ["25%", "25%"]


def test_a_fault_shows_its_line_and_can_be_mended(page):
    broken = text_of(COB).replace('"E/e"', '"E/x"')
    line = broken[:broken.index("E/x")].count("\n") + 1
    page.drop({"cob.json": broken}).press(f"Go to line {line}")
    assert page.browser.execute_script("const area = document.activeElement; return area.value.slice(area.selectionStart, area.selectionEnd)"
                                       ).strip() == '"pair": "E/x",'
    assert colours(page.paste("#breed-text", text_of(COB)))["chestnut"] == ["25%", "25%"]


@pytest.mark.parametrize("name, content, cause", [
    ("cob.json", text_of(COB)[:-20], "Does not load"),
    ("cob.json", "\ufeff" + text_of(COB), "Does not load"),
    ("cob.json", text_of(COB).encode("utf-16"), "UTF-8"),
    ("horse.png", b"\x89PNG\r\n\x1a\n\xff", "not plain text"),
    ("mod.jar", b"PK not a jar", "mod.jar"),
    ("horses.csv", "name,sex,look\nAda,mare,blurple\n", "blurple"),
    ("moss.json", text_of(gene("moss")).replace('"alleles"', '"aleles"'), "moss.json:"),
    ("server (1).toml", "", "named server.toml"),
    ("two.json", text_of([COB, {**COB, "id": "other"}]), "a file of its own"),
], ids=["cut short", "byte-order mark", "UTF-16", "a picture", "no jar", "no such look", "misspelt gene file", "renamed settings", "bundle"])
def test_a_bad_file_is_refused_with_its_cause_and_the_page_goes_on(page, name, content, cause):
    said = page.drop({name: content}).text("section:not([hidden]) :is(.fault, .loads), #notice")
    assert cause in said and "game/" not in said and "bundle of" not in page.text("main")
    assert "Loads in the game" in page.press("Check a breed").drop({"cob.json": text_of(COB)}).text("#verdict")


def test_a_byte_order_mark_is_removed_by_a_button(page):
    saved = text_of(COB).replace("\n", "\r\n")
    assert "Loads in the game" in page.drop({"Cob é (1).json.txt": "\ufeff" + saved}).press("Remove the mark").text("#verdict")
    mended = page.download("Download the breed file")
    assert (mended.name, mended.read_bytes()) == ("Cob é (1).json", saved.encode())


def test_messages_name_the_controls_in_place_of_options(page):
    assert "with “Your game”" in page.drop({"mossback.json": text_of(breed("mossback", {"own.moss": {"Ms/Ms": 1}}))}).text("#verdict")
    said = page.press("Cross two horses").text("#crossed")
    assert "“Full answer” lists" in said and "--" not in said
    page.press("Plan a stable").type("#horses [name=name]", "Ada").type("#horses [name=look]", "bay").type("#stable-want", "buckskin" + Keys.ENTER)
    page.find("#stable-want").send_keys(Keys.TAB)
    said = page.report("#planned")
    assert "try “Carrots may be used”" in said and "--" not in said and not page.find("#planned .outdated").is_displayed()


@pytest.mark.parametrize("table, advice", [
    ("name,sex,agouti,Foo\nAda,mare,A/a,M/n\n", "Change its heading to what it holds, or remove it."),
    ("name,sex,agouti,ASIP\nAda,mare,A/a,A/a\n", "Remove one. "),
    ("name,sex,agouti\nAda,1,A/a\n", "Write mare or stallion."),
    ("name,sex,look\nAda,mare,blurple\n", "or remove the column."),
])
def test_advice_about_a_table_needs_no_command_line(page, table, advice):
    said = page.drop({"horses.csv": table}).text("#planned .fault")
    assert advice in said and "--" not in said


def test_the_menu_has_every_table_that_can_be_exported(page):
    page.press("Run a scenario").paste("#scenario-text", "generations: 1\nreplicates: 2\nherd: {size: 4, pool: plain}")
    page.find("#scenario-run").click()
    results = page.settle().download("Download the results (HDF5)")
    refusal = page.run("export", "run.h5", "no-such", files={"run.h5": results.read_bytes()})["stderr"]
    tables = refusal.split("The tables are ")[1].replace(" and ", " ").replace(",", "").replace(".", "").split()
    assert each(page.browser, "#ran select option", "item.value") == tables


def test_warnings_about_gene_files_are_folded(cob):
    cob.drop({"agouti.json": text_of(gene("horsegenetics.agouti"))})
    assert "agouti.json" not in cob.text("#verdict")
    assert "agouti.json:" in cob.press("Warnings about your game's files (1)").text("#verdict")


def test_a_jar_brings_its_breeds_genes_and_biomes(page, tmp_path):
    mossy = breed("mossback", {"extension": {"e/e": 1}, "moss": {"Ms/Ms": 1}}, biomes=["minecraft:swamp"])
    page.drop([write_jar(tmp_path / "mod.jar", [COB, mossy], [gene("moss", name="Moss")])])
    assert "2 breeds" in page.text("#loaded")
    assert "Mossback" in page.choose("#biome", "swamp").report("#looked-up")
    assert "Ms" in page.choose("#gene", "Moss").text("#looked-up")
    page.open().press("Check a breed").choose("#breed-choice", "Mossback").settle()
    assert colours(page) == {"chestnut": ["100%", "100%"]} and all("moss" in look for look in page.pictures("#founders"))


def test_a_breed_and_its_gene_file_are_dropped_together(page):
    page.drop({"mossback.json": text_of(breed("mossback", {"own.moss": {"Ms/Ms": 1}})), "moss.json": text_of(gene("own.moss"))})
    assert len(page.pictures("#founders")) == 8 and all("moss" in look for look in page.pictures("#founders"))


def test_two_horses_are_crossed_by_their_looks(cob):
    cob.press("Cross two horses").choose("#cross-pool", "cob.json").type("#dam", "").type("#sire", "")
    cob.choose(".parent:first-child .picker", "chestnut").choose(".parent:last-child .picker", "black")
    assert (cob.pictures("#dam-picture"), cob.pictures("#sire-picture")) == (["chestnut"], ["black"])
    # Two blacks in three hide e.
    assert each(cob.browser, "#crossed figcaption") == ["66.7% black", "33.3% chestnut"]


def test_a_cross_is_of_the_breed_that_is_shown(cob, tmp_path):
    def foals():
        return each(cob.settle().browser, "#crossed figcaption")

    cob.press("Cross two horses").choose("#cross-pool", "cob.json").type("#dam", "black").type("#sire", "black").press("Show their foals")
    assert foals() == ["88.9% black", "11.1% chestnut"]
    carriers = breed("carrier", {"extension": {"E/e": 1}, "agouti": {"a/a": 1}})
    cob.drop({"carrier.json": text_of(carriers)}).press("Cross two horses")
    assert foals() == ["75% black", "25% chestnut"]
    cob.drop([write_jar(tmp_path / "mod.jar", [COB], [])]).press("Cross two horses").choose("#cross-pool", "Cob")
    cob.reload()
    assert foals() == ["88.9% black", "11.1% chestnut"]


def test_a_wanted_horse_may_be_typed_as_its_look(cob):
    cob.press("Cross two horses").type("#cross-want", "Palomino, tobiano").press("Show their foals")
    assert cob.find("#cross-want").get_property("value").startswith("colour is palomino and tobiano")
    assert cob.text("#crossed .fault") == ""


def test_an_answer_to_an_earlier_question_is_marked(cob):
    def is_marked(panel):
        return cob.find(f"{panel} .outdated").is_displayed()

    cob.press("Plan a stable").press("Add our example").press("Make the plan")
    assert not is_marked("#planned")
    cob.type("#horses > :nth-child(4) [name=name]", "Zed")
    assert is_marked("#planned")
    assert "Zed" in cob.press("Work it out again").report("#planned") and not is_marked("#planned")
    cob.press("Run a scenario").paste("#scenario-text", SCENARIO).press("Run it")
    assert not is_marked("#ran")
    cob.press("Check a breed").type(weight("e/e"), "0").press("Run a scenario")
    assert is_marked("#ran")


def test_a_removed_horse_can_be_put_back(page):
    page.press("Plan a stable").type("#horses [name=name]", "Ada").press("Remove")
    assert each(page.browser, "#horses input") == []
    page.press("Put it back").reload()
    assert each(page.browser, "#horses [name=name]", "item.value") == ["Ada"] and len(each(page.browser, "#horses .picker")) == 1


def test_a_stable_is_entered_or_dropped_and_planned(cob):
    cob.press("Plan a stable").choose("#stable-pool", "cob.json").type("#stable-want", "colour is chestnut").press("Add a horse")
    for number, name, sex in (1, "Ada", "mare"), (2, "Bo", "stallion"):
        row = f"#horses > :nth-child({number})"
        cob.type(f"{row} [name=name]", name).choose(f"{row} [name=sex]", sex).type(f"{row} [name=genotype]", "Ee aa")
    assert "about 4 foals" in cob.press("Make the plan").report("#planned")
    table = cob.download("Download the table").read_text()
    assert table.startswith("\ufeffname,")
    cob.drop({"mine.csv": table.replace("Bo,stallion,,Ee", "Bo,stallion,,ee").replace("Ada", "Ivy")})
    assert "Ivy" in cob.report("#planned") and "chestnut in colour: Bo." in cob.report("#planned")


def test_a_scenario_is_edited_and_run_and_its_files_downloaded(cob):
    cob.press("Run a scenario").paste("#scenario-text", SCENARIO).press("Run it")
    assert "Cobs" in cob.report("#ran") and "<title>Cobs" in cob.download("Download the report").read_text()
    with h5py.File(cob.download("Download the results (HDF5)")) as results:
        assert list(results["generation"]) == [0, 1, 2, 3, 4, 5]
    assert shares_of_e(cob) == pytest.approx([0.5] * 6, abs=0.05)
    assert "Go to line 3" in cob.paste("#scenario-text", SCENARIO.replace("generations", "generatons")).press("Run it").text("#ran")


@pytest.mark.parametrize("path", ["cob.json", "../Züchter/cob.json"])
def test_a_scenario_uses_the_file_that_came_with_it(cob, path):
    chestnuts = breed("cob", {"extension": {"e/e": 1, "E/e": 1}})
    cob.drop({"cobs.yaml": SCENARIO.replace("cob.json", path), "cob.json": text_of(chestnuts)}).press("Run it")
    assert shares_of_e(cob) == pytest.approx([0.75] * 6, abs=0.05)
    assert cob.press("Remove").text("#own-files") == ""


def test_a_run_shows_progress_and_can_be_stopped(cob):
    cob.press("Run a scenario").paste("#scenario-text", SCENARIO.replace("200", "100000").replace(": 5", ": 500") + "record: {replicates: 1}\n")
    cob.button("Run it").click()
    cob.wait(lambda: 0 < each(cob.browser, "#ran progress", "item.value")[0] < 1 and cob.find("#ran .working button").is_displayed())
    assert "Stopped." in cob.press("Stop").text("#ran")
    assert "Cobs" in cob.paste("#scenario-text", SCENARIO).press("Run it").report("#ran")


@pytest.mark.parametrize("large", ["generations: 1000\nreplicates: 1000\nherd: {size: 100000, pool: cob.json}",
                                   "generations: 1\nreplicates: 1\nherd: {size: 20000000, pool: wild}"])
def test_a_run_too_large_is_refused_with_the_command(cob, large):
    said = cob.drop({"large.yaml": large}).press("Run it").text("#ran")
    assert "too much for a browser" in said and "herdsim run large.yaml" in said


def test_a_reload_loses_nothing(cob):
    cob.type(weight("e/e"), "0").press("Cross two horses").type("#dam", "grullo")
    cob.press("Plan a stable").type("#horses [name=name]", "Ada").press("Run a scenario").paste("#scenario-text", "name: half a thought")
    cob.open()
    assert colours(cob)["chestnut"] == ["0%", "11.1%"]
    assert each(cob.browser, "#dam, #horses [name=name], #scenario-text", "item.value") == ["grullo", "Ada", "name: half a thought"]
    assert colours(cob.press("Undo"))["chestnut"] == ["25%", "25%"]


def test_two_tabs_lose_none_of_each_others_work(cob):
    with cob.second_tab():
        cob.type(weight("e/e"), "0").drop({"second.yaml": "name: Second"}).press("Plan a stable").type("#horses [name=name]", "Ada")
        cob.type("#stable-want", "tobiano shows")
    cob.wait(lambda: colours(cob)["chestnut"] == ["0%", "11.1%"])
    cob.drop({"first.yaml": "name: First"}).press("Plan a stable").type("#horses [name=look]", "bay")
    cob.press("Cross two horses").type("#dam", "grullo").open()
    assert each(cob.browser, "#scenario-choice [label=Yours] option") == ["second", "first"]
    assert each(cob.browser, "#dam, #horses :is([name=name], [name=look]), #stable-want", "item.value") == ["grullo", "Ada", "bay", "tobiano shows"]


def test_a_stopped_check_leaves_nothing_waiting_and_can_be_tried_again(cob):
    cob.browser.execute_script("""arguments[0].value = 0;
        arguments[0].dispatchEvent(new Event("input"));
        document.querySelector("#verdict .working button").click();""", cob.find(weight("e/e")))
    assert not cob.settle().find("#odds").is_displayed()
    assert colours(cob.press("Try again"))["chestnut"] == ["0%", "11.1%"] and set(cob.pictures("#founders")) == {"black"}


def test_markup_in_names_stays_text(page, tmp_path):
    named = {**COB, "name": MARKUP, "description": MARKUP}
    page.drop([write_jar(tmp_path / "mod.jar", [{**named, "id": "shipped"}], [gene("moss", name=MARKUP)])])
    assert MARKUP in page.choose("#gene", MARKUP).text("#looked-up")
    page.press("Check a breed").drop({"<b>.json": text_of(named)})
    assert MARKUP in page.text("#verdict") and MARKUP in page.report("#breed-report") and page.text("#breed-name") == "<b>.json"
    page.press("Plan a stable").type("#horses [name=name]", f"={MARKUP}").type("#horses [name=look]", "bay").press("Make the plan")
    assert MARKUP in page.report("#planned")
    assert list(csv.reader(page.download("Download the table").open()))[1][0] == f"'={MARKUP}"
    assert each(page.browser, "img[src=x]") == []


@in_chromium_alone
@pytest.mark.parametrize("width, scheme", [(1200, "light"), (360, "dark")])
def test_every_screen_fits_and_is_accessible(cob, width, scheme):
    cob.open(width=width, scheme=scheme).press("Ask for the shares you want").press("Edit the file's text")
    for job in each(cob.browser, "header nav a"):
        cob.press(job)
        assert cob.browser.execute_script("return document.documentElement.scrollWidth") <= width, job
        assert serious_findings(cob.browser) == {}, job


def test_a_breed_is_opened_and_changed_by_keyboard(page):
    def tab_to(selector):
        for _ in range(30):
            ActionChains(page.browser).send_keys(Keys.TAB).perform()
            if page.browser.switch_to.active_element == page.find(selector):
                return page.browser.switch_to.active_element
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#breed-choice").send_keys("Moor")
    page.settle()
    tab_to("#weights input").send_keys(Keys.ARROW_UP)
    assert json.loads(page.settle().find("#breed-text").get_property("value"))["genes"]["horsegenetics.extension"][0]["weight"] == 101


def test_run_takes_text_and_bytes_and_gives_what_was_written(page):
    outcome = page.browser.execute_script("""return herdsim.run(["paint", "--pool", "b/cob.json", "-o", "cob.png"], {"b/cob.json": arguments[0]})
        .then(({files, ...rest}) => ({...rest, names: Object.keys(files), start: [...files["cob.png"].slice(1, 4)]}))""", text_of(COB))
    assert (outcome["status"], outcome["stderr"], outcome["names"], bytes(outcome["start"])) == (0, "", ["cob.png"], b"PNG")
    refused = page.run("validate", "missing.json")
    assert refused["status"] == 2 and "missing.json" in refused["stderr"]
