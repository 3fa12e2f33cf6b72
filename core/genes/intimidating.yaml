key: intimidating
name: Intimidating
about: Every creature except a horse keeps away.
priority: 162
phase: magical
kind: behaviour
since: 0.2.0
alleles: Itm n
founders: {Itm/Itm: 1, n/n: rest}
outcomes:
  - {id: active, name: Intimidating, pairs: Itm/Itm}
  - {id: wild}
values:
  radius: [8, 14]
