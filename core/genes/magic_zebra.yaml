key: magic_zebra
name: Magic zebra
about: Black stripes over any coat, even a white one.
priority: 120
phase: magical
kind: coat
since: 0.2.0
alleles: Mzeb n
hardy_weinberg: {Mzeb: 1/100, n: rest}
seen_if: not (colour is white and extreme_white_dominant shows)
outcomes:
  - {id: zebra, name: Magic zebra, pairs: Mzeb/_}
  - {id: wild}
values:
  seed: seed
  spacing: [2, 3.8]
  width: [0.34, 0.5]
  bend: [0.4, 1.4]
  reach: [0.45, 1]
