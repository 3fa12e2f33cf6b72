key: ckm
name: CKM
priority: 82
phase: natural
kind: performance
alleles: T C
hardy_weinberg: {T: 0.20, C: rest}
outcomes:
  - {id: ckm-fast, name: CKM racing type, pairs: T/T, adds: {speed: 0.03}}
  - {id: ckm-mixed, name: CKM intermediate, pairs: T/C, adds: {speed: 0.015}}
  - {id: ckm-plain, name: CKM wild type, pairs: C/C, shows: false}
