key: plod1
name: PLOD1
labs:
  names: [FFS, WFFS, FFS1, Fragile Foal Syndrome, Fragile Foal Syndrome Type 1,
    Warmblood Fragile Foal Syndrome, Warmblood Fragile Foal Syndrome Type 1]
  alleles: {WFFS: ffs, FFS1: ffs}
priority: 88
phase: natural
kind: disorder
alleles: ffs N
carrot: false
founders: {ffs/N: 2.6, N/N: rest}
outcomes:
  - {id: fragile-foal-syndrome, name: Fragile foal syndrome, pairs: ffs/ffs,
     condition: fragile-foal-syndrome, fate: dies-at-birth,
     adds: {health: -13, speed: -0.05, jump: -0.20}}
  - {id: plod1-carrier, name: PLOD1 carrier, pairs: ffs/N, shows: false}
  - {id: wild}
