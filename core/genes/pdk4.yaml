key: pdk4
name: PDK4
priority: 81
phase: natural
kind: performance
alleles: A G
hardy_weinberg: {A: 0.25, G: rest}
outcomes:
  - {id: pdk4-fast, name: PDK4 racing type, pairs: A/A, adds: {speed: 0.036}}
  - {id: pdk4-mixed, name: PDK4 intermediate, pairs: A/G, adds: {speed: 0.018}}
  - {id: pdk4-plain, name: PDK4 wild type, pairs: G/G, shows: false}
