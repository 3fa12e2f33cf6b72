"""build/herdsim.html, opened from file:// and used as a reader would."""
import base64
import os
import shutil
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.firefox.service import Service
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from browsers import each, fetched, start_chromium, visit
from conftest import ROOT, need_optional

EDITION = ROOT / "build/herdsim.html"
BREEDS = ROOT / "scenarios/breeds"

# Bytes cross between Python and the browser as base64.
RUN = """async ([args, given]) => {
  const files = Object.fromEntries(Object.entries(given).map(([name, text]) => [name, Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
  const outcome = await herdsim.run(args, files);
  const encode = (content) => new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.replace(/^[^,]*,?/, ""));
    reader.readAsDataURL(new Blob([content]));
  });
  const written = await Promise.all(Object.entries(outcome.files).map(async ([name, content]) => [name, await encode(content)]));
  return {...outcome, files: Object.fromEntries(written)};
}"""


def encoded(files):
    return {name: base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
            for name, content in files.items()}


def decoded(outcome):
    return {**outcome, "files": {name: base64.b64decode(text) for name, text in outcome["files"].items()}}


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.downloads = browser, downloads
        browser.set_script_timeout(600)

    def open(self, **looks):
        """With whatever the browser kept, as after a reload."""
        self.visit(**looks)
        return self.ready()

    def reload(self):
        self.browser.refresh()
        return self.ready()

    @contextmanager
    def second_tab(self):
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        try:
            self.browser.get(EDITION.as_uri())
            yield self.ready()
        finally:
            self.browser.close()
            self.browser.switch_to.window(first)

    def ready(self):
        self.wait(lambda: self.text("#loaded", hidden=True).strip())
        return self.settle()

    def run(self, *arguments, files=None):
        return decoded(self.browser.execute_script(f"return ({RUN})(arguments)", list(map(str, arguments)), encoded(files or {})))

    def wait(self, condition):
        return WebDriverWait(self.browser, 60, 0.05).until(lambda _: condition())

    def settle(self):
        """Until no job is under way."""
        time.sleep(0.1)
        self.wait(lambda: not each(self.browser, ".panel[aria-busy=true]"))
        return self

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def text(self, selector, hidden=False):
        return "\n".join(each(self.browser, f"{selector} > div:last-child" if hidden else selector,
                              "item.textContent" if hidden else "item.innerText"))

    def button(self, label):
        return next(found for found in self.browser.find_elements("xpath", f'//*[self::button or self::a or self::summary][.="{label}"]')
                    if found.is_displayed())

    def press(self, label):
        self.button(label).click()
        return self.settle()

    def type(self, selector, text):
        self.find(selector).send_keys(Keys.CONTROL, "a")
        self.find(selector).send_keys(Keys.DELETE, text)
        return self.settle()

    def paste(self, selector, text):
        self.browser.execute_script("arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
                                    self.find(selector), text)
        return self.settle()

    def choose(self, selector, label):
        """With both of the events that a browser sends; Chromium's driver sends only the second."""
        self.browser.execute_script("""const [list, label] = arguments;
            [...list.options].find(({text}) => text === label).selected = true;
            for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, {bubbles: true}));""", self.find(selector), label)
        return self.settle()

    def drop(self, files):
        """Paths, or a map of names to contents."""
        files = files if isinstance(files, dict) else {path.name: path.read_bytes() for path in files}
        self.browser.execute_script("""
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(arguments[0]))
              dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));""", encoded(files))
        time.sleep(0.3)
        return self.settle()

    def download(self, label):
        """Firefox holds the name with an empty file until the whole has come."""
        before = set(self.downloads.glob("*"))
        self.button(label).click()
        return self.wait(lambda: next((path for path in set(self.downloads.glob("*")) - before
                                       if path.suffix not in (".crdownload", ".part") and path.name[0] != "." and path.stat().st_size), None))

    def pictures(self, panel):
        """The looks of a panel's horses, each of which must have been drawn."""
        self.wait(lambda: all(each(self.browser, f"{panel} img", "item.complete")))
        assert all(each(self.browser, f"{panel} img", "item.naturalWidth > 50"))
        return each(self.browser, f"{panel} img", "item.alt")

    def report(self, panel):
        """The text of the report in a panel's frame."""
        self.browser.switch_to.frame(self.find(f"{panel} iframe"))
        try:
            return self.wait(lambda: self.browser.execute_script("return document.readyState == 'complete' && document.body.innerText"))
        finally:
            self.browser.switch_to.default_content()

    def forget(self):
        for path in self.downloads.glob("*"):
            path.unlink()
        if self.browser.title != "herdsim":
            return self.open()
        button = self.button("Forget it all")
        button.click()
        self.browser.switch_to.alert.accept()
        self.wait(lambda: staleness_of(button)(self.browser))
        return self.open()


class ChromiumPage(Page):
    def visit(self, **looks):
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(self.downloads)})
        visit(self.browser, EDITION, **looks)

    def assert_quiet(self):
        """It has logged nothing, and fetched nothing."""
        assert fetched(self.browser) <= {EDITION.as_uri()}
        assert self.browser.get_log("browser") == []


class FirefoxPage(Page):
    def visit(self):
        self.browser.get("about:blank")
        self.browser.get(EDITION.as_uri())

    def assert_quiet(self):
        assert self.browser.execute_script("return performance.getEntriesByType('resource').map(({name}) => name)"
                                           ".filter((name) => !/^(blob|data):/.test(name))") == []


def start_firefox(downloads):
    program, driver = shutil.which("firefox-esr"), shutil.which("geckodriver")
    need_optional("firefox", program and driver)
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    for flag in "--headless", "--width=1200", "--height=900":
        options.add_argument(flag)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(service=Service(driver, log_path=os.devnull), options=options)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def any_page(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    in_chromium = request.param == "chromium"
    with start_chromium() if in_chromium else start_firefox(downloads) as browser:
        yield (ChromiumPage if in_chromium else FirefoxPage)(browser, downloads)


@pytest.fixture
def page(any_page):
    """A page that has kept nothing."""
    yield any_page.forget()
    any_page.assert_quiet()


in_chromium_alone = pytest.mark.parametrize("any_page", ["chromium"], indirect=True)
