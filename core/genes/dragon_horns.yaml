key: dragon_horns
name: Dragon horns
about: With two copies, an adult has two horns that sweep back from the ears.
priority: 239
phase: magical
kind: part
since: 0.2.0
alleles: Drg n
hardy_weinberg: {Drg: 0.05, n: rest}
horn: true
outcomes:
  - {id: dragon-horns, name: Dragon horns, pairs: Drg/Drg}
  - {id: dragon-horns-carrier, name: Dragon horns carrier, pairs: Drg/n, shows: false}
  - {id: wild}
values:
  length: {range: [0, 0.7], floor: 0, ceiling: 1}
  girth: {range: [0.8, 1.25], floor: 0.6, ceiling: 1.5}
  form: {categories: 3}
  sweep: {range: [0, 1], floor: 0, ceiling: 1}
  splay: {range: [0, 1], floor: 0, ceiling: 1}
