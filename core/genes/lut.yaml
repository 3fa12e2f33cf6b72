key: lut
name: LUT
about: >-
  A matched pair shows the natural coat in another palette, and keeps its pattern. The colour keeps
  the name of its pigments.
priority: 190
phase: magical
kind: coat
since: 0.2.0
alleles: n Blupnk Grnpnk
default: n
carrot: false
founders: {n/variant: 100/60, n/n: rest}
seen_if: not (colour is white or zombie shows)
outcomes:
  - {id: bluepink, name: Blue-pink palette, pairs: Blupnk/Blupnk}
  - {id: greenpink, name: Green-pink palette, pairs: Grnpnk/Grnpnk}
  - {id: bluepink-carrier, name: Blue-pink LUT carrier, pairs: Blupnk/_, shows: false}
  - {id: greenpink-carrier, name: Green-pink LUT carrier, pairs: Grnpnk/n, shows: false}
  - {id: wild}
