key: eye_colour_right
name: Right eye colour
priority: 61
phase: natural
kind: eye
side: right
alleles: Brn Grn Gld DBl MBl LBl Wht Red Cha Inv Blk
default: Brn
founders: {Grn/Grn: 1.2, Brn/Grn: 3.6, Gld/Gld: 1.2, Brn/Gld: 3.6, DBl/DBl: 0.6, Brn/DBl: 1.8,
     MBl/MBl: 0.6, Brn/MBl: 1.8, LBl/LBl: 0.4, Brn/LBl: 1.2, Wht/Wht: 0.15, Brn/Wht: 0.45,
     Red/Red: 0.05, Brn/Red: 0.15, Cha/Cha: 0.08, Brn/Cha: 0.24, Inv/Inv: 0.05, Brn/Inv: 0.15,
     Brn/Brn: rest}
outcomes:
  - {id: wild, pairs: Brn/Brn}
  - {id: eye-green-right, name: Green eye, pairs: Grn/Grn}
  - {id: eye-gold-right, name: Gold eye, pairs: Gld/Gld}
  - {id: eye-dark-blue-right, name: Dark blue eye, pairs: DBl/DBl}
  - {id: eye-mid-blue-right, name: Mid blue eye, pairs: MBl/MBl}
  - {id: eye-light-blue-right, name: Light blue eye, pairs: LBl/LBl}
  - {id: eye-white-right, name: White eye, pairs: Wht/Wht}
  - {id: eye-red-right, name: Red eye, pairs: Red/Red}
  - {id: eye-chaos-right, name: Chaos eye, pairs: Cha/Cha}
  - {id: eye-invisible-right, name: Invisible eye, pairs: Inv/Inv}
  - {id: eye-black-right, name: Black eye, pairs: Blk/Blk}
  - {id: eye-colour-carrier, name: Carrier, pairs: Brn/_, shows: false}
  - {id: eye-colour-mismatched, name: Mismatched, shows: false}
values:
  eye_chaos_r: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_g: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_b: {range: [0, 255], floor: 0, ceiling: 255}
