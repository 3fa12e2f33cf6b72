key: pangare
name: Pangare (mealy)
labs:
  names: [Mealy]
priority: 37
phase: natural
kind: coat
alleles: Pa2 Pa1 pa
hardy_weinberg: {Pa2: 0.10, Pa1: 0.26, pa: 0.64}
score:
  pangare: {Pa2: 2, Pa1: 1}
seen_if: not base is black and not matp is double-dilute
outcomes:
  - {id: trace-pangare, name: Trace pangare, score: 1,
     seen_if: base is chestnut and not
       (matp is double-dilute or matp is classic-pearl or champagne shows)}
  - {id: mild-pangare, name: Mild pangare, score: 2}
  - {id: pangare, name: Pangare, score: 3,
     seen_if: base is chestnut or base is bay and not matp is double-dilute}
  - {id: strong-pangare, name: Strong pangare, score: 4, seen_if: not base is black}
  - {id: wild}
values:
  expression: [-0.4, 0.4]
