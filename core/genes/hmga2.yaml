key: hmga2
name: HMGA2 (pony)
priority: 85
phase: natural
kind: performance
alleles: p N
hardy_weinberg: {p: 0.25, N: rest}
outcomes:
  - {id: pony, name: Pony, pairs: p/p, adds: {size: -0.12, speed: -0.016, jump: -0.04, health: 4}}
  - {id: pony-mixed, name: Part pony, pairs: p/N,
     adds: {size: -0.06, speed: -0.008, jump: -0.02, health: 2}}
  - {id: pony-plain, name: Wild type, pairs: N/N, shows: false}
