key: ryr1
name: RYR1
labs:
  names: [MH, EMH, Malignant Hyperthermia]
priority: 105
phase: natural
kind: disorder
alleles: MH N
founders: {MH/N: 1.0, N/N: rest}
outcomes:
  - {id: malignant-hyperthermia-severe, name: Malignant hyperthermia (two copies), pairs: MH/MH,
     condition: malignant-hyperthermia-severe, adds: {health: -6, speed: -0.03, jump: -0.10}}
  - {id: malignant-hyperthermia, name: Malignant hyperthermia, pairs: MH/N,
     condition: malignant-hyperthermia}
  - {id: wild}
