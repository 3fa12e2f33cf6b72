key: lama3
name: LAMA3
labs:
  names: [JEB, Junctional Epidermolysis Bullosa, JEB2, Junctional Epidermolysis Bullosa 2]
  alleles: {J: jeb, JEB2: jeb}
priority: 104
phase: natural
kind: disorder
alleles: jeb N
carrot: false
founders: {jeb/N: 1.0, N/N: rest}
outcomes:
  - {id: junctional-epidermolysis-bullosa-lama3, name: Junctional epidermolysis bullosa (LAMA3),
     pairs: jeb/jeb, condition: junctional-epidermolysis-bullosa-lama3, fate: dies-at-birth,
     adds: {health: -13, speed: -0.06, jump: -0.20}}
  - {id: lama3-carrier, name: LAMA3 carrier, pairs: jeb/N, shows: false}
  - {id: wild}
