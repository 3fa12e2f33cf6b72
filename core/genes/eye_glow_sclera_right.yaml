key: eye_glow_sclera_right
name: Right glowing sclera
priority: 123
phase: magical
kind: eye
side: right
alleles: WT Glo
default: WT
founders: {Glo/Glo: 0.18, WT/Glo: 0.54, WT/WT: rest}
outcomes:
  - {id: wild, pairs: WT/WT}
  - {id: eye-glow-sclera-right, name: Glowing sclera, pairs: Glo/Glo}
  - {id: eye-glow-carrier, name: Carrier, pairs: WT/_, shows: false}
