key: magic_health
name: Magic health
about: Each Hardy copy raises health by its own delta, and each Frail copy lowers it.
priority: 142
phase: magical
kind: body-stat
alleles: Hardy Frail Vmp n
up: Hardy
down: Frail
fixed_deltas: {Vmp: 1.0}
founders: {Hardy/n: 40, Frail/n: 40, Vmp/n: 2, n/n: 18}
outcomes:
  - {id: more, name: Hardier, pairs: Hardy/n}
  - {id: double-more, name: Much hardier, pairs: Hardy/Hardy}
  - {id: less, name: Frailer, pairs: Frail/n}
  - {id: double-less, name: Much frailer, pairs: Frail/Frail}
  - {id: balanced, name: Balanced, pairs: Hardy/Frail}
  - {id: vampiric, name: Vampiric, pairs: Vmp/n}
  - {id: vampiric-more, name: Vampiric and boosted, pairs: Hardy/Vmp}
  - {id: vampiric-less, name: "Vampiric, held back", pairs: Frail/Vmp}
  - {id: double-vampiric, name: Fully vampiric, pairs: Vmp/Vmp}
  - {id: wild}
values:
  delta: {mean: 0.10, deviation: 0.07, floor: 0.01, tracked: health}
