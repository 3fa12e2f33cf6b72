key: shox
name: SHOX (skeletal atavism)
labs:
  names: [SA, Skeletal Atavism]
  alleles: {Del1: sa, Del2: sa}
priority: 91
phase: natural
kind: disorder
alleles: sa N
carrot: false
founders: {sa/N: 2.0, N/N: rest}
outcomes:
  - {id: skeletal-atavism, name: Skeletal atavism, pairs: sa/sa, condition: skeletal-atavism,
     fate: dies-at-birth, adds: {health: -11, speed: -0.06, jump: -0.30}, size_factor: 0.9}
  - {id: shox-carrier, name: SHOX (skeletal atavism) carrier, pairs: sa/N, shows: false}
  - {id: wild}
