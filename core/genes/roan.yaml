key: roan
name: Roan
labs:
  names: [Roan Zygosity, Classic Roan]
  alleles: {R: Rn, Rn*: Rn}
priority: 70
phase: natural
kind: coat
splice_theme: white
alleles: Rn rn
hardy_weinberg: {Rn: 1/30, rn: rest}
outcomes:
  - {id: roan, name: Roan, pairs: Rn/_}
  - {id: wild}
values:
  seed: seed
  density: [0, 0.22]
  forehead: [0, 1]
  cornSeed: seed
  corn: [0, 1]
