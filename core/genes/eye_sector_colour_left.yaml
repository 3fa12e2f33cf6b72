key: eye_sector_colour_left
name: Left eye sector colour
caveat: A sector colour cannot be seen unless that eye has a sector.
priority: 66
phase: natural
kind: eye
side: left
alleles: MBl Grn Gld DBl Brn LBl Wht Cha
default: MBl
twin: {eye_sector_colour_right: 0.92}
founders: {Grn/Grn: 0.2, MBl/Grn: 0.6, Gld/Gld: 0.2, MBl/Gld: 0.6, DBl/DBl: 0.15, MBl/DBl: 0.45,
     Brn/Brn: 0.15, MBl/Brn: 0.45, LBl/LBl: 0.12, MBl/LBl: 0.36, Wht/Wht: 0.08, MBl/Wht: 0.24,
     Cha/Cha: 0.05, MBl/Cha: 0.15, MBl/MBl: rest}
seen_if: eye_sector_left shows
outcomes:
  - {id: wild, pairs: MBl/MBl}
  - {id: eye-sector-green-left, name: Green sector, pairs: Grn/Grn}
  - {id: eye-sector-gold-left, name: Gold sector, pairs: Gld/Gld}
  - {id: eye-sector-dark-blue-left, name: Dark blue sector, pairs: DBl/DBl}
  - {id: eye-sector-brown-left, name: Brown sector, pairs: Brn/Brn}
  - {id: eye-sector-light-blue-left, name: Light blue sector, pairs: LBl/LBl}
  - {id: eye-sector-white-left, name: White sector, pairs: Wht/Wht}
  - {id: eye-sector-chaos-left, name: Chaos sector, pairs: Cha/Cha}
  - {id: eye-sector-colour-carrier, name: Carrier, pairs: MBl/_, shows: false}
  - {id: eye-sector-colour-mismatched, name: Mismatched, shows: false}
values:
  eye_chaos_r: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_g: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_b: {range: [0, 255], floor: 0, ceiling: 255}
