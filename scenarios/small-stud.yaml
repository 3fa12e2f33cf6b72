# What does a hundred generations of chance do to a small stud that nobody steers?
name: Drift in a small stud
seed: 1
generations: 100
replicates: 10000
herd:
  size: 40
  stallions: 8
  pool: breeds/patchwork_trotter.json
traits:
  pinto: tobiano shows or ednrb shows
record: {replicates: 500}
checks:
  - name: on average, tobiano neither spreads nor fades
    allele: tobiano:To
  # 8 stallions and 32 mares drift like an ideal herd of 25.6, and lose 1.9% of their variety a generation.
  - name: only 7.4% of horses are still A/a
    heterozygosity: agouti
    expect: 7.4%
    within: 15%
