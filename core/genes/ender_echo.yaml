key: ender_echo
name: Ender echo
about: A hurt horse teleports a short way, rider and all.
priority: 172
phase: magical
kind: behaviour
since: 0.2.0
alleles: End n
founders: {End/n: 4, n/n: rest}
outcomes:
  - {id: active, name: Echoing, pairs: End/End}
  - {id: wild}
