key: grey
name: Grey
symbols: STX17
about: >-
  The risk of melanoma is one step higher for fast and rapid greys, and another on a black base. It
  costs no health.
caveat: A grey is born its base colour, and is grey only as an adult.
labs:
  names: [Greying, Grey Copy Number]
  positive: G3
  alleles: {G: G3, G1: N}
  mistaken: {G2: G3}
priority: 55
phase: natural
kind: coat
splice_theme: dilution
alleles: G3 G2 N
short_form: both
hardy_weinberg: {G3: 1/18, G2: 1/70, N: rest}
score:
  grey: {G3: 2, G2: 1}
look: colour
outcomes:
  - {id: grey-slow, name: Slow grey, score: 1, condition: melanoma-risk}
  - id: grey
    name: Grey
    score: 2
    condition: melanoma-risk
    note: "'grey is grey' is one speed of greying only. For all four, write 'grey shows'."
  - {id: grey-fast, name: Fast grey, score: 3, condition: melanoma-risk}
  - {id: grey-rapid, name: Rapid grey, score: 4, condition: melanoma-risk}
  - {id: wild}
values:
  dapple_seed: seed
  progress: [0, 1]
  dapple_spacing: [2.8, 5.0]
  dapple_strength: [0.5, 1]
  point_retention: [0, 1]
  hair_swing: [-0.26, 0.26]
  chubari: [0, 1]
  chubari_seed: seed
  bloody: [0, 1]
