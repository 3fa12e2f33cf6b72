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
  - id: white
    name: Yalia
    pairs: Yal/_
    seen_if: white shows and not colour is white
    layers:
      - masks: [&white {type: LUMA, channel: white, from: 0.93, to: 0.94}]
        op: {type: TOWARD, strength: 97}
      - &outline
        masks: [{type: LUMA, channel: white, from: 0.93, to: 0.94, invert: true},
                {type: LUMA, channel: white, from: 0.93, to: 0.94, spread: 0.75}]
        op: {type: TOWARD, hue: $hue, saturation: 0.9, lightness: 0.45, strength: 96}
  - id: black
    name: Black Yalia
    pairs: Ylk/_
    layers: [{masks: [*white], op: {type: TOWARD, color: "050505", strength: 97}}, *outline]
  - id: coloured
    name: Coloured Yalia
    pairs: Ylc/Ylc Ylc/Ylo
    layers: [{masks: [*white], op: {type: TOWARD, hue: $fillHue, strength: 97}}, *outline]
  - id: outline
    name: Yalia outline
    pairs: Ylo/Ylo Ylo/n
    seen_if: white shows and not colour is white
    layers: [*outline]
  - {id: wild}
values:
  zoneSeed: seed
  hue: [0, 360]
  fillHue: [0, 360]
  zoneScale: [4.5, 9]
