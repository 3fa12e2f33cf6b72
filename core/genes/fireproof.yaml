key: fireproof
name: Fireproof
about: Fire harms neither horse nor rider, and the horse swims in lava.
priority: 155
phase: magical
kind: behaviour
since: 0.2.0
alleles: Frp n
founders: {Frp/n: 6, n/n: rest}
outcomes:
  - {id: active, name: Fireproof, pairs: Frp/Frp}
  - {id: wild}
values:
  lavaSpeed: [0.1, 0.4]
