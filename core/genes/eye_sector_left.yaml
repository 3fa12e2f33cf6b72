key: eye_sector_left
name: Left eye sector
priority: 64
phase: natural
kind: eye
side: left
alleles: WT UL Top UR Rt LR Bot LL Lf URLL ULLR
default: WT
twin: {eye_sector_right: 0.92}
founders: {UL/UL: 0.12, WT/UL: 0.36, Top/Top: 0.12, WT/Top: 0.36, UR/UR: 0.12, WT/UR: 0.36,
     Rt/Rt: 0.12, WT/Rt: 0.36, LR/LR: 0.12, WT/LR: 0.36, Bot/Bot: 0.12, WT/Bot: 0.36, LL/LL: 0.12,
     WT/LL: 0.36, Lf/Lf: 0.12, WT/Lf: 0.36, URLL/URLL: 0.12, WT/URLL: 0.36, ULLR/ULLR: 0.12,
     WT/ULLR: 0.36, WT/WT: rest}
outcomes:
  - {id: wild, pairs: WT/WT}
  - {id: eye-sector-upper-left-left, name: Upper left sector, pairs: UL/UL}
  - {id: eye-sector-top-left, name: Top sector, pairs: Top/Top}
  - {id: eye-sector-upper-right-left, name: Upper right sector, pairs: UR/UR}
  - {id: eye-sector-right-left, name: Right sector, pairs: Rt/Rt}
  - {id: eye-sector-lower-right-left, name: Lower right sector, pairs: LR/LR}
  - {id: eye-sector-bottom-left, name: Bottom sector, pairs: Bot/Bot}
  - {id: eye-sector-lower-left-left, name: Lower left sector, pairs: LL/LL}
  - {id: eye-sector-left-left, name: Left sector, pairs: Lf/Lf}
  - {id: eye-sector-upper-right-lower-left-left, name: Upper right lower left sector,
     pairs: URLL/URLL}
  - {id: eye-sector-upper-left-lower-right-left, name: Upper left lower right sector,
     pairs: ULLR/ULLR}
  - {id: eye-sector-carrier, name: Carrier, pairs: WT/_, shows: false}
  - {id: eye-sector-mismatched, name: Mismatched, shows: false}
