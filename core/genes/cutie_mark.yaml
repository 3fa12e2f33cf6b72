key: cutie_mark
name: Cutie mark
about: Two copies put an emblem of up to three items on each flank, over any coat.
priority: 196
phase: magical
kind: part
since: 0.2.0
alleles: Cutmrk n
hardy_weinberg: {Cutmrk: 0.06, n: rest}
outcomes:
  - {id: cutie-mark, name: Cutie mark, pairs: Cutmrk/Cutmrk}
  - {id: cutie-mark-carrier, name: Cutie-mark carrier, pairs: Cutmrk/n, shows: false}
  - {id: wild}
values:
  count: {categories: 3}
  triangle: {categories: 2}
  pick_a: [0, 1]
  pick_b: [0, 1]
  pick_c: [0, 1]
  scale: [0.7, 1.3]
  tilt: [-0.35, 0.35]
