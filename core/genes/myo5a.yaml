key: myo5a
name: MYO5A (lavender foal)
labs:
  names: [LFS, Lavender Foal Syndrome, Lavender Foal]
  alleles: {L: lfs}
priority: 97
phase: natural
kind: disorder
alleles: lfs N
carrot: false
founders: {lfs/N: 2.2, N/N: rest}
outcomes:
  - {id: lavender-foal-syndrome, name: Lavender foal syndrome, pairs: lfs/lfs,
     condition: lavender-foal-syndrome, fate: dies-at-birth,
     adds: {health: -16, speed: -0.05, jump: -0.25}}
  - {id: myo5a-carrier, name: MYO5A (lavender foal) carrier, pairs: lfs/N, shows: false}
  - {id: wild}
