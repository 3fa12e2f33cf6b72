key: holy_ward
name: Holy ward
about: Monsters do not spawn near the horse.
priority: 165
phase: magical
kind: behaviour
since: 0.2.0
alleles: Hly n
founders: {Hly/n: 5, n/n: rest}
outcomes:
  - {id: active, name: Warding, pairs: Hly/Hly}
  - {id: wild}
values:
  radius: [8, 16]
