"""Tables that could be miscounted: IDs, counts, late cells, placeholder parents and lookalike formats."""
import pytest
from test_pedigrees import HEAD, inbreeding, near, scenario
from test_tables import pairs, refusal, tally

BY_ID = "Sample ID,Name,Test,Result\n"


@pytest.mark.parametrize("rows, horses", [
    ("1,Star,Cream,N/Cr\n1,,Agouti,A/a\n2,Bo,Cream,N/N\n2,,Agouti,a/a\n", 2),
    (",Star,Cream,N/Cr\n2,Bo,Cream,N/N\n1,Star,Agouti,A/a\n,Bo,Agouti,a/a\n", 2),
    ("1,Unnamed foal,Cream,N/Cr\n2,Unnamed foal,Cream,N/Cr\n3,Unnamed foal,Cream,N/N\n", 3),
])
def test_an_id_is_one_horse(herdsim, rows, horses):
    result = tally(herdsim, BY_ID + rows)
    assert result["horses"] == sum(pairs(result)["matp"].values()) == horses


@pytest.mark.parametrize("table, words", [
    (BY_ID + "1,Star,Cream,N/Cr\n1,Bo,Agouti,A/a\n", "ID of its own"),
    (BY_ID + "1,Foal,Cream,N/Cr\n2,Foal,Cream,N/N\n3,Bo,Cream,N/N\n,Foal,Agouti,A/a\n", "Several horses"),
    ("Test,Result,Count\nCream,N/Cr,5\nAgouti,A/a,7\n", "count is 7 here, but 5"),
    *((f"agouti,{heading}\nA/a,30\na/a,8\n", f"'{heading}' holds numbers")
      for heading in ("Number born", "Horses this year", "Foals born", "Age")),
    *((f'agouti,{heading}\nA/a,"{first}"\na/a,"{second}"\n', f"'{heading}' holds numbers") for heading, first, second in [
        ("n (%)", "45 (45%)", "55 (55%)"), ("Seen", "45 horses", "about 55"), ("Seen", "ten", "Two"),
        ("Horses", "Fen, Rook, Ash", "Ivy")]),
    ("name,agouti,Age\n,A/a,30\n,a/a,8\n", "'Age' holds numbers"),
    ("Anzahl,agouti\n1,A/A\n2,A/a\n", "'Anzahl' holds numbers"),
])
def test_a_doubtful_count_stops_the_tally(herdsim, table, words):
    assert words in refusal(herdsim, table)


@pytest.mark.parametrize("rows", [30, 210])
@pytest.mark.parametrize("heading, early, late", [
    ("Crm", "not done", "N/Cr"), ("Anzahl", "", "5"), ("Anzahl", "not done", "5"), ("Code", "not done", "Ee nCr")])
def test_a_column_is_watched_to_the_end(herdsim, rows, heading, early, late):
    table = f"agouti,{heading}\n" + f"A/a,{early}\n" * (rows + 1) + f"A/a,{late}\n"
    done = herdsim("tally", herdsim.write("horses.csv", table), status=2)
    assert f"'{heading}'" in done.stderr


@pytest.mark.parametrize("rows, early", [(0, ""), (210, ""), (210, "not done")])
@pytest.mark.parametrize("heading, cell", [
    *(("Seen", cell) for cell in ("about 45", "Approx. 1,200 head", "c.45", "n = 45", "~45", "45+", "45 (45%)", "ten",
                                  "Two mares")),
    ("Number seen", "45 or so"), ("Horses", "Fen, Rook")])
def test_a_worded_count_is_seen_in_any_row(herdsim, rows, early, heading, cell):
    table = f"agouti,{heading}\n" + f"A/a,{early}\n" * rows + f'a/a,"{cell}"\n'
    assert f"'{heading}' holds numbers" in refusal(herdsim, table)


def test_worded_counts_are_seen_after_many_different_notes(herdsim):
    cells = [f"see note {i}" for i in range(300)] + [f"about {i}" for i in range(400)]
    table = "agouti,Seen\n" + "".join(f"A/a,{cell}\n" for cell in cells)
    assert ":302: The column 'Seen' holds numbers" in refusal(herdsim, table)


@pytest.mark.parametrize("rows", [0, 210])
@pytest.mark.parametrize("heading, cell", [
    ("Notes", "tender"), ("Notes", "one white sock"), ("Notes", "about to foal"), ("Notes", "45 Mill Lane"),
    ("Head markings", "star, snip")])
def test_a_note_is_no_count_in_any_row(herdsim, rows, heading, cell):
    assert tally(herdsim, f"agouti,{heading}\n" + "A/a,\n" * rows + f'a/a,"{cell}"\n')["horses"] == rows + 1


@pytest.mark.parametrize("rows", [0, 210])
def test_single_alleles_are_seen_in_any_row(herdsim, rows):
    assert "single alleles" in refusal(herdsim, "agouti,MC1R_1,MC1R_2\n" + "A/a,,\n" * rows + "a/a,E,e\n")


@pytest.mark.parametrize("row, words", [("A/a,about 12", "'about 12' should"), ('"A/a\nagain",1', "'A/a again' is not")])
def test_a_refused_cell_is_quoted_as_typed_on_one_line(herdsim, row, words):
    assert words in refusal(herdsim, f"agouti,count\n{row}\n")


def test_a_late_pair_among_notes_gets_a_warning(herdsim):
    table = "agouti,Notes\n" + "".join(f"A/a,seen on day {i}\n" for i in range(300)) + "A/a,N/Cr\n"
    assert "'N/Cr' looks like a result" in herdsim("tally", herdsim.write("horses.csv", table)).stderr


@pytest.mark.parametrize("name, table, words", [
    ("horses.txt", "name\tcream\tsilver\nA\t0\t1\nB\t2\t0\n", "column 'cream'"),
    ("herd.gen", "name,agouti\nA,A/a\nB,A/x\n", "'A/x'"),
])
def test_a_table_with_known_genes_keeps_its_own_error(herdsim, name, table, words):
    assert words in refusal(herdsim, table, name=name)


@pytest.mark.parametrize("sire, dam, foals", [
    ("Unknown stallion", "Unknown mare", 0), ("Not listed", "Not listed", 0), ("(no record)", "unknown QH mare", 0),
    ("n/k", "x", 0), ("Unknown Soldier", "Nona", 1 / 4)])
def test_a_placeholder_is_no_ancestor(herdsim, breed, sire, dam, foals):
    herdsim.write("stud.csv", HEAD + f"Rook,colt,{sire},{dam},Aa\nDawn,mare,{sire},{dam},Aa\n")
    run = breed(scenario())
    assert inbreeding(run).tolist() == near(0, foals)
    assert ("each taken as one horse" in str(run.answer)) == (foals > 0)


@pytest.mark.parametrize("names, parents, sire, dam", [
    ("Barn name,Registered name", "Sire,Dam", "Ash of Fen", "Ivy of Fen"),
    ("Name,Reg No", "Sire Reg No,Dam Reg No", "Ash of Fen", "Ivy of Fen"),
    ("Name,Show name", "Sire,Sire ID,Dam,Dam ID", "Ash,17", "Ivy of Fen,18")])
def test_a_parent_goes_by_any_of_its_names(herdsim, breed, names, parents, sire, dam):
    # Ash and Ivy are full sibs, so Rook and Dawn are 1/4 inbred, and their foals 3/8.
    gap = "," * (parents.count(",") // 3)
    herdsim.write("stud.csv", f"{names},sex,{parents},genotype\n"
                  f"Rook,,colt,{sire},{dam},Aa\nDawn,,mare,{sire},{dam},Aa\n"
                  f"Ash,Ash of Fen,,Tom{gap},Meg{gap},\nIvy,Ivy of Fen,,Tom{gap},Meg{gap},\n")
    assert inbreeding(breed(scenario())).tolist() == near(1 / 4, 3 / 8)


@pytest.mark.parametrize("headings, cells, words", [
    ("Sire/Dam", "Ash/Ivy", "'Sire/Dam' is not read"), ("Parents", "Ash x Ivy", "'Parents' is not read"),
    ("By,Out of", "Ash,Ivy", "'Out of' is not read"), ("Sire", "Rook (IRE)", "taken as two horses")])
@pytest.mark.parametrize("bloodlines", [True, False])
def test_kinship_that_may_be_missed_gets_a_warning(herdsim, breed, headings, cells, words, bloodlines):
    herdsim.write("stud.csv", f"name,sex,{headings},genotype\nRook,colt,{cells},Aa\nDawn,mare,{cells},Aa\n")
    assert (words in str(breed(scenario(bloodlines=bloodlines, replicates=1)).answer)) == bloodlines


@pytest.mark.parametrize("result", ["N/Cr homozygous", "Cr/Cr heterozygous"])
def test_a_pair_must_agree_with_the_word_beside_it(herdsim, result):
    assert result in refusal(herdsim, f"name,cream\nFen,{result}\n")


def test_parents_are_not_checked_without_bloodlines(herdsim, breed):
    herdsim.write("stud.csv", HEAD + "Rook,colt,Dawn,Dawn,Aa\nDawn,mare,,,Aa\n")
    assert breed(scenario(bloodlines=False, replicates=1))["horses"].ravel().tolist() == [2, 2]


def test_a_test_that_few_horses_had_stops_the_tally_wherever_they_stand(herdsim):
    assert "'Crm' holds pairs" in refusal(herdsim, "agouti,Crm\nA/a,N/Cr\n" + "A/a,not done\n" * 20)
