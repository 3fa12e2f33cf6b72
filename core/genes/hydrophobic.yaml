key: hydrophobic
name: Hydrophobic
about: In deep water the horse throws its rider and makes for land.
priority: 158
phase: magical
kind: behaviour
since: 0.2.0
alleles: Hyd n
founders: {Hyd/Hyd: 1.5, n/n: rest}
outcomes:
  - {id: active, name: Hydrophobic, pairs: Hyd/Hyd}
  - {id: wild}
