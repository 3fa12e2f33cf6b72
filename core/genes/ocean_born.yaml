key: ocean_born
name: Ocean-born
about: Horse and rider cannot drown.
priority: 157
phase: magical
kind: behaviour
since: 0.2.0
alleles: Ocn n
founders: {Ocn/n: 6, n/n: rest}
outcomes:
  - {id: active, name: Ocean-born, pairs: Ocn/Ocn}
  - {id: wild}
