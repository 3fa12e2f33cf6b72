key: bird_boned
name: Bird boned
about: A fall harms neither horse nor rider.
priority: 156
phase: magical
kind: behaviour
since: 0.2.0
alleles: Brd n
founders: {Brd/n: 7, n/n: rest}
outcomes:
  - {id: active, name: Bird-boned, pairs: Brd/Brd}
  - {id: wild}
