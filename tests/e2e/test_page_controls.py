"""The controls that a page's script adds, used as a reader would use them."""
import base64
import hashlib
import html
import itertools
import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from browsers import browser, each, serious_findings, visit
from conftest import ROOT

SCRIPT = ROOT / "analysis/report/templates/page.js"
# WebDriver's keys
RELEASE, ENTER, CONTROL, PAGE_UP, HOME, LEFT, RIGHT, DOWN, DELETE = "\ue000\ue007\ue009\ue00e\ue011\ue012\ue014\ue015\ue017"
WAYS = [(1200, "pointer"), (360, "pointer"), (1200, "keyboard")]
STUD = {"generations": 30, "replicates": 400, "herd": {"size": 20, "pool": "plain", "genes": {"matp": {"Cr/N": 1, "N/N": 4}}}}


@pytest.fixture
def report(breed, herdsim):
    def make(scenario):
        results = breed(scenario)
        return results, herdsim.folder / herdsim.json("report", results.path)["report"]
    return make


def test_a_page_runs_no_script_but_its_own(report, browser):
    _, page = report(STUD)
    visit(browser, page)
    assert each(browser, "script") == [SCRIPT.read_text()]
    page.write_text(page.read_text().replace("<main>", "<main><script>document.title = 'ran'</script>"))
    browser.refresh()
    assert browser.title != "ran" and "Content Security Policy" in browser.get_log("browser")[0]["message"]


@pytest.mark.long
def test_a_page_works_in_a_sandboxed_frame_whose_holder_allows_only_that_script(report, browser, herdsim):
    results, page = report(STUD)
    digest = base64.b64encode(hashlib.sha256(SCRIPT.read_bytes()).digest()).decode()
    visit(browser, herdsim.write("holder.html", f"""<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">
        <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
        <iframe sandbox="allow-scripts allow-downloads" width="900" height="700" srcdoc="{html.escape(page.read_text())}"></iframe>"""))
    browser.switch_to.frame(0)
    browser.find_element("link text", "Gene by gene").click()
    assert each(browser, "#genes", "item.getBoundingClientRect().top") == [pytest.approx(0, abs=1)]
    type_generation(browser, 7)
    assert_cream_is_read_at(7, results, chart(browser))
    assert saved(browser, chart(browser), "png", herdsim.folder).read_bytes().startswith(b"\x89PNG")
    assert browser.get_log("browser") == []


def with_table(page, rows):
    """The page with another table at its top, as the parts `table`, `row`, `column` and `cell` would write it."""
    cells = ["".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) for tag, row in zip(["th"] + ["td"] * len(rows), rows)]
    table = f'<div class="table" id="tried"><table><tr>{"</tr><tr>".join(cells)}</tr></table></div>'
    page.write_text(page.read_text().replace("</header>", "</header>" + table, 1))
    return page


def control(browser, label, within="body"):
    return browser.find_element("css selector", within).find_element("xpath", f'.//button[starts-with(., "{label}")]')


def press(element, by):
    element.parent.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    element.click() if by == "pointer" else element.send_keys(ENTER)


def column(browser, table, number=1):
    """The cells that the reader sees."""
    return [text for text in each(browser, f"{table} td:nth-child({number})", "item.checkVisibility() && item.textContent") if text is not False]


def pasted(browser):
    box = browser.execute_script("return document.body.appendChild(document.createElement('textarea'))")
    box.send_keys(CONTROL, "v")
    return box.get_property("value")


@pytest.mark.parametrize("width, by", WAYS)
@pytest.mark.long_but("1200-keyboard")
def test_a_column_sorts_by_value_one_way_then_the_other_then_as_given(report, browser, width, by):
    shares = ["0%", "under 1 in 10^15", "1\u00a0in\u00a08,164", "0.12% (1 in 840)", "0.12% (1 in 833)", "about 9% (1 in 11)", "12%", "100%"]
    counts = ["-20", "-3.5", "2", "10", "999", "1,000", "20,500", "1,000,000"]
    names = ["apple", "Bay", "herd 2", "herd 10", "W5", "W20", "yew", "Zebra"]
    rows = [(names[i], shares[i * 3 % 8], counts[i * 5 % 8]) for i in (3, 7, 0, 5, 1, 6, 2, 4)]
    visit(browser, with_table(report(STUD)[1], [("Name", "Share", "Count"), ("", "", "never"), *rows]), width)
    for number, title, first, last in ((1, "Name", names, ""), (2, "Share", shares[::-1], ""), (3, "Count", counts[::-1], "never")):
        for expected in (first + [last], first[::-1] + [last], [last] + [row[number - 1] for row in rows]):
            press(control(browser, title, "#tried"), by)
            assert column(browser, "#tried", number) == expected


@pytest.mark.parametrize("width, by, length", [(*WAYS[0], 134), (*WAYS[1], 134), (*WAYS[2], 3000)])
@pytest.mark.long_but("360-*")
def test_a_long_table_shows_its_first_rows_and_filters_them_all(report, browser, width, by, length):
    names = [f"{('Pony', 'Cob')[i % 2]} {i}" for i in range(length)]
    visit(browser, with_table(report(STUD)[1], [("Breed", "Rank"), *((name, str(i)) for i, name in enumerate(names))]), width)
    assert column(browser, "#tried") == names[:15]
    press(control(browser, "Rank"), by)
    assert column(browser, "#tried") == names[:-16:-1]
    press(control(browser, f"Show all {length:,}"), by)
    assert column(browser, "#tried") == names[::-1]
    browser.find_element("css selector", "#tried input").send_keys("13 COB")
    matching = [name for name in names[::-1] if "Cob" in name and "13" in name]
    assert column(browser, "#tried") == matching
    assert each(browser, "#tried .filter span") == [f"{len(matching)} of {length:,} rows"]
    press(control(browser, "Copy as Markdown", "#tried"), by)
    assert pasted(browser).splitlines() == ["| Breed | Rank |", "|---|---|", *(f"| {name} | {name[4:]} |" for name in matching)]


@pytest.mark.long
def test_a_copied_table_keeps_names_as_text(report, browser):
    visit(browser, with_table(report(STUD)[1], [("Name",), ("<b>|*a*\n[b](c) _d_ e_f &amp; \\",)]))
    press(control(browser, "Copy as Markdown", "#tried"), "pointer")
    assert pasted(browser).splitlines()[2] == r"| \<b\>\|\*a\* \[b\](c) \_d\_ e_f \&amp; \\ |"


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.long
def test_a_phone_cuts_no_number_short(report, browser, scripts):
    share = "0.012% (1\u00a0in\u00a08,164)"
    page = with_table(report(STUD)[1], [("Breed", *"ABCDEF"), *[("Connemara", *[share] * 6)] * 2])
    visit(browser, page, 360, scripts=scripts)
    assert set(each(browser, ".table, td", "item.scrollWidth <= item.clientWidth")) == {True}
    assert column(browser, "#tried", 7) == [share] * 2


@pytest.mark.parametrize("media, scripts", [("print", True), ("screen", False)])
@pytest.mark.long_but("screen-False")
def test_no_row_is_lost_on_paper_or_without_scripts(report, browser, media, scripts):
    names = [f"Pony {i}" for i in range(134)]
    visit(browser, with_table(report(STUD)[1], [("Breed",), *zip(names)]), media=media, scripts=scripts)
    assert column(browser, "#tried") == names
    assert not any(each(browser, ".tools button, input", "item.checkVisibility()"))


@pytest.mark.long
def test_what_is_folded_away_is_printed(report, browser):
    _, page = report({"generations": 2, "herd": {"size": 50, "pool": "wild"}})
    for media in ("screen", "print"):
        visit(browser, page, media=media)
        assert all(each(browser, ".gene table", "item.checkVisibility()")) == (media == "print")


CREAM = "How common the cream (Cr) allele is"
COPIES, HORSES, HERDS = "of the gene's copies are this allele", "of horses carry one copy or two", "of herds have lost it"


def chart(browser, title=CREAM):
    return browser.find_element("xpath", f'//figure[figcaption = "{title}"]')


def readings(figure):
    """The place at which a chart is read, and its values as {name: percentage}."""
    place, *keys = (" ".join(key.text.split()) for key in figure.find_elements("css selector", ".readings > span"))
    return place, {name: float(value[:-1]) for value, _, name in (key.partition(" ") for key in keys)}


class percent:
    """Equals percentages that are these shares, rounded at the last digit that they show, by two `errors` at most."""

    __array_ufunc__ = None

    def __init__(self, shares, errors=np.inf):
        self.exact = 100 * np.array(shares)
        self.most = np.maximum(0.05, 200 * np.array(errors))

    def __eq__(self, shown):
        shown = np.array(shown)
        step = np.select([shown % 100 == 0, shown % 10 == 0, shown % 1 == 0], [0, 10, 1], 0.1)
        return bool(np.all(abs(shown - self.exact) <= np.minimum(step / 2, self.most) + 1e-4))

    def __repr__(self):
        return repr(self.exact)


def assert_cream_is_read_at(record, results, figure):
    """From the herds' own counts, of which the page draws only the averages."""
    founded, copies = results.of("allele_count", "matp:Cr")[:, 0, [0, record]].T
    without = results.of("pair_count", "matp:N/N")[:, 0, record]
    place, values = readings(figure)
    assert place == f"Generation {results['generation'][record]:,}"
    by_herd = np.array([copies / 40, 1 - without / 20, copies == 0])
    assert [values[name] for name in (COPIES, HORSES, HERDS + ", or never had it" * (0 in founded))] == percent(
        by_herd.mean(axis=1), by_herd.std(axis=1, ddof=1) / len(copies) ** 0.5)


def type_generation(browser, text):
    browser.find_element("css selector", ".generation [type=number]").send_keys(CONTROL, "a", RELEASE, str(text), ENTER)


def point_at(figure, share, kind="mouse", click=False):
    """Puts a pointer at that share of the plot's width."""
    from selenium.webdriver.common.actions.action_builder import ActionBuilder
    from selenium.webdriver.common.actions.pointer_input import PointerInput

    marks = figure.find_element("css selector", ".plot > svg")
    x, y = figure.parent.execute_script("""arguments[0].scrollIntoView({block: 'center'});
        const box = arguments[0].getBoundingClientRect();
        return [box.x + arguments[1] * box.width, box.y + box.height / 2]""", marks, share)
    actions = ActionBuilder(figure.parent, PointerInput(kind, kind), duration=0)
    actions.pointer_action.move_to_location(round(x), round(y))
    if click:
        actions.pointer_action.click()
    actions.perform()


@pytest.mark.parametrize("width, by", WAYS)
@pytest.mark.long_but("1200-pointer")
def test_the_generation_control_moves_every_chart_and_table(report, browser, width, by):
    results, page = report(STUD)
    visit(browser, page, width)
    assert_cream_is_read_at(30, results, chart(browser))
    slider = browser.find_element("css selector", ".generation [type=range]")
    slider.click() if by == "pointer" else slider.send_keys(HOME, RIGHT * 15)
    assert_cream_is_read_at(15, results, chart(browser))
    place, colours = readings(chart(browser, "Share of horses in each colour"))
    assert place == "Generation 15" and len(colours) == 3
    assert list(colours.values()) == percent([results.of("outcome_frequency", f"colour:{name.replace(' ', '-')}")[0, 15] for name in colours])
    assert each(browser, ".gene caption") == ["Generation 15\n\n"]
    cream = readings(chart(browser))[1]
    press(control(browser, "Copy as Markdown", ".gene"), by)
    assert pasted(browser).splitlines()[:5] == [
        "Generation 15", "", "| Allele | Share of copies | Horses that carry it | Herds without it |", "|---|--:|--:|--:|",
        "| cream (Cr) | {:g}% | {:g}% | {:g}% |".format(*cream.values())]


@pytest.mark.long
def test_every_generation_of_a_long_run_reads_as_the_file_has_it(report, browser):
    results, page = report({**STUD, "generations": 1000, "replicates": 10, "herd": {**STUD["herd"], "size": 2000}})
    visit(browser, page)
    read = browser.execute_script("""const slider = document.querySelector('.generation [type=range]');
        return Array.from({length: 1001}, (_, i) => {
          slider.value = i;
          slider.dispatchEvent(new Event('input'));
          return [...arguments[0].querySelectorAll('b')].map(value => parseFloat(value.textContent.replace(',', '')));
        })""", chart(browser))
    generations, copies, horses, herds, _ = np.array(read).T
    assert list(generations) == list(range(1001))
    assert copies == percent(results.of("allele_frequency", "matp:Cr")[0])
    assert copies[1:] != percent(results.of("allele_frequency", "matp:Cr")[0, :-1])  # rounding does not hide a slip of one
    assert horses == percent(1 - results.of("pair_frequency", "matp:N/N")[0])
    assert herds == percent(results.of("allele_lost", "matp:Cr")[0] / 10)


@pytest.mark.long
def test_every_colour_is_listed_at_the_chosen_generation_and_stays_sorted(report, browser):
    results, page = report({"generations": 10, "replicates": 5, "herd": {"size": 300, "pool": "wild"}})
    visit(browser, page)
    press(browser.find_element("css selector", ".by-generation summary"), "pointer")
    press(control(browser, "Horses", ".by-generation"), "pointer")
    type_generation(browser, 4)
    rows = dict(each(browser, ".by-generation tr:has(td)", "[item.cells[0].textContent, parseFloat(item.cells[1].textContent)]"))
    assert list(rows.values()) == sorted(rows.values(), reverse=True)
    colours = {label.removeprefix("colour:").replace("-", " "): share
               for label, share in zip(results.labels("outcome"), results["outcome_frequency"][0, 4]) if label.startswith("colour:") and share}
    assert len(colours) > 12 and [rows[name] for name in colours] == percent(list(colours.values()))


@pytest.mark.long
def test_a_generation_that_was_not_recorded_gives_way_to_the_nearest_that_was(report, browser):
    results, page = report({**STUD, "record": {"every": 10}})
    visit(browser, page)
    for typed, record in ((12, 1), ("", 1), (-5, 0), (999, 3), (18, 2)):
        type_generation(browser, typed or DELETE)
        assert_cream_is_read_at(record, results, chart(browser))
    box = browser.find_element("css selector", ".generation [type=number]")
    box.send_keys(DOWN)
    assert box.get_property("value") == "10"


@pytest.mark.long
def test_a_page_says_so_if_it_has_no_room_for_every_generation(report, browser):
    results, page = report({**STUD, "generations": 5000, "replicates": 20, "record": {"every": 1}})
    visit(browser, page)
    assert "one in every 3 of the 5,001 recorded generations" in each(browser, "main")[0]
    for typed, record in ((7, 6), (5000, 5000)):
        type_generation(browser, typed)
        assert_cream_is_read_at(record, results, chart(browser))


@pytest.mark.long
def test_a_stallions_one_copy_of_an_x_linked_allele_makes_him_a_carrier(report, browser):
    results, page = report({"generations": 3, "replicates": 1, "herd": {"size": 500, "pool": "plain", "genes": {"brindle": {"Brn/n": 1}}}})
    visit(browser, page)
    carriers = sum(results.of("pair_count", pair)[0, 0, -1] for pair in results.labels("pair") if "Brn" in pair)
    assert readings(chart(browser, "How common the brindle (Brn) allele is"))[1][HORSES] == percent(carriers / 500)


@pytest.mark.long
def test_a_chart_is_read_under_the_mouse_until_it_leaves(report, browser):
    results, page = report(STUD)
    visit(browser, page)
    point_at(chart(browser), 7 / 30)
    assert_cream_is_read_at(7, results, chart(browser))
    point_at(chart(browser, "Chance that a herd has no copy"), 0.5)
    assert_cream_is_read_at(30, results, chart(browser))


@pytest.mark.parametrize("width, kind", [(1200, "mouse"), (360, "touch"), (1200, "keyboard")])
@pytest.mark.long_but("360-touch")
def test_a_click_tap_or_key_on_a_chart_chooses_the_pages_generation(report, browser, width, kind):
    results, page = report(STUD)
    visit(browser, page, width)
    colours = chart(browser, "Share of horses in each colour")
    plot = colours.find_element("css selector", ".plot")
    if kind == "keyboard":
        plot.send_keys(HOME, LEFT, PAGE_UP, RIGHT, RIGHT, RIGHT, LEFT)
    else:
        point_at(colours, 12 / 30, kind, click=True)
    assert_cream_is_read_at(12, results, chart(browser))
    assert each(browser, ".generation input", "item.value") == ["12", "12"]
    assert each(browser, "#colours .cursor", "item.getAttribute('x1')") == ["40%"]
    assert plot.get_attribute("aria-valuetext").startswith("Generation 12, ")


@pytest.mark.long
def test_a_chart_by_foals_born_is_read_apart_from_the_generation(report, browser):
    results, page = report({**STUD, "goal": {"share": "matp has Cr", "reach": "50%"}})
    visit(browser, page)
    foals = chart(browser, "Herds that have reached it, by foals born")
    type_generation(browser, 5)
    taken = results["goal/generations_taken"]
    assert list(readings(chart(browser, "Herds that have reached it, by generation"))[1].values()) == percent([(taken <= 5).mean()])
    assert list(readings(foals)[1].values()) == percent([np.isfinite(taken).mean()])
    point_at(foals, 0.5, click=True)
    place, values = readings(foals)
    assert list(values.values()) == percent([(results["goal/foals_taken"] <= int(place.removeprefix("Foals born "))).mean()])
    assert_cream_is_read_at(5, results, chart(browser))


@pytest.mark.parametrize("media, scripts", [("print", True), ("screen", False)])
@pytest.mark.long
def test_paper_and_a_page_without_scripts_give_the_last_generation(report, browser, media, scripts):
    results, page = report(STUD)
    visit(browser, page, media=media, scripts=scripts)
    assert_cream_is_read_at(30, results, chart(browser))


def saved(browser, figure, kind, folder, by="pointer"):
    from selenium.webdriver.support.wait import WebDriverWait

    browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
    press(figure.find_element("xpath", f'.//button[. = "Save as {kind.upper()}"]'), by)
    return WebDriverWait(browser, 60, 0.05).until(lambda _: next((path for path in folder.glob(f"*.{kind}") if path.stat().st_size), None))


def texts_of(picture):
    return [text.text.strip() for text in ElementTree.parse(picture).iterfind(".//{*}text")]


@pytest.mark.parametrize("width, by", WAYS)
@pytest.mark.long_but("1200-pointer")
def test_a_chart_is_saved_as_it_is_shown(report, browser, herdsim, width, by):
    results, page = report(STUD)
    visit(browser, page, width)
    type_generation(browser, 9)
    figure = chart(browser, "Share of horses in each colour")
    vector, pixels = (saved(browser, figure, kind, herdsim.folder, by) for kind in ("svg", "png"))
    assert [vector.name, pixels.name] == ["share-of-horses-in-each-colour.svg", "share-of-horses-in-each-colour.png"]
    black = readings(figure)[1]["black"]
    assert {"Share of horses in each colour", "Generation", "9", "100%", "black", f"{black:g}%"} <= set(texts_of(vector))
    edge = np.array(ElementTree.parse(vector).find(".//{*}path[@class='layer']").get("d")[1:].split(), float).reshape(-1, 2).cumsum(axis=0)
    card, plot = figure.rect, figure.find_element("css selector", ".plot > svg").rect
    assert edge.max(axis=0) == pytest.approx([plot["width"], 0.99 * plot["height"]], abs=1)
    coat = [int(part, 16) for part in re.findall(r"\w\w", each(browser, "pattern rect", "item.getAttribute('fill')")[0])]
    # Both files show the lowest layer's coat in the lower part of the plot.
    for picture, kind in ((vector, "svg+xml"), (pixels, "png")):
        assert browser.execute_script("""const [source, width, x, y] = arguments, image = new Image();
            image.src = source;
            return image.decode().then(() => {
              const canvas = new OffscreenCanvas(width, 2000).getContext('2d');
              canvas.drawImage(image, 0, 0, width, width * image.height / image.width);
              return [...canvas.getImageData(x, y, 1, 1).data];
            })""", f"data:image/{kind};base64,{base64.b64encode(picture.read_bytes()).decode()}", card["width"],
            plot["x"] - card["x"] + 0.5 * plot["width"], plot["y"] - card["y"] + 0.9 * plot["height"]) == [*coat, 255]


def test_a_users_words_stay_text_in_a_charts_readings_and_picture(report, browser, herdsim):
    name = '</script><img src=x>|"&amp;'
    _, page = report({"generations": 5, "replicates": 200, "herds": {name: STUD["herd"], "other": {**STUD["herd"], "size": 9}}})
    visit(browser, page)
    type_generation(browser, 2)
    picture = saved(browser, browser.find_element("css selector", ".chart.rows"), "svg", herdsim.folder)
    assert name.replace(" ", "") in "".join(texts_of(picture)).replace(" ", "")  # It may be on several lines.
    assert not each(browser, "main script, img[src=x]") and browser.get_log("browser") == []


@pytest.mark.long
def test_like_coats_in_the_stacked_chart_have_different_textures(report, browser):
    visit(browser, report({"generations": 2, "herd": {"size": 2000, "pool": "wild"}})[1])
    layers = each(browser, "pattern", "[getComputedStyle(item.firstChild).fill.match(/\\d+/g).map(Number), item.lastChild.getAttribute('d')]")
    alike = [(first, second) for (a, first), (b, second) in itertools.combinations(layers, 2) if math.dist(a, b) < 50]
    assert alike and all(first != second for first, second in alike)


@pytest.mark.parametrize("width, scheme", [(1200, "light"), (360, "dark")])
@pytest.mark.long_but("360-dark")
def test_axe_finds_nothing_serious(report, browser, width, scheme):
    _, page = report({**STUD, "replicates": 40, "bloodlines": True, "goal": {"share": "matp has Cr", "reach": "50%"},
                      "checks": [{"share": "grey shows", "expect": 0}]})
    visit(browser, with_table(page, [("Breed", *"ABCDEF"), *[("Connemara", *["1,000,000"] * 6)] * 30]), width, scheme)
    assert serious_findings(browser) == {}


@pytest.mark.parametrize("kind", ["sweep", "breed", "folder", "stable"])
@pytest.mark.long
def test_axe_finds_nothing_serious_on_the_other_pages(report, browser, herdsim, kind):
    examples, page = ROOT / "scenarios", herdsim.folder / "page.html"
    if kind == "sweep":
        _, page = report({**STUD, "replicates": 10, "sweep": {"herd.size": [10, 40]}})
    elif kind == "stable":
        herdsim("stable", examples / "horses.csv", "--want", "extension is e/e", "--report", page)
    else:
        herdsim("validate", examples / "breeds" / ("fen_pony.json" if kind == "breed" else ""), "--founders", 1000, "--report", page)
    for width, scheme in ((360, "light"), (1200, "dark")):
        visit(browser, page, width, scheme)
        assert serious_findings(browser) == {}
