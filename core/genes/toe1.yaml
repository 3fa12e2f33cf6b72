key: toe1
name: TOE1 (cerebellar abiotrophy)
labs:
  names: [CA, Cerebellar Abiotrophy]
priority: 98
phase: natural
kind: disorder
alleles: ca N
carrot: false
founders: {ca/N: 2.4, N/N: rest}
outcomes:
  - {id: cerebellar-abiotrophy, name: Cerebellar abiotrophy, pairs: ca/ca,
     condition: cerebellar-abiotrophy, adds: {health: -8, speed: -0.045, jump: -0.30}}
  - {id: toe1-carrier, name: TOE1 (cerebellar abiotrophy) carrier, pairs: ca/N, shows: false}
  - {id: wild}
