"""tests/run, on a made-up build whose suites pass, fail, crash and skip."""
import os
import subprocess
import sys

import pytest

from conftest import ROOT

SUITES = {
    "test_some.py": "import pytest\ndef test_a(): pass\ndef test_b(): pass\ndef test_c(): pytest.skip('no hay')",
    "test_none.py": "import pytest\npytest.skip('no oats', allow_module_level=True)",
    "test_r.py": "from conftest import need_optional\ndef test_a(): need_optional('r', False)",
    "test_bad.py": "def test_a(): assert 0\ndef test_b(): assert 0\ndef test_c(): pass",
    "cmocka.py": r"print('[       OK ] bay\n[  SKIPPED ] dun\n[  SKIPPED ] 1 test(s), listed below:\n[  SKIPPED ] dun')",
    "crash.py": "print('[       OK ] bay')\nraise SystemExit(139)",
}


@pytest.mark.parametrize("left_out, required, closing", [
    ("bad|crash", "", "3 passed, 0 failed, 4 skipped"),
    ("bad|crash", "1", "3 passed, 1 failed, 3 skipped"),
    ("nothing", "", "5 passed, 3 failed, 4 skipped"),
])
@pytest.mark.long_but("nothing*")
def test_the_closing_line_counts_every_test(herdsim, left_out, required, closing):
    listing = ""
    for name, code in SUITES.items():
        runner = "-m pytest -q -rfEs --color=no" if name.startswith("test_") else ""
        listing += (f'add_test({name} "{sys.executable}" -B {runner} "{herdsim.write(name, code)}")\n'
                    f"set_tests_properties({name} PROPERTIES SKIP_RETURN_CODE 5)\n")
    herdsim.write("CTestTestfile.cmake", listing)
    done = subprocess.run([ROOT / "tests/run", herdsim.folder, "--exclude-regex", left_out], text=True,
                          capture_output=True,
                          env={**os.environ, "HERDSIM_REQUIRE_OPTIONAL": required, "PYTHONPATH": ROOT / "tests/e2e"})
    assert done.stdout.splitlines()[-1] == closing
    assert (done.returncode == 0) == (" 0 failed" in closing)
    assert "Skipped 1: no hay" in done.stdout


def test_the_quick_and_the_long_run_share_the_tests_between_them(herdsim):
    script = herdsim.write("test_hay.py", """import pytest
def test_a(): pass
@pytest.mark.long
def test_b(): pass
@pytest.mark.long_but("[01]")
@pytest.mark.parametrize("bale", range(5))
def test_c(bale): pass""")
    runner = f'"{sys.executable}" -B -m pytest -q --color=no -p conftest "{script}" -m'
    herdsim.write("CTestTestfile.cmake", f'add_test(hay {runner} "not long")\nadd_test(hay_long {runner} long)\n'
                                         "set_tests_properties(hay_long PROPERTIES LABELS long)")
    quick, long = (subprocess.check_output([ROOT / "tests/run", herdsim.folder, part], text=True,
                                           env={**os.environ, "PYTHONPATH": ROOT / "tests/e2e"})
                   for part in ("--quick", "--long"))
    assert quick.endswith("--long` runs them.\n3 passed, 0 failed, 0 skipped\n") and "not run: 1." in quick
    assert long.endswith("\n\n4 passed, 0 failed, 0 skipped\n")
