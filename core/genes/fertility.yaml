key: fertility
name: Fertility
priority: 3
phase: natural
kind: fertility
alleles: tw n sf
default: n
founders: {n/n: 88, n/sf: 6, tw/n: 5, tw/tw: 1}
outcomes:
  - {id: twinning, name: Strongly twin-prone, pairs: tw/tw, twins: 0.25}
  - {id: twin-prone, name: Twin-prone, pairs: tw/_, twins: 0.10}
  - {id: subfertile, name: Subfertile, pairs: sf/sf, twins: 0.02, conception: 0.5}
  - {id: wild, twins: 0.02}
twin_births: {identical: 0.10, both_live: 0.75, one_lives: 0.20}
values:
  fertility: {mean: 1, deviation: 0.05, floor: 0.7}
