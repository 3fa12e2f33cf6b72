key: magic_water_breathing
name: Magic water breathing
about: Each Gil copy adds to time under water, and each Shal copy takes from it.
priority: 145
phase: magical
kind: behaviour
since: 0.2.0
alleles: Gil Shal n
founders: {Gil/n: 12, Shal/n: 12, n/n: rest}
outcomes:
  - {id: more, name: Longer breath, pairs: Gil/n}
  - {id: double-more, name: Much longer breath, pairs: Gil/Gil}
  - {id: less, name: Shorter breath, pairs: Shal/n}
  - {id: double-less, name: Much shorter breath, pairs: Shal/Shal}
  - {id: balanced, name: Balanced, pairs: Gil/Shal}
  - {id: wild}
values:
  delta: {mean: 0.25, deviation: 0.14, floor: 0.02}
