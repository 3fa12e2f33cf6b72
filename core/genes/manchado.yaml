key: manchado
name: Manchado
priority: 77
phase: natural
kind: coat
splice_theme: white
alleles: ma Ma
founders: {ma/Ma: 1.2, Ma/Ma: 98.8}
white: true
outcomes:
  - {id: manchado, name: Manchado, pairs: ma/ma}
  - {id: manchado-carrier, name: Manchado carrier, pairs: ma/Ma, shows: false}
  - {id: wild}
values:
  field: seed
  island: seed
