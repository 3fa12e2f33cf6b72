key: magic_speed
name: Magic speed
about: Each Swift copy raises speed by its own delta, and each Sluggish copy lowers it.
priority: 141
phase: magical
kind: body-stat
alleles: Swift Sluggish Vmp n
up: Swift
down: Sluggish
fixed_deltas: {Vmp: 0.25}
founders: {Swift/n: 40, Sluggish/n: 40, Vmp/n: 2, n/n: 18}
outcomes:
  - {id: more, name: Faster, pairs: Swift/n}
  - {id: double-more, name: Much faster, pairs: Swift/Swift}
  - {id: less, name: Slower, pairs: Sluggish/n}
  - {id: double-less, name: Much slower, pairs: Sluggish/Sluggish}
  - {id: balanced, name: Balanced, pairs: Swift/Sluggish}
  - {id: vampiric, name: Vampiric, pairs: Vmp/n}
  - {id: vampiric-more, name: Vampiric and boosted, pairs: Swift/Vmp}
  - {id: vampiric-less, name: "Vampiric, held back", pairs: Sluggish/Vmp}
  - {id: double-vampiric, name: Fully vampiric, pairs: Vmp/Vmp}
  - {id: wild}
values:
  delta: {mean: 0.10, deviation: 0.07, floor: 0.01, tracked: speed}
