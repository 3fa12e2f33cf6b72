"""herdsim as it is installed: the program, its man page and completion, the libraries and the .deb."""
import json
import os
import re
import shlex
import shutil
import subprocess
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


def build_examples(folder, setting, *targets):
    call("cmake", "-S", ROOT / "examples", "-B", folder, f"-DCMAKE_C_COMPILER={compiler()}", setting)
    call("cmake", "--build", folder, "--parallel", 2, "--target", *targets)


def assert_palominos(program):
    assert [line.split(": ")[1] for line in call(program, *PARENTS).splitlines()] == ["palomino"] * 8


def assert_cremello_stud(program, folder):
    (folder / "stud.yaml").write_text(STUD)
    assert "cremello" in call(program, "stud.yaml", "stud.h5", cwd=folder)
    assert (folder / "stud.h5").read_bytes().startswith(b"\x89HDF")


def test_the_installed_program_breeds_a_shipped_stud_with_the_checkout_gone(prefix, tmp_path):
    need("unshare")
    if subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "none", ROOT], capture_output=True).returncode:
        pytest.skip("this system does not let a test hide the checkout from one process")
    hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
    answer = json.loads(call("unshare", "-rm", "sh", "-c", hide, "sh", BUILD, ROOT, prefix / "bin/herdsim", "run",
                             prefix / "share/herdsim/scenarios/silent-a.yaml", "--json", cwd=tmp_path))
    assert {check["verdict"] for check in answer["checks"]} == {"pass"}
    assert (tmp_path / answer["file"]).is_file()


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


def test_the_public_headers_need_nothing_that_is_not_installed(prefix):
    headers = sorted((prefix / "include/herdsim").rglob("*.h"))
    assert {"core", "sim", "analysis"} == {path.name for path in (prefix / "include/herdsim").iterdir()}
    call(compiler(), "-std=c11", "-Wall", "-Werror", "-fsyntax-only", *pkg_config(prefix, "--cflags"), "-xc", "-",
         input="".join(f'#include "{header}"\n' for header in headers))


def assert_pkg_config_builds_a_stud(prefix, folder):
    call(compiler(), prefix / "share/doc/herdsim/examples/run_scenario.c", "-o", folder / "run_scenario",
         *pkg_config(prefix, "--cflags", "--libs"))
    assert_cremello_stud(folder / "run_scenario", folder)


def test_a_program_built_by_pkg_config_breeds_a_stud(prefix, tmp_path):
    assert_pkg_config_builds_a_stud(prefix, tmp_path)


def test_programs_built_by_find_package_breed_foals_and_a_stud(prefix, tmp_path):
    build_examples(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", "all")
    assert_palominos(tmp_path / "foal_coats")
    assert_cremello_stud(tmp_path / "run_scenario", tmp_path)


def test_a_program_built_through_fetchcontent_breeds_foals(tmp_path):
    need("git")
    # A repository of the files as they are now, committed or not.
    git = ("git", "--git-dir", tmp_path / "herdsim.git", "-c", "user.name=test", "-c", "user.email=test@localhost",
           "-c", "commit.gpgsign=false")
    call(*git, "init", "--bare", "--initial-branch=main")
    call(*git, "--work-tree=.", "add", "CMakeLists.txt", "cmake", "core", "sim", "analysis", "cli", cwd=ROOT)
    call(*git, "--work-tree=.", "commit", "--message=herdsim", cwd=ROOT)
    build_examples(tmp_path / "build", f"-DHERDSIM_GIT=file://{tmp_path}/herdsim.git", "foal_coats")
    assert_palominos(tmp_path / "build/foal_coats")


@pytest.mark.parametrize("kind, library", [("SHARED", "so"), ("STATIC", "a")])
def test_pkg_config_works_with_an_hdf5_that_was_built_with_cmake(prefix, tmp_path, kind, library):
    """Such an HDF5 describes itself as targets. This one is the system's, so described."""
    need("h5cc")
    words = shlex.split(call("h5cc", "-show"))
    folders = [word[2:] for word in words if word.startswith("-L")]
    if not folders or not Path(folders[0], f"libhdf5.{library}").exists():
        pytest.skip("h5cc does not say where HDF5 is")
    needs = [f"$<LINK_ONLY:{word[2:]}>" for word in words if word.startswith("-l") and "hdf5" not in word]
    (tmp_path / "hdf5-config.cmake").write_text("set(HDF5_VERSION 1.10.0)\n" + "".join(f"""
        add_library({name}-shared {kind} IMPORTED)
        set_target_properties({name}-shared PROPERTIES IMPORTED_CONFIGURATIONS RELEASE
          IMPORTED_LOCATION_RELEASE {folders[0]}/lib{name}.{library} INTERFACE_LINK_LIBRARIES "{';'.join(links)}")
        """ for name, links in (("hdf5", needs), ("hdf5_hl", ["hdf5-shared"]))) + f"set(HDF5_INCLUDE_DIR {tmp_path})")
    call("cmake", "-S", ROOT, "-B", tmp_path / "build", f"-DCMAKE_C_COMPILER={compiler()}", f"-DHDF5_DIR={tmp_path}",
         "-DHERDSIM_MPI=OFF")
    assert "HDF5_C_LIBRARY_hdf5" not in (tmp_path / "build/CMakeCache.txt").read_text()
    other = shutil.copytree(prefix, tmp_path / "prefix")
    shutil.copy(tmp_path / "build/generated/herdsim.pc", next(other.rglob("herdsim.pc")))
    assert_pkg_config_builds_a_stud(other, tmp_path)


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


def test_the_deb_holds_what_is_installed_and_names_what_it_needs(prefix, package, usr, tmp_path):
    def names(folder):
        return Counter(path.name.removesuffix(".gz") for path in folder.rglob("*") if path.is_file())

    assert all(name in call("dpkg-deb", "--field", package, "Depends") for name in ("libhdf5", "libgsl", "r-mathlib"))
    assert names(usr) == names(prefix) + Counter(["copyright", "changelog"])
    odds = json.loads(call(usr / "bin/herdsim", "odds", "plain", "mare", "--json"))
    assert odds["probability"] == 0.5
    assert_pkg_config_builds_a_stud(usr, tmp_path)


def test_lintian_finds_no_error_in_the_deb(package):
    need("lintian")
    assert not re.search("^E:", call("lintian", "--allow-root", "--fail-on", "error", package), re.M)


def test_the_debs_copyright_file_says_what_the_readme_says_of_the_gpl(usr):
    [sentence] = re.findall(r"[A-Z][^.]*\bGPL\b[^.]*\.", " ".join((ROOT / "README.md").read_text().split()))
    assert sentence in " ".join((usr / "share/doc/herdsim/copyright").read_text().split())
