key: magic_item_drop
name: Magic item drop
about: A matched pair drops something else in place of leather.
priority: 133
phase: magical
kind: behaviour
since: 0.2.0
alleles: Dia Egg Swd Bne Rot n
founders: {Dia/Dia: 0.06, Egg/Egg: 0.04, Swd/Swd: 0.1, n/n: rest}
outcomes:
  - {id: diamonds, name: Diamond-bearing, pairs: Dia/Dia}
  - {id: spawn-egg, name: Self-seeding, pairs: Egg/Egg}
  - {id: sword, name: Sword-bearing, pairs: Swd/Swd}
  - {id: bones, name: Bone-bearing, pairs: Bne/Bne}
  - {id: rotten-flesh, name: Rot-bearing, pairs: Rot/Rot}
  - {id: wild}
