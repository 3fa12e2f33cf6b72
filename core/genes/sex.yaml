key: sex
name: Sex
labs:
  names: [Gender]
priority: 1
phase: natural
kind: sex
carrot: false
alleles: X Y
default: X
placeholder: Y
founders: {X/Y: 50, X/X: 50}
outcomes:
  - {id: mare, name: Mare, pairs: X/X, shows: false}
  - {id: stallion, name: Stallion, shows: false}
effects:
  - {pairs: Y/Y, fate: impossible}
