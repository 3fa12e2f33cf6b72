"""The layers of gene files: what is rejected, what is forgiven, and what can be seen."""
import json

import pytest
from pytest import approx

import games

WHITE = {"type": "TOWARD"}
KNOBS = [{"name": "size", "min": 1, "max": 2}, {"name": "seed", "type": "seed"}]
ON_WHITE = {"masks": [{"type": "PIGMENT", "channel": "total", "from": 0, "to": 0.004, "invert": True}],
            "op": {"type": "TOWARD", "hue": 200}}

PALE = {**ON_WHITE, "masks": [{**ON_WHITE["masks"][0], "from": 0.02, "to": 0.22}]}  # as in the game's Voided


def gene(*layers, when=("Ms/Ms", "Ms/n"), **fields):
    return {"format": 3, "key": "demo.moss", "phase": "magical", "priority": 260, "knobs": KNOBS,
            "alleles": [{"token": "Ms"}, {"token": "n"}], "founders": {"Ms/Ms": 1, "Ms/n": 4, "n/n": 95},
            "expressions": [{"id": "moss", "name": "Moss", "when": list(when), "layers": list(layers)},
                            {"id": "wild", "wildType": True}], **fields}


def natural(*layers):
    return gene(*layers, phase="natural", priority=50)


def masked(kind, *more, **fields):
    return {"masks": [{"type": kind, **fields}, *more], "op": WHITE}


def mask(kind, **fields):
    return gene(masked(kind, **fields))


def op(kind, **fields):
    return gene({"op": {"type": kind, **fields}})


def knobs(*declared):
    return gene({"op": WHITE}, knobs=list(declared))


def svg(d="M0 0L1 1", **fields):
    return mask("SVG", d=d, **fields)


REJECTED = [
    (gene({"op": WHITE, "mask": []}), "Did you mean 'masks'?"),
    (gene({"masks": []}), "'op' is missing"),
    (gene({"op": WHITE, "name": 3}), "'name' should be text"),
    (gene({"op": WHITE, "masks": {}}), "'masks' should be a list"),
    (gene({"op": WHITE, "over": 1}), "true or false"),
    (gene({"op": {"hue": 3}}), "'type' is missing"),
    (mask("SPOTZ"), "Did you mean 'SPOTS'?"),
    (mask("SPOTS "), "no mask 'SPOTS '"),
    (op("TOWARDS"), "Did you mean 'TOWARD'?"),
    (mask("SPOTS", radiuss=1), "Did you mean 'radius'?"),
    (mask("SPOTS", Radius=1), "unknown field 'Radius'"),
    (mask("SPOTS", radiuss=None), "unknown field 'radiuss'"),
    (mask("ALL", parts="BODY"), "takes no 'parts'"),
    (op("TOWARD", parts="BODY"), "takes no 'parts'"),
    (op("TOWARD", invert=True), "unknown field 'invert'"),
    (mask("PARTS", parts=["LEGZ"]), "Did you mean 'LEGS'?"),
    (mask("PARTS", parts=[1]), "should be text"),
    (mask("ALL", combine="TIMES"), "not one of the choices"),
    (mask("AXIS", axis="noise"), "not one of the choices"),
    (mask("FAN", space="part"), "not one of the choices"),
    (mask("SPOTS", mirror="true"), "true or false"),
    (op("TOWARD", color="#fff"), "six hex digits"),
    (op("TOWARD", color="$size"), "not a colour"),
    (op("RAMP", colors=["#ffffff"]), "two colours or more"),
    (op("RAMP", color="#ffffff"), "Did you mean 'colors'?"),
    (mask("PATH", points=[0, 0, 1, 1, 2]), "5 numbers"),
    (mask("PATH", points=[0, 0]), "from 2 to 64 points"),
    (mask("PATH", points=[0] * 130), "from 2 to 64 points"),
    (mask("PATH", points=[0, 0, 1, "$size"]), "should be a number"),
    (svg(viewBox=[0, 0, 1]), "four numbers"),
    (svg(viewBox="0 0 0 1"), "above 0"),
    # Errors across fields, in the sheet's order.
    (op("whiten"), "an op for natural genes"),
    (natural({"op": WHITE}), "an op for magical genes"),
    (mask("ALL", combine="MAX"), "first mask"),
    (mask("ALL", combine="add"), "first mask"),
    (natural({"masks": [{"type": "LUMA"}], "op": {"type": "WHITEN"}}), "Use PIGMENT"),
    (natural({"over": True, "op": {"type": "WHITEN"}}), "Remove 'over'"),
    (gene({"over": True, "op": {"type": "FLAT"}}), "Remove 'over'"),
    (natural({"emissive": True, "op": {"type": "WHITEN"}}), "Only magical genes glow"),
    (gene({**masked("PIGMENT"), "emissive": 0}), "glows cannot have a PIGMENT"),
    (gene({**masked("LUMA"), "emissive": "$size"}), "glows cannot have a LUMA"),
    (gene({"op": WHITE, "emissive": 1.5}), "from 0 to 1"),
    (mask("AXIS", **{"from": 5}), "run backwards"),
    (mask("WAVES", **{"from": "$size", "to": "$size"}), "run backwards"),
    (mask("PIGMENT", to={"perDose": [0, 1, 1]}), "run backwards"),
    (mask("LUMA", to={"min": 0.4, "max": 1}), "run backwards"),
    (gene(masked("SPOTS", radius={"perDose": [0, 1, 2]}), when=["Ms/Ms"]), "never varies"),
    (gene({"op": {**WHITE, "hue": {"perDose": [0, 1, 2]}}}, when=["Ms/n"]), "never varies"),
    (mask("PATH", points=[0, 0, 1, 1], pointsMin=[0, 0, 1, 1]), "needs a dial"),
    (gene(masked("PATH", points=[0, 0, 1, 1], pointsMin=[0] * 6), knobs=[{"name": "d", "dial": True}]), "as many"),
    (gene(masked("PATH", pointsMin=[0] * 4), knobs=[{"name": "d", "dial": True}]), "as many"),
    (mask("SVG"), "'d' is missing"),
    (svg(" "), "start with M"),
    (svg("L0 0 1 1"), "start with M"),
    (svg("M0 0L1"), "number is missing"),
    (svg("M0 0L1 1e"), "malformed"),
    (svg("M0 0A1 1 0 2 0 1 1"), "0 or 1"),
    (svg("M1 1L1 1"), "two different points"),
    (svg("M0 0" + "q1 1 2 0" * 64), "more than 1024 points"),
    (svg("M0 0L1 1Z 2 2"), "follow Z"),
    (svg(transform="skewx(3)"), "Did you mean 'skewX'?"),
    (svg(transform="scale 2"), "brackets"),
    (svg(transform="scale(x)"), "malformed"),
    (svg(transform="matrix(1 0 0 1 0)"), "6 numbers"),
    (svg(transform="rotate()"), "1 number"),
    # Values and knobs.
    (mask("SPOTS", radius="$sise"), "Did you mean 'size'?"),
    (mask("SPOTS", radius="size"), 'Write "$size"'),
    (mask("SPOTS", radius=True), "should be a number"),
    (mask("SPOTS", radius=[1, 2]), "should be a number"),
    (mask("SPOTS", radius="$seed"), "is a seed"),
    (mask("SPOTS", radius={"perDose": [1, 2]}), "three numbers"),
    (mask("SPOTS", radius={"perDose": [1, 2, "$size"]}), "should be a number"),
    (mask("SPOTS", radius={"perDose": [1, 2, 3], "min": 1}), "unknown field 'min'"),
    (mask("SPOTS", radius={"name": "r"}, vary="$r"), "no knob 'r'"),
    (mask("SPOTS", radius={"name": "size"}), "declared twice"),
    (knobs({"min": 1}), "'name' is missing"),
    (knobs({"name": ""}), "name is empty"),
    (knobs({"name": "a", "min": 2}), "from 2 down to 1"),
    (knobs({"name": "a", "dial": True}, {"name": "b", "dial": True}), "Only one knob"),
    (knobs({"name": "a", "dial": True, "per": "leg"}), "Only one knob"),
    (knobs({"name": "a", "dial": True, "type": "seed"}), "Only one knob"),
    # Regions.
    (op("TOWARD", regions=[{"hue": 3}]), "needs 'parts'"),
    (op("TOWARD", regions=[{"parts": "MANE"}]), "one colour"),
    (op("TOWARD", regions=[{"parts": "MANE", "hue": 3, "color": "ffffff"}]), "one colour"),
    (op("TOWARD", regions=[{"parts": "MANE", "hue": 3, "hueSpan": 3}]), "unknown field 'hueSpan'"),
    (op("FLAT", regions=[{"parts": "MANE", "hue": 3}, {"parts": "HAIR", "hue": 4}]), "earlier region"),
]

ACCEPTED = [
    gene({"name": None, "masks": None, "over": None, "emissive": None, "op": {**WHITE, "hue": None}}),
    mask("spots", parts=[" legs ", "LEGS"], shape="HEART", combine="subtract", radius=-40, seed=3),
    mask("PARTS", parts=[]), mask("PATH"), mask("AXIS", **{"from": 1}),
    mask("NORMAL", **{"from": 1, "to": -1}), mask("GOO", to=0), op("RAMP", to=-1, hue=3, colors=["000000", " #FFffFF"]),
    gene({"op": WHITE, "emissive": {"perDose": [0, 2, 4]}}, when=["Ms/Ms"]),
    gene(masked("AXIS", **{"from": "$h"}), knobs=[{"name": "h", "per": "leg", "spread": 0.5}]),
    gene(masked("EDGE", {"type": "PATH", "points": [0, 0, 1, 1], "pointsMin": [0, 0, 1, 0]}, width={"dial": True})),
    knobs({"name": "s", "type": "SEED", "min": "x", "per": 3}),
    svg("m0,0 10-5 1.5.5 a1 1 0 011e1 1z l1 1", transform="scale(1 2 3) , rotate (3)", viewBox="0,0 1 1", align="xminymax"),
    svg("M0 0" + "q1 1 2 0" * 63 + "h1" * 15, transform=" "),
]


def validate_all(herdsim, genes, status):
    for number, content in enumerate(genes):
        herdsim.write(f"genes/{number:03}.json", {**content, "key": f"demo.g{number}"})
    return herdsim.json("validate", "genes", "--painted", 0, status=status)["genes"]


def test_what_the_game_rejects_is_rejected_with_its_line_and_cause(herdsim):
    judged = validate_all(herdsim, [content for content, _ in REJECTED], status=1)
    for entry, (_, cause) in zip(judged, REJECTED, strict=True):
        assert not entry["game_loads"], cause
        [finding] = entry["findings"]
        assert cause in finding["message"] and int(finding["where"].split(":")[1]) > 1


def test_what_the_game_takes_is_taken_however_useless(herdsim):
    assert [entry["findings"] for entry in validate_all(herdsim, ACCEPTED, status=0)] == [[]] * len(ACCEPTED)


def test_any_command_names_the_line_of_a_misspelt_field(herdsim):
    lines = herdsim.write("moss.json", mask("SPOTS", radiuss=1)).read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "radiuss" in text)
    assert f"moss.json:{line}:" in herdsim("genes", "--genes", "moss.json", status=2).stderr


def test_validate_gives_wild_rates_and_the_coats_that_show_a_gene(herdsim):
    herdsim.write("moss.json", gene(ON_WHITE))
    [entry] = herdsim.json("validate", "moss.json")["genes"]
    assert entry["game_loads"] and entry["share_showing"] == approx(0.05)
    assert entry["coats"][0]["seen_on"] == ["white", "bay tobiano"]
    assert "Moss can be seen on white and bay tobiano." in herdsim("validate", "moss.json").stdout


def test_a_gene_that_shows_on_no_coat_fails_a_strict_validation(herdsim):
    herdsim.write("moss.json", mask("PARTS"))
    assert herdsim.json("validate", "moss.json", "--strict", status=1)["genes"][0]["coats"][0]["seen_on"] == []


@pytest.mark.parametrize("text, cause", [
    (json.dumps(gene({"op": WHITE}, format=2)), "format 3"),
    (json.dumps(gene({"op": WHITE}, key="horsegenetics.voided")), "already loaded"),
    ("\ufeff" + json.dumps(gene({"op": WHITE})), "byte-order mark"),
    (json.dumps({"key": "demo.moss", "alleles": ["Ms", "n"]}), "should be"),
    (json.dumps(gene({"op": WHITE}))[:-1] + ",}", "comma")])
def test_a_file_that_the_game_skips_fails_validation(herdsim, text, cause):
    herdsim.write("moss.json", text)
    said = " ".join(herdsim("validate", "moss.json", status=1).stdout.split())
    assert "will not load" in said and cause in said


def test_a_gene_file_is_loaded_for_the_breed_beside_it(herdsim):
    herdsim.write("moss.json", gene({"op": {**WHITE, "hue": 120}}))
    herdsim.write("mossy.json", games.breed("mossy", {"demo.moss": {"Ms/Ms": 1}}))
    answer = herdsim.json("validate", "moss.json", "mossy.json", "--founders", 0, "--painted", 10)
    assert answer["genes"][0]["game_loads"]
    assert {"gene": "demo.moss", "seen": 10}.items() <= answer["pools"][0]["visibility"][-1].items()


@pytest.mark.parametrize("content, coat, named", [
    (gene(ON_WHITE), "agouti=A/a", False),
    (gene(ON_WHITE), "agouti=A/a-tobiano=To/to", True),
    (gene(ON_WHITE), "agouti=A/a-tobiano=To/to-extreme_white_dominant=EWD/n", False),
    (gene(ON_WHITE, {"op": {**WHITE, "hue": 9}}), "agouti=A/a", True),
    (gene(PALE), "extension=e/e-matp=Cr/N", False),
    (gene(PALE), "extension=e/e-matp=Cr/Cr", False),
    (gene(PALE), "extension=e/e-champagne=Ch/c", False),
    (gene(PALE), "extension=e/e-matp=Cr/Cr-tobiano=To/to", True),
    (mask("SPOTS"), "agouti=A/a", True),
    (mask("SPOTS"), "kit=W4/N", False),
    (mask("SPOTS"), "magic_white=Wm/Wm", False),
    (op("TOWARD", color="#ff0000"), "kit=W4/N", True),
    (natural({"op": {"type": "RESTRICT", "black": 0.5}}), "agouti=a/a", True),
    (natural({"op": {"type": "RESTRICT", "black": 0.5}}), "extension=e/e", False)])
def test_the_look_names_a_gene_only_on_a_coat_that_shows_it(herdsim, content, coat, named):
    herdsim.write("moss.json", content)
    paint = lambda pair: herdsim.json("paint", f"{coat}-demo.moss={pair}", "--genes", "moss.json", "--seed", 1,
                                      "-o", f"{pair[0]}.png")["horses"][0]["look"]
    assert ("moss" in paint("Ms/n")) == named and "moss" not in paint("n/n")
    assert ((herdsim.folder / "M.png").read_bytes() != (herdsim.folder / "n.png").read_bytes()) == named


def test_white_marks_are_named_where_they_could_be_darker_or_lie_on_a_coloured_cover(herdsim):
    blue = op("FLAT", hue=220)
    blue["expressions"][0]["masks"] = True
    herdsim.write("genes/blue.json", {**blue, "key": "demo.blue", "priority": 200})
    herdsim.write("genes/snow.json", json.dumps(mask("SPOTS")).replace("oss", "ist"))
    herdsim.write("genes/ash.json", json.dumps(op("TOWARD", hue=0, lightness={"min": 0.92, "max": 1})).replace("oss", "urk"))
    look = lambda code: herdsim.json("paint", code, "--genes", "genes", "-o", "horse.png", "--force")["horses"][0]["look"]
    assert "mist" in look("demo.blue=Ms/n-demo.mist=Ms/n") and "murk" in look("kit=W4/N-demo.murk=Ms/n")


def test_a_mask_reads_the_games_pigment_on_a_cream(herdsim):
    """The game's palomino keeps 0.80 of its red and its cremello 0.53."""
    for number, level in enumerate((0.52, 0.54, 0.79, 0.81)):
        band = masked("PIGMENT", channel="red", **{"from": level, "to": level})
        herdsim.write(f"genes/{number}.json", gene({**band, "op": ON_WHITE["op"]}, key=f"demo.g{number}"))
    seen = [{"palomino", "cremello"} & set(entry["coats"][0]["seen_on"]) for entry in herdsim.json("validate", "genes")["genes"]]
    assert seen == [{"palomino", "cremello"}, {"palomino"}, {"palomino"}, set()]


def test_validate_owns_that_it_cannot_check_effects(herdsim):
    content = mask("SPOTS")
    herdsim.write("moss.json", content)
    assert not herdsim.json("validate", "moss.json")["genes"][0]["unchecked_effects"]
    content["expressions"][0]["effects"] = [{"type": "anything"}]
    herdsim.write("moss.json", content)
    assert "if its 'effects' are right" in herdsim("validate", "moss.json").stdout


def test_layers_that_would_take_too_long_are_named_and_not_painted(herdsim):
    heavy = {"masks": [{"type": "SPOTS"}] * 300, "op": WHITE}
    herdsim.write("moss.json", gene(heavy, heavy))
    assert herdsim.json("paint", "demo.moss=Ms/n", "--genes", "moss.json", "-o", "horse.png")["not_drawn"] == ["demo.moss"]
    content = gene(heavy, when=["Ms/Ms"])
    content["expressions"].append({"id": "half", "when": ["Ms/n"], "layers": [heavy]})
    herdsim.write("moss.json", content)
    assert "too long to paint" in herdsim("genes", "demo.moss", "--genes", "moss.json", "--icons", "icons").stderr
    assert "too long to paint" in " ".join(herdsim("validate", "moss.json").stdout.split())


@pytest.mark.parametrize("bleach", [{"type": "WHITEN"}, {"type": "RESTRICT", "red": 1, "black": 1},
                                    {"type": "SET_PIGMENT", "red": 0, "black": 0},
                                    {"type": "DILUTE", "keepRed": 0, "keepBlack": 0}])
def test_a_gene_that_whitens_counts_as_white(herdsim, bleach):
    herdsim.write("moss.json", natural({"masks": [{"type": "PATCHES"}], "op": bleach}))
    odds = herdsim.json("odds", "wild", "demo.moss shows and not white shows and not zombie shows and not skeleton shows",
                        "--genes", "moss.json")
    assert odds["probability"] == 0


def test_a_jars_layers_that_are_not_understood_are_not_drawn(herdsim):
    newer, older = mask("SPARKLES"), mask("AXIS", **{"from": 5})
    folder = games.write_game(herdsim.folder / "game", [], [{**newer, "key": f"{games.MOD}.newer"},
                                                         {**older, "key": f"{games.MOD}.older"}])
    painted = herdsim.json("paint", "newer=Ms/n-older=Ms/n", "--game", folder, "-o", "horse.png")
    assert painted["not_drawn"] == ["newer"] and "moss" in painted["horses"][0]["look"]


def test_results_that_hold_a_rejected_gene_file_still_open(herdsim):
    """Written before layers were checked: a mask SPOTZ, a reversed knob, and a band on an inline knob."""
    path = herdsim.root / "tests/data/misspelt-layers.h5"
    assert herdsim("report", path, "-o", "herd.html").stderr == ""
    assert herdsim.json("paint", path, "-o", "herd.png")["not_drawn"] == ["demo.moss"]


@pytest.mark.long
def test_every_sample_gene_file_loads_and_can_be_seen(herdsim, shared):
    for path in shared.glob("samples/*genes/*.json"):
        content = json.loads(path.read_text())
        taken = path.stem in ("fielded", "opalized", "voided", "yalia")
        herdsim.write(f"genes/{path.name}", {**content, "key": f"demo.{path.stem}"} if taken else content)
    judged = herdsim.json("validate", "genes")["genes"]
    assert len(judged) >= 16 and all(entry["game_loads"] for entry in judged)
    coats = [coat for entry in judged for coat in entry["coats"]]
    assert len(coats) > 20 and all(coat["seen_on"] + coat["sometimes_on"] for coat in coats)


def test_the_manuals_gene_loads_and_has_an_icon(herdsim):
    herdsim.write("moss.json", (herdsim.root / "docs/layers.md").read_text().split("```json")[1].split("```")[0])
    assert herdsim.json("validate", "moss.json", "--strict")["genes"][0]["coats"][0]["unseen_on"] == []
    [icon] = herdsim.json("genes", "demo.moss", "--genes", "moss.json", "--icons", "icons")["icons"]
    assert (icon["pair"], icon["backdrop"]) == ("Ms/Ms", "bay")
