key: magic_on_death
name: Magic on death
about: A matched pair leaves a spring at the place of its death.
priority: 134
phase: magical
kind: behaviour
since: 0.2.0
alleles: Lav Wat n
founders: {Lav/n: 3, Wat/n: 5, n/n: rest}
outcomes:
  - {id: lava, name: Lava spring, pairs: Lav/Lav}
  - {id: water, name: Water spring, pairs: Wat/Wat}
  - {id: wild}
