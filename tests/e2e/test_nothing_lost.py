"""No input is overwritten, and no finished run is lost, whatever the file system lacks."""
import h5py
import pytest

from conftest import PROGRAM
from interruptions import kill_before_naming, shim_variables, shimmed
from test_genes import MOSS
from test_mpi import launch, needs_mpi

STUD = {"seed": 1, "generations": 4, "replicates": 40, "herd": {"size": 8, "pool": "plain", "genes": {"ednrb": "O/N"}}}
WANT = ("--want", "base is bay = 60%")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def stud(herdsim):
    """The bytes of an untroubled run of s.yaml."""
    herdsim("run", herdsim.write("s.yaml", STUD).name, "-o", "plain.h5", "--no-report")
    whole = (herdsim.folder / "plain.h5").read_bytes()
    (herdsim.folder / "plain.h5").unlink()
    return whole


@pytest.mark.parametrize("command, output", [
    (("design", "pony.json", *WANT, "-o"), "out.json"), (("new", "pony.json", "-o"), "out.yaml"),
    (("paint", "--pool", "pony.json", "-o"), "out.png"), (("run", "pony.json", "-o"), "out.h5"),
    (("run", "pony.json", "-o", "out.h5", None), "out.html"),
    (("validate", "pony.json", "--founders", 0, "--painted", 0, "--report"), "out.html"),
    (("genes", "hued_pangare", "--icons", ".", None), "hued_pangare.png")])
def test_no_command_replaces_a_file_that_it_read(herdsim, command, output):
    pony = herdsim.write("pony.json", {"id": "pony", "name": "Pony"})
    gene = herdsim.write("gene.json", MOSS)
    words = [*command[:-1]] if command[-1] is None else [*command, output]
    for source in [gene] if command[0] == "genes" else [gene, pony]:
        text = source.read_text()
        (herdsim.folder / output).symlink_to(source.name)
        assert "made from" in herdsim(*words, "--genes", gene, "--force", status=2).stderr
        assert source.read_text() == text
        (herdsim.folder / output).unlink()


def test_a_page_replaces_neither_its_results_nor_their_scenario(herdsim, stud):
    (herdsim.folder / "out.h5").write_bytes(stud)
    for source in ("out.h5", "s.yaml"):
        assert "made from" in herdsim("report", "out.h5", "-o", source, "--force", status=2).stderr


@pytest.mark.parametrize("command, start", [(("design", "plain", *WANT), b"{"), (("run", "s.yaml"), b"\x89HDF")])
def test_force_writes_through_links_and_keeps_the_mode(herdsim, stud, command, start):
    target = herdsim.write("kept/file", "older")
    target.chmod(0o640)
    (herdsim.folder / "kept/near").symlink_to("file")
    link = herdsim.folder / "out"
    link.symlink_to("kept/near")
    assert "--force" in herdsim(*command, "-o", link, status=2).stderr
    herdsim(*command, "-o", link, "--force")
    assert link.is_symlink() and target.read_bytes().startswith(start) and target.stat().st_mode & 0o777 == 0o640
    target.unlink()
    herdsim(*command, "-o", link, "--force")
    assert target.read_bytes().startswith(start) and names(target.parent) == ["file", "near"]


def test_links_in_a_circle_are_refused(herdsim):
    (herdsim.folder / "out").symlink_to("out")
    assert "symbolic links" in herdsim("design", "plain", *WANT, "-o", "out", "--force", status=2).stderr


@pytest.mark.parametrize("options", [("-o", "results/s.h5"), ("-o", "results/s.h5", "--force"), ()])
@pytest.mark.parametrize("name", ["s.h5", "s.html"])
def test_resume_finishes_a_run_that_was_killed_at_its_end(herdsim, name, options):
    # The seed is drawn, so a run that began again would have another.
    path = herdsim.write("s.yaml", {field: STUD[field] for field in STUD if field != "seed"})
    results = herdsim.folder / "results"
    results.mkdir()
    kill_before_naming(herdsim, name, path, *options)
    whole = (results / ("s.h5.parts/draft" if name == "s.h5" else "s.h5")).read_bytes()
    assert herdsim.json("run", path, *options, "--resume")["report"] == "results/s.html"
    assert (results / "s.h5").read_bytes() == whole
    assert [name for name in names(results) if not name.startswith(".")] == ["s.h5", "s.html"]


def test_resume_takes_up_only_results_of_the_same_scenario_and_seed(herdsim, stud):
    (herdsim.folder / "out.h5").write_bytes(stud)
    resume = ("run", "s.yaml", "-o", "out.h5", "--resume")
    assert "already exists" in herdsim(*resume, "--seed", 2, status=2).stderr
    for _ in range(2):
        assert "nothing was bred again" in herdsim(*resume).stderr
    herdsim.write("s.yaml", {**STUD, "generations": 5})
    assert "already exists" in herdsim(*resume, status=2).stderr
    assert (herdsim.folder / "out.h5").read_bytes() == stud


def test_resume_does_not_advise_replacing_annotated_results(herdsim, stud):
    (herdsim.folder / "out.h5").write_bytes(stud)
    with h5py.File(herdsim.folder / "out.h5", "r+") as file:
        file.attrs["note"] = "mine"
    advice = herdsim("run", "s.yaml", "-o", "out.h5", "--resume", status=2).stderr
    assert "herdsim report" in advice and "--force" not in advice


@pytest.mark.parametrize("lacks", ["noreplace", "noreplace links", "flock", "lock-server", "keep-size", "fallocate"])
def test_a_run_ends_well_on_a_file_system_that_lacks(herdsim, stud, lacks):
    done = herdsim("run", "s.yaml", "-o", "out.h5", "--save-every", 0, env=shimmed(lacks=lacks))
    assert (herdsim.folder / "out.h5").read_bytes() == stud and ("no locks" in done.stderr) == ("lock" in lacks)
    assert names(herdsim.folder) == ["out.h5", "out.html", "s.yaml"]
    herdsim("export", "out.h5", "herds", env=shimmed(lacks=lacks))


@pytest.mark.parametrize("lacks", ["", "noreplace", "noreplace links"])
def test_a_finished_run_is_kept_when_its_name_was_taken_meanwhile(herdsim, stud, lacks):
    run = ("run", "s.yaml", "-o", "out.h5")
    assert "out.h5.parts/draft" in herdsim(*run, env=shimmed(lacks=lacks, taken="out.h5"), status=2).stderr
    assert (herdsim.folder / "out.h5").read_bytes() == b""
    assert (herdsim.folder / "out.h5.parts/draft").read_bytes() == stud
    assert "seed has changed" in herdsim(*run, "--resume", "--force", "--seed", 2, status=2).stderr
    herdsim(*run, "--resume", "--force")
    assert (herdsim.folder / "out.h5").read_bytes() == stud


def test_space_is_reserved_where_it_cannot_be_past_the_end_of_a_file(herdsim, stud):
    message = herdsim("run", "s.yaml", "-o", "out.h5", env=shimmed(lacks="keep-size space"), status=3).stderr
    assert "No space" in message and names(herdsim.folder) == ["s.yaml"]


@needs_mpi
def test_ranks_whose_caches_are_stale_write_the_bytes_of_one_process(herdsim, stud):
    variables = [f"{name}={value}" for name, value in shim_variables(lacks="coherence keep-size").items()]
    launch(herdsim, 3, "env", *variables, PROGRAM, "run", "s.yaml", "-o", "out.h5", "--no-report")
    assert (herdsim.folder / "out.h5").read_bytes() == stud
    assert "nothing was bred" in launch(herdsim, 2, PROGRAM, "run", "s.yaml", "-o", "out.h5", "--resume").stderr
    assert (herdsim.folder / "out.html").exists()


def test_resume_does_not_take_another_runs_page_for_its_own(herdsim):
    run = ("run", herdsim.write("s.yaml", STUD), "-o", "s.h5")
    herdsim(*run, "--seed", 1)
    herdsim(*run, "--seed", 2, "--force", "--no-report")
    page = herdsim.folder / "s.html"
    page.touch()
    before = page.read_text()
    assert "--force" in herdsim(*run, "--seed", 2, "--resume", status=2).stderr and page.read_text() == before
    herdsim(*run, "--seed", 2, "--resume", "--force")
    assert herdsim.json(*run, "--seed", 2, "--resume")["report"] == "s.html"
