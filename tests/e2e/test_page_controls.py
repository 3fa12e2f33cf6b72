"""The controls that a page's script adds, used as a reader would use them."""
import base64
import hashlib
import html

import pytest

from browsers import browser, each, visit
from conftest import ROOT

SCRIPT = ROOT / "analysis/report/templates/page.js"
ENTER, CONTROL, END, HOME, LEFT, RIGHT = "\ue007\ue009\ue010\ue011\ue012\ue014"  # WebDriver's keys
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


def test_a_page_works_in_a_sandboxed_frame_whose_holder_allows_only_that_script(report, browser, herdsim):
    _, page = report(STUD)
    digest = base64.b64encode(hashlib.sha256(SCRIPT.read_bytes()).digest()).decode()
    visit(browser, herdsim.write("holder.html", f"""<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">
        <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
        <iframe sandbox="allow-scripts allow-downloads" width="900" height="700" srcdoc="{html.escape(page.read_text())}"></iframe>"""))
    browser.switch_to.frame(0)
    browser.find_element("link text", "Gene by gene").click()
    assert each(browser, "#genes", "item.getBoundingClientRect().top") == [pytest.approx(0, abs=1)]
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


def test_a_copied_table_keeps_names_as_text(report, browser):
    visit(browser, with_table(report(STUD)[1], [("Name",), ("<b>|*a*\n[b](c) _d_ e_f &amp; \\",)]))
    press(control(browser, "Copy as Markdown", "#tried"), "pointer")
    assert pasted(browser).splitlines()[2] == r"| \<b\>\|\*a\* \[b\](c) \_d\_ e_f \&amp; \\ |"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phone_cuts_no_number_short(report, browser, scripts):
    share = "0.012% (1\u00a0in\u00a08,164)"
    page = with_table(report(STUD)[1], [("Breed", *"ABCDEF"), *[("Connemara", *[share] * 6)] * 2])
    visit(browser, page, 360, scripts=scripts)
    assert set(each(browser, ".table, td", "item.scrollWidth <= item.clientWidth")) == {True}
    assert column(browser, "#tried", 7) == [share] * 2


@pytest.mark.parametrize("media, scripts", [("print", True), ("screen", False)])
def test_no_row_is_lost_on_paper_or_without_scripts(report, browser, media, scripts):
    names = [f"Pony {i}" for i in range(134)]
    visit(browser, with_table(report(STUD)[1], [("Breed",), *zip(names)]), media=media, scripts=scripts)
    assert column(browser, "#tried") == names
    assert not any(each(browser, ".tools button, input", "item.checkVisibility()"))


def test_what_is_folded_away_is_printed(report, browser):
    _, page = report({"generations": 2, "herd": {"size": 50, "pool": "wild"}})
    for media in ("screen", "print"):
        visit(browser, page, media=media)
        assert all(each(browser, ".gene table", "item.checkVisibility()")) == (media == "print")
