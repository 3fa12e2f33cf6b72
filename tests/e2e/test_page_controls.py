"""The controls that a page's script adds, used as a reader would use them."""
import base64
import hashlib
import html

import pytest

from browsers import browser, each, visit
from conftest import ROOT

SCRIPT = ROOT / "analysis/report/templates/page.js"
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
