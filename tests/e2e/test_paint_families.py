"""A painted foal has the per-copy values of the copies that it inherited."""
import re
from collections import Counter

import pytest

from test_paint import breed, read_png

# One flat colour over the whole horse, which is its copy's own.
DYE = {
    "key": "demo.dye", "phase": "magical", "priority": 700,
    "alleles": [{"token": "A"}, {"token": "B"}, {"token": "n"}],
    "knobs": [{"name": "hue", "min": 0, "max": 360}, {"name": "tone", "min": 0.3, "max": 0.7}],
    "expressions": [{"id": "wild", "when": ["n/n"], "wildType": True},
                    {"id": "dyed", "layers": [{"op": {"type": "TOWARD", "hue": "$hue", "lightness": "$tone", "strength": 100}}]}],
    "founders": {"n/n": 100},
}
RED, GREEN, BLUE = range(3)


@pytest.fixture
def painted(herdsim):
    """Runs a command, and gives each horse's code and the colour in the middle of its picture."""
    def paint(*arguments):
        said = herdsim.json(*arguments, "--genes", herdsim.write("dye.json", DYE), "--scale", 1, "-o", "out/", "--force")
        pictures = (read_png(herdsim.folder / picture["file"]) for picture in said["pictures"])
        return [(horse["code"], pixels[height // 2 * width + width // 2][:3])
                for horse, (width, height, pixels) in zip(said["horses"], pictures)]
    return paint


def strongest(colour):
    return colour.index(max(colour))


def test_a_copy_keeps_the_band_of_the_breed_that_it_came_from(herdsim, painted):
    for allele, band in ("A", [0, 20]), ("B", [230, 250]):
        herdsim.write(f"breeds/{allele}.json", breed({"demo.dye": f"{allele}/{allele}"}, id=allele.lower(), name=allele,
                                                     biomes=["minecraft:plains"], bands={"demo.dye": {"hue": band}}))
    horses = painted("paint", "--pool", "breeds", "--biome", "plains", "--generation", 3, "--count", 60, "--seed", 1)
    found = {(re.search(r"dye=(\w/\w)", code)[1], strongest(colour)) for code, colour in horses if re.search("dye=./[AB]", code)}
    assert found == {("A/A", RED), ("A/B", RED), ("B/B", BLUE)}


def test_horses_share_a_colour_as_often_as_they_share_a_founders_copy(herdsim, painted):
    pool = herdsim.write("dyed.json", breed({"demo.dye": "A/A"}))

    def alike(generation):
        colours = Counter(colour for _, colour in painted("paint", "--pool", pool, "--generation", generation, "--count", 300, "--seed", 1))
        return sum(count * (count - 1) for count in colours.values()) / (300 * 299)
    # Among 10,000 horses, two copies are one by descent with a chance of t / 20,000. That the higher
    # priority shows makes it 4/3 as likely for those that are seen.
    assert alike(1) < 0.001
    assert alike(300) == pytest.approx(4 / 3 * 300 / 20000, rel=0.4)


def parent(herdsim, name, sex, pair, copies):
    return herdsim.write(f"{name}.json", {"genotype": f"horsegenetics.sex={sex}-horsegenetics.extension=E/e-demo.dye={pair}",
                                          "epigenome": f"demo.dye={copies}"})


@pytest.mark.parametrize("dam, sire, shown", [
    (("A/n", "hue:120/-"), ("B/B", "hue:240/hue:240"), {"A/B": {GREEN}, "B/n": {BLUE}}),
    (("B/B", "p:9,hue:0/p:9,hue:0"), ("B/B", "p:5,hue:240/p:5,hue:240"), {"B/B": {RED}}),
    (("n/n", "-/-"), ("A/A", "hue:0/hue:240"), {"A/n": {RED, BLUE}}),
    (("A/B", "hue:0/hue:120"), ("n/n", "-/-"), {"A/n": {RED}, "B/n": {GREEN}}),
])
def test_a_foal_shows_a_copy_from_its_parents_files(herdsim, painted, dam, sire, shown):
    files = parent(herdsim, "dam", "X/X", *dam), parent(herdsim, "sire", "X/Y", *sire)
    found = {(re.search(r"dye=(\w/\w)", code)[1], strongest(colour))
             for seed in range(8) for code, colour in painted("cross", *files, "--seed", seed)}
    assert found and found <= {(pair, colour) for pair, colours in shown.items() for colour in colours}
    assert all(shown[pair] == {colour for other, colour in found if other == pair} for pair, _ in found)


def test_foals_share_their_sires_one_copy_unless_a_carrot_rolls_it_anew(painted):
    def colours(*options):
        foals = painted("cross", "extension=E/e-agouti=A/a", "extension=E/e-agouti=A/a-demo.dye=A/n", *options)
        return [colour for code, colour in foals if "dye=A/n" in code]
    plain, spliced = colours(), colours("--sire-carrot", "epigenetic_splice")
    assert len(plain) > 1 == len(set(plain)) and len(set(spliced)) == len(plain)


@pytest.mark.parametrize("bloodlines, kept", [(False, "only each horse's genes"), (True, "own size, bay shade")])
def test_a_results_file_says_what_it_does_not_keep(herdsim, bloodlines, kept):
    herdsim("run", herdsim.write("a.yaml", {"herds": {"stud": {"pool": "wild", "size": 30}}, "generations": 2, "replicates": 2, "bloodlines": bloodlines}),
            "-o", "a.h5", "--no-report")
    assert kept in herdsim.json("paint", "a.h5", "-o", "a.png")["drawn_afresh"]
    assert "drawn afresh" in " ".join(herdsim("paint", "a.h5", "-o", "b.png").stdout.split())


def test_a_sampled_horse_looks_the_same_in_every_picture(herdsim):
    herdsim.write("paint.json", breed({"tobiano": "To/To"}))
    herdsim("run", herdsim.write("a.yaml", {"herds": {"stud": {"pool": "paint.json", "size": 30}}, "generations": 2, "replicates": 2}), "-o", "a.h5", "--no-report")

    def pictures(folder, *options):
        return [(herdsim.folder / picture["file"]).read_bytes()
                for picture in herdsim.json("paint", "a.h5", "--scale", 2, "-o", folder, *options)["pictures"]]
    assert pictures("few/", "--generation", "last", "--count", 3) == pictures("all/", "--count", 24)[24::8]
