"""Horns, spines and the like, and horses drawn to their size."""
import pytest

from test_paint import breed, read_png

PAPER = (214, 224, 214, 255)
ORDINARY = {"lcorl": "n/n", "hmga2": "N/N"}
PARTS = {
    "unicorn_horn": ("Horn/Horn", "horn_colour", "length:1,girth:1.6,tilt:-0.6"),
    "dragon_horns": ("Drg/Drg", "dragon_horn_colour", "length:1,girth:1.5,splay:1"),
    "tusks": ("Nar/Sab", "tusk_colour", "length:1,girth:1.6"),
    "dorsal_spines": ("Dsp/n", "dorsal_spine_colour", "length:1,count:11"),
    "back_sail": ("Sail/Sail", "back_sail_colour", "length:1,form:0"),
    "back_crystals": ("Crg/n", "back_crystal_colour", "size:1,count:6"),
    "body_plates": ("Plt/n", "body_plate_colour", "size:1,count:5,form:2"),
    "ear_fins": ("Efn/Efn", "ear_fin_colour", "size:1,rays:5"),
    "cheek_spikes": ("Chk/n", "cheek_spike_colour", "length:1"),
    "brow_ridge": ("Brw/n", "brow_ridge_colour", "height:1,form:2"),
}
LARGEST = {key: (pair, values) for key, (pair, _, values) in PARTS.items()} | {
    "antlers": ("Ant/n", "size:1,tines:8,reach:1.5"), "ram_horns": ("Rh/n", "size:1,curl:1,girth:1.5")}


def portrait(herdsim, code, values=""):
    said = herdsim.json("paint", code, "--epigenome", values, "--scale", 6, "-o", "a.png", "--force")
    assert said["not_drawn"] == []
    return read_png(herdsim.folder / "a.png")


def count_of(channel, pixels):
    return sum(pixel[channel] > 50 + pixel[2 - channel] for pixel in pixels)


@pytest.mark.parametrize("key", PARTS)
def test_each_copy_of_a_colour_gene_colours_its_end_of_the_part(herdsim, key):
    pair, colour, values = PARTS[key]
    pixels = portrait(herdsim, f"{key}={pair}-{colour}=Red/Blu", f"{key}={values}/-")[2]
    assert count_of(0, pixels) > 5 and count_of(2, pixels) > 5
    assert portrait(herdsim, f"{colour}=Red/Blu") == portrait(herdsim, "extension=E/E")


@pytest.mark.parametrize("key", LARGEST)
def test_the_largest_part_fits_a_plain_horses_picture_uncut(herdsim, key):
    pair, values = LARGEST[key]
    width, height, pixels = portrait(herdsim, f"{key}={pair}", f"{key}={values}/-")
    plain = portrait(herdsim, "extension=E/E")
    assert (width, height) == plain[:2] and pixels != plain[2]
    edge = pixels[:width] + pixels[-width:] + pixels[::width] + pixels[width - 1::width]
    assert not any(pixel[3] for pixel in edge)


def test_a_horn_is_as_long_as_its_copy_says(herdsim):
    short, long = (count_of(0, portrait(herdsim, "unicorn_horn=Horn/Horn-horn_colour=Red/Red",
                                        f"unicorn_horn=length:{length}/-")[2]) for length in (0, 1))
    assert long > 2 * short > 0


@pytest.mark.parametrize("part, key, alleles", [("antlers=Ant/n", "antler_form", "Frk Brw Pal Crn n"),
                                                ("ram_horns=Rh/n", "ram_horn_form", "Crl Crk Fhn Scr Hzt")])
def test_each_form_has_its_own_shape(herdsim, part, key, alleles):
    shapes = {bytes(pixel[3] for pixel in portrait(herdsim, f"{part}-{key}={allele}/{allele}")[2]) for allele in alleles.split()}
    assert len(shapes) == 5


def test_only_a_stallion_grows_stallion_antlers(herdsim):
    plain = portrait(herdsim, "extension=E/E")
    assert portrait(herdsim, "sex=X/X-antlers=Antm/n") == plain != portrait(herdsim, "sex=X/Y-antlers=Antm/n")


def test_a_cutie_mark_glows_with_any_light(herdsim):
    dull, glowing = (max(map(sum, (pixel[:3] for pixel in portrait(
        herdsim, f"cutie_mark=Cutmrk/Cutmrk-light={light}/n", "cutie_mark=count:0,pick_a:0.67/-")[2]
        if pixel[2] > pixel[0] + 50))) for light in ("n", "Lthf"))
    assert glowing > dull


def test_the_background_shows_between_a_skeletons_bones(herdsim):
    whole, bones = (sum(pixel[3] > 0 for pixel in portrait(herdsim, f"skeleton=Skel/{other}")[2]) for other in ("n", "Skel"))
    assert 0.3 * whole < bones < 0.75 * whole


@pytest.mark.parametrize("size, genes, fields, values", [
    (0.5, {"body_size": "Small/n"}, {}, "body_size=delta:0.5/-"),
    (4, {"body_size": "Big/Big"}, {}, "body_size=delta:1/delta:2"),
    (1.4, {}, {"stats": {"size": [1.38, 1.42]}}, ""),
])
def test_horses_on_one_sheet_are_drawn_to_their_size(herdsim, size, genes, fields, values):
    herdsim.write("black.json", breed({"extension": "E/E", "agouti": "a/a", "body_size": "n/n", **ORDINARY}))
    herdsim.write("red.json", breed({"extension": "e/e", **ORDINARY, **genes}, id="red", **fields))
    herdsim("paint", "--pool", "black.json", "--pool", "red.json", "--count", 1, "--scale", 8, "--seed", 1,
            "--epigenome", values, "-o", "a.png")
    width, _, pixels = read_png(herdsim.folder / "a.png")
    black = {at // width for at, pixel in enumerate(pixels) if pixel[0] == pixel[2] < 45}
    red = {at // width for at, pixel in enumerate(pixels) if pixel[0] > pixel[2] + 50}
    assert len(red) / len(black) == pytest.approx(size, rel=0.08)
    assert set(pixels[::width] + pixels[width - 1::width] + pixels[:width]) == {PAPER}
