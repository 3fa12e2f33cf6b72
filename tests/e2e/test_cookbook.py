"""Every command of the tutorial and the cookbook prints what the page says. HERDSIM_REWRITE=1 updates the pages.

Comments above a command's block give its exit status, as `<!-- status: 1 -->`, and which of its
paragraphs and list items to show, as `<!-- show: PATTERN | PATTERN -->`. The default is 0, and all.
"""
import os
import re
import shlex

import pytest
from conftest import ROOT

RECIPE = re.compile(r"(?P<head>(?P<notes>(?:<!-- [^\n]* -->\n)*)```console\n\$ herdsim (?P<command>[^\n]*)\n).*?^```\n",
                    re.DOTALL | re.MULTILINE)


def telling_parts(output, patterns):
    parts = re.split(r"(?<=\n\n)|(?<=[^\n]\n)(?=  - )", output)
    wanted = [[bool(re.search(pattern, " ".join(part.split()))) for pattern in patterns] for part in parts]
    for pattern, matches in zip(patterns, zip(*wanted)):
        assert any(matches), f"nothing matches '{pattern}' any more: choose again from\n{output}"
    text = "".join(part if any(matches) else "...\n" for part, matches in zip(parts, wanted))
    return re.sub(r"(?m)(^\.\.\.\n)+", "...\n", text.replace("\n\n...\n", "\n...\n"))


@pytest.mark.parametrize("name", ["tutorial", "cookbook"])
def test_every_command_prints_what_the_page_shows(herdsim, monkeypatch, name):
    monkeypatch.delenv("COLUMNS", raising=False)
    (herdsim.folder / "scenarios").symlink_to(ROOT / "scenarios")

    def cook(recipe):
        notes = dict(re.findall(r"<!-- (\w+): (.*) -->", recipe["notes"]))
        output = herdsim(*shlex.split(recipe["command"]), status=int(notes.get("status", 0))).stdout
        assert output, recipe["command"]
        return recipe["head"] + telling_parts(output, notes.get("show", "").split(" | ")) + "```\n"

    path = ROOT / "docs" / f"{name}.md"
    page = path.read_text(encoding="utf-8")
    fresh, count = RECIPE.subn(cook, page)
    assert count == page.count("$ herdsim") > 0
    if os.environ.get("HERDSIM_REWRITE"):
        path.write_text(fresh, encoding="utf-8")
    else:
        assert page == fresh, "if the new output is right, run this test with HERDSIM_REWRITE=1"
