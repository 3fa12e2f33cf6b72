key: ear_fins
name: Ear fins
about: Two copies grow a fin beside each ear, from birth.
priority: 343
phase: magical
kind: part
since: 0.2.0
alleles: Efn n
hardy_weinberg: {Efn: 0.05, n: rest}
outcomes:
  - {id: ear-fins, name: Ear fins, pairs: Efn/Efn}
  - {id: ear-fins-carrier, name: Ear fins carrier, pairs: Efn/n, shows: false}
  - {id: wild}
values:
  size: {range: [0, 0.7], floor: 0, ceiling: 1}
  form: {categories: 3}
  spread: {range: [0, 1], floor: 0, ceiling: 1}
  rays: {range: [2, 5], floor: 1, ceiling: 5}
