key: echolocate
name: Echolocate
about: Its rider sees the outlines of creatures nearby.
priority: 166
phase: magical
kind: behaviour
since: 0.2.0
alleles: Ech n
founders: {Ech/Ech: 1, n/n: rest}
outcomes:
  - {id: active, name: Echoing, pairs: Ech/Ech}
  - {id: wild}
values:
  radius: [8, 20]
