key: back_sail
name: Back sail
about: With two copies, an adult has a webbed sail along its back.
priority: 243
phase: magical
kind: part
since: 0.2.0
alleles: Sail n
hardy_weinberg: {Sail: 0.05, n: rest}
outcomes:
  - {id: back-sail, name: Back sail, pairs: Sail/Sail}
  - {id: back-sail-carrier, name: Back sail carrier, pairs: Sail/n, shows: false}
  - {id: wild}
values:
  length: {range: [0, 0.7], floor: 0, ceiling: 1}
  count: {range: [6, 11], floor: 1, ceiling: 11}
  coverage: {range: [0.65, 1], floor: 0.35, ceiling: 1}
  curve: {range: [0, 1], floor: 0, ceiling: 1}
  opacity: {range: [0.35, 0.7], floor: 0.2, ceiling: 0.85}
  form: {categories: 3}
