key: cvm
name: CVM (cervical malformation)
priority: 99
phase: natural
kind: disorder
alleles: cvm N
carrot: false
founders: {cvm/N: 1.6, N/N: rest}
outcomes:
  - {id: cervical-malformation, name: Cervical vertebral malformation, pairs: cvm/cvm,
     condition: cervical-malformation, fate: dies-at-birth,
     adds: {health: -15, speed: -0.05, jump: -0.28}}
  - {id: cvm-carrier, name: CVM (cervical malformation) carrier, pairs: cvm/N, shows: false}
  - {id: wild}
