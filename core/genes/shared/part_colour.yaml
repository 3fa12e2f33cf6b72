about: >-
  The colour of a part, on a horse that has it. Of two different alleles, the earlier colours the
  base and the later the tip.
phase: magical
kind: part
since: 0.2.0
short_form: if-shown
alleles: Wht Red Org Yel Grn Blu Ind Vio Pnk Blk Gry Cha Bon
default: Wht
labels: {Wht: white, Red: red, Org: orange, Yel: yellow, Grn: green, Blu: blue, Ind: indigo,
     Vio: violet, Pnk: pink, Blk: black, Gry: grey, Cha: chaos, Bon: bone}
groups: {dyes: Red Org Yel Grn Blu Ind Vio Pnk Blk Gry}
hardy_weinberg: {Wht: 0.7, dyes: 0.027, Cha: 0.03}
outcomes:
  - {id: <prefix>-<label>, name: <label> <noun>, pairs: _/same, called: <label> *}
  - {id: <prefix>-two-tone, name: Two-tone <noun>, called: two-tone *}
values:
  hue: [-1, 1]
  tone: [-1, 1]
  chaos: {saturation: [0.55, 1], brightness: [0.7, 1]}
