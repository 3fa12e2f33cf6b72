key: matp
name: MATP (cream / pearl)
symbols: MATP SLC45A2
labs:
  tests: {Cream: Cr, Creme: Cr, Pearl: prl, Sunshine: sun, Snowdrop: sno}
  alleles: {C: N}
  superscripts: {CC: N, CCr: Cr, Ccr: Cr, CPrl: prl, Cprl: prl}
  cautions: {prlprl: "no pearl, which is N/N"}
priority: 40
phase: natural
kind: coat
splice_theme: dilution
alleles: Cr prl sun sno N
hardy_weinberg: {Cr: 1/30, prl: 1/300, sun: 1/3000, sno: 1/3500, N: rest}
look: colour
outcomes:
  - {id: single-cream, name: Single cream, pairs: Cr/N}
  - {id: pearl-carrier, name: Pearl carrier, pairs: prl/N, shows: false}
  - {id: dilution-carrier, name: Dilution carrier, pairs: sun/N sno/N, shows: false}
  - {id: double-dilute, name: Double dilute, pairs: Cr/_ sno/_}
  - {id: classic-pearl, name: Classic pearl, pairs: prl/prl prl/sun}
  - {id: sunshine, name: Sunshine, pairs: sun/sun}
  - {id: wild}
eyes:
  - {when: matp is double-dilute or matp is classic-pearl, eye_colour: LBl}
  - {when: matp is Cr/prl, eye_colour: Grn}
  - {when: matp is sunshine, eye_colour: Gld}
