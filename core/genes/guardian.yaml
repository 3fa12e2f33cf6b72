key: guardian
name: Guardian
about: A tame horse fights whatever hurts its owner.
priority: 171
phase: magical
kind: behaviour
since: 0.2.0
alleles: Grd n
founders: {Grd/n: 5, n/n: rest}
outcomes:
  - {id: active, name: Guardian, pairs: Grd/Grd}
  - {id: wild}
