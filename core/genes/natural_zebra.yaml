key: natural_zebra
name: Zebra striping
priority: 68
phase: natural
kind: coat
alleles: Zeb n
hardy_weinberg: {Zeb: 1/60, n: rest}
outcomes:
  - {id: zebra-striped, name: Zebra-striped, pairs: Zeb/Zeb, white: true}
  - {id: shadow-striped, name: Shadow-striped, pairs: Zeb/n, seen_if: not matp is double-dilute}
  - {id: wild}
values:
  seed: seed
  spacing: [2.0, 3.6]
  duty: [0.42, 0.60]
  bend: [0.4, 1.3]
  leg_reach: [0.45, 1]
