"""What every command shares: help, slips, exit statuses and text in any language."""
import os
import subprocess

import pytest


def test_every_command_has_help_with_an_example(herdsim):
    names = sorted(path.stem for path in (herdsim.root / "cli/commands").glob("*.c"))
    overview = herdsim("--help").stdout
    assert names
    for name in names:
        assert f"\n  {name} " in overview
        text = herdsim(name, "--help").stdout
        assert text == herdsim("help", name).stdout
        assert "--json" in text and "--genes" in text
        assert f"herdsim {name}" in text.split("Example:")[1]


def test_the_version_is_told(herdsim):
    assert herdsim("--version").stdout.startswith("herdsim 0.")


@pytest.mark.parametrize("arguments, fix", [
    ([], "Usage"),
    (["valdiate"], "Did you mean 'validate'?"),
    (["validate"], "herdsim validate POOL"),
    (["validate", "wild", "--jsno"], "Did you mean --json?"),
    (["validate", "wild", "--founders", "many"], "--founders: 'many'"),
    (["validate", "wlid"], "Did you mean 'wild'?"),
    (["validate", "fen_pny.json"], "Did you mean 'fen_pony.json'?"),
    (["validate", "fen_pony"], "Did you mean 'fen_pony.json'?"),
])
def test_a_slip_gets_its_likely_fix(herdsim, arguments, fix):
    herdsim.write("fen_pony.json", "{}")
    done = herdsim(*arguments, status=2)
    assert fix in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "de_DE.UTF-8"])
def test_a_breed_may_have_any_name_under_any_locale(herdsim, locale):
    herdsim.write("érable/馬.json", {"id": "a", "name": "Équidé"})
    environment = {**os.environ, "LC_ALL": locale}
    pool = herdsim.json("validate", "érable/馬.json", "--founders", 0, env=environment)["pools"][0]
    assert (pool["pool"], pool["name"]) == ("érable/馬.json", "Équidé")
    assert "'zwölf'" in herdsim("validate", "wild", "--seed", "zwölf", env=environment, status=2).stderr


def test_a_full_disk_is_a_fault_of_the_machine(herdsim):
    with open("/dev/full", "w") as full:
        done = subprocess.run([herdsim.program, "validate", "plain", "--founders", "0"], stdout=full,
                              stderr=subprocess.PIPE, text=True)
    assert done.returncode == 3
    assert "standard output" in done.stderr


def test_an_oversized_breed_file_is_refused(herdsim):
    herdsim.write("big.json", " " * (5 << 20))
    assert "limit" in herdsim("validate", "big.json", status=2).stderr
