key: verdant
name: Verdant
about: A matched pair spreads its ground cover around it.
priority: 180
phase: magical
kind: behaviour
since: 0.2.0
alleles: mush moss grass n
hardy_weinberg: {mush: 0.06, moss: 0.07, grass: 0.08, n: rest}
outcomes:
  - {id: mycelium, name: Mycelium-bearing, pairs: mush/mush}
  - {id: moss, name: Moss-bearing, pairs: moss/moss}
  - {id: grass, name: Grass-bearing, pairs: grass/grass}
  - {id: verdant-carrier, name: Verdant carrier, pairs: variant/_, shows: false}
  - {id: wild}
