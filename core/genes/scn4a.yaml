key: scn4a
name: SCN4A (HYPP)
labs:
  names: [HYPP, Hyperkalemic Periodic Paralysis, Hyperkalaemic Periodic Paralysis]
  alleles: {HYPP: H}
priority: 93
phase: natural
kind: disorder
alleles: H N
founders: {H/N: 1.2, N/N: rest}
outcomes:
  - {id: hypp-lethal, name: HYPP (two copies), pairs: H/H, condition: hypp-lethal,
     fate: dies-at-birth, adds: {health: -16, speed: -0.07, jump: -0.30}}
  - {id: hypp, name: HYPP (periodic paralysis), pairs: H/N, condition: hypp,
     adds: {health: -6, speed: -0.04, jump: -0.18}}
  - {id: wild}
