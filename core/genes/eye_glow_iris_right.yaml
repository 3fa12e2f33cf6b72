key: eye_glow_iris_right
name: Right glowing iris
priority: 121
phase: magical
kind: eye
side: right
alleles: WT Glo
default: WT
founders: {Glo/Glo: 0.18, WT/Glo: 0.54, WT/WT: rest}
outcomes:
  - {id: wild, pairs: WT/WT}
  - {id: eye-glow-iris-right, name: Glowing iris, pairs: Glo/Glo}
  - {id: eye-glow-carrier, name: Carrier, pairs: WT/_, shows: false}
