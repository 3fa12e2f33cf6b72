"""The sentences that lead a summary say what the genetics must give."""
import pytest
from conftest import said


@pytest.fixture
def told(breed):
    def tell(genes, generations=1, size=20000, **rest):
        results = breed({"generations": generations, "herd": {"size": size, "pool": "plain", "genes": genes},
                         "replicates": 2, **rest})
        return said(results.answer)
    return tell


def test_a_herd_of_chestnuts_keeps_its_look(told):
    text = told({"extension": "e/e"})
    for part in ("keeps its look", "No colour, pattern or disorder appears", "No allele was lost", "No foal was lost"):
        assert part in text


def test_blacks_that_carry_e_throw_chestnuts_that_the_sheet_never_listed(told):
    text = told({"extension": "E/e"})
    assert "The look changes" in text and "no founder can show: chestnut in about 2" in text


def test_a_colour_that_the_pool_lists_is_no_surprise_though_no_founder_drew_it(told):
    text = told({"extension": {"E/e": 1000000000, "e/e": 1}})
    assert "chestnut from 0% to 2" in text or "chestnut goes from 0% to 2" in text
    assert "No colour, pattern or disorder appears" in text


def test_two_frame_overos_lose_one_foal_in_four(told):
    assert "25% of the foals conceived were lost, all to the frame overo gene at birth" in told({"ednrb": "O/N"}, size=1000000)


def test_a_small_stud_is_told_that_it_will_lose_a_rare_allele(told):
    text = told({"silver": {"Z/z": 1, "z/z": 4}}, generations=100, size=10, replicates=2000)
    # One herd in ten ends with nothing else, since that was its share of the copies.
    assert any(f"silver dapple (Z) from {percent}" in text for percent in (89, 90, 91))
    assert "no horse ends up showing silver black" in text


def test_chestnuts_hide_their_a_and_bays_show_it(breed):
    herd = {"founders": {"a": "mare ee AA", "b": "mare ee Aa", "c": "stallion EE Aa", "d": "stallion ee aa"}}
    agouti = breed({"generations": 0, "herd": herd}).answer["herds"][0]["carriers"]["agouti"]
    assert (agouti["showing_start"], agouti["hidden_start"]) == (0.25, 0.5)


def test_herds_that_all_die_out_are_not_judged_by_the_last_straggler(breed):
    # A pair is of both sexes half of the time, so half of the herds end with each generation.
    results = breed({"generations": 40, "replicates": 1000, "herd": {"size": 2, "sexes": "coin", "pool": "plain"}})
    living = results["living_herds"][0].astype(int)
    last = max(generation for generation, count in enumerate(living) if 2 * count >= living[0])
    text = said(results.answer)
    assert living[last + 3] > 0
    assert "All 1,000 herds died out" in text and f"The figures stop at generation {last}," in text
