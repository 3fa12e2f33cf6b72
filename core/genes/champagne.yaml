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
  - {id: champagne, name: Champagne, pairs: Ch/_}
  - {id: wild}
eyes:
  - {when: champagne shows, by: {eye: [0.40, 0.92]}, eye_colour: Gld Brn Grn}
values:
  eye: [0, 1]
