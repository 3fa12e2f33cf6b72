key: brindle
name: Brindle (MBTPS2)
symbols: MBTPS2
about: It takes two copies and lies on the X, so only mares show it.
labs:
  names: [Brindle 1, BR1]
  positive: Brn
  alleles: {BR1: Brn}
priority: 36
phase: natural
kind: coat
alleles: Brn n Y
default: n
placeholder: Y
founders_if:
  stallion: {Brn/Y: 10, n/Y: 90}
founders: {Brn/Brn: 1, Brn/n: 18, n/n: 81}
outcomes:
  - {id: brindle, name: Brindle, pairs: Brn/Brn}
  - {id: brindle-carrier, name: Brindle carrier, pairs: Brn/_, shows: false}
  - {id: wild}
effects:
  - {pairs: Y/Y, fate: impossible}
values:
  seed: seed
  spacing: [2.0, 3.2]
  duty: [0.16, 0.30]
  warp: [0.40, 0.95]
