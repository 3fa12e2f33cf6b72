key: magic_mob_aura
name: Magic mob aura
about: A matched pair repels monsters, or attracts them.
priority: 135
phase: magical
kind: behaviour
since: 0.2.0
alleles: Wrd Bai n
founders: {Wrd/Wrd: 0.18, Bai/Bai: 0.12, n/n: rest}
outcomes:
  - {id: ward, name: Warding, pairs: Wrd/Wrd}
  - {id: bait, name: Baiting, pairs: Bai/Bai}
  - {id: wild}
