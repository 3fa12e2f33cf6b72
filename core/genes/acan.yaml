key: acan
name: ACAN
labs:
  names: [Dwarfism, ACAN Dwarfism, Chondrodysplasia]
  alleles: {D3*: D3}
priority: 86
phase: natural
kind: disorder
alleles: D1 D2 D3 D4 D5 N
carrot: false
groups:
  DWARF: D1 D2 D3 D4 D5
hardy_weinberg: {D1: 0.004, D2: 0.004, D3: 0.004, D4: 0.004, D5: 0.004, N: rest}
never_founders: DWARF/DWARF
outcomes:
  - {id: acan-lethal, name: Lethal dwarfism (D1/D1), pairs: D1/D1, condition: acan-lethal,
     fate: dies-at-birth, adds: {health: -14, speed: -0.06, jump: -0.28}, size_factor: 0.62}
  - {id: acan-dwarf, name: Chondrodysplastic dwarfism, pairs: DWARF/DWARF, condition: acan-dwarf,
     adds: {health: -6, speed: -0.03, jump: -0.12}, size_factor: 0.70}
  - {id: acan-carrier, name: ACAN carrier, pairs: DWARF/N, shows: false}
  - {id: wild}
