key: met
name: MET
priority: 92
phase: natural
kind: disorder
alleles: met N
carrot: false
founders: {met/N: 3.0, N/N: rest}
outcomes:
  - {id: met-embryonic-lethal, name: Embryonic lethal (MET), pairs: met/met,
     condition: met-embryonic-lethal, fate: lost-at-conception, adds: {health: -19}}
  - {id: met-carrier, name: MET carrier, pairs: met/N, shows: false}
  - {id: wild}
