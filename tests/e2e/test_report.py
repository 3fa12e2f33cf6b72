"""Reports as headless Chromium shows them."""
import re
import shutil

import numpy as np
import pytest

from browsers import browser, each, visit

SILVER = {"size": 20, "pool": "plain", "genes": {"silver": {"Z/z": 1, "z/z": 4}}}
STUD = {"generations": 30, "replicates": 400, "herd": SILVER}
LONG_NAME = "Mairi's" + "_very_long_unbroken_name" * 3
SCENARIOS = {
    "one gene": {**STUD, "goal": {"share": "silver shows", "reach": "50%"},
                 "checks": [{"share": "silver shows", "generation": 0}, {"share": "grey shows", "expect": 0}]},
    "wild": {"generations": 100, "replicates": 20, "bloodlines": True, "herd": {"size": 300, "pool": "wild"}},
    "founders only": {"generations": 0, "herd": {"size": 50, "pool": "wild"}},
    "died out": {"generations": 60, "replicates": 50, "herd": {**SILVER, "size": 3, "sexes": "coin"}},
    "no foal lives": {"generations": 5, "herd": {**SILVER, "keep": "grey shows"}},
    "sweep": {**STUD, "traits": {"silver": "silver shows"}, "sweep": {"herd.size": [10, 40]}},
    "long": {"name": LONG_NAME, "generations": 20000, "record": {"every": 100}, "replicates": 2, "herds": {
        "cob": SILVER, "cross": {"size": 20, "sires_from": "cob", "dams_from": "cob"}}},
}

# Every piece of text lies inside the window and its own card, unless its table scrolls; and no two
# labels of a chart overlap.
FIND_CLIPPED = """
document.querySelectorAll('details').forEach(fold => fold.open = true);
const width = document.documentElement.clientWidth, faults = [];
if (document.documentElement.scrollWidth > width) faults.push('the page scrolls sideways');
for (const item of document.querySelectorAll('text, figcaption, .legend span, .bars span, h1, h2, h3, p, li, summary')) {
  const box = item.getBoundingClientRect();
  const card = (item.closest('figure, article') || document.body).getBoundingClientRect();
  if (box.left < card.left - 1 || box.right > Math.min(card.right, width) + 1 || box.top < card.top - 1 ||
      box.bottom > card.bottom + 1 || (item.tagName != 'text' && item.scrollWidth > item.clientWidth + 1))
    faults.push('clipped: ' + item.textContent);
}
for (const plot of document.querySelectorAll('.plot')) {
  const labels = [...plot.querySelectorAll('text')].map(text => [text.textContent, text.getBoundingClientRect()]);
  labels.forEach(([name, a], i) => labels.slice(0, i).forEach(([other, b]) => {
    if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2) faults.push(name + ' overlaps ' + other);
  }));
}
for (const image of document.images) if (!image.naturalWidth) faults.push('a picture does not load');
return faults;
"""


@pytest.fixture
def report(breed, herdsim):
    def make(scenario, **options):
        results = breed(scenario, **options)
        return results, herdsim.folder / herdsim.json("report", results.path)["report"]
    return make


@pytest.fixture
def shown(report, browser):
    def show(scenario, **options):
        results, page = report(scenario, **options)
        visit(browser, page)
        return results
    return show


def drawn(browser, title, selector):
    """The points of a chart's first such path, as generations and shares read off its axes."""
    path, top, ticks = browser.execute_script("""
        const chart = [...document.querySelectorAll('.chart')].find(item => item.firstChild.textContent == arguments[0]);
        return [chart.querySelector(arguments[1]).getAttribute('d'), [...chart.querySelectorAll('text.y')].pop().textContent,
                [...chart.querySelectorAll('text.x')].slice(0, -1).map(text => [text.textContent, text.getAttribute('x')])];
        """, title, selector)
    x, y = np.array(re.findall(r"-?\d+", path), float).reshape(-1, 2).cumsum(axis=0).T
    generation, place = ticks[-1]
    return np.rint(x / 10 * float(generation) / float(place[:-1])).astype(int), (990 - y) / 980 * float(top[:-1]) / 100


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.long_but("one gene", "sweep")
def test_no_label_is_clipped_on_a_desktop_or_a_phone(report, browser, name):
    _, page = report(SCENARIOS[name])
    assert page.stat().st_size < 3e6
    assert not re.search(r"\b(nan|inf|unknown)\b|\(null\)|{{", re.sub(r'base64,[^"]*', "", page.read_text()))
    for width, scheme in ((1200, "light"), (360, "dark")):
        visit(browser, page, width, scheme)
        assert browser.execute_script(FIND_CLIPPED) == []
        assert each(browser, "img") and each(browser, "#lead li")
        assert set(each(browser, "nav a", "item.hash.slice(1)")) <= set(each(browser, "section", "item.id"))


@pytest.mark.long
def test_a_dark_page_prints_dark_on_white(report, browser):
    _, page = report(STUD)
    brightness = "parseInt(getComputedStyle(item).{}.slice(4))"
    for media, dark in (("screen", True), ("print", False)):
        visit(browser, page, scheme="dark", media=media)
        (paper,), (ink,) = (each(browser, "body", brightness.format(name)) for name in ("backgroundColor", "color"))
        assert (paper < 60 and ink > 200) if dark else (paper == 255 and ink < 60)


def test_a_genes_table_has_the_files_shares(shown, browser):
    results = shown(STUD)
    rows = each(browser, ".gene table:not(:has(caption)) tr:not(:first-child)", "[...item.cells].map(cell => cell.textContent)")
    assert [row[:2] for row in rows] == [["Z/Z", "Silver dapple"], ["Z/z", "Silver dapple"], ["z/z", "Wild type"]]
    for pair, _, *cells in rows:
        shares, spreads = (results.of(f"pair_{name}", f"silver:{pair}")[0, [0, -1]] for name in ("frequency", "spread"))
        for cell, share, error in zip(cells, shares, spreads / (results["living_herds"][0, [0, -1]] - 1) ** 0.5):
            percent, one_in = cell.split("%")
            assert float(percent) == pytest.approx(100 * share, abs=max(0.0501, 200 * error))
            assert bool(one_in) == (0 < share < 0.1005)
            if one_in:
                horses = int(one_in.split("\u00a0")[-1].rstrip(")").replace(",", ""))
                assert horses == pytest.approx(1 / share, abs=max(0.5, 2 * error / share**2))


def test_a_charts_lines_lie_on_the_files_numbers(shown, browser):
    results = shown(STUD)
    herds = results.of("allele_count", "silver:Z")[:, 0] / 40
    title = "How common the silver dapple (Z) allele is"
    generations, average = drawn(browser, title, ".line")
    assert list(generations) == list(range(31))
    assert average == pytest.approx(results.of("allele_frequency", "silver:Z")[0], abs=0.001)
    assert drawn(browser, title, ".single")[1] == pytest.approx(herds[0], abs=0.001)
    assert drawn(browser, title, ".theory")[1] == pytest.approx(0.1, abs=0.001)
    edges = drawn(browser, title, ".band")[1]
    inside = ((herds >= edges[:31] - 0.001) & (herds <= edges[:30:-1] + 0.001)).mean(axis=0)
    assert inside.min() >= 0.8 and inside.max() < 0.97
    assert drawn(browser, "Chance that a herd has no copy", ".line")[1] == pytest.approx((herds == 0).mean(axis=0), abs=0.001)
    black = drawn(browser, "Share of horses in each colour", ".layer")[1][:30:-1]
    assert black == pytest.approx(results.of("outcome_frequency", "colour:black")[0], abs=0.001)


@pytest.mark.long
def test_a_closed_stud_inbreeds_as_the_drawn_theory_says(shown, browser):
    shown({**STUD, "replicates": 2000, "bloodlines": True, "herd": {**SILVER, "stallions": 3}})
    assert drawn(browser, "Inbreeding", ".theory")[1] == pytest.approx(drawn(browser, "Inbreeding", ".line")[1], abs=0.012)


@pytest.mark.parametrize("herd", [{**SILVER, "prefer": {"silver shows": 3}}, {**SILVER, "genes": {"ednrb": "O/N"}}])
@pytest.mark.long
def test_no_theory_is_drawn_for_a_selected_gene(shown, browser, herd):
    shown({**STUD, "herd": herd})
    assert each(browser, ".gene .line") and not each(browser, ".gene .theory, .gene .ring")


@pytest.mark.long
def test_a_rare_allele_gets_a_scale_on_which_it_shows(shown, browser):
    shown({"generations": 3, "replicates": 30, "traits": {"hued": "hued_pangare shows"},
           "herd": {"size": 20000, "pool": "wild"}})
    assert each(browser, ".gene summary b")[0] == "Hued pangare"
    assert drawn(browser, "How common the hued pangare (Hpa) allele is", ".line")[1] == pytest.approx(0.00063, rel=0.15)
    assert len(each(browser, ".gene")) > 60 and len(each(browser, "#genes > details")) <= 12


def test_a_failed_check_leads_and_its_bar_lies_outside_its_box(shown, browser):
    shown({**STUD, "checks": [{"name": "true", "share": "silver shows", "generation": 0, "within": "20%"},
                              {"name": "false", "share": "silver shows", "generation": 0, "expect": "50%"}]}, status=1)
    assert "1 of 2 checks failed: 'false'." in each(browser, "#lead li")
    assert each(browser, ".check h3") == ["fail false", "pass true"]
    span = "[item.getBBox().x, item.getBBox().x + item.getBBox().width]"
    boxes, bars = each(browser, ".interval .allowed", span), each(browser, ".interval .range", span)
    assert bars[0][1] < boxes[0][0]
    assert boxes[1][0] < bars[1][0] < bars[1][1] < boxes[1][1]


def test_a_name_that_looks_like_markup_stays_text(shown, browser):
    name = """<script>document.title=1</script></pre><img src=x> "q" 'r' &amp; {{title}}"""
    shown({**STUD, "name": name, "checks": [{"name": name, "share": "grey shows", "expect": 0}]})
    assert each(browser, "h1") == [name] and each(browser, ".check h3") == [f"pass {name}"]
    assert browser.title.startswith(name) and not each(browser, "main script, img[src=x]")


def test_a_pools_page_has_its_findings_tables_and_founders(herdsim, browser):
    breed = herdsim.write("cob.json", {"id": "cob", "name": "<b>Cob</b>", "genes": {"horsegenetics.extension": [
        {"pair": "E/e", "weight": 3}, {"pair": "E/E", "weight": 1}, {"pair": "E/Q", "weight": 1}]}})
    herdsim("validate", breed, "--founders", 1000, "--painted", 0, "--report", "cob.html")
    for width in (1200, 360):
        visit(browser, herdsim.folder / "cob.html", width)
        assert browser.execute_script(FIND_CLIPPED) == []
    assert each(browser, "h1") == ["<b>Cob</b>"] and "does not breed true" in each(browser, "#lead")[0]
    assert any("'Q'" in finding for finding in each(browser, "li"))
    assert set(each(browser, "#pictures figcaption")) == {"black"}
    assert "75%" in each(browser, ".gene td")


def test_a_breed_that_does_not_load_still_gets_its_page(herdsim):
    herdsim("validate", herdsim.write("bad.json", "{"), "--report", "bad.html", status=2)
    assert "does not load" in (herdsim.folder / "bad.html").read_text()


def test_the_results_file_alone_gives_the_same_page_again(herdsim):
    shutil.copytree(herdsim.root / "scenarios" / "breeds", herdsim.folder / "breeds")
    scenario = herdsim.write("fen.yaml", {**STUD, "herd": {"size": 20, "pool": "breeds/fen_pony.json"}})
    assert herdsim.json("run", scenario, "-o", "fen.h5")["report"] == "fen.html"
    scenario.unlink()
    shutil.rmtree(herdsim.folder / "breeds")
    herdsim("report", "fen.h5", "-o", "again.html")
    assert (herdsim.folder / "again.html").read_text() == (herdsim.folder / "fen.html").read_text()


def test_a_page_is_not_replaced_without_force_and_nothing_is_bred_first(herdsim):
    scenario, page = herdsim.write("stud.yaml", STUD), herdsim.write("stud.html", "mine")
    assert "--force" in herdsim("run", scenario, "-o", "stud.h5", status=2).stderr
    assert sorted(path.name for path in herdsim.folder.iterdir()) == ["stud.html", "stud.yaml"]
    assert "not of this run" in herdsim("run", scenario, "-o", "stud.h5", "--no-report").stderr
    herdsim("report", "stud.h5", status=2)
    herdsim("validate", "plain", "--report", page, status=2)
    assert page.read_text() == "mine"
    herdsim("report", "stud.h5", "-o", "stud.h5", "--force", status=2)
    herdsim("report", "stud.h5", "--force")
    assert page.read_text().startswith("<!DOCTYPE html>")


@pytest.mark.parametrize("scenario", [
    {"generations": 1000, "replicates": 20, "herd": {"size": 200, "pool": "wild"}},
    {"generations": 1000, "replicates": 10000, "record": {"replicates": 500}, "herd": {**SILVER, "size": 4}},
    {"generations": 80, "replicates": 5, "herd": {"size": 50, "pool": "wild"}, "sweep": {"seed": list(range(12))}},
])
@pytest.mark.long
def test_long_runs_and_sweeps_stay_under_three_megabytes(report, scenario):
    assert report(scenario)[1].stat().st_size < 3e6


def test_a_stables_page_paints_the_plan_and_keeps_names_as_text(herdsim, browser):
    mare, stallion = "<img src=x onerror=alert(1)>", "</svg>&amp;{{name}}" + LONG_NAME
    herdsim.write("horses.csv", f"name,sex,genotype,dam\n{mare},mare,EE,\n{stallion},stallion,Ee,\nFoal,mare,EE,{mare}\n")
    answer = herdsim.json("stable", "horses.csv", "--want", "extension is e/e", "--report", "page.html")
    for width in 360, 1200:
        visit(browser, herdsim.folder / "page.html", width)
        assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert browser.execute_script(FIND_CLIPPED) == []
    assert sorted(each(browser, "#horses figcaption b")) == sorted([mare, stallion, "Foal"])
    # The stallion's daughter is bred back to him.
    dam = answer["plan"]["steps"][0]["dam"]
    assert each(browser, ".step b") == [dam, stallion, "Filly A", "Filly A", stallion, "Wanted foal"]
    assert len(each(browser, "img")) == 9
    assert each(browser, "#plan .kin.marked title") == ["Filly A: step 1", "Wanted foal: step 2"]
    assert each(browser, "#pedigree .kin title") == [f"{mare}: mare", "Foal: mare"]
