key: markings
name: Markings
priority: 65
phase: natural
kind: coat
alleles: M2 M1 m
hardy_weinberg: {M2: 0.14, M1: 0.34, m: 0.52}
score:
  markings: {M2: 2, M1: 1}
white: true
outcomes:
  - {id: minimal-markings, name: Minimal markings, score: 1}
  - {id: markings, name: White markings, score: 2}
  - {id: bold-markings, name: Bold markings, score: 3}
  - {id: broad-markings, name: Broad markings, score: 4}
  - {id: wild}
values:
  expression: [-0.45, 0.45]
  leg: {range: [0, 1], per_leg: true}
  face_seed: seed
  star: [0, 1]
  stripe: [0, 1]
  snip: [0, 1]
  face_width: [0, 1]
  face_offset: [0, 1]
  face_reach: [0, 1]
  star_size: [0, 1]
  snip_size: [0, 1]
