key: ppib
name: PPIB (HERDA)
labs:
  names: [HERDA, Hereditary Equine Regional Dermal Asthenia, Hyperelastosis Cutis]
  alleles: {HRD: herda, Hr: herda}
priority: 95
phase: natural
kind: disorder
alleles: herda N
carrot: false
founders: {herda/N: 3.4, N/N: rest}
outcomes:
  - {id: herda, name: HERDA (fragile skin), pairs: herda/herda, condition: herda,
     adds: {health: -7, speed: -0.025, jump: -0.15}}
  - {id: ppib-carrier, name: PPIB (HERDA) carrier, pairs: herda/N, shows: false}
  - {id: wild}
