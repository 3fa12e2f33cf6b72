key: fielded
name: Fielded
caveat: >-
  Fielded grows from the edges of white markings, so it cannot be seen on a horse without white.
priority: 600
phase: magical
kind: coat
removable: true
alleles: Fld Flk Flw n
founders: {Fld/Fld: 0.006, Fld/Flk: 0.008, Fld/Flw: 0.008, Fld/n: 0.114, Flk/Flk: 0.008,
     Flk/Flw: 0.008, Flk/n: 0.008, Flw/Flw: 0.008, n/n: 99.832}
seen_if: white shows and not colour is white
outcomes:
  - id: white
    name: Fielded
    pairs: Fld/_
    layers:
      - op: {type: TOWARD, strength: 92}
        masks: &wisps
          - &body {type: STROKES, parts: [BARREL, FACE, LEGS], seed: $wispSeed, spacing: 2.4,
                   length: 14, width: 0.5, curl: 1.3}
          - &hair {type: STROKES, parts: HAIR, combine: MAX, seed: $wispSeed, axis: Y, spacing: 2,
                   length: 10, width: 0.6}
          - &dense {type: NOISE, seed: $wispSeed, low: 0.5, high: $density}
          - &off {type: LUMA, channel: white, from: 0.93, to: 0.94, invert: true}
          - &near {type: LUMA, channel: white, from: 0.93, to: 0.94, spread: 2.5}
  - id: black
    name: Black Fielded
    pairs: Flk/_
    seen_if: >-
      white shows and not colour is white
      and (not colour is black or natural_zebra shows or leopard shows)
    layers:
      # Thin paint would lighten a black coat, so these wisps keep off it.
      - masks: [*body, *hair, *dense, *off, *near, {type: LUMA, channel: light, from: 0.14, to: 0.15}]
        op: {type: TOWARD, color: "050505", strength: 92}
  - id: coloured
    name: Coloured Fielded
    pairs: Flw/Flw
    layers: [{masks: *wisps, op: {type: TOWARD, hue: $hue, strength: 92}}]
  - {id: wild}
values:
  wispSeed: seed
  hue: [0, 360]
  density: [0.3, 1.5]
