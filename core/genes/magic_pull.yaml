key: magic_pull
name: Magic pull
about: Each Strong copy raises pull by its own delta, and each Weak copy lowers it.
priority: 149
phase: magical
kind: body-stat
alleles: Strong Weak n
up: Strong
down: Weak
founders: {Strong/n: 40, Weak/n: 40, n/n: 20}
outcomes:
  - {id: more, name: Strong, pairs: Strong/n}
  - {id: double-more, name: Very strong, pairs: Strong/Strong}
  - {id: less, name: Weak, pairs: Weak/n}
  - {id: double-less, name: Very weak, pairs: Weak/Weak}
  - {id: balanced, name: Balanced, pairs: Strong/Weak}
  - {id: wild}
values:
  delta: {mean: 0.5, deviation: 0.35, floor: 0.05, tracked: pull}
