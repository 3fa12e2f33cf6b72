key: rabicano
name: Rabicano
caveat: About one Rb/rb horse in 39 has too weak a copy of rabicano to be seen.
priority: 71
phase: natural
kind: coat
alleles: Rb rb
founders: {Rb/Rb: 0.2, Rb/rb: 6, rb/rb: 93.8}
outcomes:
  - {id: strong-rabicano, name: Strong rabicano, pairs: Rb/Rb}
  - {id: rabicano, name: Rabicano, pairs: Rb/rb}
  - {id: wild}
values:
  seed: seed
  expression: [0, 1]
  tail_emphasis: [0.65, 1]
  side_bias: [-0.15, 0.15]
