key: ryr2
name: RYR2 (jumping)
priority: 83
phase: natural
kind: performance
alleles: J n
hardy_weinberg: {J: 0.20, n: rest}
outcomes:
  - {id: jumper, name: Jumper, pairs: J/J, adds: {jump: 0.18}}
  - {id: jumper-mixed, name: Part jumper, pairs: J/n, adds: {jump: 0.09}}
  - {id: jumper-plain, name: Wild type, pairs: n/n, shows: false}
