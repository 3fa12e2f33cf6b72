key: eye_glow_iris_left
name: Left glowing iris
priority: 122
phase: magical
kind: eye
side: left
alleles: WT Glo
default: WT
twin: {eye_glow_iris_right: 0.92}
founders: {Glo/Glo: 0.18, WT/Glo: 0.54, WT/WT: rest}
outcomes:
  - {id: wild, pairs: WT/WT}
  - {id: eye-glow-iris-left, name: Glowing iris, pairs: Glo/Glo}
  - {id: eye-glow-carrier, name: Carrier, pairs: WT/_, shows: false}
