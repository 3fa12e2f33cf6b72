key: eye_third
name: Third eye
priority: 125
phase: magical
kind: eye
alleles: WT Lft Rgt Mix Def
default: WT
founders: {Lft/Lft: 0.05, WT/Lft: 0.15, Rgt/Rgt: 0.05, WT/Rgt: 0.15, Mix/Mix: 0.05, WT/Mix: 0.15,
     Def/Def: 0.05, WT/Def: 0.15, WT/WT: rest}
outcomes:
  - {id: wild, pairs: WT/WT}
  - {id: third-eye-left, name: Third eye (left), pairs: Lft/Lft}
  - {id: third-eye-right, name: Third eye (right), pairs: Rgt/Rgt}
  - {id: third-eye-mix, name: Third eye (mix), pairs: Mix/Mix}
  - {id: third-eye-defined, name: Third eye (defined), pairs: Def/Def}
  - {id: third-eye-carrier, name: Carrier, pairs: WT/_, shows: false}
  - {id: third-eye-mismatched, name: Mismatched, shows: false}
