key: magic_swim_speed
name: Magic swim speed
about: Each Otr copy adds to speed in water, and each Stne copy takes from it.
priority: 144
phase: magical
kind: behaviour
since: 0.2.0
alleles: Otr Stne n
founders: {Otr/n: 12, Stne/n: 12, n/n: rest}
outcomes:
  - {id: more, name: Stronger swimmer, pairs: Otr/n}
  - {id: double-more, name: Much stronger swimmer, pairs: Otr/Otr}
  - {id: less, name: Weaker swimmer, pairs: Stne/n}
  - {id: double-less, name: Much weaker swimmer, pairs: Stne/Stne}
  - {id: balanced, name: Balanced, pairs: Otr/Stne}
  - {id: wild}
values:
  delta: {mean: 0.25, deviation: 0.14, floor: 0.02}
