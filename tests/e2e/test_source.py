"""No C outside the painters names a gene, an allele, an outcome or a per-copy value."""
import re

import pytest

from conftest import ROOT

# The painters: brushes, the growers of parts, and the registry of each.
EXEMPT = re.compile(r"^hs_paint_\w+\(hs_canvas_t|^hs_paint_eyes\(|^hs_grow_\w+\(hs_pen_t|\b(BRUSHES|PARTS)\[\] =", re.M)
# The headings that 0.1.0 read, which must not follow the data.
FROZEN = "core/table/old_table.c"

# Words of the program's own, which some gene happens to use too. They may still not be looked up.
OWN_WORDS = set("""
    sex mare stallion fertility diet wild white grey seed spread hue shade cover expression met fis
    black dark light bar eye leg green blue skeleton zombie
""".split())

TOKEN = re.compile(r"""/\*.*?\*/|'(?:\\.|[^'\\])*'|"((?:\\.|[^"\\])*)\"""", re.S)
LOOKUP = re.compile(r"""hs_(?:catalogue_(?:find|lookup|require|resolve)|class_outcome|selector_parse
                        |gene_(?:allele|outcome|value|parse_\w+)|horse_read_code)\([^();"]*"(?!same")\w""", re.X)


def names_in(source, keys, names):
    literals = [match[1] for match in TOKEN.finditer(source) if match[1]]
    code = re.compile(rf"(\w+=\w+/\w+-)*({'|'.join(keys)})=\w+/\w+(-\w+=\w+/\w+)*")
    return [text for text in literals if text in names or code.fullmatch(text)] + LOOKUP.findall(source)


@pytest.fixture
def vocabulary(herdsim):
    """The genes' keys, and all names. One or two letters say nothing without their gene's key."""
    genes = herdsim.json("genes")["genes"]
    names = {name for gene in genes for name in [gene["key"], *gene["alleles"]]}
    for kind in "base", "colour":
        names.update(outcome["id"] for outcome in herdsim.json("genes", kind)["outcomes"])
    for path in (ROOT / "core/genes").glob("*.yaml"):
        text = path.read_text()
        found = re.findall(r"\bid: ([\w-]+)", text) + re.findall(r"^  (\w+):", text.partition("\nvalues:")[2], re.M)
        # The class genes' outcomes and values are often everyday words, such as size, count and white.
        names.update(name for name in found if "\nsince:" not in text or not name.isalpha())
    return [gene["key"] for gene in genes], {name for name in names if len(name) > 2} - OWN_WORDS


def test_only_the_painters_name_genes(vocabulary):
    sources = {str(path.relative_to(ROOT)): path.read_text()
               for layer in ("core", "sim", "analysis", "cli") for path in (ROOT / layer).rglob("*.[ch]")}
    assert len(sources) > 100
    found = {name: names_in(source, *vocabulary) for name, source in sources.items()
             if name != FROZEN and not (name.startswith("core/coat/") and EXEMPT.search(source))}
    assert {name: texts for name, texts in found.items() if texts} == {}


@pytest.mark.parametrize("line, count", [
    ('strcmp(key, "agouti")', 1), ('{ "SB1", "seal-brown", "leg_jitter", "palomino" }', 4),
    ('"agouti=A/a-leopard=LP/lp"', 1), ('hs_gene_value(gene, "hue")', 1),
    ('/* "agouti" */ hs_fail(error, "as in agouti:A")', 0)])
def test_the_search_finds_names_but_not_examples(vocabulary, line, count):
    assert len(names_in(line, *vocabulary)) == count


def test_no_name_stands_for_two_types():
    headers = [path for layer in ("core", "sim", "analysis", "cli") for path in (ROOT / layer).rglob("*.h")]
    names = [name for path in headers for name in re.findall(r"^(?:\}|typedef .*) (hs_\w+_t);", path.read_text(), re.M)]
    assert len(names) > 100 and [name for name in set(names) if names.count(name) > 1] == []
