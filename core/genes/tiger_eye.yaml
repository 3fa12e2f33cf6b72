key: tiger_eye
name: Tiger eye (SLC24A5)
symbols: SLC24A5
priority: 60
phase: natural
kind: coat
splice_theme: dilution
alleles: TE1 TE2 N
hardy_weinberg: {TE1: 1/70, TE2: 6/700, N: rest}
look: eyes
outcomes:
  - {id: tiger-eye-amber, name: Tiger eye (amber), pairs: TE1/TE1 TE1/TE2, called: tiger eye}
  - {id: tiger-eye-yellow, name: Tiger eye (yellow), pairs: TE2/TE2, called: tiger eye}
  - {id: tiger-eye-carrier, name: Tiger eye carrier, pairs: TE1/N TE2/N, shows: false}
  - {id: wild}
eyes:
  - {when: tiger_eye shows, eye_colour: Gld}
