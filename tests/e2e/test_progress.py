"""Long work shows one bar. A job that is far too long is killed once its bar has been seen."""
import re

import pytest

from conftest import ROOT
from pools import breed_file, genes
from terminal import on_terminal, screen

LINE = re.compile(r"(?:\[#* *\] )? *(\d+)%  (about .* left|.* so far|finishing) *")


def breed(number, strains=1):
    duns = [{"pair": "D/d2", "weight": 1}, {"pair": "d2/d2", "weight": 3}]
    return {"id": f"cob{number}", "name": f"Cob {number}", "strains": [
        {"name": f"s{i}", "genes": {"horsegenetics.dun": duns, f"horsegenetics.extra{i % 14}": [{"pair": "V/V", "weight": 1}]}}
        for i in range(strains)]}


def bar_lines(herdsim, arguments, enough, columns=80):
    """Each state of the bar, until `enough` holds for them."""
    shown = ""
    with on_terminal(herdsim, *arguments, columns=columns) as pieces:
        for piece in pieces:
            shown += piece.decode()
            lines = [line for line in shown.split("\r")[1:-1] if line.strip()]
            if enough(lines):
                return lines
    pytest.fail(f"the command ended first: {shown!r}")


def estimated(lines):
    return any("left" in line for line in lines)


TANGLED = " and ".join(f"extra{i} has V" for i in range(12))


@pytest.mark.parametrize("arguments", [
    ["plan", "tied.json", "--keep", "silver:Z", "--generations", 1000],
    ["validate", "wild", "--painted", 100000],
    ["validate", "strains.json", "--painted", 0, "--founders", 10**8],
    ["validate", "bundle.json", "--founders", 10**8],
    ["validate", "folder", "--founders", 10**8],
    ["odds", "strains.json", TANGLED, "--generation", 100000],
    ["odds", "strains.json", TANGLED, "--generation", 1, "--herd", 200],
    ["design", "wild", "--generation", 1000, "--want", "colour is buckskin = 30%", "--want", "grey shows = 10%",
     "--want", "colour is palomino = 20%", "--want", "tobiano shows = 30%"],
], ids=lambda arguments: " ".join(map(str, arguments))[:40])
def test_long_work_says_how_long_is_left(herdsim, arguments):
    herdsim.write("strains.json", breed(0, strains=2000))
    # An allele that is tied so closely to a lethal one makes `plan` breed its herds.
    breed_file(herdsim, "tied", strains=[{"name": "frail", "weight": 1, "genes": genes(silver={"Z/Z": 1}, ednrb={"O/O": 1})},
                                         {"name": "frame", "weight": 4, "genes": genes(ednrb={"O/N": 1})}])
    herdsim.write("bundle.json", [breed(i) for i in range(200)])
    for i in range(200):
        herdsim.write(f"folder/{i}.json", breed(i))
    lines = bar_lines(herdsim, arguments, estimated)
    assert all(LINE.fullmatch(line) and len(line) < 80 for line in lines), lines


@pytest.mark.parametrize("columns", [12, 30, 45, 200])
def test_the_bar_fits_the_terminal(herdsim, columns):
    lines = bar_lines(herdsim, ["validate", "wild", "--painted", 100000], len, columns)
    assert all("%" in line and len(line) < columns for line in lines), lines


def test_a_search_of_many_steps_has_one_bar_which_is_wiped_before_the_answer(herdsim):
    shown = screen(herdsim, "plan", "wild", "--keep", "champagne:Ch", "--generations", 30, "--herd", 60, "--threads", 1)
    *lines, answer = shown.split("\r")
    percents = [int(LINE.fullmatch(line)[1]) for line in lines[1:-1]]
    assert percents == sorted(percents)
    assert not lines or lines[-1].isspace()
    assert answer.startswith("Wild") and "this would do instead" in answer


def test_a_pipe_gets_no_bar(herdsim):
    done = herdsim("validate", ROOT / "scenarios/breeds/fen_pony.json", "--painted", 1000)
    assert done.stderr == "" and "\r" not in done.stdout
