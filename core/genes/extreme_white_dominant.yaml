key: extreme_white_dominant
name: Extreme white dominant
caveat: >-
  Extreme white dominant paints nothing: it only keeps later genes from painting over white.
priority: 690
phase: magical
kind: coat
alleles: EWD n
hardy_weinberg: {EWD: 1/320, n: rest}
outcomes:
  - {id: white-dominant, name: Extreme white dominant, pairs: EWD/_, paints: false}
  - {id: wild}
