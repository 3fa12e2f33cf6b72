key: patn1
name: PATN1 (leopard pattern)
symbols: RFWD3
about: Shows nothing by itself. On a horse with LP, it changes the outcome of leopard.
labs:
  names: [Pattern-1, Appaloosa Pattern-1, Leopard Pattern-1]
  alleles: {PATN: PATN1}
priority: 93
phase: natural
kind: coat
splice_theme: white
alleles: PATN1 n
founders_if:
  leopard has LP: {PATN1/PATN1: 4, PATN1/n: 34, n/n: 62}
founders: {n/n: 100}
outcomes:
  - {id: wild}
