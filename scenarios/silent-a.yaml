# Does a closed chestnut herd keep A, which it never shows?
# On average it keeps every copy. But each small stud drifts towards all A or none, so the share of
# horses that carry it falls from 75% towards 50%.
name: Silent A in a closed chestnut herd
seed: 1
generations: 50
replicates: 10000
herd:
  size: 40
  pool: breeds/ember_cob.json
traits:
  carries-A: agouti has A
record: {replicates: 1000}
checks:
  - name: no foal is ever bay
    share: base is bay
    expect: 0
  - name: three founders in four carry A
    share: agouti has A
    generation: 0
    expect: 75%
    within: 5%
  - name: half of all copies are still A at the end
    allele: agouti:A
    expect: 50%
  - name: but only 63% of the horses carry it
    share: agouti has A
    expect: 63%
