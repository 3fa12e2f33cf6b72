key: magic_fighter
name: Magic fighter
about: Each Gld copy adds to the damage that the horse deals, and each Wmp copy takes from it.
priority: 146
phase: magical
kind: behaviour
since: 0.2.0
alleles: Gld Wmp n
founders: {Gld/n: 6, Wmp/n: 14, n/n: rest}
outcomes:
  - {id: more, name: Fighter, pairs: Gld/n}
  - {id: double-more, name: Champion, pairs: Gld/Gld}
  - {id: less, name: Weak, pairs: Wmp/n}
  - {id: double-less, name: Harmless, pairs: Wmp/Wmp}
  - {id: balanced, name: Balanced, pairs: Gld/Wmp}
  - {id: wild}
values:
  gladiator: [0.333333, 1]
  wimp: [0.15, 0.6]
