key: rapgef5
name: RAPGEF5
labs:
  names: [EFIH, Familial Isolated Hypoparathyroidism]
  alleles: {H: efih}
priority: 89
phase: natural
kind: disorder
alleles: efih N
carrot: false
founders: {efih/N: 1.4, N/N: rest}
outcomes:
  - {id: efih, name: Hypoparathyroidism (EFIH), pairs: efih/efih, condition: efih,
     fate: dies-at-birth, adds: {health: -15, speed: -0.06, jump: -0.25}}
  - {id: rapgef5-carrier, name: RAPGEF5 carrier, pairs: efih/N, shows: false}
  - {id: wild}
