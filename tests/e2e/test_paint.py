"""Portraits, contact sheets and icons, through the command line."""
import json
import os
import struct
import zlib

import pytest

MOSS = {
    "key": "demo.moss", "phase": "magical", "priority": 260,
    "alleles": [{"token": "Ms"}, {"token": "n"}],
    "expressions": [{"id": "moss", "when": ["Ms/Ms"], "layers": [{"op": {"type": "TOWARD", "hue": 100}}]},
                    {"id": "wild", "wildType": True}],
    "founders": {"Ms/Ms": 1, "n/n": 99},
}


def breed(genes, **fields):
    pools = {key if "." in key else f"horsegenetics.{key}": [{"pair": pair} for pair in pairs.split()]
             for key, pairs in genes.items()}
    return {"id": "test", "name": "Test Pony", "genes": pools, **fields}


def read_png(path):
    """Width, height and RGBA pixels of a PNG whose rows are unfiltered."""
    data = path.read_bytes()
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    width, height = struct.unpack(">II", data[16:24])
    packed, at = b"", 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    raw, stride = zlib.decompress(packed), 4 * width + 1
    assert set(raw[::stride]) == {0}
    rows = b"".join(raw[y * stride + 1:(y + 1) * stride] for y in range(height))
    return width, height, list(struct.iter_unpack("4B", rows))


def test_a_spelling_and_the_games_code_paint_the_same_buckskin(herdsim, tmp_path):
    said = herdsim.json("paint", "Ee Aa nCr", "--seed", 3, "-o", "a.png")
    herdsim("paint", "horsegenetics.extension=E/e-agouti=A/a-matp=Cr/N", "--seed", 3, "-o", "b.png")
    herdsim("paint", "Ee", "Aa", "nCr", "--seed", 3, "-o", "c.png")
    assert "buckskin" in said["horses"][0]["coat"]
    assert len({(tmp_path / f"{name}.png").read_bytes() for name in "abc"}) == 1


def test_a_portrait_is_a_small_picture_of_a_red_horse_on_a_clear_background(herdsim, tmp_path):
    herdsim("paint", "ee", "-o", "a.png")
    _, _, pixels = read_png(tmp_path / "a.png")
    horse = [pixel for pixel in pixels if pixel[3] == 255]
    assert pixels[0][3] == 0 and 0.3 < len(horse) / len(pixels) < 0.7
    assert sum(red > green > blue for red, green, blue, _ in horse) > 0.99 * len(horse)
    assert (tmp_path / "a.png").stat().st_size < 30000


def test_the_flat_sheet_holds_every_texel(herdsim, tmp_path):
    herdsim("paint", "Ee Aa", "--sheet", "-o", "a.png")
    width, height, pixels = read_png(tmp_path / "a.png")
    assert (width, height, sum(pixel[3] > 0 for pixel in pixels)) == (128, 128, 11904)


def test_the_printed_seed_paints_the_same_tobiano_and_another_seed_does_not(herdsim, tmp_path):
    seed = herdsim.json("paint", "tobiano=To/to", "-o", "a.png")["seed"]
    herdsim("paint", "tobiano=To/to", "--seed", seed, "-o", "b.png")
    herdsim("paint", "tobiano=To/to", "--seed", seed + 1, "-o", "c.png")
    first, same, other = ((tmp_path / f"{name}.png").read_bytes() for name in "abc")
    assert first == same != other


def test_an_epigenome_code_and_a_band_both_set_the_hue(herdsim, tmp_path):
    herdsim("paint", "hued_pangare=Hpa/Hpa", "--epigenome", "hued_pangare=p:2,hue:120/-", "-o", "a.png")
    herdsim.write("green.json", breed({"hued_pangare": "Hpa/Hpa"},
                                      bands={"horsegenetics.hued_pangare": {"hue": [115, 125]}}))
    herdsim("paint", "--pool", "green.json", "--count", 4, "-o", "b.png")
    for name in "ab":
        vivid = [p for p in read_png(tmp_path / f"{name}.png")[2] if max(p[:3]) - min(p[:3]) > 60]
        assert len(vivid) > 1000 and all(green > max(red, blue) for red, green, blue, _ in vivid)


def test_values_for_a_gene_that_the_horse_lacks_are_warned_of(herdsim):
    done = herdsim("paint", "ee", "--epigenome", "hued_pangare=hue:120/-", "-o", "a.png")
    assert "change nothing" in done.stderr


def test_a_contact_sheet_is_the_same_on_any_number_of_threads(herdsim, tmp_path):
    for threads in "13":
        said = herdsim.json("paint", "--pool", "wild", "--count", 9, "--seed", 1, "-o", f"{threads}.png",
                            env={**os.environ, "OMP_NUM_THREADS": threads})
        assert len(said["horses"]) == 9
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "3.png").read_bytes()


def moss_with(layers):
    return {**MOSS, "expressions": [{**MOSS["expressions"][0], "layers": layers}, MOSS["expressions"][1]]}


def test_a_gene_too_slow_to_paint_is_named_only_when_it_shows(herdsim):
    herdsim.write("genes/moss.json", moss_with(MOSS["expressions"][0]["layers"] * 5000))
    shown = herdsim("paint", "demo.moss=Ms/Ms", "--genes", "genes", "-o", "a.png")
    assert "not drawn here, for want of a painter: moss." in shown.stdout
    assert herdsim.json("paint", "demo.moss=Ms/n", "--genes", "genes", "-o", "b.png")["not_drawn"] == []


def test_a_breeds_unknown_gene_is_named_beside_its_sheet(herdsim):
    herdsim.write("odd.json", breed({"fawn": "Fwn/n"}))
    assert herdsim.json("paint", "--pool", "odd.json", "--count", 2, "-o", "a.png")["not_drawn"] == ["fawn"]


def test_a_picture_is_not_replaced_without_force(herdsim):
    path = herdsim.write("a.png", "mine")
    assert "--force" in herdsim("paint", "ee", "-o", "a.png", status=2).stderr
    assert path.read_text() == "mine"
    herdsim("paint", "ee", "-o", "a.png", "--force")
    assert path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("arguments, cause", [
    (["ee"], "-o horse.png"),
    (["-o", "a.png"], "either a horse"),
    (["ee", "--pool", "wild", "--pool", "plain", "-o", "a.png"], "one pool"),
    (["ee", "--count", "3", "-o", "a.png"], "--pool"),
    (["ee", "-o", "a.jpg"], "PNG"),
    (["ee", "--epigenome", "agouti", "-o", "a.png"], "two copies"),
    (["--pool", "wild", "--count", "5000", "-o", "a.png"], "--count"),
    (["--pool", "wild", "--count", "1000", "--scale", "40", "-o", "a.png"], "--scale"),
])
def test_a_request_that_cannot_be_painted_names_its_cause(herdsim, tmp_path, arguments, cause):
    assert cause in herdsim("paint", *arguments, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_the_sample_breeds_are_drawn_but_for_trails_and_genes_whose_files_we_lack(herdsim, shared):
    samples = shared / "samples"
    files = sorted(samples.glob("*breeds/*.json"))
    said = herdsim.json("paint", *(f"--pool={file}" for file in files), "--genes", samples / "genes",
                        "--genes", samples / "more-genes", "--count", 20, "--scale", 1, "--seed", 1, "-o", "a.png")
    assert len(said["horses"]) == 20 * len(files)
    trails, lacking = {"particle", "molten_hooves"}, {"barred_wing", "cracked_porcelain", "emberveins", "fawn"}
    assert set(said["not_drawn"]) == trails | lacking


def test_every_built_in_gene_that_paints_gets_an_icon_on_its_backdrop(herdsim, tmp_path):
    done = herdsim("genes", "--paint-order", "--icons", "new/icons", "--json")
    said = json.loads(done.stdout)
    backdrops = {icon["key"]: icon["backdrop"] for icon in said["icons"]}
    assert (backdrops["hued_pangare"], backdrops["voided"], backdrops["flaxen"]) == ("bay", "tobiano", "chestnut")
    assert {gene["key"] for gene in said["genes"]} <= set(backdrops)
    assert "extreme_white_dominant" not in backdrops and done.stderr == ""
    assert {path.stem for path in (tmp_path / "new/icons").iterdir()} == set(backdrops)


def test_a_gene_that_claims_to_paint_and_shows_nowhere_is_a_finding(herdsim, tmp_path):
    herdsim.write("genes/moss.json", moss_with([{"masks": [{"type": "PARTS"}], "op": {"type": "TOWARD"}}]))
    done = herdsim("genes", "demo.moss", "--genes", "genes", "--icons", "icons")
    assert "demo.moss claims to paint" in done.stderr
    assert list((tmp_path / "icons").iterdir()) == []


def test_no_icon_is_written_when_one_would_be_replaced(herdsim, tmp_path):
    mine = herdsim.write("icons/agouti.png", "mine")
    assert "--force" in herdsim("genes", "--icons", "icons", status=2).stderr
    assert list((tmp_path / "icons").iterdir()) == [mine] and mine.read_text() == "mine"
    herdsim("genes", "--icons", "icons", "--force")
    assert mine.read_bytes().startswith(b"\x89PNG")


def test_a_folder_of_breeds_gives_the_sheet_of_its_files(herdsim):
    folder = herdsim.root / "scenarios" / "breeds"
    options = ("--count", 2, "--scale", 1, "--seed", 1)
    herdsim("paint", "--pool", folder, *options, "-o", "folder.png")
    herdsim("paint", *(f"--pool={path}" for path in sorted(folder.glob("*.json"))), *options, "-o", "files.png")
    assert (herdsim.folder / "folder.png").read_bytes() == (herdsim.folder / "files.png").read_bytes()


def test_a_later_generation_shows_what_founders_hide_and_keeps_their_hue(herdsim, tmp_path):
    herdsim.write("green.json", breed({"extension": "E/e", "agouti": "a/a"}))
    said = herdsim.json("paint", "--pool", "green.json", "--generation", 3, "--count", 400, "--scale", 1, "--seed", 1, "-o", "a.png")
    looks = [horse["look"] for horse in said["horses"]]
    assert set(looks) == {"black", "chestnut"} and abs(looks.count("chestnut") - 100) < 45
    assert {horse["group"] for horse in said["horses"]} == {"Generation 3 of Test Pony"}
    herdsim.write("green.json", breed({"hued_pangare": "Hpa/Hpa"}, bands={"horsegenetics.hued_pangare": {"hue": [115, 125]}}))
    herdsim("paint", "--pool", "green.json", "--generation", 5, "--count", 4, "-o", "b.png")
    vivid = [p for p in read_png(tmp_path / "b.png")[2] if max(p[:3]) - min(p[:3]) > 60]
    assert len(vivid) > 1000 and all(green > max(red, blue) for red, green, blue, _ in vivid)


def test_a_results_file_gives_the_horses_that_it_sampled(herdsim):
    herdsim.write("cross.yaml", {"generations": 2, "replicates": 2, "herds": {
        "stud": {"size": 30, "pool": "wild"}, "f1": {"size": 30, "dams_from": "stud", "sires_from": "stud"}}})
    herdsim("run", "cross.yaml", "-o", "cross.h5", "--no-report")
    said = herdsim.json("paint", "cross.h5", "-o", "a.png")
    assert [horse["group"] for horse in said["horses"]] == ["Founders of stud"] * 6 + ["Generation 2 of stud"] * 6 + ["Generation 2 of f1"] * 6
    said = herdsim.json("paint", "cross.h5", "--generation", "last", "--count", 24, "--scale", 1, "-o", "b.png")
    assert [horse["code"] for horse in said["horses"]] == [row["genotype"] for row in herdsim.json("export", "cross.h5", "horses")["rows"]]
    assert "only of generation 0 and of the last" in herdsim("paint", "cross.h5", "--generation", 1, "-o", "c.png", status=2).stderr


@pytest.mark.parametrize("arguments, message", [
    (["bay", "--generation", 2], "needs --pool and no horse"), (["--pool", "wild", "--generation", 1001], "0 to 1,000"),
    (["x.h5", "--pool", "wild"], "not both"), (["x.h5"], "x.h5")])
def test_a_generation_that_cannot_be_painted_is_refused(herdsim, arguments, message):
    assert message in herdsim("paint", *arguments, "-o", "a.png", status=2).stderr


def test_a_folder_gets_each_horse_in_a_picture_of_its_own(herdsim, tmp_path):
    pool = herdsim.write("test.json", json.dumps(breed({"extension": "e/e"})))
    said = herdsim.json("paint", "--pool", pool, "--count", 3, "-o", "new/herd/")
    assert said["pictures"] == [{"file": f"new/herd/{number}.png", "look": "chestnut", "caption": "chestnut",
                                 "group": "Founders of Test Pony"} for number in (1, 2, 3)]
    assert sorted(os.listdir(tmp_path / "new/herd")) == ["1.png", "2.png", "3.png"]
    herdsim("paint", "ee", "--seed", 1, "-o", "one.png")
    assert "Wrote one/1.png." in herdsim("paint", "ee", "--seed", 1, "-o", "one/").stdout
    assert (tmp_path / "one/1.png").read_bytes() == (tmp_path / "one.png").read_bytes()


def test_each_foal_in_a_folder_is_the_one_that_its_caption_names(herdsim, tmp_path):
    pictures = herdsim.json("cross", "Ee aa", "ee aa", "-o", "foals/")["pictures"]
    assert sorted(picture["caption"] for picture in pictures) == ["50% black", "50% chestnut"]
    for picture in pictures:
        reds = [red for red, _, _, alpha in read_png(tmp_path / picture["file"])[2] if alpha == 255]
        assert (sum(reds) / len(reds) > 80) == (picture["look"] == "chestnut")


def test_no_picture_is_written_to_a_folder_where_one_name_is_taken(herdsim, tmp_path):
    (tmp_path / "herd").mkdir()
    mine = herdsim.write("herd/2.png", "mine")
    assert "2.png already exists" in herdsim("paint", "--pool", "plain", "--count", 3, "-o", "herd/", status=2).stderr
    assert os.listdir(tmp_path / "herd") == ["2.png"] and (tmp_path / mine).read_text() == "mine"
    herdsim("paint", "--pool", "plain", "--count", 3, "-o", "herd/", "--force")
    assert read_png(tmp_path / mine)
    assert "cannot make this folder" in herdsim("paint", "ee", "-o", "herd/1.png/", status=2).stderr


@pytest.mark.long
def test_the_most_horses_fit_a_sheet_at_the_default_scale(herdsim):
    arguments = ["paint", "--pool", "wild", "--count", 1000, "--seed", 1, "-o", "all.png"]
    assert "a smaller --scale" in herdsim(*arguments, "--scale", 5, status=2).stderr
    herdsim(*arguments)
    assert (herdsim.folder / "all.png").read_bytes().startswith(b"\x89PNG")
