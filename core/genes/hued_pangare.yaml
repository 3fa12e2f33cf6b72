key: hued_pangare
name: Hued Pangare
about: >-
  Tints the soft parts that pangare lightens, in a hue that each copy carries and passes on. Two
  copies reach further than one.
priority: 254
phase: magical
kind: coat
alleles: Hpa n
founders: {Hpa/Hpa: 0.006, Hpa/n: 0.114, n/n: 99.88}
seen_if: not (colour is white and extreme_white_dominant shows)
outcomes:
  - {id: extreme, name: Extreme Hued Pangare, pairs: Hpa/Hpa}
  - {id: classic, name: Classic Hued Pangare, pairs: Hpa/n}
  - {id: wild}
values:
  hue: {range: [0, 360], tracked: hue}
  expression: [-0.4, 0.4]
