"""herdsim as it is installed: the program, its man page and completion, the libraries and the .deb."""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, Herdsim

pytestmark = pytest.mark.skipif(os.environ.get("HERDSIM_SANITIZED") == "ON",
                                reason="a build with the sanitizers is not one to install")

BUILD = Path(PROGRAM).parent
COMMANDS = sorted(path.stem for path in (ROOT / "cli/commands").glob("*.c"))
# A cremello and a chestnut have nothing but palominos.
PARENTS = ("extension=e/e-matp=Cr/Cr", "extension=e/e-sex=X/Y")
STUD = """{seed: 1, generations: 2, herd: {size: 20, pool: plain, genes: {extension: e/e, matp: Cr/Cr}},
           checks: [{share: colour is cremello, expect: 100%}]}"""


def call(*words, **options):
    done = subprocess.run(list(map(str, words)), text=True, capture_output=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def compiler():
    return re.search(r"^CMAKE_C_COMPILER:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and then moved to another."""
    folder = tmp_path_factory.mktemp("installed")
    # Naming the component spares the manifest of a real installation from this build.
    call("cmake", "--install", BUILD, "--prefix", folder / "first", "--component", "Unspecified")
    return (folder / "first").rename(folder / "moved")


def pkg_config(prefix, *options):
    folder = next(prefix.glob("lib*/**/pkgconfig"))
    return shlex.split(call("pkg-config", *options, "herdsim", env={**os.environ, "PKG_CONFIG_PATH": str(folder)}))


def build_project(folder, source, *settings):
    call("cmake", "-S", source, "-B", folder, f"-DCMAKE_C_COMPILER={compiler()}", *settings)
    call("cmake", "--build", folder, "--parallel", 2)


def cpp_project(folder, get_herdsim):
    """A project of C++ alone, with run_scenario.c as stud.cpp against each kind of library."""
    shutil.copy(ROOT / "examples/run_scenario.c", folder / "stud.cpp")
    (folder / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.21)
        project(stud LANGUAGES CXX)
        {get_herdsim}
        foreach(library analysis shared)
          add_executable(stud_${{library}} stud.cpp)
          target_link_libraries(stud_${{library}} PRIVATE herdsim::${{library}})
        endforeach()""")
    return folder


def assert_palominos(program):
    assert [line.split(": ")[1] for line in call(program, *PARENTS).splitlines()] == ["palomino"] * 8


def assert_cremello_stud(program, folder):
    folder = Path(tempfile.mkdtemp(dir=folder))
    (folder / "stud.yaml").write_text(STUD)
    assert "check passed" in call(program, "stud.yaml", cwd=folder)
    assert (folder / "results/stud.h5").read_bytes().startswith(b"\x89HDF")
    assert "cremello" in (folder / "results/stud.html").read_text()


def test_the_installed_program_breeds_a_shipped_stud_with_the_checkout_gone(prefix, tmp_path):
    need("unshare")
    if subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "none", ROOT], capture_output=True).returncode:
        pytest.skip("this system does not let a test hide the checkout from one process")
    hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
    answer = json.loads(call("unshare", "-rm", "sh", "-c", hide, "sh", BUILD, ROOT, prefix / "bin/herdsim", "run",
                             prefix / "share/herdsim/scenarios/silent-a.yaml", "--json", cwd=tmp_path))
    assert {check["verdict"] for check in answer["checks"]} == {"pass"}
    assert (tmp_path / answer["file"]).is_file()


def test_nothing_that_is_built_looks_for_libraries_in_the_current_folder():
    need("readelf")
    for file in (PROGRAM, *BUILD.glob("*.so")):
        for path in re.findall(r"Library r\w*path: \[(.*)\]", call("readelf", "-d", file, env={**os.environ, "LC_ALL": "C"})):
            assert all(folder.startswith(("/", "$ORIGIN")) for folder in path.split(":")), file


def test_every_scenario_and_breed_is_installed(prefix):
    def names(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.suffix in (".yaml", ".json", ".csv")}

    assert names(prefix / "share/herdsim/scenarios") == names(ROOT / "scenarios")


def test_no_package_file_points_into_the_checkout(prefix):
    files = [*prefix.rglob("*.cmake"), *prefix.rglob("*.pc")]
    assert files
    for path in files:
        assert str(ROOT) not in path.read_text() and str(BUILD) not in path.read_text(), path


def test_the_man_page_has_every_option_and_example(prefix, tmp_path):
    need("man")
    done = subprocess.run(["man", "--warnings", "-l", prefix / "share/man/man1/herdsim.1"], text=True,
                          capture_output=True, env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"})
    assert done.stderr == ""
    sections = {text.split()[0]: " ".join(text.split()) for text in done.stdout.split("\n   herdsim ")[1:]}
    assert sorted(sections) == COMMANDS
    for name in COMMANDS:
        options, example = Herdsim(tmp_path)(name, "--help").stdout.split("Example:")
        assert " ".join(example.split()) in sections[name]
        assert all(option in sections[name] for option in re.findall(r"--[a-z-]+", options))


def test_bash_completes_commands_and_their_own_options(prefix):
    def complete(*words):
        script = '. "$0"; COMP_WORDS=(herdsim "$@"); COMP_CWORD=$#; _herdsim; echo "${COMPREPLY[@]}"'
        return call("bash", "-c", script, prefix / "share/bash-completion/completions/herdsim", *words).split()

    assert set(COMMANDS) < set(complete(""))
    assert complete("val") == complete("help", "val") == ["validate"]
    assert complete("run", "stud.yaml", "--thr") == ["--threads"]
    assert complete("cross", "--js") == ["--json"]
    assert complete("cross", "--thr") == complete("run", "") == []


@pytest.mark.parametrize("language", ["-xc -std=c99", "-xc++ -std=c++11"])
def test_each_public_header_stands_alone_in_strict_c_and_cpp(prefix, language):
    headers = sorted(path.name for path in (prefix / "include").rglob("*.h"))
    assert headers == sorted(path.name for path in (ROOT / "include/herdsim").iterdir())
    for header in headers:
        call(compiler(), "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", f"-I{prefix}/include",
             *language.split(), "-", input=f"#include <herdsim/{header}>\n")


def shared_library(prefix):
    return next(prefix.rglob("libherdsim.so"))


def test_the_shared_library_exports_just_what_the_headers_declare_each_with_a_contract(prefix):
    text = "".join(path.read_text() for path in (prefix / "include/herdsim").iterdir())
    declared = re.findall(r"^(?!typedef)[a-z][\w *]*?\b(hs_\w+)\(", text, re.M)
    exported = call("nm", "--dynamic", "--defined-only", "--format=just-symbols", shared_library(prefix)).split()
    assert sorted(exported) == sorted(declared) and 0 < len(exported) <= 150
    assert re.findall(r"\*/\n(?!typedef)[a-z][\w *]*?\b(hs_\w+)\(", text) == declared


def test_the_commands_call_nothing_of_the_libraries_that_is_not_public(prefix):
    def symbols(*words):
        return {name for name in call("nm", "--format=just-symbols", *words).split() if name.startswith("hs_")}

    program = BUILD / "CMakeFiles/herdsim.dir/cli"
    used = symbols("--undefined-only", *program.glob("commands/*.o")) - symbols("--defined-only", *program.glob("*.o"))
    assert "hs_run" in used and used <= symbols("--dynamic", shared_library(prefix))


def test_python_calls_the_shared_library_through_ctypes(prefix):
    odds = [sys.executable, prefix / "share/doc/herdsim/examples/odds.py", "wild"]
    environment = {"LD_LIBRARY_PATH": str(shared_library(prefix).parent)}
    assert float(call(*odds, "hued_pangare shows", env=environment)) == pytest.approx(0.0012)
    assert "no gene 'wings'" in subprocess.run([*odds, "wings shows"], env=environment, text=True, capture_output=True).stderr


def test_a_callers_decimal_comma_changes_nothing(prefix, tmp_path):
    (tmp_path / "comma").write_text('LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
    subprocess.run(["localedef", "--force", "-i", "./comma", "./de"], cwd=tmp_path, capture_output=True)
    script = """import locale, sys
from ctypes import *
locale.setlocale(locale.LC_NUMERIC, "de")
herdsim = CDLL(sys.argv[1])
herdsim.hs_context_new.restype, herdsim.hs_answer_json.restype = c_void_p, c_char_p
answer = c_void_p()
herdsim.hs_run(c_void_p(herdsim.hs_context_new()), sys.argv[2].encode(), None, byref(answer))
assert locale.str(0.5) == "0,5"
print(herdsim.hs_answer_json(answer).decode())"""
    scenario = ROOT / "scenarios/hued-pangare.yaml"
    called = json.loads(call(sys.executable, "-c", script, shared_library(prefix), scenario, cwd=tmp_path,
                             env={"LOCPATH": str(tmp_path)}))
    (tmp_path / "program").mkdir()
    assert called == Herdsim(tmp_path / "program").json("run", scenario)
    assert (tmp_path / called["report"]).read_text() == (tmp_path / "program" / called["report"]).read_text()


def assert_pkg_config_builds_a_stud(prefix, folder):
    call(compiler(), prefix / "share/doc/herdsim/examples/run_scenario.c", "-o", folder / "run_scenario",
         *pkg_config(prefix, "--cflags", "--libs"))
    assert_cremello_stud(folder / "run_scenario", folder)


def test_a_program_built_by_pkg_config_breeds_a_stud(prefix, tmp_path):
    assert_pkg_config_builds_a_stud(prefix, tmp_path)


def test_c_programs_built_by_find_package_breed_foals_and_a_stud(prefix, tmp_path):
    build_project(tmp_path, ROOT / "examples", f"-DCMAKE_PREFIX_PATH={prefix}")
    assert_palominos(tmp_path / "foal_coats")
    assert_cremello_stud(tmp_path / "run_scenario", tmp_path)


@pytest.mark.long
def test_cpp_programs_built_by_find_package_breed_a_stud(prefix, tmp_path):
    build_project(tmp_path / "build", cpp_project(tmp_path, "find_package(herdsim 0.1 REQUIRED)"),
                  f"-DCMAKE_PREFIX_PATH={prefix}")
    assert_cremello_stud(tmp_path / "build/stud_analysis", tmp_path)
    assert_cremello_stud(tmp_path / "build/stud_shared", tmp_path)


@pytest.mark.long
def test_c_and_cpp_programs_built_through_fetchcontent_breed_foals_and_a_stud(tmp_path):
    need("git")
    # A repository of the files as they are now, committed or not.
    git = ("git", "--git-dir", tmp_path / "herdsim.git", "-c", "user.name=test", "-c", "user.email=test@localhost",
           "-c", "commit.gpgsign=false")
    call(*git, "init", "--bare", "--initial-branch=main")
    call(*git, "--work-tree=.", "add", "CMakeLists.txt", "cmake", "include", "core", "sim", "analysis", "cli", cwd=ROOT)
    call(*git, "--work-tree=.", "commit", "--message=herdsim", cwd=ROOT)
    build_project(tmp_path / "build", cpp_project(tmp_path, f'add_subdirectory("{ROOT}/examples" examples)'),
                  f"-DHERDSIM_GIT=file://{tmp_path}/herdsim.git")
    assert_palominos(tmp_path / "build/examples/foal_coats")
    for program in "examples/run_scenario", "stud_analysis", "stud_shared":
        assert_cremello_stud(tmp_path / "build" / program, tmp_path)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    need("dpkg-shlibdeps", "file")
    folder = tmp_path_factory.mktemp("deb")
    call("cpack", "--config", BUILD / "CPackConfig.cmake", cwd=folder, umask=0o077)
    return next(folder.glob("herdsim_*.deb"))


@pytest.fixture(scope="module")
def usr(package):
    call("dpkg-deb", "--extract", package, package.parent / "root")
    return package.parent / "root/usr"


@pytest.mark.long
def test_the_deb_holds_what_is_installed_and_names_what_it_needs(prefix, package, usr, tmp_path):
    def names(folder):
        return Counter(path.name.removesuffix(".gz") for path in folder.rglob("*") if path.is_file())

    assert all(name in call("dpkg-deb", "--field", package, "Depends") for name in ("libhdf5", "libgsl", "r-mathlib"))
    assert names(usr) == names(prefix) + Counter(["copyright", "changelog"])
    odds = json.loads(call(usr / "bin/herdsim", "odds", "plain", "mare", "--json"))
    assert odds["probability"] == 0.5
    assert_pkg_config_builds_a_stud(usr, tmp_path)


@pytest.mark.long
def test_lintian_finds_no_error_in_the_deb(package):
    need("lintian")
    assert not re.search("^E:", call("lintian", "--allow-root", "--fail-on", "error", package), re.M)


@pytest.mark.long
def test_the_debs_copyright_file_says_what_the_readme_says_of_the_gpl(usr):
    [sentence] = re.findall(r"[A-Z][^.]*\bGPL\b[^.]*\.", " ".join((ROOT / "README.md").read_text().split()))
    assert sentence in " ".join((usr / "share/doc/herdsim/copyright").read_text().split())
