"""Headless Chromium, for the tests of pages."""
import importlib.util
import json
import os
import shutil

import pytest

from conftest import ROOT, need_optional

AXE = ROOT / "node_modules/axe-core/axe.min.js"


def start_chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    # A snap cannot read the tests' folders.
    need_optional("browser", program and driver and not program.startswith("/snap/") and
                  importlib.util.find_spec("selenium"))
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(driver), options=options)


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as chromium:
        yield chromium


def fetched(browser):
    """The addresses that were asked for since the last call, but for those of the page's own making."""
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    return {url for url in urls if not url.startswith(("data:", "blob:", "about:"))}


def visit(browser, path, width=1200, scheme="light", media="screen", scripts=True):
    """Opens the page, which must log nothing and fetch nothing."""
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                            {"media": media, "features": [{"name": "prefers-color-scheme", "value": scheme}]})
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
    browser.get("about:blank")
    browser.get_log("performance")
    browser.get(path.as_uri())
    assert fetched(browser) == {path.as_uri()}
    assert browser.get_log("browser") == []


def each(browser, selector, value="item.textContent"):
    return browser.execute_script(f"return [...document.querySelectorAll(arguments[0])].map(item => {value})", selector)


def serious_findings(browser):
    """What axe-core finds serious or critical on the open page, as {rule: the first elements that break it}."""
    need_optional("npm", AXE.exists())
    browser.execute_script(AXE.read_text())
    found = browser.execute_script("return axe.run({resultTypes: ['violations'], iframes: false}).then(all => all.violations)")
    return {rule["id"]: [node["html"][:200] for node in rule["nodes"][:3]]
            for rule in found if rule["impact"] in ("serious", "critical")}
