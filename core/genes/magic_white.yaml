key: magic_white
name: Magic white
about: >-
  Two copies paint the whole horse white, early enough for magical markings to land on top.
priority: 105
phase: magical
kind: coat
alleles: Wm n
founders: {Wm/n: 3, n/n: 97}
outcomes:
  - {id: magic-white, name: Magic white, pairs: Wm/Wm, look: cover, layers: [{op: {type: FLAT}}]}
  - {id: magic-white-carrier, name: Magic white carrier, pairs: Wm/n, shows: false}
  - {id: wild}
