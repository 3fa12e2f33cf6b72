key: dorsal_spines
name: Dorsal spines
about: With one copy, an adult has spines along its back.
priority: 241
phase: magical
kind: part
since: 0.2.0
alleles: Dsp n
founders: {Dsp/n: 0.3, n/n: rest}
outcomes:
  - {id: dorsal-spines, name: Dorsal spines, pairs: Dsp/_}
  - {id: wild}
values:
  length: {range: [0, 0.7], floor: 0, ceiling: 1}
  girth: {range: [0.8, 1.25], floor: 0.6, ceiling: 1.5}
  count: {range: [5, 11], floor: 1, ceiling: 11}
  form: {categories: 3}
  taper: {range: [0, 1], floor: 0, ceiling: 1}
