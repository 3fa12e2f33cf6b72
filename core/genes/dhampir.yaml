key: dhampir
name: Dhampir
about: >-
  Two copies paint the whole horse white, early enough for magical markings to land on top. One copy
  gives only the red eyes.
priority: 105
phase: magical
kind: coat
removable: true
alleles: Dhmp n
founders: {Dhmp/n: 3, n/n: 97}
outcomes:
  - {id: dhampir, name: Dhampir, pairs: Dhmp/Dhmp, look: cover, called: dhampir white,
     magic: {health: 3, speed: 1.5, jump: 2}, layers: [{op: {type: FLAT}}]}
  - {id: dhampir-trace, name: Dhampir trace, pairs: Dhmp/n, look: eyes}
  - {id: wild}
