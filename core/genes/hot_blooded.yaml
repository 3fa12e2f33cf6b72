key: hot_blooded
name: Hot blooded
about: Snow and ice melt near the horse.
priority: 159
phase: magical
kind: behaviour
since: 0.2.0
alleles: Hot n
founders: {Hot/Hot: 1.2, n/n: rest}
outcomes:
  - {id: active, name: Hot-blooded, pairs: Hot/Hot}
  - {id: wild}
