"""Control characters in what users bring never reach a terminal, and data keeps them."""
import csv
import io
import json
import re

import pytest

from conftest import ROOT
from terminal import screen

# Colour by ESC and by C1, a window title, a bell, a backspace, DEL and right-to-left.
NASTY = "x\x1b[31m\x9b1m\x1b]0;t\x07\x08\x7f\u202ey"
BREED = {"id": "test.cob", "name": NASTY, "genes": {"horsegenetics.dun": [{"pair": "D/d2", "weight": 1}]}}


def assert_harmless(text):
    assert re.search(r"\\u001b|\\u009b|\ufffd", text), text
    # The progress bar has returns of its own, and wipes itself with the last.
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u202e]", re.sub(r"\r[^\n]*% [^\n]*?\r +\r", "", text)), repr(text)


def test_a_checks_name_is_harmless_on_a_terminal_and_whole_in_a_pipe(herdsim):
    name = "\x1b[31mred \x9b31m"
    assert_harmless(screen(herdsim, "run", ROOT / "tests/cases/runs/escape.yaml", "-o", "e.h5", "--all"))
    for form in ([], ["--json"], ["--markdown"]):
        assert_harmless(screen(herdsim, "export", "e.h5", "checks", *form))
    assert name in list(csv.reader(io.StringIO(herdsim("export", "e.h5", "checks").stdout)))[1]
    piped = herdsim("export", "e.h5", "checks", "--json").stdout
    assert_harmless(piped)
    assert json.dumps(name) in json.dumps(json.loads(piped))


@pytest.mark.parametrize("arguments", [
    ["validate", "breed.json", "--founders", 0, "--painted", 0],
    ["validate", "breed.json", "broken.json", "--founders", 0],
    ["validate", "broken.json", "--json"],
    ["odds", "breed.json", "dun shows"],
    ["odds", "wild", NASTY],
    ["odds", NASTY, "mare"],
    ["odds", "\udc9b31m.json", "mare"],
    ["plan", "breed.json", "--keep", "dun:D", "--generations", 1],
    ["design", "breed.json", "--want", "dun shows = 50%", "-o", NASTY + ".json"],
    ["new", "breed.json", "-o", NASTY + ".yaml"],
    ["paint", "--pool", "breed.json", "--count", 1, "-o", "sheet.png"],
    ["run", "scenario.yaml"],
    ["tally", "table.csv"],
    ["cross", NASTY, "Ee"],
    ["genes", NASTY],
    ["genes", "--genes", "gene.json"],
    ["report", NASTY],
    ["run", "--" + NASTY],
    ["help", NASTY],
    [NASTY],
], ids=lambda arguments: ascii(arguments[:2]))
def test_no_command_lets_a_control_character_through(herdsim, arguments):
    herdsim.write("breed.json", BREED)
    herdsim.write("broken.json", {**BREED, NASTY: 1})
    herdsim.write("gene.json", {"key": NASTY, NASTY: 1})
    herdsim.write("table.csv", f"name,genotype\nRook,{NASTY}\n")
    herdsim.write("scenario.yaml", {"name": NASTY, "generations": 1, "replicates": 2,
                                    "herd": {"size": 4, "pool": "breed.json"}})
    assert_harmless(screen(herdsim, *arguments))


def test_a_message_is_harmless_in_a_pipe_too(herdsim):
    assert_harmless(herdsim("odds", NASTY, "mare", status=2).stderr)


def test_a_nul_does_not_cut_a_breeds_name_or_make_a_field_of_another(herdsim):
    herdsim.write("breed.json", {**BREED, "name": "Cob\0 two"})
    assert herdsim.json("validate", "breed.json", "--founders", 0)["pools"][0]["name"] == "Cob\0 two"
    herdsim.write("field.json", {"id": "test.cob", "name": "Cob", "genes\0x": {}})
    assert "unknown field 'genes\\u0000x'" in herdsim("odds", "field.json", "mare", status=2).stderr
