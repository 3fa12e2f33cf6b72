key: kit
name: KIT (white spotting)
symbols: KIT
labs:
  tests: {Sabino: SB1, Dominant White: W5 W10 W20 W22, Camarillo White: W4}
  alleles: {Sb: SB1, CW: W4}
priority: 76
phase: natural
kind: coat
splice_theme: white
alleles: W22 W4 W2 W9 W11 W14 W17 W24 W13 W23 W1 W3 W7 W16 W25 W27 W30 W39 W10 W5 W6 W8 W12 W18 W21
     W26 W28 W31 W33 W37 W38 W15 W19 SB1 W20 W35 W32 W34 N
groups:
  ALLWHITE: W2 W9 W11 W14 W17 W24
  EXTENSIVE: W13 W23 W1 W3 W7 W16 W25 W27 W30 W39
  BROAD: W22 W10 W5 W15 W6 W12 W26 W28 W31 W33 W37 W38 W19
  SPECKLED: W8 W18 W21
  STRONG: EXTENSIVE BROAD SPECKLED
  BOOSTER: W20 W35 W32 W34 W26 W37 W19
hardy_weinberg: {W22: 0.001, W4: 0.0004, W13: 0.002, W23: 0.003, W10: 0.004, W5: 0.005, W15: 0.001,
     W19: 0.001, W31: 0.0005, W3: 0.0002, SB1: 0.022, W35: 0.090, W32: 0.035, W20: 0.085,
     W34: 0.010, N: 0.7399}
white: true
outcomes:
  - {id: dominant-white, name: Dominant white, pairs: ALLWHITE/_ W22/BOOSTER, masks: true}
  - {id: camarillo-white, name: Camarillo white, pairs: W4/_, masks: true}
  - {id: near-white, name: Near-white, pairs: STRONG/STRONG EXTENSIVE/SB1 EXTENSIVE/BOOSTER,
     white_score: 0.93}
  - {id: extensive-white, name: Extensive white, pairs: EXTENSIVE/_,
     white_score: 0.74}
  - {id: speckled-white, name: Speckled white, pairs: SPECKLED/_,
     white_score: 0.55}
  - {id: near-white, pairs: BROAD/SB1 SB1/SB1}
  - {id: extensive-white, when: kit has BROAD and kit has BOOSTER}
  - {id: broad-white, name: Broad white spotting, pairs: BROAD/_ SB1/BOOSTER,
     white_score: 0.58}
  - {id: sabino, name: Sabino, pairs: SB1/_, white_score: 0.42}
  - {id: modest-white, name: Modest white, pairs: BOOSTER/BOOSTER,
     white_score: 0.24}
  - {id: minimal-white, name: Minimal white, pairs: BOOSTER/_, white_score: 0.12}
  - {id: wild}
effects:
  - {pairs: ALLWHITE/same STRONG/same, fate: impossible}
  - {pairs: W15/W15 W19/W19, fate: lives}
eyes:
  - when: kit shows and not (kit is sabino or kit is modest-white or kit is minimal-white)
    like: ednrb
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
  leg: {range: [0, 1], per_leg: true}
  belly: [0, 1]
  eye_spread: [0, 1]
  eye_first: {categories: 2}
  eye_wedge: {categories: 12}
  eye_wedge_step: {categories: 11}
  eye_both_sectors: [0, 1]
