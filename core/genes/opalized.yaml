key: opalized
name: Opalized
caveat: Opalized needs white markings to fill, and its black form needs black.
priority: 609
phase: magical
kind: coat
removable: true
alleles: Opl Opb n
founders: {Opl/Opl: 0.002, Opl/Opb: 0.004, Opl/n: 0.038, Opb/Opb: 0.002, Opb/n: 0.038, n/n: 99.916}
outcomes:
  - id: opalized
    name: Opalized
    pairs: Opl/_
    seen_if: >-
      (white shows or leopard is varnish-roan or colour is white) and not extreme_white_dominant shows
      or base is chestnut and (matp is single-cream or matp is double-dilute) and not colour is white
    layers:
      - masks: [{type: LUMA, channel: white, from: 0.8, to: 0.94}]
        op: {type: PALETTE, seed: $cellSeed, scale: 3.2, hue: $hue, hueSpread: $spread,
             saturation: $chroma, lightness: 0.68, strength: 92}
      - masks: [{type: LUMA, channel: white, from: 0.8, to: 0.94},
                {type: LUMA, channel: white, from: 0.94, to: 0.995, combine: SUBTRACT}]
        op: {type: TOWARD, color: f2f6f8, strength: 55}
  - id: opalized-black
    name: Black-opalized
    pairs: Opb/_
    seen_if: >-
      not (base is chestnut or matp shows or champagne shows or silver shows or grey shows
      or kit is dominant-white or kit is camarillo-white or ednrb is lethal-white
      or colour is white and extreme_white_dominant shows)
    layers:
      - masks: [{type: PIGMENT, channel: black, from: 0.7, to: 0.88}]
        op: {type: PALETTE, seed: $cellSeed, scale: 3.2, hue: $hue, hueSpread: $spread,
             saturation: $chroma, lightness: 0.42, strength: 92}
      - masks: [{type: PIGMENT, channel: black, from: 0.7, to: 0.88},
                {type: PIGMENT, channel: black, from: 0.88, to: 0.98, combine: SUBTRACT}]
        op: {type: TOWARD, color: cdd6dc, strength: 55}
  - {id: wild}
values:
  cellSeed: seed
  hue: [0, 360]
  spread: [40, 130]
  chroma: [0.3, 0.85]
