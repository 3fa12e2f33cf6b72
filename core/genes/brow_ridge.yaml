key: brow_ridge
name: Brow ridge
about: With one copy, an adult has a ridge over its eyes.
priority: 347
phase: magical
kind: part
since: 0.2.0
alleles: Brw n
founders: {Brw/n: 0.3, n/n: rest}
outcomes:
  - {id: brow-ridge, name: Brow ridge, pairs: Brw/_}
  - {id: wild}
values:
  height: {range: [0, 0.7], floor: 0, ceiling: 1}
  width: {range: [0.8, 1.1], floor: 0.6, ceiling: 1.2}
  form: {categories: 3}
  bump: {range: [0, 1], floor: 0, ceiling: 1}
