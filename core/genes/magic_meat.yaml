key: magic_meat
name: Magic meat
about: Two copies drop meat as well as leather.
priority: 132
phase: magical
kind: behaviour
since: 0.2.0
alleles: Mty n
founders: {Mty/Mty: 1.2, n/n: rest}
outcomes:
  - {id: meaty, name: Meaty, pairs: Mty/Mty}
  - {id: wild}
values:
  yield: [2, 7]
