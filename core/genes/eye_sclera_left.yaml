key: eye_sclera_left
name: Left eye sclera
priority: 68
phase: natural
kind: eye
side: left
alleles: Wht Blk Inv Cha
default: Wht
twin: {eye_sclera_right: 0.92}
founders: {Blk/Blk: 0.3, Wht/Blk: 0.9, Inv/Inv: 0.1, Wht/Inv: 0.3, Cha/Cha: 0.06, Wht/Cha: 0.18,
     Wht/Wht: rest}
outcomes:
  - {id: wild, pairs: Wht/Wht}
  - {id: eye-sclera-black-left, name: Black sclera, pairs: Blk/Blk}
  - {id: eye-sclera-invisible-left, name: Invisible sclera, pairs: Inv/Inv}
  - {id: eye-sclera-chaos-left, name: Chaos sclera, pairs: Cha/Cha}
  - {id: eye-sclera-carrier, name: Carrier, pairs: Wht/_, shows: false}
  - {id: eye-sclera-mismatched, name: Mismatched, shows: false}
values:
  eye_chaos_r: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_g: {range: [0, 255], floor: 0, ceiling: 255}
  eye_chaos_b: {range: [0, 255], floor: 0, ceiling: 255}
