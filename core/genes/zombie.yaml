key: zombie
name: Zombie
about: Two copies put a green-grey hide in place of the natural coat. Magical genes paint over it.
priority: 192
phase: magical
kind: coat
since: 0.2.0
alleles: Zomb n
carrot: false
splice: never
founders: {n/n: 100}
outcomes:
  - {id: zombie, name: Zombie, pairs: Zomb/Zomb, look: hide}
  - {id: carrier, name: Zombie carrier, pairs: Zomb/n, shows: false}
  - {id: wild}
eyes:
  - {when: zombie shows, eye_colour: Blk, eye_sclera: Blk, eye_sector: WT}
