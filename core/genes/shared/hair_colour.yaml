phase: magical
kind: coat
since: 0.2.0
hardy_weinberg: {solid: 0.02, striped: 0.015, n: rest}
seen_if: not (colour is white and extreme_white_dominant shows)
outcomes:
  - {id: solid-striped, name: Striped over solid, pairs: solid/striped, called: striped dyed <noun>}
  - {id: solid, name: Solid <noun>, pairs: solid/_, called: dyed <noun>}
  - {id: striped, name: Striped <noun>, pairs: striped/_}
  - {id: wild}
values:
  band_seed: seed
  spacing: [1.6, 4]
  duty: [0.34, 0.6]
  hair: {saturation: [0.6, 1], brightness: [0.62, 1]}
