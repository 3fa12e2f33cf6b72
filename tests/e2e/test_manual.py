"""The manual's links lead somewhere, and so does every mention of one of its pages."""
import re

from conftest import ROOT

MANUAL = sorted(ROOT.glob("docs/*.md"))
SOURCE_FOLDERS = ["analysis", "cli", "cmake", "core", "examples", "include", "packages", "scenarios", "sim", "tests"]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them: a heading's text in lower case, without punctuation, and with hyphens for spaces."""
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"\]\([^)]*\)", "]", prose(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))


def test_every_link_and_anchor_resolves():
    broken = []
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]:
        for path, anchor in links(page):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


def test_the_readme_links_to_every_page():
    assert set(MANUAL) <= {ROOT / path for path, _ in links(ROOT / "README.md")}


def test_every_page_that_a_file_names_exists():
    files = [*ROOT.glob("*"), *MANUAL, *(path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob("*"))]
    named = {(str(path.relative_to(ROOT)), name.decode()) for path in files if path.is_file() and path.suffix != ".pyc"
             for name in re.findall(rb"\bdocs/[\w-]+\.md", path.read_bytes())}
    assert named
    assert not [(path, name) for path, name in named if not (ROOT / name).exists()]


def test_the_librarys_page_shows_the_example_that_is_built():
    code = (ROOT / "examples/run_scenario.c").read_text().split("*/\n", 1)[1]
    assert code in (ROOT / "docs/library.md").read_text()
