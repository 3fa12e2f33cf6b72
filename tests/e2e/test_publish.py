"""A breed's page for players."""
import base64
import html
import os
import re

import pytest

import games
from browsers import browser, each, serious_findings, visit
from pools import genes

# Half of the foals get each allele, so 1 in 4 is chestnut; 1 in 100 founders has cream, and O is 1 copy in 10.
COB = {"id": "cob", "name": "Fell Cob", "description": "Stout.\nKind.", "country": "isle_of_man", "commonness": "rare",
       "biomes": ["minecraft:snowy_plains", "minecraft:taiga"], "spawn_time": "night", "spawn": ["wild", "cowboy"],
       "stats": {"size": [0.5, 0.6], "pull": 10},
       "genes": genes(extension={"E/e": 1}, agouti={"a/a": 1}, matp={"Cr/N": 1, "N/N": 99}, ednrb={"O/N": 1, "N/N": 4},
                      lcorl={"n/n": 1}, hmga2={"N/N": 1})}
HOSTILE = '<script>alert(1)</script> *a* [b](c) | "d" &amp; `e` #'


def publish(herdsim, output="cob.md", *options, status=0, **fields):
    herdsim("publish", herdsim.write("cob.json", {**COB, **fields}), "-o", output, *options, status=status)
    return (herdsim.folder / output).read_text()


def sections(markdown):
    pieces = re.split(r"(?m)^## (.*)$", markdown)
    return {"top": pieces[0], **dict(zip(pieces[1::2], pieces[2::2]))}


def test_the_page_says_what_follows_from_the_file(herdsim):
    page = sections(publish(herdsim))
    assert page["top"].startswith("# Fell Cob\n\nA horse breed · Isle of Man\n\nStout.\n\nKind.\n")
    for words in "only at night", "snowy plains and taiga", "1 of its herds for every 4", "from a cowboy.":
        assert words in page["Where to find it"]
    assert "| black: 99% |" in page["Colours"] and "chestnut" not in page["Colours"]
    assert "| frame overo: 20% |" in page["Markings and features"]
    assert "| smoky black: 1 in 100 |" in page["Rare finds"]
    assert "| size | 45% smaller |" in page["Stats"] and "| pull | 10, against 5 |" in page["Stats"]
    assert "1 in 100 at birth" in page["Health"] and "frame overo" in page["Health"]
    assert "25% of the foals will have a look that this breed never spawns with" in page["Its foals"]
    assert "| chestnut: 25% |" in page["Its foals"].split("Only by breeding")[1]


def test_stats_are_beside_a_breed_that_sets_none(herdsim):
    assert publish(herdsim, stats={}, genes={}).count("| ordinary |") == 5
    # A score of 4 is a fifth less, and each point of speed over 5 a fifth of the way from 9.71 to 19.6.
    page = publish(herdsim, "scored.md", stats={"speed": 7, "jump": 4, "health": 5}, genes={})
    assert all(row in page for row in ("| speed | 41% faster |", "| jump | 20% weaker |", "| health | ordinary |"))


def test_magical_herds_are_told_of_where_there_are_any(herdsim):
    assert "5% are magical" in publish(herdsim)
    assert "are magical" not in publish(herdsim, "plain.md", magical_variant=False)
    games.write_game(herdsim.folder / "game", [games.breed("fell")], spawning="[magical_herds]\nchance = 0.2")
    assert "20% are magical" in publish(herdsim, "game.md", "--game", herdsim.folder / "game")


def test_only_by_breeding_has_plain_bay_and_no_disorder(herdsim):
    # One dark copy makes a liver bay of an E/E horse, so a quarter of the foals have none.
    liver = genes(extension={"E/E": 1}, agouti={"A/A": 1}, shade={"ShD/Sh": 1}, acan={"D2/N": 1, "N/N": 9})
    page = sections(publish(herdsim, genes=liver))
    bred = page["Its foals"].split("Only by breeding")[1]
    assert "plain bay: 25%" in bred and "dwarf" not in bred and "dwarfism | none | 1 in 400" in page["Health"]


def test_no_finding_or_word_for_designers_reaches_players(herdsim):
    assert not re.search(r"founder|off-type|allele|ednrb|matp|O/N|To end it|verdict|--\w", publish(herdsim), re.I)


def test_each_picture_is_there_and_has_the_look_of_its_caption(herdsim, tmp_path):
    page = publish(herdsim, "my cob.md")
    links = re.findall(r"!\[(.*?)\]\(my%20cob_pictures/(.*?)\)", page)
    assert sorted(name for _, name in links) == sorted(os.listdir(tmp_path / "my cob_pictures"))
    figures = re.findall(r'base64,([^"]*)"[^>]*alt="([^"]*)"><figcaption><b>(.*?)</b>', publish(herdsim, "cob.html"))
    assert len(figures) == len(links) > 12
    for (png, look, caption), (alt, name) in zip(figures, links):
        assert caption in look == alt and base64.b64decode(png) == (tmp_path / "my cob_pictures" / name).read_bytes()


def test_eyes_that_always_match_are_one_feature(herdsim):
    red = {"Red/Red": 1}
    assert "| red eyes | all | all |" in publish(herdsim, genes=genes(eye_colour_left=red, eye_colour_right=red))
    assert "| red eye (left) | all | all |" in publish(herdsim, "odd.md", genes=genes(eye_colour_left=red))


def test_a_habit_is_named_with_its_gene_and_many_kinds_are_one_sentence(herdsim, shared):
    assert "| diet: blood only | 50% | 25% |" in publish(herdsim, genes=genes(diet={"Dbld/Dbld": 1, "n/n": 1}))
    herdsim("publish", shared / "samples/breeds/greenwood.json", "-o", "wood.md")
    habits = sections((herdsim.folder / "wood.md").read_text())["Habits and gifts"]
    assert "The gene for dryad shows in all of those that spawn" in habits and "| dryad" not in habits


def test_like_habits_of_two_genes_are_told_apart(herdsim, shared):
    herdsim("publish", shared / "samples/breeds/cloudtouched.json", "-o", "cloud.md")
    page = (herdsim.folder / "cloud.md").read_text()
    assert "(speed): better in a storm" in page and "(jump): better in a storm" in page


def test_the_founders_at_the_top_differ(herdsim):
    mixed = genes(extension={"E/E": 2, "e/e": 1}, tobiano={"To/To": 1, "to/to": 1}, roan={"Rn/Rn": 1, "rn/rn": 1})
    assert len(set(re.findall(r"!\[(.*?)\]", sections(publish(herdsim, genes=mixed))["top"]))) == 6


def test_a_game_gives_its_share_of_each_biome(herdsim):
    rivals = [games.breed("fell", commonness="rare", biomes=["minecraft:taiga"], spawn_time="night")]
    games.write_game(herdsim.folder / "game", rivals)
    page = publish(herdsim, "cob.md", "--game", herdsim.folder / "game")
    shares = dict(re.findall(r"\| (snowy plains|taiga) \| (\d+)% \|", page))
    assert int(shares["snowy plains"]) == pytest.approx(2 * int(shares["taiga"]), abs=1.5)


@pytest.mark.parametrize("fields, words", [
    ({"spawn": ["stable"]}, "does not spawn in the wild"),
    ({"biomes": ["minecraft:nether_wastes"]}, "only in a biome where another breed does"),
    ({"genes": genes(moss={"Ms/n": 1})}, "Apart from the genes that this page leaves out, none spawns"),
    ({"genes": genes(silver={"Z/z": 1})}, "silver dapple: poorer health (2 points less) | none | 25% |")])
def test_the_page_promises_no_more_than_is_so(herdsim, fields, words):
    assert words in publish(herdsim, **fields)


def test_a_users_text_stays_text_in_markdown(herdsim):
    lines = ["- a", "+ b", "1. c", "2) d", "===", "---", "# e", "> f", "    g", "~~~", HOSTILE]
    top = publish(herdsim, name=HOSTILE, description="\n".join(lines)).split("\n\n")
    for written, given in zip([top[0][2:], *top[2:]], [HOSTILE, *lines]):
        assert re.sub(r"\\(.)", r"\1", written) == given.strip()
        assert not re.search(r"^(\d+[.)]|[-+=\s])|[<>*\[\]|&`#~]", re.sub(r"\\.", "x", written))


def test_a_users_text_stays_text_on_the_page(herdsim):
    page = publish(herdsim, "cob.html", name=HOSTILE, description=HOSTILE, country="<script>",
                   strains=[{"name": HOSTILE}, {"name": "Other"}])
    assert "<script" not in page.lower() and html.unescape(page).count(HOSTILE) == 4


@pytest.mark.parametrize("taken", ["cob.md", "cob_pictures/3.png"])
def test_nothing_is_written_if_a_name_is_taken(herdsim, tmp_path, taken):
    mine = herdsim.write(taken, "mine")
    assert "already exists" in herdsim("publish", herdsim.write("cob.json", COB), "-o", "cob.md", status=2).stderr
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {mine, tmp_path / "cob.json"}
    assert mine.read_text() == "mine" and publish(herdsim, "cob.md", "--force").startswith("# Fell Cob")


def test_what_cannot_be_published_is_said(herdsim):
    path = herdsim.write("cob.json", COB)
    assert herdsim.json("publish", path)["file"] == "cob.html"
    assert "not one breed" in herdsim("publish", "wild", status=2).stderr
    assert "end the name in .html" in herdsim("publish", path, "-o", "cob.json", "--force", status=2).stderr
    rejected = herdsim.write("bad.json", {**COB, "id": "bad", "hardy": True})
    assert "will not load" in herdsim("publish", rejected, status=1).stdout


@pytest.mark.parametrize("width, scheme", [(320, "dark"), (1200, "light")])
@pytest.mark.long
def test_the_page_fits_the_screen_and_is_accessible(herdsim, browser, width, scheme):
    red = {"Red/Red": 1}
    publish(herdsim, "cob.html", name="W" * 60, genes={**COB["genes"], **genes(eye_colour_left=red, silver={"Z/z": 1})})
    visit(browser, herdsim.folder / "cob.html", width, scheme)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert all(each(browser, "img", "item.naturalWidth > 0 && item.alt"))
    assert each(browser, "nav a", "item.hash") == each(browser, "section", "'#' + item.id")
    assert serious_findings(browser) == {}
