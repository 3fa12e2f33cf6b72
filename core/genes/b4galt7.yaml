key: b4galt7
name: B4GALT7
labs:
  names: [Dwarfism, Friesian Dwarfism]
  alleles: {D: d}
priority: 87
phase: natural
kind: disorder
alleles: d N
carrot: false
founders: {d/N: 4.0, N/N: rest}
outcomes:
  - {id: friesian-dwarfism, name: Friesian dwarfism, pairs: d/d, condition: friesian-dwarfism,
     adds: {health: -5, speed: -0.02, jump: -0.10}, size_factor: 0.75}
  - {id: b4galt7-carrier, name: B4GALT7 carrier, pairs: d/N, shows: false}
  - {id: wild}
