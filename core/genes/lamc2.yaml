key: lamc2
name: LAMC2
labs:
  names: [JEB, Junctional Epidermolysis Bullosa, JEB1, Junctional Epidermolysis Bullosa 1]
  alleles: {J: jeb, JEB1: jeb}
priority: 103
phase: natural
kind: disorder
alleles: jeb N
carrot: false
founders: {jeb/N: 0.8, N/N: rest}
outcomes:
  - {id: junctional-epidermolysis-bullosa-lamc2, name: Junctional epidermolysis bullosa (LAMC2),
     pairs: jeb/jeb, condition: junctional-epidermolysis-bullosa-lamc2, fate: dies-at-birth,
     adds: {health: -13, speed: -0.06, jump: -0.20}}
  - {id: lamc2-carrier, name: LAMC2 carrier, pairs: jeb/N, shows: false}
  - {id: wild}
