key: dryad
name: Dryad
about: Two variants plant things around the horse. A mixed pair plants both, each half as often.
priority: 161
phase: magical
kind: behaviour
since: 0.2.0
alleles: Oak Brch Spru Jung Aca Dark Mush Flwr Bone n
labels: {Oak: oak, Brch: birch, Spru: spruce, Jung: jungle, Aca: acacia, Dark: dark oak,
     Mush: mushroom, Flwr: flower, Bone: bone meal}
hardy_weinberg: {variant: 0.012, n: rest}
outcomes:
  - {id: dryad-<token>, name: <label> dryad, pairs: variant/same}
  - {id: dryad-<token>-<token2>, name: <label> and <label2>, pairs: variant/variant}
  - {id: dryad-carrier, name: Dryad carrier, pairs: variant/n, shows: false}
  - {id: wild}
values:
  interval: [9000, 32000]
