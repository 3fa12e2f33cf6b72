key: body_size
name: Magic body size
about: Each Big copy raises size by its own delta, and each Small copy lowers it.
priority: 140
phase: magical
kind: body-stat
alleles: Big Small n
up: Big
down: Small
founders: {Big/n: 40, Small/n: 40, n/n: 20}
outcomes:
  - {id: giant, name: Larger, pairs: Big/n}
  - {id: double-giant, name: Much larger, pairs: Big/Big}
  - {id: tiny, name: Smaller, pairs: Small/n}
  - {id: double-tiny, name: Much smaller, pairs: Small/Small}
  - {id: balanced, name: Balanced, pairs: Big/Small}
  - {id: wild}
values:
  delta: {mean: 0.10, deviation: 0.07, floor: 0.01, tracked: size}
