key: mstn
name: MSTN (myostatin)
labs:
  names: [Myostatin, Speed Gene]
priority: 80
phase: natural
kind: performance
alleles: C T
hardy_weinberg: {C: 0.35, T: rest}
outcomes:
  - {id: sprinter, name: Sprinter, pairs: C/C, adds: {speed: 0.04, health: -4}}
  - {id: middle-distance, name: Middle distance, pairs: C/T, adds: {speed: 0.02, health: -2}}
  - {id: stayer, name: Stayer, pairs: T/T, shows: false}
