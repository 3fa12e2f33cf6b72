key: eye_glow_sclera_left
name: Left glowing sclera
priority: 124
phase: magical
kind: eye
side: left
alleles: WT Glo
default: WT
twin: {eye_glow_sclera_right: 0.92}
founders: {Glo/Glo: 0.18, WT/Glo: 0.54, WT/WT: rest}
outcomes:
  - {id: wild, pairs: WT/WT}
  - {id: eye-glow-sclera-left, name: Glowing sclera, pairs: Glo/Glo}
  - {id: eye-glow-carrier, name: Carrier, pairs: WT/_, shows: false}
