key: shadowcreature
name: Shadowcreature
about: Two copies blacken the head and neck, with tendrils down the barrel and glowing gold eyes.
priority: 613
phase: magical
kind: coat
since: 0.2.0
alleles: Shc n
founders: {Shc/Shc: 0.04, n/n: rest}
outcomes:
  - {id: shadowcreature, name: Shadowcreature, pairs: Shc/Shc}
  - {id: wild}
values:
  tentacleSeed: seed
  reach: [0.3, 0.62]
  spacing: [1.5, 2.6]
  width: [0.55, 1]
