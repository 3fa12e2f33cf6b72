key: pax3
name: PAX3 (splash white)
symbols: PAX3
labs:
  names: [Splashed White, Splash White, Splash]
priority: 79
phase: natural
kind: coat
splice_theme: white
alleles: SW2 SW4 N
founders: {SW2/N: 3, SW4/N: 0.5, N/N: 96.5}
white: true
pattern_of: mitf
outcomes:
  - {id: splash-bold, name: Bold splash white, pairs: SW2/SW2 SW2/SW4 SW4/SW4,
     white_score: 0.60, condition: splash-deafness}
  - {id: splash, name: Splash white, pairs: SW2/N SW4/N, white_score: 0.34}
  - {id: wild}
effects:
  - {pairs: SW4/SW4, fate: impossible}
eyes:
  - {when: pax3 shows, like: ednrb}
values:
  face_seed: seed
  star: [0, 1]
  stripe: [0, 1]
  snip: [0, 1]
  face_width: [0, 1]
  face_offset: [0, 1]
  face_reach: [0, 1]
  star_size: [0, 1]
  snip_size: [0, 1]
  seed: seed
  level: [0, 1]
  eye_spread: [0, 1]
  eye_first: {categories: 2}
  eye_wedge: {categories: 12}
  eye_wedge_step: {categories: 11}
  eye_both_sectors: [0, 1]
