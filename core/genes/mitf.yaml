key: mitf
name: MITF (splash white)
symbols: MITF
labs:
  names: [Splashed White, Splash White, Splash]
  alleles: {Spl: SW1}
priority: 78
phase: natural
kind: coat
splice_theme: white
alleles: SW3 SW1 SW5 SW9 N
groups:
  SPLASH: SW3 SW1 SW5 SW9
founders: {SW1/N: 6, SW3/N: 0.4, SW5/N: 0.6, N/N: 93}
white: true
outcomes:
  - {id: splash-extensive, name: Extensive splash white, pairs: SW3/SPLASH,
     white_score: 0.86}
  - {id: splash-bold, name: Bold splash white, pairs: SW3/N SPLASH/SPLASH,
     white_score: 0.62}
  - {id: splash, name: Splash white, pairs: SW5/N SW9/N, white_score: 0.38}
  - {id: splash-minimal, name: Minimal splash white, pairs: SW1/N,
     white_score: 0.27}
  - {id: wild}
effects:
  - {pairs: SPLASH/SPLASH, condition: splash-deafness}
  - {pairs: SW3/SW3, fate: impossible}
eyes:
  - {when: mitf shows, like: ednrb}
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
