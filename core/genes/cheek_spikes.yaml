key: cheek_spikes
name: Cheek spikes
about: With one copy, an adult has spikes on both cheeks.
priority: 345
phase: magical
kind: part
since: 0.2.0
alleles: Chk n
founders: {Chk/n: 0.3, n/n: rest}
outcomes:
  - {id: cheek-spikes, name: Cheek spikes, pairs: Chk/_}
  - {id: wild}
values:
  length: {range: [0, 0.7], floor: 0, ceiling: 1}
  girth: {range: [0.8, 1.25], floor: 0.6, ceiling: 1.5}
  count: {range: [2, 4], floor: 1, ceiling: 4}
