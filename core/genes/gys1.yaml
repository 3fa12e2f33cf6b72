key: gys1
name: GYS1 (PSSM1)
labs:
  names: [PSSM1, PSSM, PSSM Type 1, Polysaccharide Storage Myopathy,
    Polysaccharide Storage Myopathy Type 1, Polysaccharide Storage Myopathy 1]
  alleles: {PSSM1: P, PSSM: P, P1: P}
priority: 94
phase: natural
kind: disorder
alleles: P N
founders: {P/N: 2.5, N/N: rest}
outcomes:
  - {id: pssm1-severe, name: PSSM1 (two copies), pairs: P/P, condition: pssm1-severe,
     adds: {health: -6, speed: -0.03, jump: -0.12}}
  - {id: pssm1, name: PSSM1 (tying-up), pairs: P/N, condition: pssm1,
     adds: {health: -3, speed: -0.015, jump: -0.06}}
  - {id: wild}
