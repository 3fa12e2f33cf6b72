key: eyesight
name: Eyesight locus
about: >-
  A matched pair is 18% faster in the dark and 12% slower in the light, or the reverse. The eyes and
  the body numbers stay as they are.
priority: 174
phase: magical
kind: behaviour
since: 0.2.0
alleles: Cav Day n
founders: {variant/same: 1.6, n/n: rest}
outcomes:
  - {id: caveborn, name: Caveborn, pairs: Cav/Cav}
  - {id: daywalker, name: Daywalker, pairs: Day/Day}
  - {id: balanced, name: Balanced, pairs: Cav/Day, shows: false}
  - {id: wild}
