key: magic_milk_volume
name: Magic milk volume
about: Each copy gives more milkings before the wait.
priority: 131
phase: magical
kind: behaviour
since: 0.2.0
alleles: Mlk n
founders: {Mlk/n: 9, Mlk/Mlk: 0.81, n/n: rest}
outcomes:
  - {id: more, name: Milky, pairs: Mlk/n}
  - {id: double-more, name: Very milky, pairs: Mlk/Mlk}
  - {id: wild}
values:
  extra: [1, 3]
