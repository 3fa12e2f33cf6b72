key: champagne
name: Champagne
symbols: SLC36A1
labs:
  cautions: {ChCh: "no champagne, which is c/c"}
priority: 50
phase: natural
kind: coat
splice_theme: dilution
alleles: Ch c
hardy_weinberg: {Ch: 1/40, c: rest}
look: colour
outcomes:
  - {id: champagne, name: Champagne, pairs: Ch/_, overwrites_eyes: true}
  - {id: wild}
values:
  eye: [0, 1]
