key: opalized
name: Opalized
caveat: Opalized needs white markings to fill, and its black form needs black.
priority: 609
phase: magical
kind: coat
alleles: Opl Opb n
founders: {Opl/Opl: 0.002, Opl/Opb: 0.004, Opl/n: 0.038, Opb/Opb: 0.002, Opb/n: 0.038, n/n: 99.916}
outcomes:
  - {id: opalized, name: Opalized, pairs: Opl/_}
  - {id: opalized-black, name: Black-opalized, pairs: Opb/_}
  - {id: wild}
values:
  cellSeed: seed
  hue: [0, 360]
  spread: [40, 130]
  chroma: [0.3, 0.85]
