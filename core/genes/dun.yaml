key: dun
name: Dun
symbols: TBX3
caveat: >-
  'dun shows' includes primitive markings without the dilution, which a plain black hides. For duns
  alone, write 'dun is dun'.
labs:
  names: [Dun Zygosity, Non-dun]
  positive: D
  alleles: {nd1: d1, nd2: d2, nd: d2}
priority: 34
phase: natural
kind: coat
splice_theme: dilution
alleles: D d1 d2
founders: {D/D: 0.173611, D/d1: 0.833333, D/d2: 7.152778, d1/d1: 1, d1/d2: 17.166667,
     d2/d2: 73.673611}
outcomes:
  - {id: dun, name: Dun, pairs: D/_, look: colour}
  - {id: primitive-marks, name: Primitive markings, pairs: d1/_,
     seen_if: not base is black or silver shows}
  - {id: wild}
values:
  seed: seed
  dorsal_width: [0.80, 1.30]
  shoulder: [0, 1]
  face: [0, 1]
  bar: {range: [0, 1], per_leg: true}
