key: magic_cold
name: Magic cold tolerance
about: Changes speed and jump, only where snow can fall.
priority: 184
phase: magical
kind: climate
alleles: Ctol Csen n
founders: {Ctol/n: 8, Csen/n: 8, n/n: 84}
outcomes:
  - {id: tolerant, name: Cold tolerant, pairs: Ctol/n}
  - {id: double-tolerant, name: "Cold tolerant, both copies", pairs: Ctol/Ctol}
  - {id: sensitive, name: Cold sensitive, pairs: Csen/n}
  - {id: double-sensitive, name: "Cold sensitive, both copies", pairs: Csen/Csen}
  - {id: balanced, name: Tolerant and sensitive, pairs: Ctol/Csen}
  - {id: wild}
values:
  delta: {mean: 0.2, deviation: 0.1, floor: 0.02}
  speed_share: [0, 1]
