key: eye_sector_colour_right
name: Right eye sector colour
caveat: A sector colour cannot be seen unless that eye has a sector.
priority: 65
phase: natural
kind: eye
side: right
alleles: MBl Grn Gld DBl Brn LBl Wht Cha
default: MBl
founders: {Grn/Grn: 0.2, MBl/Grn: 0.6, Gld/Gld: 0.2, MBl/Gld: 0.6, DBl/DBl: 0.15, MBl/DBl: 0.45,
     Brn/Brn: 0.15, MBl/Brn: 0.45, LBl/LBl: 0.12, MBl/LBl: 0.36, Wht/Wht: 0.08, MBl/Wht: 0.24,
     Cha/Cha: 0.05, MBl/Cha: 0.15, MBl/MBl: rest}
seen_if: eye_sector_right shows
outcomes:
  - {id: wild, pairs: MBl/MBl}
  - {id: eye-sector-green-right, name: Green sector, pairs: Grn/Grn}
  - {id: eye-sector-gold-right, name: Gold sector, pairs: Gld/Gld}
  - {id: eye-sector-dark-blue-right, name: Dark blue sector, pairs: DBl/DBl}
  - {id: eye-sector-brown-right, name: Brown sector, pairs: Brn/Brn}
  - {id: eye-sector-light-blue-right, name: Light blue sector, pairs: LBl/LBl}
  - {id: eye-sector-white-right, name: White sector, pairs: Wht/Wht}
  - {id: eye-sector-chaos-right, name: Chaos sector, pairs: Cha/Cha}
  - {id: eye-sector-colour-carrier, name: Carrier, pairs: MBl/_, shows: false}
  - {id: eye-sector-colour-mismatched, name: Mismatched, shows: false}
values:
  eye_chaos_r: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_g: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_b: {range: [0, 255], floor: 0, ceiling: 255}
