key: tobiano
name: Tobiano
labs:
  alleles: {T: To, Tob: To}
priority: 72
phase: natural
kind: coat
splice_theme: white
alleles: To to
hardy_weinberg: {To: 1/50, to: rest}
white: true
outcomes:
  - {id: tobiano, name: Tobiano, pairs: To/_, white_score: 0.45}
  - {id: wild}
values:
  seed: seed
  cover: {range: [0.31, 0.86], power: 0.82}
  patches: [3.3, 4.9]
