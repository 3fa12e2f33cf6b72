key: yalia
name: Yalia
caveat: >-
  Yalia refills and outlines white markings, so it cannot be seen on a horse without white.
priority: 601
phase: magical
kind: coat
removable: true
alleles: Yal Ylk Ylc Ylo n
founders: {Yal/Yal: 0.004, Yal/Ylk: 0.002909, Yal/Ylc: 0.002909, Yal/Ylo: 0.002909, Yal/n: 0.076,
     Ylk/Ylk: 0.002909, Ylk/Ylc: 0.002909, Ylk/Ylo: 0.002909, Ylk/n: 0.002909, Ylc/Ylc: 0.002909,
     Ylc/Ylo: 0.002909, Ylo/Ylo: 0.002909, Ylo/n: 0.002909, n/n: 99.888}
seen_if: >-
  white shows and not colour is white or colour is white and not
  extreme_white_dominant shows
outcomes:
  - {id: white, name: Yalia, pairs: Yal/_, seen_if: white shows and not colour is white}
  - {id: black, name: Black Yalia, pairs: Ylk/_}
  - {id: coloured, name: Coloured Yalia, pairs: Ylc/Ylc Ylc/Ylo}
  - {id: outline, name: Yalia outline, pairs: Ylo/Ylo Ylo/n,
     seen_if: white shows and not colour is white}
  - {id: wild}
values:
  zoneSeed: seed
  hue: [0, 360]
  fillHue: [0, 360]
  zoneScale: [4.5, 9]
