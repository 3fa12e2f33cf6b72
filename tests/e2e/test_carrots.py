"""A carrot does the same in `cross`, which works the odds out, as in `run`, which breeds the foals."""
from collections import Counter

import pytest

DAM = "extension=E/e-matp=Cr/N-brindle=Brn/n-ednrb=O/N-kit=W20/SB1-hued_pangare=Hpa/Hpa-roan=Rn/rn"
SIRE = "extension=E/e-matp=prl/N-brindle=Brn/Y-ednrb=O/N-kit=W5/N-hued_pangare=Hpa/n-tobiano=To/to"
TOKENS = ["stabilizer", "magnifier", "epigenetic_splice", "gene_splice",
          *(f"gene_splice:{theme}" for theme in ("dilution", "white", "marking", "magical", "performance")),
          "known:hued_pangare:Hpa:n", "known:roan:het", "known:tobiano:hom", "known:brindle:Brn:n",
          "known:kit:W5:N", "known:extension:e:e"]
STACKS = [["stabilizer", "known:hued_pangare:Hpa:n"], ["magnifier", "known:brindle:Brn:n"],
          ["magnifier", "gene_splice:marking"], ["gene_splice:white", "known:roan:hom"],
          ["gene_splice:dilution", "gene_splice", "stabilizer"]]
FOALS = 200000


def assert_share(count, total, expected, what):
    """Five standard errors, since each case compares hundreds of shares; none or all must be exact."""
    variance = max(total * expected * (1 - expected), 0)
    assert abs(count - total * expected) <= (5 * variance**0.5 + 3 if variance > 1e-6 else 1e-3), what


def expected_pairs(gene, colts):
    if "pairs" in gene:
        return gene["pairs"]
    shares = Counter()
    for sex, weight in (("colts", colts), ("fillies", 1 - colts)):
        shares.update({pair: weight * share for pair, share in gene.get(sex, {}).get("pairs", {}).items()})
    return shares


@pytest.mark.parametrize("fed", [["dam"], ["sire"], ["dam", "sire"]], ids="+".join)
@pytest.mark.parametrize("tokens", [[token] for token in TOKENS] + STACKS, ids="+".join)
@pytest.mark.long_but("stabilizer-dam", "magnifier-sire", "epigenetic_splice-dam", "gene_splice:dilution-sire",
                      "known:brindle:*-sire", "known:kit:*-dam+sire", "stabilizer+known:*-dam+sire",
                      "gene_splice:white+known:*-dam")
def test_cross_and_run_agree(herdsim, breed, tokens, fed):
    odds = herdsim.json("cross", DAM, SIRE, *(f"--{parent}-carrot={token}" for parent in fed for token in tokens))
    carrots = [{"feed": tokens, "share": 1, "sex": {"dam": "mare", "sire": "stallion"}[parent]} for parent in fed]
    run = breed({"generations": 1, "replicates": 1, "max_foals": 100, "herd": {
        "founders": [f"mare {DAM}", f"stallion {SIRE}"], "size": FOALS, "sexes": "coin", "carrots": carrots}})
    if odds["lost_at_conception"] + odds["lost_at_birth"] > 1 - 1e-9:
        assert run["died_out"][0, 1] == 1
        return

    assert_share(int(run["stallions"][0, 0, 1]), FOALS, odds["colts"], "colts")
    lost = {stage: int(run[stage][0, 0, 1]) for stage in ("lost_at_conception", "lost_at_birth")}
    for stage, count in lost.items():
        assert_share(count, FOALS + sum(lost.values()), odds[stage], stage)
    counts = dict(zip(run.labels("pair"), run["pair_count"][0, 0, 1].tolist()))
    expected = {f"{key}:{pair}": share for key, gene in odds["genes"].items()
                for pair, share in expected_pairs(gene, odds["colts"]).items()}
    # Each leaves out the genes at which every foal is plain.
    for key in {label.split(":")[0] for label in [*counts, *expected]}:
        labels = {label for label in [*counts, *expected] if label.startswith(f"{key}:")}
        if key.startswith(("eye_colour", "eye_sector")) and not odds["genes"].get(key, {}).get("exact"):
            continue  # one couple's overwritten eyes are not the average couple's: see test_eyes.py
        if key in odds["genes"] and labels & set(counts):
            for label in labels:
                assert_share(counts.get(label, 0), FOALS, expected.get(label, 0), label)
        else:
            assert max(counts.get(label, FOALS * expected.get(label, 0)) for label in labels) == FOALS, key
