"""`herdsim stable` on tables: what each horse hides, conflicts, inbreeding and whom to pair."""
import itertools
import random
from collections import Counter

import numpy as np
import pytest
from conftest import said
from pools import breed_file, genes

COLUMNS = ["name", "sex", "sire", "dam", "look", "genotype"]


def table(herdsim, *rows, columns=COLUMNS):
    """A row is a dict, or the text of its first cells."""
    lines = [",".join(row.get(column) or "" for column in columns) if isinstance(row, dict)
             else row + "," * (len(columns) - 1 - row.count(",")) for row in rows]
    return herdsim.write("horses.csv", "\n".join([",".join(columns), *lines]) + "\n")


def ask(herdsim, rows, *options):
    return herdsim.json("stable", table(herdsim, *rows), *options)


def pair(text):
    return tuple(sorted(text.split("/")))


def chances(answer, name, gene):
    horse = {**answer["horses"], **answer["relatives"]}[name]
    return {pair(text): chance for text, chance in horse["genes"][gene].items()}


def headline(answer):
    return answer["summary"][0]["text"]


def hides(answer):
    """The last cell of each row of the last table."""
    rows = [part for part in answer["summary"] if part["kind"] == "table"][-1]["rows"]
    return {row[0]: row[-1] for row in rows}


class Model:
    """Mendel's rules for a few genes. A horse is a tuple of sorted pairs, one for each gene."""

    def __init__(self, mares, stallions=None, look=None, lives=lambda horse: True):
        self.genes, self.look, self.lives = list(mares), look, lives
        self.tables = {"mare": mares, "stallion": stallions or mares}

    def founders(self, sex):
        rows = itertools.product(*(self.tables[sex][gene].items() for gene in self.genes))
        return {tuple(pair(text) for text, _ in row): np.prod([share for _, share in row]) for row in rows}

    def foals(self, sire, dam, sex):
        """Those conceived. A sire with a Y gives it to his colts, and his X to his fillies."""
        def from_sire(own):
            return own if "Y" not in own else [a for a in own if (a == "Y") == (sex == "stallion")]

        by_gene = [[tuple(sorted(both)) for both in itertools.product(from_sire(s), d)] for s, d in zip(sire, dam)]
        counts = Counter(itertools.product(*by_gene))
        return {foal: count / counts.total() for foal, count in counts.items()}


class BruteForce:
    """Every way to give each horse of a pedigree its pairs, with its chance. Horses come after their parents."""

    def __init__(self, model, horses):
        self.model, self.names, self.kinds = model, [], []
        self.ways, self.weights = np.zeros((1, 0), dtype=np.uint8), np.ones(1)
        for horse in horses:
            self.add(horse)
        self.weights /= self.weights.sum()

    def add(self, horse):
        if horse.get("sire"):
            sire, dam = self.names.index(horse["sire"]), self.names.index(horse["dam"])
            options = [self.model.foals(s, d, horse["sex"]) for s in self.kinds[sire] for d in self.kinds[dam]]
            chosen = self.ways[:, sire].astype(int) * len(self.kinds[dam]) + self.ways[:, dam]
        else:
            options, chosen = [self.model.founders(horse["sex"])], np.zeros(len(self.ways), dtype=int)
        kinds = sorted({kind for option in options for kind in option if self.model.lives(kind) and horse["fits"](kind)})
        weights = np.array([[option.get(kind, 0) for kind in kinds] for option in options])[chosen] * self.weights[:, None]
        way, kind = weights.nonzero()
        self.ways, self.weights = np.column_stack([self.ways[way], kind.astype(np.uint8)]), weights[way, kind]
        self.names.append(horse["name"])
        self.kinds.append(kinds)

    def joint(self, *names):
        places = [self.names.index(name) for name in names]
        sums = np.zeros([len(self.kinds[place]) for place in places])
        np.add.at(sums, tuple(self.ways[:, place] for place in places), self.weights)
        return zip(itertools.product(*(self.kinds[place] for place in places)), sums.flat)

    def chances(self, name, gene):
        sums = Counter()
        for (kind,), chance in self.joint(name):
            sums[kind[self.model.genes.index(gene)]] += chance
        return dict(+sums)

    def foal_share(self, sire, dam, holds):
        """Of the foals conceived."""
        return sum(chance * share / 2 for parents, chance in self.joint(sire, dam) if chance
                   for sex in ("mare", "stallion") for foal, share in self.model.foals(*parents, sex).items() if holds(foal))


def shade_of(horse):
    extension, agouti, shade = horse
    if "E" not in extension or "A" not in agouti:
        return "black" if "E" in extension else "chestnut"
    score = (extension == ("E", "E")) + 0.5 * (agouti == ("A", "a")) + 1.5 * shade.count("ShD")
    return "seal brown" if score > 3 else "liver bay" if score > 1.5 else "plain bay"


CREAMS = {"chestnut": ["chestnut", "palomino", "cremello"], "bay": ["bay", "buckskin", "perlino"],
          "black": ["black", "smoky black", "smoky cream"]}


def cream_of(horse):
    extension, agouti, matp = horse
    return CREAMS["chestnut" if "E" not in extension else "bay" if "A" in agouti else "black"][matp.count("Cr")]


# The founders are out of balance on purpose.
BASE = {"extension": {"E/E": 3, "E/e": 4, "e/e": 3}, "agouti": {"A/A": 1, "A/a": 6, "a/a": 3}}
BAY = {"extension": {"E/E": 1}, "agouti": {"A/A": 1}}
# Each has a model, what else its breed fixes, and a wish as a selector and as a test. No breed means the wild pool.
CASES = {
    "shades": (Model({**BASE, "shade": {"ShD/ShD": 5, "ShD/Sh": 3, "Sh/Sh": 2}}, look=shade_of), {},
               "agouti is seal-brown", lambda horse: shade_of(horse) == "seal brown"),
    "creams": (Model({**BASE, "matp": {"Cr/Cr": 1, "Cr/N": 4, "N/N": 5}}, look=cream_of), {},
               "colour is buckskin", lambda horse: cream_of(horse) == "buckskin"),
    "lethal": (Model({"ednrb": {"O/N": 6, "N/N": 4}}, lives=lambda horse: horse != (("O", "O"),),
                     look=lambda horse: "bay frame overo" if "O" in horse[0] else "bay"), BAY,
               "ednrb has O", lambda horse: "O" in horse[0]),
    "x": (Model({"brindle": {"Brn/Brn": 1, "Brn/n": 18, "n/n": 81}}, {"brindle": {"Brn/Y": 10, "n/Y": 90}}), None,
          "brindle shows", lambda horse: horse == (("Brn", "Brn"),)),
}


def random_pedigree(model, rng):
    """Bred by the model, so the records never conflict. Few founders make for loops."""
    horses, num_founders = [], rng.randint(2, 4)
    for place in range(rng.randint(5, 8)):
        horse = {"name": f"H{place}", "sex": ["mare", "stallion"][place if place < 2 else rng.randrange(2)]}
        if place < num_founders:
            options = dict.fromkeys(model.founders(horse["sex"]), 1)
        else:
            sire, dam = (rng.choice([other for other in horses if other["sex"] == sex]) for sex in ("stallion", "mare"))
            horse.update(sire=sire["name"], dam=dam["name"])
            options = model.foals(sire["truth"], dam["truth"], horse["sex"])
        horse["truth"] = rng.choice([kind for kind in options if model.lives(kind)])
        horses.append({**horse, **random_record(model, horse["truth"], rng)})
    return horses


def random_record(model, truth, rng):
    look = model.look(truth) if model.look and rng.random() < (0.85 if len(truth) > 1 else 0.4) else None
    read = [rng.sample(own, rng.choice([0, 0, 0, 1, 2] if "Y" not in own else [0, 0, 2])) for own in truth]
    return {"look": look,
            "genotype": " ".join(f"{gene}={'/'.join([*alleles, '_'][:2])}" for gene, alleles in zip(model.genes, read) if alleles),
            "fits": lambda kind: (not look or model.look(kind) == look)
            and all(Counter(alleles) <= Counter(own) for alleles, own in zip(read, kind))}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.long_but("creams", "lethal")
def test_pairs_and_matings_equal_brute_force(herdsim, case):
    model, fixed, wish, wanted = CASES[case]
    pool = "wild" if fixed is None else breed_file(herdsim, genes=genes(**model.tables["mare"], **fixed))
    rng, loops = random.Random(case), 0
    for _ in range(12):
        horses = random_pedigree(model, rng)
        answer, truth = ask(herdsim, horses, "--pool", pool, "--want", wish), BruteForce(model, horses)
        assert not answer["conflicts"] and not set(answer["sampled"]) & set(model.genes)
        for horse, gene in itertools.product(horses, model.genes):
            assert chances(answer, horse["name"], gene) == pytest.approx(truth.chances(horse["name"], gene), abs=1e-9)
        sexes = Counter(horse["sex"] for horse in horses)
        assert len(answer["matings"]) == sexes["mare"] * sexes["stallion"]
        for mating in answer["matings"]:
            alive = truth.foal_share(mating["sire"], mating["dam"], model.lives)
            matching = truth.foal_share(mating["sire"], mating["dam"], lambda foal: model.lives(foal) and wanted(foal))
            assert mating["probability"] == pytest.approx(matching / alive, abs=1e-9)
            assert pool == "wild" or mating["lost"] == pytest.approx(1 - alive, abs=1e-9)
        ranked = [round(mating["probability"], 8) for mating in answer["matings"]]
        assert ranked == sorted(ranked, reverse=True)
        loops += any(horse["inbreeding"] for horse in answer["horses"].values())
    assert loops >= 4


def test_a_tangled_pedigree_is_sampled_truly_and_says_so(herdsim):
    """Thirteen alleles are too many for herdsim to sum. Only Red is ever read, so brute force can lump the rest."""
    alleles = "Wht Red Org Yel Grn Blu Ind Vio Pnk Blk Gry Cha Bon".split()
    weights = Counter("/".join(sorted(both)) for both in itertools.product(alleles, repeat=2))
    pool = breed_file(herdsim, genes=genes(horn_colour=weights))
    parents = [None] * 4 + [(1, 0), (3, 2), (1, 2), (3, 0), (5, 4), (7, 6), (5, 6), (7, 4), (9, 10), (11, 8)]
    reds = {8: 1, 12: 2, 13: 1}
    horses = [{"name": f"H{place}", "sex": ["mare", "stallion"][place % 2],
               **({"sire": f"H{own[0]}", "dam": f"H{own[1]}"} if own else {}),
               "genotype": ["", "horn_colour=Red/_", "horn_colour=Red/Red"][reds.get(place, 0)],
               "fits": lambda kind, least=reds.get(place, 0): kind[0].count("Red") >= least}
              for place, own in enumerate(parents)]
    truth = BruteForce(Model({"horn_colour": {"Red/Red": 1, "Red/x": 24, "x/x": 144}}), horses)
    answer = ask(herdsim, horses, "--pool", pool)
    draws = answer["sampled"]["horn_colour"]
    assert draws > 2000 and not answer["exact"]
    assert "too tangled to work out exactly at horn_colour" in said(answer) and "(about " in hides(answer)["H13"]
    for horse, copies in itertools.product(horses, range(3)):
        found, expected = (sum(chance for own, chance in pairs.items() if own.count("Red") == copies) for pairs in
                           (chances(answer, horse["name"], "horn_colour"), truth.chances(horse["name"], "horn_colour")))
        assert abs(found - expected) <= 4.5 * abs(expected * (1 - expected) / draws) ** 0.5 + 1e-9
    assert ask(herdsim, horses, "--pool", pool) == answer != ask(herdsim, horses, "--pool", pool, "--seed", 2)


def test_what_a_genotype_leaves_out_comes_from_the_breed_or_the_pool(herdsim):
    breed_file(herdsim, "cob", genes=genes(agouti={"A/a": 1, "a/a": 3}))
    path = table(herdsim, "Cob,mare,Ee,cob.json", "Stray,mare,Ee", "Rook,stallion,Ee aa",
                 "Whole,,horsegenetics.sex=X/X-horsegenetics.agouti=a/a", columns=["name", "sex", "genotype", "breed"])
    answer = herdsim.json("stable", path)
    assert chances(answer, "Cob", "agouti") == pytest.approx({pair("A/a"): 0.25, pair("a/a"): 0.75})
    assert chances(answer, "Stray", "agouti") == pytest.approx({pair("A/A"): 0.25, pair("A/a"): 0.5, pair("a/a"): 0.25})
    assert chances(answer, "Rook", "matp")[pair("Cr/N")] == pytest.approx(2 / 30 * (1 - 1 / 30 - 1 / 300 - 1 / 3000 - 1 / 3500))
    assert answer["horses"]["Whole"]["genes"] == {"extension": {"E/E": 1}, "agouti": {"a/a": 1}}


def test_a_look_names_all_that_is_seen(herdsim):
    answer = ask(herdsim, ["Bay,mare,,,bay", "Red,mare,,,chestnut"])
    assert chances(answer, "Bay", "tobiano") == chances(answer, "Red", "tobiano") == {pair("to/to"): 1}
    assert len(chances(answer, "Bay", "silver")) == 1 < len(chances(answer, "Red", "silver"))


def test_a_foal_tells_of_a_parent_that_is_only_named(herdsim):
    answer = ask(herdsim, ["Ada,mare,,,chestnut", "Cleo,mare,Stranger,Ada,chestnut"])
    assert chances(answer, "Stranger", "extension") == pytest.approx({pair("E/e"): 0.5, pair("e/e"): 0.5})
    assert list(answer["relatives"]) == ["Stranger"] and not answer["matings"]
    assert "no stallion" in headline(answer)


def test_a_missing_parent_is_a_horse_of_the_pool(herdsim):
    answer = ask(herdsim, ["Ada,mare,,,,ee", "Cleo,mare,,Ada"])
    assert chances(answer, "Cleo", "extension") == pytest.approx({pair("E/e"): 0.5, pair("e/e"): 0.5})


def test_a_look_that_the_pool_cannot_give_is_said(herdsim):
    answer = ask(herdsim, ["Ada,mare,,,black"], "--pool", breed_file(herdsim, genes=genes(**BAY)))
    assert chances(answer, "Ada", "agouti") == {pair("a/a"): 1} and not answer["conflicts"]
    assert "At agouti, the records need pairs that" in said(answer)


def test_the_text_names_what_is_known_and_not_what_any_horse_may_have(herdsim):
    answer = ask(herdsim, ["Willow,mare,,,,Ee Aa hued_pangare=Hpa/n", "Inky,mare,,,,E_ aa shade=??"])
    assert hides(answer) == {"Willow": "extension E/e, agouti A/a, hued_pangare Hpa/n",
                             "Inky": "extension E/e (66.7%), agouti a/a"}
    assert "No horse is known, or likely, to carry a lethal" in said(answer)


SIBS = ["B,stallion,S,D", "C,mare,S,D"]
WRIGHT = {
    "unrelated": (0, ["X,mare,S,D"]),
    "full sibs": (1 / 4, [*SIBS, "X,mare,B,C"]),
    "sire and daughter": (1 / 4, ["C,mare,S,D", "X,mare,S,C"]),
    "half sibs": (1 / 8, ["B,stallion,S,D", "C,mare,S", "X,mare,B,C"]),
    "uncle and niece": (1 / 8, [*SIBS, "N,mare,T,C", "X,mare,B,N"]),
    "first cousins": (1 / 16, [*SIBS, "P,stallion,B,E", "Q,mare,T,C", "X,mare,P,Q"]),
    "double first cousins": (1 / 8, [*SIBS, "F,stallion,T,E", "G,mare,T,E", "P,stallion,B,G", "Q,mare,F,C", "X,mare,P,Q"]),
    "sibs for three generations": (1 / 2, [*SIBS, "F,stallion,B,C", "G,mare,B,C", "P,stallion,F,G", "Q,mare,F,G", "X,mare,P,Q"]),
    "half sibs by an inbred sire": (5 / 32, [*SIBS, "F,stallion,B,C", "P,stallion,F,E", "Q,mare,F,G", "X,mare,P,Q"]),
}


@pytest.mark.parametrize("case", WRIGHT)
def test_inbreeding_is_wrights_in_any_order_of_rows(herdsim, case):
    expected, rows = WRIGHT[case]
    parents = tuple(rows[-1].split(",")[2:])
    for order in (rows, rows[::-1]):
        answer = ask(herdsim, order, "--pool", "plain")
        assert answer["horses"]["X"]["inbreeding"] == pytest.approx(expected)
        for mating in answer["matings"]:
            assert (mating["sire"], mating["dam"]) != parents or mating["inbreeding"] == pytest.approx(expected)


def conflicts(answer):
    return [(conflict["foal"], conflict["gene"], conflict["cause"]) for conflict in answer["conflicts"]]


def test_one_odd_foal_among_many_is_blamed(herdsim):
    reds = [f"Red{i},mare,Bo,Ada,chestnut" for i in range(6)]
    answer = ask(herdsim, ["Ada,mare,,,chestnut", "Bo,stallion,,,chestnut", *reds, "Odd,mare,Bo,Ada,black"])
    assert conflicts(answer) == [("Odd", "extension", "record")]
    assert answer["conflicts"][0]["suspects"][0]["horse"] == "Odd"
    assert "never gives" not in said(answer)
    assert "do not add up" in headline(answer) and "Odd's (" in said(answer) and "horses.csv:10)" in said(answer)
    assert chances(answer, "Odd", "extension") == {pair("e/e"): 1}


def test_a_sire_that_several_foals_contradict_is_blamed(herdsim):
    foals = [row for i in range(3) for row in (f"Dam{i},mare,,,,ee", f"Foal{i},mare,Bo,Dam{i},,Ee")]
    answer = ask(herdsim, ["Bo,stallion,,,,ee", *foals])
    assert conflicts(answer) == [(f"Foal{i}", "extension", "record") for i in range(3)]
    assert {conflict["suspects"][0]["horse"] for conflict in answer["conflicts"]} == {"Bo"}
    assert chances(answer, "Bo", "extension") == pytest.approx({pair("E/E"): 0.8, pair("E/e"): 0.2})


def test_a_conflict_is_found_through_a_parent_of_which_nothing_is_known(herdsim):
    answer = ask(herdsim, ["Ada,mare,,,,ee", "Bo,stallion,,,,ee", "Cleo,mare,Bo,Ada", "Dot,mare,Rook,Cleo,,EE"])
    assert conflicts(answer) == [("Dot", "extension", "record")]


def test_a_colt_cannot_have_brindle_from_his_sire(herdsim):
    rows = ["Ada,mare,,,,brindle=n/n", "Bo,stallion,,,,brindle=Brn/Y", "Filly,mare,Bo,Ada,,brindle=Brn/n"]
    assert conflicts(ask(herdsim, [*rows, "Colt,stallion,Bo,Ada,,brindle=Brn/Y"])) == [("Colt", "brindle", "record")]


def test_conflicts_at_several_genes_point_to_the_wrong_parent(herdsim):
    answer = ask(herdsim, ["Ada,mare,,,,Ee Aa", "Bo,stallion,,,,ee aa", "Cleo,mare,Bo,Ada,,EE AA"])
    assert conflicts(answer) == [("Cleo", "extension", "parent"), ("Cleo", "agouti", "parent")]
    assert answer["conflicts"][0]["wrong_parents"] == ["Bo"] and "Bo is not its parent" in said(answer)
    assert chances(answer, "Cleo", "extension") == {pair("E/E"): 1}


def test_a_genotype_outranks_a_look_that_contradicts_it(herdsim):
    answer = ask(herdsim, ["Ada,mare,,,bay,ee"])
    assert conflicts(answer) == [("Ada", "extension", "look")]
    assert chances(answer, "Ada", "extension") == {pair("e/e"): 1}


def test_a_new_allele_among_the_games_own_codes_stands(herdsim):
    mare, stallion = "horsegenetics.sex=X/X", "horsegenetics.sex=X/Y"
    answer = ask(herdsim, [f"Ada,,,,,{mare}", f"Bo,,,,,{stallion}", f"Cleo,,Bo,Ada,,{mare}-horsegenetics.matp=Cr/N"])
    assert conflicts(answer) == [("Cleo", "matp", "new-allele")]
    assert chances(answer, "Cleo", "matp") == {pair("Cr/N"): 1}


@pytest.mark.parametrize("record", ["lethal white,", ",ednrb=O/O"])
def test_a_lost_foal_proves_both_parents_carriers(herdsim, record):
    path = table(herdsim, "Ada,mare,,,,,1", "Bo,stallion,,,,,1", f"Lost,colt,Bo,Ada,{record},0", columns=[*COLUMNS, "count"])
    answer = herdsim.json("stable", path, "--pool", breed_file(herdsim, genes=genes(ednrb={"O/N": 1, "N/N": 9})))
    assert not answer["conflicts"]
    assert {name: horse["lethals"] for name, horse in answer["horses"].items()} == {"Ada": {"ednrb": 1}, "Bo": {"ednrb": 1}}
    assert [mating["lost"] for mating in answer["matings"]] == [0.25]
    assert "Frame overo (EDNRB): Ada and Bo" in said(answer)


@pytest.mark.parametrize("mare, suspects", [("bay", ["Ada", "Bo"]), ("bay frame overo", ["Bo"])])
def test_a_lost_foal_is_believed_before_its_parents_looks(herdsim, mare, suspects):
    path = table(herdsim, f"Ada,mare,,,{mare},,1", "Bo,stallion,,,black,,1", "Lost,colt,Bo,Ada,lethal white,,0",
                 "Next,filly,Bo,Ada,lethal white,,0", columns=[*COLUMNS, "count"])
    answer = herdsim.json("stable", path)
    assert [suspect["horse"] for suspect in answer["conflicts"][0]["suspects"]] == suspects
    assert [horse["lethals"]["ednrb"] for horse in answer["horses"].values()] == [1, 1]
    assert answer["matings"][0]["lost"] == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("record", ["lethal white,", ",ednrb=O/O", ",horsegenetics.sex=X/Y-horsegenetics.ednrb=O/O"])
def test_a_horse_with_a_pair_that_kills_is_not_bred(herdsim, record):
    answer = ask(herdsim, ["Ada,mare,,,bay", f"Bo,stallion,,,{record}", "Cy,stallion,,,bay"], "--want", "ednrb has O")
    assert [mating["sire"] for mating in answer["matings"]] == ["Cy"]
    assert answer["plan"]["status"] == "lacks-alleles"
    assert "a pair that kills: Bo (frame overo)" in str(answer) and "Check the breed" not in said(answer)


def test_a_brindle_stallion_is_told_that_only_mares_show_it(herdsim):
    assert "only a mare shows that" in said(ask(herdsim, ["Ada,mare,,,bay", "Bo,stallion,,,bay brindle"]))


def test_without_a_wish_the_safest_pair_is_first_and_geldings_are_left_out(herdsim):
    rows = ["Ivy,mare,,,,ednrb=O/N", "Jo,stallion,,,,ednrb=O/N", "Son,stallion,,Ivy,,ednrb=N/N", "Bo,stallion", "Hal,gelding"]
    answer = ask(herdsim, rows, "--pool", "plain")
    assert [(m["sire"], m["lost"], m["inbreeding"]) for m in answer["matings"]] == [("Bo", 0, 0), ("Son", 0, 0.25), ("Jo", 0.25, 0)]
    assert headline(answer).startswith("The safest pair is Ivy and Bo: 0% of their foals would be lost")


def test_pairs_that_tie_are_said_to(herdsim):
    rows = ["Ada,mare", "Bo,stallion", "Rook,stallion"]
    assert headline(ask(herdsim, rows)).startswith("No pair is safer than another")
    assert headline(ask(herdsim, [*rows, "Cleo,mare,Bo,Ada"], "--pool", "plain")).startswith("Ada and Bo are one of 3 safest pairs")


def test_a_pair_of_founders_has_the_odds_that_cross_gives(herdsim):
    dam, sire, wish = "E_ A_ fertility=sf/_", "Ee aa nCr nO", "colour is buckskin"
    mating, = ask(herdsim, [f"Ada,mare,,,,{dam}", f"Bo,stallion,,,,{sire}"], "--want", wish)["matings"]
    assert mating["probability"] == pytest.approx(herdsim.json("cross", dam, sire, "--pool", "wild", "--want", wish)["probability"])


def test_eyes_that_no_coat_overwrites_are_inherited(herdsim):
    answer = ask(herdsim, ["Ada,mare,,,,eye_third=Lft/WT", "Bo,stallion,,,,eye_third=Lft/WT"], "--want", "eye_third shows")
    assert answer["matings"][0]["probability"] == pytest.approx(0.25)


def test_an_unknown_gene_puts_the_headline_in_doubt(herdsim):
    pool = breed_file(herdsim, genes={"mod.zombie": [{"pair": "Z/n", "weight": 1}]})
    assert "does not know mod.zombie" in headline(ask(herdsim, ["Ada,mare", "Bo,stallion"], "--pool", pool))


@pytest.mark.parametrize("text", [
    "\ufeffName;Sex;Sire;Dam;Look\r\nAda;Mare;;;Bay\r\nBo;Stallion;;;Black\r\n;;;;\r\nCleo;Filly;Bo;Ada;Chestnut\r\n",
    "My horses\n\nlook\tname\tsex\tdam\tsire\nbay\tAda\tfemale\t?\t?\nblack\tBo\tmale\tunknown\t\nsorrel\tCleo\tfemale\tada\tBO\n",
    'name, sex, sire, dam, colour, notes\nAda, F, , , bay,"kind, old"\nBo, M, , , black,\nCleo, F, Bo, Ada, chestnut,',
])
def test_a_table_as_people_save_it_reads_like_a_clean_one(herdsim, text):
    clean = ask(herdsim, ["Ada,mare,,,bay", "Bo,stallion,,,black", "Cleo,mare,Bo,Ada,chestnut"])
    assert chances(clean, "Ada", "extension") == {pair("E/e"): 1}
    saved = herdsim.json("stable", herdsim.write("saved.csv", text))
    assert (saved["horses"], saved["matings"]) == (clean["horses"], clean["matings"])


@pytest.mark.parametrize("rows, options, message", [
    ([], [], "no horses"),
    (["Ada,,,,bay"], [], "horses.csv:2: 'Ada' has no sex"),
    (["Bo,stallion,,,black", "Ada,mare,,,bya"], [], "Did you mean 'bay'"),
    (["Bo,stallion,Rook", "Rook,stallion,Bo"], [], "its own ancestor"),
    (["Ada,mare", "Bo,stallion,Ada"], [], "'Ada' is a sire here"),
    (["Ada,mare"], ["--true-breeding"], "Say which, as in --want"),
    (["Ada,mare"], ["--want", "eye_colour_left is MBl/MBl"], "overwrite"),
    (["Ada,mare"], ["--owner", "Alex"], "world's save"),
    ([f"H{i},mare,,,bay" for i in range(1001)], [], "the most is 1,000"),
])
def test_bad_input_is_refused_with_its_cause(herdsim, rows, options, message):
    assert message in herdsim("stable", table(herdsim, *rows), *options, status=2).stderr
