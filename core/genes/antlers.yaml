key: antlers
name: Antlers
about: Adults grow antlers with one Ant. With Antm alone, only stallions do.
priority: 230
phase: magical
kind: part
since: 0.2.0
alleles: Ant Antm n
founders: {Ant/n: 0.14, Antm/n: 0.26, n/n: rest}
horn: true
outcomes:
  - {id: antlers, name: Antlers, pairs: Ant/_}
  - {id: antlers-stallion, name: Stallion antlers, pairs: Antm/_, needs: stallion, called: antlers}
  - {id: wild}
values:
  size: {range: [0, 0.6], floor: 0, ceiling: 1}
  rack: seed
  tines: {range: [1, 6], floor: 0, ceiling: 8}
  reach: {range: [0.85, 1.15], floor: 0.6, ceiling: 1.5}
  girth: {range: [0.85, 1.15], floor: 0.6, ceiling: 1.5}
  asymmetry: {range: [0, 0], floor: 0, ceiling: 1}
  tint: {range: [0, 1], floor: 0, ceiling: 1}
