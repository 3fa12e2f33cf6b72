key: meowing
name: Meowing
about: The horse meows, and creepers keep away.
priority: 163
phase: magical
kind: behaviour
since: 0.2.0
alleles: Mew n
founders: {Mew/Mew: 1.4, n/n: rest}
outcomes:
  - {id: active, name: Meowing, pairs: Mew/Mew}
  - {id: wild}
values:
  radius: [8, 16]
