key: slc5a3
name: SLC5A3
labs:
  names: [FIS, Foal Immunodeficiency Syndrome]
priority: 102
phase: natural
kind: disorder
alleles: fis N
carrot: false
founders: {fis/N: 0.8, N/N: rest}
outcomes:
  - {id: foal-immunodeficiency-syndrome, name: Foal immunodeficiency syndrome, pairs: fis/fis,
     condition: foal-immunodeficiency-syndrome, fate: dies-at-birth,
     adds: {health: -12, speed: -0.04, jump: -0.15}}
  - {id: slc5a3-carrier, name: SLC5A3 carrier, pairs: fis/N, shows: false}
  - {id: wild}
