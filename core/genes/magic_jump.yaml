key: magic_jump
name: Magic jump
about: Each Springy copy raises jump by its own delta, and each Leaden copy lowers it.
priority: 143
phase: magical
kind: body-stat
alleles: Springy Leaden Vmp n
up: Springy
down: Leaden
fixed_deltas: {Vmp: 0.5}
founders: {Springy/n: 40, Leaden/n: 40, Vmp/n: 2, n/n: 18}
outcomes:
  - {id: more, name: Higher jumper, pairs: Springy/n}
  - {id: double-more, name: Much higher jumper, pairs: Springy/Springy}
  - {id: less, name: Lower jumper, pairs: Leaden/n}
  - {id: double-less, name: Much lower jumper, pairs: Leaden/Leaden}
  - {id: balanced, name: Balanced, pairs: Springy/Leaden}
  - {id: vampiric, name: Vampiric, pairs: Vmp/n}
  - {id: vampiric-more, name: Vampiric and boosted, pairs: Springy/Vmp}
  - {id: vampiric-less, name: "Vampiric, held back", pairs: Leaden/Vmp}
  - {id: double-vampiric, name: Fully vampiric, pairs: Vmp/Vmp}
  - {id: wild}
values:
  delta: {mean: 0.10, deviation: 0.07, floor: 0.01, tracked: jump}
