key: body_plates
name: Body plates
about: With one copy, an adult has armour on its shoulders and hips.
priority: 245
phase: magical
kind: part
since: 0.2.0
alleles: Plt n
founders: {Plt/n: 0.3, n/n: rest}
outcomes:
  - {id: body-plates, name: Body plates, pairs: Plt/_}
  - {id: wild}
values:
  size: {range: [0, 0.7], floor: 0, ceiling: 1}
  count: {range: [3, 5], floor: 1, ceiling: 5}
  form: {categories: 3}
  overlap: {range: [0, 1], floor: 0, ceiling: 1}
  spikiness: {range: [0, 1], floor: 0, ceiling: 1}
