key: back_crystals
name: Crystal growths
about: With one copy, an adult has clusters of crystal along its back.
priority: 336
phase: magical
kind: part
since: 0.2.0
alleles: Crg n
founders: {Crg/n: 0.3, n/n: rest}
outcomes:
  - {id: back-crystals, name: Crystal growths, pairs: Crg/_}
  - {id: wild}
values:
  seed: seed
  size: {range: [0, 0.7], floor: 0, ceiling: 1}
  count: {range: [2, 6], floor: 1, ceiling: 6}
  spread: {range: [0, 1], floor: 0, ceiling: 1}
