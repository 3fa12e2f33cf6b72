key: unicorn_horn
name: Unicorn horn
about: Two copies grow one horn on the forehead, small in a foal.
priority: 197
phase: magical
kind: part
since: 0.2.0
alleles: Horn n
hardy_weinberg: {Horn: 0.05, n: rest}
horn: true
outcomes:
  - {id: unicorn, name: Unicorn, pairs: Horn/Horn, called: unicorn horn}
  - {id: unicorn-carrier, name: Unicorn carrier, pairs: Horn/n, shows: false}
  - {id: wild}
values:
  length: {range: [0, 1], floor: 0, ceiling: 1}
  girth: {range: [0.75, 1.3], floor: 0.7, ceiling: 1.6}
  twist: {categories: 4}
  tilt: {range: [-0.1, 0.5], floor: -0.6, ceiling: 1}
