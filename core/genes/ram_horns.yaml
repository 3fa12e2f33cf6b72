key: ram_horns
name: Ram horns
about: Adults grow ridged horns with one Rh. With Rhm alone, only stallions do.
priority: 235
phase: magical
kind: part
since: 0.2.0
alleles: Rh Rhm n
founders: {Rh/n: 0.14, Rhm/n: 0.26, n/n: rest}
horn: true
outcomes:
  - {id: ram-horns, name: Ram horns, pairs: Rh/_}
  - {id: ram-horns-stallion, name: Stallion ram horns, pairs: Rhm/_, needs: stallion,
     called: ram horns}
  - {id: wild}
values:
  size: {range: [0, 0.6], floor: 0, ceiling: 1}
  curl: {range: [0, 1], floor: 0, ceiling: 1}
  girth: {range: [0.85, 1.15], floor: 0.6, ceiling: 1.5}
  shade: {range: [0, 1], floor: -1, ceiling: 1}
