key: ednrb
name: EDNRB (frame overo)
symbols: EDNRB
labs:
  names: [Lethal White Overo, Overo Lethal White, Lethal White, Frame Overo, Frame, Overo, LWO,
    OLW, OLWS, LWFS]
  alleles: {LWO: O, OLW: O, OLWS: O, Fr: O}
priority: 74
phase: natural
kind: coat
alleles: O N
hardy_weinberg: {O: 1/55, N: rest}
never_founders: O/O
white: true
outcomes:
  - {id: lethal-white, name: Lethal white, pairs: O/O, masks: true,
     fate: dies-at-birth, condition: overo-lethal-white,
     adds: {health: -14, speed: -0.05, jump: -0.2}}
  - {id: frame-overo, name: Frame overo, pairs: O/N, white_score: 0.22}
  - {id: wild}
eyes:
  - when: ednrb shows
    white_score: 0.62
    by: {eye_spread: [0.62, 0.84], eye_first: [], eye_wedge: [], eye_wedge_step: [],
         eye_both_sectors: [0.45]}
    eye_colour: MBl
    eye_sector: Top Bot Lf Rt UL UR LL LR
    eye_sector_colour: MBl
values:
  seed: seed
  face: [0.62, 0.98]
  cover: {range: [0.02, 0.42], power: 0.80}
  band_center: [0.40, 0.62]
  band_reach: [0.80, 1.30]
  neck_center: [0.26, 0.40]
  side_lean: [-1, 1]
  coronet: {range: [0, 1], per_leg: true}
  face_seed: seed
  star: [0, 1]
  stripe: [0, 1]
  snip: [0, 1]
  face_width: [0, 1]
  face_offset: [0, 1]
  face_reach: [0, 1]
  star_size: [0, 1]
  snip_size: [0, 1]
  eye_spread: [0, 1]
  eye_first: {categories: 2}
  eye_wedge: {categories: 12}
  eye_wedge_step: {categories: 11}
  eye_both_sectors: [0, 1]
