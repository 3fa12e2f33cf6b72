"""Genepop, VCF and .fam exports, as the field's own programs read them."""
import csv
import io
import shutil
import subprocess
from collections import Counter

import pytest

from conftest import need_optional

GENES = {"agouti": {"A/a": 2, "a/a": 1}, "matp": {"Cr/N": 1, "prl/N": 1, "Cr/prl": 1},
         "brindle": {"Brn/n": 1, "n/n": 1}, "mymod.x": {"A/A": 1, "A/a": 2, "a/b": 1}}
SCENARIO = {
    "generations": 4, "replicates": 3, "record": {"horses": True, "pedigree": True},
    "herds": {"old cob": {"size": 14, "stallions": 4, "pool": "plain", "genes": GENES, "replace": "50%"},
              "old_cob": {"size": 9, "pool": "plain", "genes": GENES}},
    "migration": [{"from": "old cob", "to": "old_cob", "share": "30%"},
                  {"pool": "plain", "to": "old cob", "horses": 2}]}
WILD = {"generations": 2, "replicates": 2, "record": {"horses": True, "pedigree": True},
        "herd": {"size": 300, "pool": "wild", "genes": {"weather_speed": "R+/n", "brindle": GENES["brindle"]}}}


def rows(text, **options):
    return list(csv.DictReader(io.StringIO(text), **options))


def tool(herdsim, *command):
    need_optional("formats", shutil.which(command[0]))
    done = subprocess.run(command, cwd=herdsim.folder, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def export(herdsim, run, table, *options):
    return herdsim.write(f"horses.{table[:3]}", herdsim("export", run.path, table, *options).stdout)


def counted(run, replicates=slice(None)):
    """The copies of each allele that the run's own census found in the last generation."""
    copies = run["allele_count"][replicates, :, -1].astype(int).sum((0, 1))
    return {label: count for label, count in zip(run.labels("allele"), copies) if count}


def vcf_alleles(path):
    records = [line.split("\t") for line in path.read_text().splitlines() if not line.startswith("#")]
    return {record[2]: record[7].removeprefix("ALLELES=").split(",") for record in records}


def labelled(names, gene, total, others):
    counts = [int(count) for count in others.split(",")] if len(names[gene]) > 1 else []
    return {f"{gene}:{name}": count for name, count in zip(names[gene], [int(total) - sum(counts), *counts], strict=True)}


@pytest.mark.parametrize("scenario", [SCENARIO, WILD])
def test_bcftools_finds_our_allele_counts(herdsim, breed, scenario):
    run = breed(scenario)
    names = vcf_alleles(export(herdsim, run, "vcf"))
    assert tool(herdsim, "bcftools", "view", "horses.vcf", "-Ob", "-o", "horses.bcf").stderr == ""
    tool(herdsim, "bcftools", "index", "horses.bcf")
    tool(herdsim, "bcftools", "+fill-tags", "horses.bcf", "-o", "filled.vcf", "--", "-t", "AC,AN")
    found = {}
    for line in tool(herdsim, "bcftools", "query", "-f", r"%ID %AN %AC\n", "filled.vcf").stdout.splitlines():
        found |= labelled(names, *line.split())
    assert found == counted(run)


@pytest.mark.parametrize("scenario", [SCENARIO, WILD])
def test_plink_finds_our_allele_counts_with_the_sexes_of_the_fam(herdsim, breed, scenario):
    run = breed(scenario)
    names = vcf_alleles(export(herdsim, run, "vcf"))
    export(herdsim, run, "fam")
    assert tool(herdsim, "plink2", "--vcf", "horses.vcf", "--id-delim", "_", "--update-sex", "horses.fam", "col-num=5",
                "--make-pgen", "--threads", "1", "--memory", "640").stderr == ""
    tool(herdsim, "plink2", "--pfile", "plink2", "--freq", "counts", "--threads", "1", "--memory", "640")
    found = {}
    for row in rows((herdsim.folder / "plink2.acount").read_text(), delimiter="\t"):
        found |= labelled(names, row["ID"], row["OBS_CT"], row["ALT_CTS"])
    assert found == counted(run) and "brindle:Brn" in found


def test_plink_reads_the_pedigree_that_the_table_gives(herdsim, breed):
    run = breed(SCENARIO)
    export(herdsim, run, "fam")
    tool(herdsim, "plink2", "--fam", "horses.fam", "--make-just-psam", "--threads", "1", "--memory", "640")
    read = rows((herdsim.folder / "plink2.psam").read_text(), delimiter="\t")
    number = lambda name: "" if name == "0" else name.split("-")[1]
    bred = Counter((row["#FID"], number(row["IID"]), number(row["PAT"]), number(row["MAT"]), row["SEX"])
                   for row in read if not row["IID"].startswith("stock-"))
    assert bred == Counter({(f"r{row['replicate']}", row["horse"], row["sire"], row["dam"],
                             "1" if row["sex"] == "stallion" else "2")
                            for row in rows(herdsim("export", run.path, "pedigree").stdout)})
    sexes = {(row["#FID"], row["IID"]): row["SEX"] for row in read}
    assert len(sexes) == len(read) > len(bred)
    for row in read:
        assert row["PAT"] == row["MAT"] == "0" or (sexes[row["#FID"], row["PAT"]], sexes[row["#FID"], row["MAT"]]) == ("1", "2")


@pytest.mark.long
def test_adegenet_finds_our_allele_counts_in_each_herd(herdsim, breed):
    need_optional("formats", shutil.which("Rscript") and subprocess.run(
        ["Rscript", "-e", "find.package('adegenet')"], capture_output=True).returncode == 0)
    run = breed(SCENARIO)
    title = export(herdsim, run, "genepop").read_text().splitlines()[0]
    legend = {gene: names.split(",") for gene, names in
              (entry.split("=") for entry in title.removeprefix("herdsim alleles: ").split("; "))}
    tool(herdsim, "Rscript", "-e", "horses <- adegenet::read.genepop('horses.gen', ncode = 3L); "
         "write.csv(rowsum(horses@tab, horses@pop, reorder = FALSE, na.rm = TRUE), 'counts.csv')")
    populations = rows((herdsim.folder / "counts.csv").read_text())
    assert len(populations) == 6
    for index, population in enumerate(populations):
        found = {}
        for column, count in list(population.items())[1:]:
            gene, code = column.split(".")
            gene = gene.replace("mymod_", "mymod.")
            found[f"{gene}:{legend[gene][int(code) - 1]}"] = int(count)
        expected = dict(zip(run.labels("allele"), run["allele_count"][index // 2, index % 2, -1].astype(int)))
        for allele in ("Brn", "n"):  # Only mares have a call on the X.
            expected[f"brindle:{allele}"] -= run.of("pair_count", f"brindle:{allele}/Y")[index // 2, index % 2, -1]
        assert +Counter(found) == +Counter(expected)


def test_a_sweep_point_is_plain_at_a_gene_that_only_another_has(herdsim, breed):
    run = breed({"generations": 1, "replicates": 1, "record": {"horses": True},
                 "herd": {"size": 2, "pool": "plain"}, "sweep": {"herd.genes": [{"matp": "Cr/Cr"}, {"mymod.x": "A/A"}]}})
    lines = herdsim("export", run.path, "vcf", "--gene", "matp").stdout.splitlines()
    assert lines[-2].split("\t")[9:] == ["p0r0_herd-0-stallion", "p0r0_herd-1-mare", "p1r0_herd-0-stallion", "p1r0_herd-1-mare"]
    assert lines[-1].split("\t") == ["1", "1", "matp", "N", "<Cr>", ".", ".", "ALLELES=N,Cr", "GT", "1/1", "1/1", "0/0", "0/0"]


@pytest.mark.parametrize("table, start", [("horses", "whole,1,"), ("pedigree", "1,"), ("allele-counts", "1,"), ("fam", "r1 ")])
def test_one_replicate_is_its_rows_of_the_whole(herdsim, breed, table, start):
    run = breed({**SCENARIO, "herds": {"cob": SCENARIO["herds"]["old cob"]}, "migration": []})
    lines = lambda *options: herdsim("export", run.path, table, *options).stdout.splitlines()[table != "fam":]
    assert lines("--replicate", 1) == [line for line in lines() if line.startswith(start)] != []


def test_a_herd_with_no_latin_letter_is_named_by_its_number(herdsim, breed):
    herd = {"size": 2, "pool": "plain"}
    run = breed({**SCENARIO, "generations": 0, "herds": {"Pré": herd, "Дон": herd}, "migration": []})
    assert {line.split()[1].split("-")[0] for line in export(herdsim, run, "fam").read_text().splitlines()} == {"Pre", "herd2"}


def test_json_holds_the_same_text(herdsim, breed):
    run = breed(SCENARIO)
    for table in ("genepop", "vcf", "fam"):
        assert herdsim.json("export", run.path, table)["text"] == herdsim("export", run.path, table).stdout


@pytest.mark.parametrize("changes, arguments, cause", [
    ({"record": {}}, ["vcf"], "record: {horses: true}"),
    ({"record": {"horses": True}}, ["fam"], "record: {pedigree: true}"),
    ({}, ["genepop", "--markdown"], "leave out --markdown"),
    ({}, ["vcf", "--generation", "0"], "cannot be narrowed by --generation"),
    ({}, ["alleles", "--replicate", "0"], "cannot be narrowed by --replicate"),
    ({}, ["vcf", "--replicate", "3"], "counted from 0"),
    ({}, ["vcf", "--gene", "dun"], "plain at dun"),
    ({}, ["vcf", "--gene", "colour"], "takes one gene"),
    ({"keep": "dun shows"}, ["genepop"], "no stored herd lived")])
def test_what_cannot_be_written_is_refused_with_its_cause(herdsim, breed, changes, arguments, cause):
    done = herdsim("export", breed({**SCENARIO, **changes}).path, *arguments, status=2)
    assert cause in done.stderr and done.stdout == ""
