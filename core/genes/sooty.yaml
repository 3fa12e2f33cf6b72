key: sooty
name: Sooty
caveat: Sooty cannot be seen on a plain black.
priority: 36
phase: natural
kind: coat
alleles: S2 S1 s
hardy_weinberg: {S2: 0.12, S1: 0.30, s: 0.58}
score:
  sooty: {S2: 2, S1: 1}
seen_if: not base is black or dun is dun or silver shows
outcomes:
  - {id: faint-sooty, name: Faint sooty, score: 1,
     seen_if: (not base is black or dun is dun or silver shows) and not matp is double-dilute}
  - {id: sooty, name: Sooty, score: 2}
  - {id: heavy-sooty, name: Heavy sooty, score: 3}
  - {id: extreme-sooty, name: Extreme sooty, score: 4}
  - {id: wild}
values:
  expression: [-0.4, 0.4]
