key: pangare
name: Pangare (mealy)
priority: 37
phase: natural
kind: coat
alleles: Pa2 Pa1 pa
hardy_weinberg: {Pa2: 0.10, Pa1: 0.26, pa: 0.64}
score:
  pangare: {Pa2: 2, Pa1: 1}
outcomes:
  - {id: trace-pangare, name: Trace pangare, score: 1}
  - {id: mild-pangare, name: Mild pangare, score: 2}
  - {id: pangare, name: Pangare, score: 3}
  - {id: strong-pangare, name: Strong pangare, score: 4}
  - {id: wild}
values:
  expression: [-0.4, 0.4]
