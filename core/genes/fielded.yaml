key: fielded
name: Fielded
caveat: >-
  Fielded grows from the edges of white markings, so it cannot be seen on a horse without white.
priority: 600
phase: magical
kind: coat
removable: true
alleles: Fld Flk Flw n
founders: {Fld/Fld: 0.006, Fld/Flk: 0.008, Fld/Flw: 0.008, Fld/n: 0.114, Flk/Flk: 0.008,
     Flk/Flw: 0.008, Flk/n: 0.008, Flw/Flw: 0.008, n/n: 99.832}
seen_if: white shows and not colour is white
outcomes:
  - {id: white, name: Fielded, pairs: Fld/_}
  - {id: black, name: Black Fielded, pairs: Flk/_,
     seen_if: "white shows and not colour is white
       and (not colour is black or natural_zebra shows or leopard shows)"}
  - {id: coloured, name: Coloured Fielded, pairs: Flw/Flw}
  - {id: wild}
values:
  wispSeed: seed
  hue: [0, 360]
  density: [0.3, 1.5]
