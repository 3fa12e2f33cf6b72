key: shade
name: Shade (ASIP/RALY)
symbols: RALY
about: >-
  Shows nothing by itself. On a bay, it is most of the score that decides the outcome of agouti.
priority: 95
phase: natural
kind: coat
alleles: ShD Sh ShL
default: Sh
founders: {ShD/ShD: 7, ShL/ShL: 9, ShD/ShL: 15, ShD/Sh: 22, Sh/ShL: 27, Sh/Sh: 20}
score:
  shade: {ShD: 1.5, ShL: -1.5}
outcomes:
  - {id: lightest, name: Restricting, score: -3, shows: false}
  - {id: light, name: Light-leaning, score: -1.5, shows: false}
  - {id: neutral, name: Neutral, score: 0, shows: false}
  - {id: dark, name: Dark-leaning, score: 1.5, shows: false}
  - {id: darkest, name: Expanding, score: 3, shows: false}
