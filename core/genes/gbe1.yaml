key: gbe1
name: GBE1 (GBED)
labs:
  names: [GBED, Glycogen Branching Enzyme Deficiency]
  alleles: {G: gbed, Gb: gbed}
priority: 100
phase: natural
kind: disorder
alleles: gbed N
carrot: false
founders: {gbed/N: 2.0, N/N: rest}
outcomes:
  - {id: gbed, name: Glycogen branching enzyme deficiency, pairs: gbed/gbed, condition: gbed,
     fate: dies-at-birth, adds: {health: -18, speed: -0.06, jump: -0.25}}
  - {id: gbe1-carrier, name: GBE1 (GBED) carrier, pairs: gbed/N, shows: false}
  - {id: wild}
