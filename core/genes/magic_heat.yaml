key: magic_heat
name: Magic heat tolerance
about: Changes speed and jump, in hot biomes only.
priority: 183
phase: magical
kind: climate
alleles: Htol Hsen n
founders: {Htol/n: 8, Hsen/n: 8, n/n: 84}
outcomes:
  - {id: tolerant, name: Heat tolerant, pairs: Htol/n}
  - {id: double-tolerant, name: "Heat tolerant, both copies", pairs: Htol/Htol}
  - {id: sensitive, name: Heat sensitive, pairs: Hsen/n}
  - {id: double-sensitive, name: "Heat sensitive, both copies", pairs: Hsen/Hsen}
  - {id: balanced, name: Tolerant and sensitive, pairs: Htol/Hsen}
  - {id: wild}
values:
  delta: {mean: 0.2, deviation: 0.1, floor: 0.02}
  speed_share: [0, 1]
