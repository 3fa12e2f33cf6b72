key: silver
name: Silver dapple
symbols: PMEL PMEL17
caveat: Silver lightens black pigment, so a chestnut hides it.
priority: 30
phase: natural
kind: coat
alleles: Z z
hardy_weinberg: {Z: 1/60, z: rest}
look: colour
outcomes:
  - {id: silver, name: Silver dapple, pairs: Z/_}
  - {id: wild}
effects:
  - {pairs: Z/Z, condition: mcoa, adds: {health: -2}}
  - {pairs: Z/z, condition: mcoa-cyst}
values:
  dappleSeed: seed
  dappleSpacing: [2.0, 3.4]
  dappleStrength: [0, 1]
